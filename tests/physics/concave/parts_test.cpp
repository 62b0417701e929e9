// What each concave geometry answers, against brute force.
#include "colliders/collider_access.h"
#include "geometry/separation.h"
#include "math/glm_boundary.h"
#include "shapes.h"

#include <algorithm>
#include <cmath>
#include <set>

namespace cairn::test {
namespace {

using detail::ColliderAccess;
using detail::Convex;
using detail::FromGlm;
using detail::kNone;
using detail::SurfaceHit;
using detail::ToGlm;
using glm::dvec3;

std::optional<SurfaceHit> Cast(const Collider& collider, const vec3& from, const vec3& direction, float range = 1e4f) {
    return ColliderAccess::GeometryOf(collider)->Raycast({FromGlm(from), FromGlm(direction)}, range);
}

std::optional<detail::PartId> Locate(const Collider& collider, const vec3& point) {
    return ColliderAccess::GeometryOf(collider)->Locate(FromGlm(point));
}

std::vector<Convex> PartsIn(const Collider& collider, const vec3& center, const vec3& half) {
    detail::Array<Convex> parts;
    ColliderAccess::GeometryOf(collider)->FindParts({FromGlm(center - half), FromGlm(center + half)}, parts);
    return {parts.begin(), parts.end()};
}

std::array<vec3, 3> CornersOf(const TriangleMesh& mesh, std::size_t triangle) {
    const auto corner = [&](std::size_t i) { return mesh.vertices[mesh.indices[3 * triangle + i]]; };
    return {corner(0), corner(1), corner(2)};
}

struct Crossing {
    double distance = INFINITY;
    vec3 normal{0};
    std::uint32_t triangle = kNone;
};

// Solves origin + t * direction = a + u * (b - a) + v * (c - a) for every triangle.
Crossing CastAtAll(const TriangleMesh& mesh, const vec3& origin, const vec3& direction) {
    Crossing nearest;
    for (std::uint32_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        const auto [a, b, c] = CornersOf(mesh, triangle);
        const dvec3 x = glm::inverse(glm::dmat3(b - a, c - a, -direction)) * (dvec3(origin) - dvec3(a));
        if (x.x >= 0 && x.y >= 0 && x.x + x.y <= 1 && x.z >= 0 && x.z < nearest.distance) {
            const vec3 normal = glm::normalize(glm::cross(b - a, c - a));
            nearest = {x.z, glm::dot(normal, direction) < 0 ? normal : -normal, triangle};
        }
    }
    return nearest;
}

// Rays start within a cube about `center`. `numbers` gives the collider's number for each triangle of the mesh.
void ExpectRaysMatch(const Collider& collider, const TriangleMesh& mesh, const vec3& center, float half,
                     const std::function<std::uint32_t(std::uint32_t)>& numbers = std::identity()) {
    Dice dice;
    int hits = 0;
    for (int round = 0; round < 1500; ++round) {
        const vec3 origin = center + dice.InCube(half);
        const std::array axes{kX, -kY, kZ, -kX, kY};
        const vec3 direction = (round % 4 == 0 ? axes[dice.Below(5)] : dice.Direction()) * dice(0.5f, 2);
        const float range = dice(0, 3 * half);
        const Crossing expected = CastAtAll(mesh, origin, direction);
        const std::optional<SurfaceHit> hit = Cast(collider, origin, direction, range);
        ASSERT_EQ(hit.has_value(), expected.distance <= range) << "round " << round;
        if (!hit) continue;
        ++hits;
        ASSERT_NEAR(hit->distance, expected.distance, 1e-4);
        ASSERT_TRUE(Near(ToGlm(hit->normal), expected.normal, 1e-4));
        ASSERT_EQ(hit->id.triangle, numbers(expected.triangle));
    }
    EXPECT_GT(hits, 150);
}

// Aims at every corner, and at points of every edge, from above or from below.
void ExpectWatertight(const Collider& collider, const TriangleMesh& mesh, const quat& turn = Turn(0, kY),
                      bool fromBelowToo = true) {
    Dice dice;
    for (std::size_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
        const std::array<vec3, 3> corners = CornersOf(mesh, triangle);
        for (std::size_t i = 0; i < 18; ++i) {
            const std::array shares{0.0f, 0.5f, dice(0, 1)};
            const vec3 target = glm::mix(corners[i % 3], corners[(i + 1) % 3], shares[i / 3 % 3]);
            const vec3 away = (kY + (i < 9 ? kZero : dice.InCube(0.3f))) * (i % 2 == 0     ? 5.0f
                                                                            : fromBelowToo ? -50.0f
                                                                                           : 50.0f);
            const vec3 origin = target + turn * away;
            const SurfaceHit hit = Cast(collider, origin, target - origin).value_or(SurfaceHit{});
            ASSERT_NEAR(hit.distance, 1, 1e-4) << "triangle " << triangle << ", ray " << i;
        }
    }
}

float Hills(float x, float z) { return 0.6f * std::sin(0.9f * x) * std::cos(0.7f * z); }

bool Touch(const Convex& part, const vec3& center, const vec3& half, float within) {
    Convex box = Convex::Box(FromGlm(half));
    box.Translate(FromGlm(center));
    return detail::FindSeparation(box, part).distance < within;
}

Convex PieceOf(const TriangleMesh& mesh, std::uint32_t triangle) {
    const auto [a, b, c] = CornersOf(mesh, triangle);
    return Convex::Triangle(FromGlm(a), FromGlm(b), FromGlm(c), triangle);
}

// Sums a fine grid of the points that the function holds.
MassProperties Integrate(const Bounds& bounds, const std::function<bool(const vec3&)>& holds) {
    constexpr int kSteps = 60;
    const vec3 cell = (bounds.high - bounds.low) / float{kSteps};
    Dice dice;
    double count = 0;
    dvec3 first(0);
    glm::dmat3 second(0);
    for (int i = 0; i < kSteps * kSteps * kSteps; ++i) {
        const vec3 at = vec3(i % kSteps, i / kSteps % kSteps, i / kSteps / kSteps) + 0.5f + dice.InCube(0.5f);
        const vec3 point = bounds.low + cell * at;
        if (!holds(point)) continue;
        ++count;
        first += point;
        second += glm::outerProduct(dvec3(point), dvec3(point));
    }
    const glm::dmat3 spread = second / count - glm::outerProduct(first / count, first / count);
    return {static_cast<float>(count) * cell.x * cell.y * cell.z, first / count,
            glm::dmat3(spread[0].x + spread[1].y + spread[2].z) - spread};
}

void ExpectMassOfWhatItHolds(const Collider& collider) {
    const auto holds = [&](const vec3& point) { return Locate(collider, point).has_value(); };
    EXPECT_TRUE(Near(collider.GetMassProperties(), Integrate(collider.GetBounds(), holds), 0.015f));
}

TEST(MeshParts, RaysHitWhatBruteForceDoes) {
    TriangleMesh mesh = Joined(TorusMesh(2, 0.7f, 14), GridMesh(8, 0.7f, Hills));
    mesh.indices.insert(mesh.indices.begin(), {0, 0, 0});  // dropping it must not renumber the rest
    ExpectRaysMatch(*Mesh(mesh), mesh, kZero, 3);
    ExpectRaysMatch(*MeshCollider::Load(Mesh(mesh)->Save()), mesh, kZero, 3);
}

TEST(MeshParts, NoRaySlipsBetweenTriangles) {
    const TriangleMesh hills = GridMesh(16, 0.7f, Hills);
    ExpectWatertight(*Mesh(hills), hills);
    TriangleMesh strips = TJunctionMesh();
    ExpectWatertight(*Mesh(strips), strips);
    const quat turn = Turn(40, glm::normalize(vec3{1, 2, 3}));
    for (vec3& vertex : strips.vertices) vertex = turn * vertex + vec3{100, 30, -70};
    ExpectWatertight(*Mesh(strips), strips, turn);
}

TEST(MeshParts, ARegionGetsItsTrianglesInOrderAndFewOthers) {
    const TriangleMesh mesh = TorusMesh(2, 0.7f, 14);
    const auto collider = Mesh(InsideOut(mesh));
    Dice dice;
    std::size_t found = 0;
    std::size_t touching = 0;
    for (int round = 0; round < 300; ++round) {
        const vec3 center = dice.InCube(2.5f) * vec3{1, 0.4f, 1};
        const vec3 half = glm::abs(dice.InCube(0.6f)) + 0.01f;
        std::vector<std::uint32_t> numbers;
        for (const Convex& part : PartsIn(*collider, center, half)) {
            numbers.push_back(part.id.triangle);
            ASSERT_GT(part.backing, 0);
            ASSERT_TRUE(Near(ToGlm(part.front), ToGlm(PieceOf(mesh, part.id.triangle).front), 1e-4));
        }
        ASSERT_TRUE(std::ranges::is_sorted(numbers));
        found += numbers.size();
        for (std::uint32_t triangle = 0; triangle < mesh.indices.size() / 3; ++triangle) {
            if (!Touch(PieceOf(mesh, triangle), center, half, -1e-4f)) continue;
            ++touching;
            ASSERT_TRUE(std::ranges::binary_search(numbers, triangle));
        }
    }
    EXPECT_GT(touching, 500U);
    EXPECT_LT(found, touching * 5 / 4);
}

TEST(MeshParts, OnlyAClosedMeshHoldsPoints) {
    const auto torus = Mesh(InsideOut(TorusMesh(2, 0.7f, 48)));
    Dice dice;
    for (int round = 0; round < 5000; ++round) {
        // Half of them are level with a ring of vertices, and a quarter with two.
        const vec3 point = dice.InCube(3) * vec3{1, round % 2 == 0 ? 0 : 0.3f, round % 4 == 0 ? 0 : 1};
        const float outside = std::hypot(std::hypot(point.x, point.z) - 2, point.y) - 0.7f;
        if (std::abs(outside) < 0.01f) continue;
        ASSERT_EQ(Locate(*torus, point).has_value(), outside < 0) << "round " << round;
    }
    ExpectMassOfWhatItHolds(*Mesh(CupMesh()));
    EXPECT_TRUE(Locate(*Mesh(Joined(CubeMesh(), CubeMesh(vec3(0.25f)))), vec3(0.1f)));

    TriangleMesh lidless = CubeMesh();
    lidless.indices.resize(30);
    EXPECT_FALSE(Locate(*Mesh(lidless), kZero));
    EXPECT_EQ(PartsIn(*Mesh(lidless), kZero, vec3(1)).at(0).backing, 0);
}

// 12 cells by 9, of 0.5 m by 0.7 m.
HeightField HillField(std::vector<std::uint32_t> holes = {}, float thickness = 0) {
    HeightField field{.columns = 13, .spacing = {0.5f, 0.7f}, .holes = std::move(holes), .thickness = thickness};
    for (int row = 0; row < 10; ++row) {
        for (int column = 0; column < 13; ++column) {
            field.heights.push_back(Hills(0.5f * static_cast<float>(column), 0.7f * static_cast<float>(row)));
        }
    }
    return field;
}

TEST(HeightFieldParts, RaysHitWhatBruteForceDoesAndPassThroughHoles) {
    const HeightFieldCollider holed(HillField({40, 41, 42}));
    TriangleMesh mesh = *holed.GetMesh();
    constexpr std::size_t kCells = 12 * 9 - 3, kWalls = 2 * (12 + 9) + 2 * (3 + 1);
    ASSERT_EQ(mesh.indices.size(), (2 * kCells + kWalls) * 6);
    ExpectRaysMatch(holed, mesh, {3, 0, 3}, 3.5f, [&](std::uint32_t triangle) {
        const auto [a, b, c] = CornersOf(mesh, triangle);
        const vec3 inside =
            ((a + b + c) / 3.0f - 1e-3f * glm::normalize(glm::cross(b - a, c - a))) / vec3{0.5f, 1, 0.7f};
        const vec3 cell = glm::floor(inside);
        return 2 * static_cast<std::uint32_t>(12 * cell.z + cell.x) +
               (inside.x + inside.z > cell.x + cell.z + 1 ? 1 : 0);
    });
    mesh.indices.resize(6 * kCells);  // the tops
    ExpectWatertight(holed, mesh, Turn(0, kY), false);
    EXPECT_FALSE(Cast(holed, {4.5f * 0.5f, 5, 3.5f * 0.7f}, -kY));
    EXPECT_NEAR(5 - Cast(holed, {1.5f, 5, 1.4f}, -kY).value_or(SurfaceHit{}).distance, Hills(1.5f, 1.4f), 1e-5);
}

TEST(HeightFieldParts, ARegionGetsTheTrianglesOfTheGroundThatItTouches) {
    const HeightFieldCollider field(HillField());
    const TriangleMesh& mesh = *field.GetMesh();
    const float floor = field.GetBounds().low.y;
    Dice dice;
    std::size_t found = 0;
    std::size_t touching = 0;
    for (int round = 0; round < 400; ++round) {
        const vec3 center = vec3{3, 0, 3} + dice.InCube(4) * vec3{1, 0.3f, 1};
        const vec3 half = glm::abs(dice.InCube(0.6f)) + 0.01f;
        std::vector<std::uint32_t> numbers;
        for (const Convex& part : PartsIn(field, center, half)) {
            if (part.behind != Convex::Behind::Ground) continue;
            numbers.push_back(part.id.triangle);
            ASSERT_GT(part.front.y, 0);
            ASSERT_GT(part.backing, 0.5f);
        }
        ASSERT_TRUE(std::ranges::is_sorted(numbers));
        found += numbers.size();
        for (std::uint32_t triangle = 0; triangle < 2 * 12 * 9 && center.y + half.y > floor; ++triangle) {
            if (!Touch(PieceOf(mesh, triangle), center + 2.0f * kY, half + 2.0f * kY, -1e-4f)) continue;
            ++touching;
            ASSERT_TRUE(std::ranges::binary_search(numbers, triangle));
        }
    }
    EXPECT_GT(touching, 500U);
    EXPECT_LT(found, touching * 5 / 4);
}

TEST(HeightFieldParts, TheGroundIsSolidDownToItsThickness) {
    const HeightFieldCollider deep(HillField({40}));
    const HeightFieldCollider crust(HillField({40}, 0.3f));
    const vec3 surface{1.5f, Hills(1.5f, 1.4f), 1.4f};
    EXPECT_FALSE(Locate(deep, surface + 0.01f * kY));
    EXPECT_TRUE(Locate(deep, surface - kY));
    EXPECT_TRUE(Locate(crust, surface - 0.29f * kY));
    EXPECT_FALSE(Locate(crust, surface - 0.31f * kY));
    EXPECT_TRUE(PartsIn(crust, surface - kY, vec3(0.1f)).empty());
    EXPECT_FALSE(Locate(deep, {4.5f * 0.5f, -0.7f, 3.5f * 0.7f}));
    ExpectMassOfWhatItHolds(deep);
    ExpectMassOfWhatItHolds(crust);
}

TEST(PlaneParts, ItIsEverythingBelowZero) {
    const PlaneCollider plane;
    EXPECT_TRUE(Locate(plane, {9e5f, -1e-3f, 0}));
    EXPECT_FALSE(Locate(plane, {0, 1e-3f, 0}));
    EXPECT_EQ(Cast(plane, {5, 3, 5}, {4, -2, 0}).value_or(SurfaceHit{}).distance, 1.5f);
    EXPECT_FALSE(Cast(plane, {5, 3, 5}, {4, -2, 0}, 1.4f));
    EXPECT_FALSE(Cast(plane, kY, kX));
    EXPECT_FALSE(Cast(plane, -kY, kY));
    EXPECT_TRUE(PartsIn(plane, kY, vec3(0.9f)).empty());
    for (const float depth : {0.0f, 0.3f, 700.0f}) {
        const vec3 center{123.4f, -depth, -5000};
        const std::vector<Convex> parts = PartsIn(plane, center, vec3(0.5f));
        ASSERT_EQ(parts.size(), 1U);
        EXPECT_EQ(parts[0].Bounds().high.y, 0);
        const detail::Separation out = detail::FindSeparation(parts[0], Convex::Point(FromGlm(center), 0.5f));
        EXPECT_TRUE(Near(ToGlm(out.normal), kY, 1e-3));
        EXPECT_NEAR(out.distance, -depth - 0.5f, 1e-2);
    }
}

// Boxes that do not overlap, each scaled, mirrored, turned and offset, and the same as triangles.
struct Crates {
    explicit Crates(int count) {
        Dice dice;
        for (int i = 0; i < count; ++i) {
            const std::shared_ptr<Collider> box = i % 2 == 0 ? std::shared_ptr<Collider>(Box()) : Mesh(CubeMesh());
            box->SetScale({dice(0.4f, 0.9f), i % 3 == 0 ? -0.7f : 0.7f, dice(0.4f, 0.9f)});
            box->SetRotation(dice.Rotation());
            box->SetOffset(dice.InCube(0.1f));
            const CompoundChild child{box, 1.8f * vec3(i % 4, i / 4 % 4, i / 16), dice.Rotation()};
            TriangleMesh cube = CubeMesh();
            for (vec3& v : cube.vertices) {
                v = child.position + child.rotation * (box->GetOffset() + box->GetRotation() * (box->GetScale() * v));
            }
            mesh = Joined(mesh, cube);
            children.push_back(child);
        }
    }

