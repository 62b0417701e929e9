// The monkey's calls on colliders, meshes and files.
#include "physics/hardening/monkey.h"

#include "engine/process.h"
#include "support/soundness.h"
#include "support/zoo.h"

#include <algorithm>
#include <array>
#include <stdexcept>

namespace cairn::test {
namespace {

template <class T>
std::shared_ptr<T> ValueOf(const Result<T>& result) {
    if (!result) throw std::invalid_argument(result.error);
    return result.value;
}

}  // namespace

std::shared_ptr<Collider> Monkey::MakeCollider() {
    const vec3 size = Size();
    std::vector<vec3> points(4 + Below(6));
    for (vec3& point : points) point = Vector(0.7f);
    switch (Below(15)) {
        case 0: return Box(size);
        case 1: return Ball(size.x);
        case 2: return Capsule(size.x, size.y);
        case 3: return std::make_shared<CylinderCollider>(size.x, size.y);
        case 4: return std::make_shared<ConeCollider>(size.x, size.y);
        case 5: return std::make_shared<TaperedCapsuleCollider>(size.x, size.y, size.z);
        case 6: return std::make_shared<TaperedCylinderCollider>(size.x, size.y, size.z);
        case 7:
            return ConvexHullCollider::Load(
                ValueOf(ConvexHullCollider::TryCreate(points, OneIn(2) ? 0 : Below(8)))->Save());
        case 8:
            return ValueOf(ConvexHullCollider::TryCreate(std::vector<glm::vec2>(points.begin(), points.end()), size.x));
        case 9:
        case 10: return MakeSurface(points);
        case 11:
            return std::make_shared<CompoundCollider>(
                std::vector<CompoundChild>{{Pick(m_Colliders), points[0], Rotation()}, {Box(size), points[1]}});
        case 12:
            return Assemble(Fracture(BoxCollider(size), {.count = Below(6), .seed = Below(9), .grain = Vector(2)}));
        case 13: return Assemble(Slice(*Pick(m_Colliders), std::array{Plane{points[0] * 0.2f, points[1]}}));
        default: return AllSpecies()[Below(AllSpecies().size())].Make();
    }
}

std::shared_ptr<Collider> Monkey::MakeSurface(const std::vector<vec3>& points) {
    if (OneIn(2)) {
        const std::array<std::uint32_t, 12> indices{0, 1, 2, 0, 3, 1, 1, 3, 2, 2, Index(4), 0};
        return MeshCollider::Load(MeshCollider(points, indices).Save());
    }
    return ValueOf(HeightFieldCollider::TryCreate(
        {2, {points[0].x, points[1].x, points[2].x, Number(0, 1)}, {Number(1, 3), Number(1, 3)}, {}, Number(0, 2)}));
}

void Monkey::UseMeshTools() {
    TriangleMesh mesh = *Box(Size())->GetMesh();
    mesh.vertices[Below(mesh.vertices.size())] += Vector(0.2f);
    if (OneIn(4)) mesh.indices[Below(mesh.indices.size())] = Index(mesh.vertices.size());
    switch (Below(4)) {
        case 0: EXPECT_TRUE(IsFinite(ValueOf(TryMeasureMesh(mesh))->center)); break;
        case 1: EXPECT_TRUE(IsFinite(*ValueOf(TryCenterMesh(mesh)))); break;
        case 2:
            Keep(m_Colliders,
                 {ValueOf(TryDecompose(mesh, {Index(4), Number(0.05f, 0.2f), Number(0.1f, 1), Index(12)}))->collider});
            break;
        default:
            for (const ColliderProblem& problem : CheckCollider(*Pick(m_Colliders))) EXPECT_NE(problem.message, "");
    }
}

void Monkey::EditCollider() {
    Collider& collider = *Pick(m_Colliders);
    switch (Below(9)) {
        case 0: return collider.SetOffset(Vector(0.3f));
        case 1: return collider.SetRotation(Rotation());
        case 2: return collider.SetScale(Size() + 0.5f);
        case 3: return collider.SetMargin(Number(0, 0.1f));
        case 4: return collider.SetMaterial(OneIn(2) ? std::optional(Material()) : std::nullopt);
        case 5: return PaintCollider(collider);
        default: break;
    }
    auto* compound = dynamic_cast<CompoundCollider*>(&collider);
    if (compound == nullptr) return ResizeCollider(collider);
    const std::uint32_t child = Index(compound->GetChildren().size());
    switch (Below(4)) {
        case 0: return compound->RemoveChild(child);
        case 1: return compound->MoveChild(child, Size(), Rotation());
        case 2: return compound->SetChildren(std::vector<CompoundChild>(Below(3), {Pick(m_Colliders), Size()}));
        default: return compound->AddChild({Pick(m_Colliders), Size()});
    }
}

void Monkey::ResizeCollider(Collider& collider) {
    const vec3 size = Size();
    const auto resizeRound = [&](auto* shape) {
        if (shape != nullptr) OneIn(2) ? shape->SetRadius(size.x) : shape->SetHalfHeight(size.x);
    };
    const auto resizeTapered = [&](auto* shape) {
        if (shape == nullptr) return;
        shape->SetBottomRadius(size.x);
        OneIn(2) ? shape->SetTopRadius(size.y) : shape->SetHalfHeight(size.y);
    };
    if (auto* box = dynamic_cast<BoxCollider*>(&collider)) box->SetHalfExtents(size);
    if (auto* ball = dynamic_cast<SphereCollider*>(&collider)) ball->SetRadius(size.x);
    resizeRound(dynamic_cast<CapsuleCollider*>(&collider));
    resizeRound(dynamic_cast<CylinderCollider*>(&collider));
    resizeRound(dynamic_cast<ConeCollider*>(&collider));
    resizeTapered(dynamic_cast<TaperedCapsuleCollider*>(&collider));
    resizeTapered(dynamic_cast<TaperedCylinderCollider*>(&collider));
}

void Monkey::PaintCollider(Collider& collider) {
    const auto paint = [&](auto* surface, std::size_t triangles) {
        if (surface == nullptr) return;
        surface->SetTriangleMaterials(std::array{Material(), Material()},
                                      std::vector(triangles, static_cast<std::uint8_t>(Index(2))));
    };
    paint(dynamic_cast<MeshCollider*>(&collider), 4);
    paint(dynamic_cast<HeightFieldCollider*>(&collider), 2);
}

// An old snapshot may name assets that have gone since, and is then refused.
void Monkey::UseFiles() {
    const TemporaryFolder folder;
    const std::filesystem::path path = folder.GetPath() / (OneIn(8) ? "nowhere/game" : "game");
    const Result<void> saved = TrySaveSnapshotFile(Pick(m_Snapshots), path);
    const Result<Snapshot> loaded = TryLoadSnapshotFile(m_Physics, path, {m_Colliders});
    EXPECT_TRUE(saved || !loaded);
    EXPECT_EQ(loaded.error.empty(), static_cast<bool>(loaded));
    if (loaded && OneIn(3)) m_Physics.RestoreSnapshot(*loaded.value);
}

void Monkey::Bake() {
    PointCache cache(m_Physics, Index(3));
    cache.SetScript([body = AnyBody(), push = Vector(5)](std::size_t /*frame*/) { body->ApplyForce(push); });
    cache.Bake(Index(4));
    cache.Seek(Index(4));
    cache.Edit(Index(3), [&] { MoveBody(*AnyBody()); });

    const TemporaryFolder folder;
    EXPECT_FALSE(cache.TrySave(folder.GetPath() / "nowhere/cache"));
    ASSERT_EQ(cache.TrySave(folder.GetPath() / "cache").error, "");
    const PointCacheFile file(folder.GetPath() / "cache");
    const std::size_t frame = Index(cache.GetFrameCount());
    EXPECT_EQ(file.GetFrame(frame).size(), cache.GetFrame(frame).size());
    const BodyId body = AnyBody()->GetId();
    EXPECT_EQ(file.GetPose(frame, body).has_value(), cache.GetPose(frame, body).has_value());
    EXPECT_TRUE(std::ranges::all_of(file.Sample(Number(0, 0.05f)), IsFinite, &CachedPose::position));
}

}  // namespace cairn::test
