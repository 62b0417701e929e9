#include "colliders.h"

#include "api/limits.h"
#include "meshes.h"

#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/cone_collider.h>
#include <cairn/physics/cylinder_collider.h>
#include <cairn/physics/mesh_collider.h>
#include <cairn/physics/plane_collider.h>
#include <cairn/physics/sphere_collider.h>
#include <cairn/physics/tapered_capsule_collider.h>
#include <cairn/physics/tapered_cylinder_collider.h>

#include <array>
#include <utility>

namespace cairn::gltf {
namespace {

constexpr double kLeastScale = detail::kScaleRange.low, kMostScale = detail::kScaleRange.high;
constexpr double kMostOffset = detail::kOffsetRange.high;
constexpr float kLeastLength = detail::kLengthRange.low;
constexpr float kEndlessSheet = 20'000;  // in metres; a wider triangle would round too much

Value ShapesOf(const Document& document) { return document.Root().Extension(kImplicitShapes)["shapes"]; }

std::shared_ptr<Collider> BuildPlane(Document& document, const Value& plane) {
    document.Expect(plane, {"doubleSided", "sizeX", "sizeZ"});
    const bool twoSided = plane["doubleSided"].Flag(false);
    if (!twoSided && !plane["sizeX"] && !plane["sizeZ"]) return std::make_shared<PlaneCollider>();
    if (!twoSided) document.Warn(plane, "a plane with edges collides on both sides");
    if (!plane["sizeX"] || !plane["sizeZ"]) document.Warn(plane, "where this plane has no edge, it ends 10 km out");
    const float x = plane["sizeX"].Float(kEndlessSheet) / 2;
    const float z = plane["sizeZ"].Float(kEndlessSheet) / 2;
    plane.Require(x > 0 && z > 0, "its sizes must be above 0");
    return std::make_shared<MeshCollider>(std::array<glm::vec3, 4>{{{-x, 0, -z}, {-x, 0, z}, {x, 0, z}, {x, 0, -z}}},
                                          std::array<std::uint32_t, 6>{0, 1, 2, 0, 2, 3});
}

std::shared_ptr<Collider> BuildRound(Document& document, const Value& sizes, bool capsule) {
    document.Expect(sizes, {"height", "radiusBottom", "radiusTop"});
    const auto halfHeight = static_cast<float>(sizes["height"].NotNegative(0.5) / 2);
    const auto bottom = static_cast<float>(sizes["radiusBottom"].NotNegative(0.25));
    const auto top = static_cast<float>(sizes["radiusTop"].NotNegative(0.25));
    if (capsule && bottom == top) return std::make_shared<CapsuleCollider>(bottom, halfHeight);
    if (bottom == top) return std::make_shared<CylinderCollider>(bottom, halfHeight);
    if (!capsule && top == 0) return std::make_shared<ConeCollider>(bottom, halfHeight);
    const float lower = std::max(bottom, kLeastLength);
    const float upper = std::max(top, kLeastLength);
    if (capsule) return std::make_shared<TaperedCapsuleCollider>(lower, upper, halfHeight);
    return std::make_shared<TaperedCylinderCollider>(lower, upper, halfHeight);
}

std::shared_ptr<Collider> BuildShape(Document& document, const Value& shape) {
    const std::string type = shape["type"].Text();
    const Value sizes = shape[type.c_str()];
    document.Expect(shape, {"type", type});
    try {
        if (type == "plane") return BuildPlane(document, sizes);
        if (type == "capsule" || type == "cylinder") return BuildRound(document, sizes, type == "capsule");
        if (type == "sphere") {
            document.Expect(sizes, {"radius"});
            return std::make_shared<SphereCollider>(sizes["radius"].Float(0.5f));
        }
        if (type == "box") {
            document.Expect(sizes, {"size"});
            glm::vec3 half = sizes["size"].Vector(glm::dvec3(1)) / 2.0;
            const float least = std::min({half.x, half.y, half.z});
            if (least >= 0 && least < kLeastLength && half != glm::vec3(0)) {  // as is exported for a flat floor
                document.Warn(sizes, "a flat box is made 0.02 mm thick");
                half = glm::max(half, kLeastLength);
            }
            return std::make_shared<BoxCollider>(half);
        }
    } catch (const std::invalid_argument& error) {
        shape.Fail(error.what());
    }
    document.Warn(shape, "the shape " + Quoted(type) + " is not supported, so what has it collides with nothing");
    return nullptr;
}

std::shared_ptr<Collider> Wrapped(std::shared_ptr<Collider> collider) {
    return std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{std::move(collider)}});
}

void AppendTo(std::vector<float>& key, const PhysicsMaterial& m) {
    key.insert(key.end(), {m.staticFriction, m.dynamicFriction, m.rollingResistance, m.restitution, m.surfaceVelocity.x,
                           m.surfaceVelocity.y, m.surfaceVelocity.z, static_cast<float>(m.frictionCombine),
                           static_cast<float>(m.restitutionCombine)});
}

}  // namespace