    std::vector<CompoundChild> children;
    TriangleMesh mesh;
};

TEST(CompoundParts, AnswersAsItsChildrensTrianglesDo) {
    const Crates crates(64);
    const CompoundCollider compound(crates.children);
    const auto whole = Mesh(crates.mesh);
    EXPECT_TRUE(Near(compound.GetMassProperties(), whole->GetMassProperties(), 1e-4f));
    EXPECT_TRUE(Near(Mesh(*compound.GetMesh())->GetMassProperties(), whole->GetMassProperties(), 1e-4f));
    Dice dice;
    int hits = 0;
    for (int round = 0; round < 1000; ++round) {
        const vec3 point = vec3(2.7f) + dice.InCube(3.5f);
        ASSERT_EQ(Locate(compound, point).has_value(), Locate(*whole, point).has_value());
        if (const auto holder = Locate(compound, point)) {
            ASSERT_LT(glm::distance(crates.children.at(holder->child).position, point), 0.9f);
            continue;
        }
        const vec3 direction = dice.Direction();
        const Crossing expected = CastAtAll(crates.mesh, point, direction);
        const std::optional<SurfaceHit> hit = Cast(compound, point, direction);
        ASSERT_EQ(hit.has_value(), expected.triangle != kNone);
        if (!hit) continue;
        ++hits;
        ASSERT_NEAR(hit->distance, expected.distance, 1e-3);
        ASSERT_TRUE(Near(ToGlm(hit->normal), expected.normal, 1e-3));
        ASSERT_EQ(hit->id.child, expected.triangle / 12);
        ASSERT_EQ(hit->id.triangle, hit->id.child % 2 == 0 ? kNone : expected.triangle % 12);
    }
    EXPECT_GT(hits, 150);
}

TEST(CompoundParts, ARegionGetsTheFewChildrenThatItTouches) {
    const Crates crates(64);
    const CompoundCollider compound(crates.children);
    Dice dice;
    int touching = 0;
    for (int round = 0; round < 200; ++round) {
        const vec3 center = vec3(2.7f) + dice.InCube(3);
        const vec3 half = glm::abs(dice.InCube(0.8f)) + 0.01f;
        std::vector<std::uint32_t> children;
        for (const Convex& part : PartsIn(compound, center, half)) {
            children.push_back(part.id.child);
            if (part.kind != Convex::Kind::Triangle) continue;
            const vec3 outward = ToGlm(part.center) - crates.children[part.id.child].position;
            ASSERT_GT(glm::dot(ToGlm(part.front), outward), 0);
        }
        ASSERT_TRUE(std::ranges::is_sorted(children));
        ASSERT_LE(std::set(children.begin(), children.end()).size(), 8U);
        for (std::uint32_t triangle = 0; triangle < 64 * 12; ++triangle) {
            if (!Touch(PieceOf(crates.mesh, triangle), center, half, -1e-4f)) continue;
            ++touching;
            ASSERT_TRUE(std::ranges::binary_search(children, triangle / 12));
        }
    }
    EXPECT_GT(touching, 200);
}

TEST(CompoundParts, ANestedOneReportsTheOutermostChild) {
    const auto inner = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{Ball(), -kX}, {Ball(), kX}});
    inner->SetScale({2, 1, 1});
    const CompoundCollider outer({{Box(), -9.0f * kX}, {Box(), 9.0f * kX}, {inner, kZero, Turn(90, kZ)}});
    const SurfaceHit hit = Cast(outer, 10.0f * kY, -kY).value_or(SurfaceHit{});
    EXPECT_NEAR(hit.distance, 7, 1e-4);
    EXPECT_EQ(hit.id.child, 2U);
    EXPECT_FALSE(Locate(outer, kZero));
    EXPECT_EQ(PartsIn(outer, 2.0f * kY, vec3(0.1f)).at(0).id.child, 2U);
    EXPECT_EQ(PartsIn(outer, kZero, vec3(detail::kFinite)).size(), 4U);
}

bool Sponge(const glm::ivec3& cell) { return (cell.x * 7 + cell.y * 13 + cell.z * 29 + cell.x * cell.z) % 5 < 2; }

TEST(ConcaveParts, VoxelsAnswerAsTheirCellsDo) {
    constexpr float kSide = 0.3f;
    const Voxels voxels({6, 5, 7}, kSide, Sponge);
    TriangleMesh cubes;
    std::vector<std::uint32_t> ids;
    for (int i = 0; i < 6 * 5 * 7; ++i) {
        const glm::ivec3 cell{i % 6, i / 6 % 5, i / 30};
        if (!Sponge(cell)) continue;
        cubes = Joined(cubes, CubeMesh((vec3(cell) + 0.5f) * kSide, vec3(kSide / 2)));
        ids.push_back(voxels.IdOf(cell));
        ASSERT_EQ(Locate(voxels, (vec3(cell) + 0.3f) * kSide).value_or(detail::PartId{}).child, ids.back());
    }
    ExpectMassOfWhatItHolds(voxels);
    EXPECT_TRUE(Near(Mesh(*voxels.GetMesh())->GetMassProperties(), voxels.GetMassProperties(), 1e-4f));
    Dice dice;
    int hits = 0;
    for (int round = 0; round < 1000; ++round) {
        const vec3 origin = vec3(1) + dice.InCube(1.5f);
        if (Locate(voxels, origin)) continue;
        const vec3 direction = dice.Direction();
        const Crossing expected = CastAtAll(cubes, origin, direction);
        const std::optional<SurfaceHit> hit = Cast(voxels, origin, direction, detail::kFinite);
        ASSERT_EQ(hit.has_value(), expected.triangle != kNone);
        if (!hit) continue;
        ++hits;
        ASSERT_NEAR(hit->distance, expected.distance, 1e-3);
        ASSERT_EQ(hit->id.child, ids[expected.triangle / 12]);
    }
    EXPECT_GT(hits, 150);
}