Geometry ReadGeometry(Document& document, const NodeTree& tree, const Value& source) {
    const Value& root = document.Root();
    const bool hull = source["convexHull"].Flag(false);
    const auto margin = static_cast<float>(std::min(source.Own()["margin"].NotNegative(0), kMostOffset));
    if (source["shape"] && (source["mesh"] || source["node"]))
        document.Warn(source, "it has a shape, so its mesh or node has no effect");
    if (const Value shape = source["shape"])
        return {Geometry::Kind::Shape, shape.IndexInto(ShapesOf(document)), false, margin};
    if (const Value mesh = source["mesh"]) return {Geometry::Kind::Mesh, mesh.IndexInto(root["meshes"]), hull, margin};
    source.Require(!!source["node"], "it must name a shape, a mesh or a node");

    const NodeIndex index = source["node"].IndexInto(root["nodes"]);
    const Value& node = tree.nodes[index].source;
    const bool plain = node["mesh"] && tree.nodes[index].children.empty() && !node["skin"] && !node["weights"];
    if (plain) return {Geometry::Kind::Mesh, node["mesh"].Whole(), hull, margin};
    return {Geometry::Kind::Branch, index, hull, margin};
}

std::shared_ptr<Collider> BuildMeshCollider(Document& document, const Value& place, const TriangleMesh& mesh,
                                            bool hull) {
    if (hull) {
        if (const auto made = ConvexHullCollider::TryCreate(mesh.vertices)) return made.value;
        if (!mesh.indices.empty()) document.Warn(place, "the mesh is flat and has no hull, so its triangles are used");
    }
    if (mesh.indices.empty()) {
        document.Warn(place, "it has no triangles, and collides with nothing");
        return nullptr;
    }
    const auto made = MeshCollider::TryCreate(mesh.vertices, mesh.indices);
    place.Require(!!made, made.error);
    return made.value;
}

std::shared_ptr<Collider> Colliders::BuildFromMeshes(const Value& place, const Geometry& geometry) {
    TriangleMesh mesh;
    if (geometry.kind == Geometry::Kind::Branch) {
        AppendBranch(m_Document, m_Tree, geometry.index, {}, mesh);
    } else {
        AppendMesh(m_Document, m_Tree, m_Document.Root()["meshes"].At(geometry.index), kNoNode, {}, mesh);
    }
    return BuildMeshCollider(m_Document, place, mesh, geometry.hull);
}

// A new collider, for the caller to place. However many there are of a mesh, its tree is built at most twice.
std::shared_ptr<Collider> Colliders::Build(const Value& place, const Geometry& geometry) {
    if (geometry.kind == Geometry::Kind::Shape) return BuildShape(m_Document, ShapesOf(m_Document).At(geometry.index));
    Source& source = m_Sources[geometry];
    if (source.hull) return ConvexHullCollider::Load(source.hull->Save());
    if (!std::exchange(source.used, true)) {
        std::shared_ptr<Collider> first = BuildFromMeshes(place, geometry);
        if (first && first->GetType() == ColliderType::ConvexHull)
            source.hull = std::static_pointer_cast<ConvexHullCollider>(first);
        return first;
    }
    if (!source.bare) source.bare = BuildFromMeshes(place, geometry);
    return source.bare ? Wrapped(source.bare) : nullptr;
}

glm::vec3 Colliders::Bounded(const Value& place, glm::dvec3 stretch) {
    constexpr double kRounding = 1e-5;  // what would make a ball a slow ellipsoid for nothing
    const double most = std::max({stretch.x, stretch.y, stretch.z});
    const double least = std::min({stretch.x, stretch.y, stretch.z});
    place.Require(most <= kMostScale * (1 + kRounding), "its node's scale is over the limit of 10,000");
    if (least < kLeastScale * (1 - kRounding)) m_Document.Warn(place, "a scale under 0.0001 is raised to that");
    if (most - least <= kRounding * most) stretch = glm::dvec3((stretch.x + stretch.y + stretch.z) / 3);
    return glm::clamp(stretch, kLeastScale, kMostScale);
}

std::shared_ptr<Collider> Colliders::Make(const Value& place, const Geometry& geometry, const Transform& map,
                                          const std::optional<PhysicsMaterial>& material) {
    const Factors factors = Factor(map);
    const glm::vec3 stretch = Bounded(place, factors.stretch);
    const glm::vec3 mirror = geometry.kind == Geometry::Kind::Shape ? glm::dvec3(1) : map.mirror;
    const glm::quat outer = ToRotation(factors.outer);
    const glm::quat inner = ToRotation(factors.inner);
    const glm::vec3 offset = map.origin;
    place.Require(glm::length(map.origin) <= kMostOffset, "it lies over the limit of 1,000 km from its body");

    std::vector<float> key;
    for (const glm::vec3& v : {stretch, mirror, offset}) key.insert(key.end(), {v.x, v.y, v.z});
    for (const glm::quat& q : {outer, inner}) key.insert(key.end(), {q.x, q.y, q.z, q.w});
    if (material) AppendTo(key, *material);
    const auto [entry, isNew] = m_Made.try_emplace({geometry, std::move(key)});
    std::shared_ptr<Collider>& collider = entry->second;
    if (!isNew) return collider;

    collider = Build(place, geometry);
    if (!collider) return nullptr;
    collider->SetMargin(geometry.margin);
    collider->SetMaterial(material);
    collider->SetScale(factors.Shears() ? mirror : mirror * stretch);
    if (factors.Shears()) {  // a shear is a stretch between two turns
        collider->SetRotation(inner);
        collider = Wrapped(collider);
        collider->SetScale(stretch);
    }
    collider->SetRotation(outer);
    collider->SetOffset(offset);
    return collider;
}

}  // namespace cairn::gltf