TEST(ConcaveParts, ABlockOfVoxelsShowsOnlyItsOutsideAndStopsEveryRay) {
    const Voxels block({4, 4, 4}, 0.1f, [](const glm::ivec3&) { return true; });
    EXPECT_EQ(block.GetMesh()->indices.size(), 6U * 16 * 6);
    EXPECT_TRUE(Near(block.GetMassProperties(), MassOfBox(vec3(0.4f), vec3(0.2f)), 1e-4f));
    for (int i = 0; i < 9; ++i) {
        for (const vec3& direction : {-kY, vec3{0.3f, -1, 0.2f}}) {
            const vec3 corner = 0.1f * vec3(1 + i % 3, 4, 1 + i / 3);
            const SurfaceHit hit = Cast(block, corner - direction, direction).value_or(SurfaceHit{});
            EXPECT_NEAR(hit.distance, 1, 1e-4);
            EXPECT_TRUE(Near(ToGlm(hit.normal), kY, 1e-3));
        }
    }
}

TEST(ConcaveParts, TrianglesAndConvexPartsAreHitAndWeighed) {
    const TriangleMesh hills = GridMesh(8, 0.7f, Hills);
    const FixedParts terrain({vec3(-3), vec3(3)}, [&](PartSink& parts) {
        for (std::uint32_t triangle = 0; triangle < hills.indices.size() / 3; ++triangle) {
            const auto [a, b, c] = CornersOf(hills, triangle);
            parts.AddTriangle(a, b, c, triangle);
        }
    });
    ExpectRaysMatch(terrain, hills, kZero, 3);
    ExpectWatertight(terrain, hills);
    EXPECT_TRUE(Near(terrain.GetMassProperties(), Mesh(hills)->GetMassProperties(), 1e-3f));

    const auto capsule = Capsule(0.3f, 0.4f);
    capsule->SetScale({1, 1, -2});
    const FixedParts pair({vec3(-2), vec3(2)}, [&](PartSink& parts) {
        parts.AddConvex(*capsule, kX, Turn(90, kZ), 5);
        parts.AddBox(-kX, vec3(0.5f));
    });
    const CompoundCollider same({{capsule, kX, Turn(90, kZ)}, {Box(), -kX}});
    EXPECT_TRUE(Near(pair.GetMassProperties(), same.GetMassProperties(), 1e-4f));
    EXPECT_NEAR(Mesh(*pair.GetMesh())->GetMassProperties().volume, same.GetMassProperties().volume, 0.05);
    const SurfaceHit hit = Cast(pair, 5.0f * kX, -kX).value_or(SurfaceHit{});
    EXPECT_NEAR(hit.distance, 3.3f, 1e-3);
    EXPECT_EQ(hit.id.child, 5U);
}

TEST(ConcaveParts, AVastWorldIsNeverListedWhole) {
    Voxels world({100000, 512, 100000}, 0.5f, [](const glm::ivec3& cell) { return cell.y < 40; });
    EXPECT_GT(world.GetMassProperties().volume, 0);
    world.Dig({5, 39, 5});
    EXPECT_FALSE(Locate(world, {2.7f, 19.7f, 2.7f}));
    EXPECT_LT(world.cellsSeen, 2000U);
    // It crosses 4,000 cells, and the box about it holds a thousand million.
    EXPECT_NEAR(Cast(world, {9, 220, 9}, {5, -1, 5}).value_or(SurfaceHit{}).distance, 200, 1e-2);
    EXPECT_LT(world.cellsSeen, 30000U);
}

TEST(ConcaveParts, BadPartsAreSkippedAndBadMeasuresThrow) {
    const auto mesh = Mesh(CubeMesh());
    const auto ball = Ball();
    FixedParts litter({vec3(-2), vec3(2)}, [&](PartSink& parts) {
        for (const float bad : {NAN, INFINITY, 1e30f}) {
            parts.AddTriangle(kX, kY, {0, bad, 0});
            parts.AddBox({bad, 0, 0}, vec3(1));
            parts.AddBox(kZero, {1, 1, bad});
            parts.AddConvex(*ball, {0, 0, bad});
        }
        parts.AddTriangle(kX, kX, kY);
        parts.AddBox(kZero, vec3(-1));
        parts.AddConvex(*ball, kZero, {0, 0, 0, 0});
        parts.AddConvex(*mesh, kZero);
        parts.AddConvex(litter, kZero);
        parts.AddBox(kZero, vec3(0.5f), 3);
    });
    EXPECT_EQ(PartsIn(litter, kZero, vec3(9)).size(), 1U);
    EXPECT_TRUE(Near(litter.GetMassProperties(), MassOfBox(vec3(1)), 1e-5f));

    const auto measure = [](const Bounds& bounds, const std::optional<MassProperties>& mass = {}) {
        FixedParts empty(bounds, [](PartSink&) {});
        empty.mass = mass;
        return empty.GetMassProperties();
    };
    EXPECT_GT(measure({kZero, {1, 0, 1}}).volume, 0);
    EXPECT_TRUE(Near(measure({kZero, vec3(9)}, MassOfBox({1, 2, 3}, kX)), MassOfBox({1, 2, 3}, kX), 1e-5f));
    EXPECT_TRUE(Throws<std::invalid_argument>("empty", [&] { measure({vec3(1), kZero}); }));
    EXPECT_TRUE(Throws<std::invalid_argument>("GetLocalBounds", [&] { measure({kZero, vec3(NAN)}); }));
    EXPECT_TRUE(Throws<std::invalid_argument>("volume", [&] { measure({kZero, vec3(1)}, MassProperties{}); }));
}

}  // namespace
}  // namespace cairn::test
