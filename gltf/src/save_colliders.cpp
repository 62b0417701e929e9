#include "world_writer.h"

#include "colliders/built_in.h"
#include "colliders/collider_access.h"
#include "surfaces.h"

#include <cairn/physics.h>

#include <array>

namespace cairn::gltf {
namespace {

using detail::As;

// Null for a collider that is no implicit shape. Those are never mirrored, so one that is upside down swaps its ends.
Json DescribeShape(const Collider& collider, double meter, bool upsideDown) {
    const auto shape = [](const char* type, Json sizes) { return Json{{"type", type}, {type, std::move(sizes)}}; };
    const auto round = [&](const char* type, float bottom, float top, float halfHeight) {
        if (upsideDown) std::swap(bottom, top);
        return shape(
            type, {{"height", 2 * halfHeight / meter}, {"radiusBottom", bottom / meter}, {"radiusTop", top / meter}});
    };
    if (const auto* box = As<BoxCollider>(collider, ColliderType::Box))
        return shape("box", {{"size", ToJson(2.0 * glm::dvec3(box->GetHalfExtents()) / meter)}});
    if (const auto* ball = As<SphereCollider>(collider, ColliderType::Sphere))
        return shape("sphere", {{"radius", ball->GetRadius() / meter}});
    if (const auto* c = As<CapsuleCollider>(collider, ColliderType::Capsule)) {
        if (c->GetHalfHeight() == 0) return shape("sphere", {{"radius", c->GetRadius() / meter}});
        return round("capsule", c->GetRadius(), c->GetRadius(), c->GetHalfHeight());
    }
    if (const auto* c = As<TaperedCapsuleCollider>(collider, ColliderType::TaperedCapsule))
        return round("capsule", c->GetBottomRadius(), c->GetTopRadius(), c->GetHalfHeight());
    if (const auto* c = As<CylinderCollider>(collider, ColliderType::Cylinder))
        return round("cylinder", c->GetRadius(), c->GetRadius(), c->GetHalfHeight());
    if (const auto* c = As<TaperedCylinderCollider>(collider, ColliderType::TaperedCylinder))
        return round("cylinder", c->GetBottomRadius(), c->GetTopRadius(), c->GetHalfHeight());
    if (const auto* c = As<ConeCollider>(collider, ColliderType::Cone))
        return round("cylinder", c->GetRadius(), 0, c->GetHalfHeight());
    return As<PlaneCollider>(collider, ColliderType::Plane) != nullptr ? shape("plane", Json::object()) : Json();
}

Json DescribeMaterial(const PhysicsMaterial& material, double meter) {
    Json json{{"staticFriction", std::max(material.staticFriction, material.dynamicFriction)},
              {"dynamicFriction", material.dynamicFriction},
              {"restitution", material.restitution}};
    for (const auto& [key, rule] : {std::pair{"frictionCombine", material.frictionCombine},
                                    {"restitutionCombine", material.restitutionCombine}}) {
        if (rule != CombineRule::Default) json[key] = kRuleNames.at(static_cast<std::size_t>(rule) - 1);
    }
    if (material.rollingResistance > 0) OwnOf(json)["rollingResistance"] = material.rollingResistance;
    if (material.surfaceVelocity != glm::vec3(0))
        OwnOf(json)["surfaceVelocity"] = ToJson(glm::dvec3(material.surfaceVelocity) / meter);
    return json;
}

Json DescribeFilter(std::uint32_t group, std::uint32_t mask) {
    const auto names = [](std::uint32_t bits) {
        Json list = Json::array();
        for (unsigned bit = 0; bit < 32; ++bit) {
            if ((bits >> bit & 1) != 0) list.push_back("group" + std::to_string(bit));
        }
        return list.empty() ? Json::array({"none"}) : list;
    };
    Json filter{{"collisionSystems", names(group)}};
    if (mask != ~0U || group == 0) filter["collideWithSystems"] = names(group == 0 ? 0 : mask);
    OwnOf(filter) = {{"group", group}, {"mask", mask}};
    return filter;
}

class ColliderWriter {
public:
    ColliderWriter(WorldWriter& writer, const RigidBody& body)
        : m_Writer(writer), m_Output(writer.output), m_Body(body), m_Top(writer.nodeOf.at(body.GetId())) {}

    bool Write() {
        const Collider& collider = *m_Body.GetCollider();
        const bool plain = collider.GetOffset() == glm::vec3(0) && collider.GetScale() == glm::vec3(1) &&
                           collider.GetRotation() == glm::identity<glm::quat>();
        if (plain) {
            Fill(m_Top, collider, m_Body.GetMaterial(), glm::dvec3(1));
        } else {
            AddBelow(m_Top, {m_Body.GetCollider()}, m_Body.GetMaterial(), glm::dvec3(1));
        }
        if (!m_Triggers.empty()) PhysicsOf(m_Writer.Node(m_Top))["trigger"]["nodes"] = m_Triggers;
        return m_Exact;
    }

private:
    void AddBelow(std::size_t parent, const CompoundChild& child, PhysicsMaterial material, const glm::dvec3& mirror) {
        const Collider& collider = *child.collider;
        const glm::dquat outer(child.rotation);
        const DoublePose pose{glm::dvec3(child.position) + outer * glm::dvec3(collider.GetOffset()),
                              glm::normalize(outer * glm::dquat(collider.GetRotation()))};
        const Transform place = Transform::Of(pose, collider.GetScale());
        const std::size_t node = m_Writer.AddNode(parent, pose);
        if (collider.GetScale() != glm::vec3(1)) m_Writer.Node(node)["scale"] = ToJson(glm::dvec3(collider.GetScale()));
        if (const glm::dvec3 belt = material.surfaceVelocity; belt != glm::dvec3(0))
            material.surfaceVelocity = glm::normalize(glm::inverse(place.linear) * belt) * glm::length(belt);
        Fill(node, collider, material, mirror * place.mirror);
    }

    void Fill(std::size_t node, const Collider& collider, const PhysicsMaterial& inherited, const glm::dvec3& mirror) {
        PhysicsMaterial material = collider.GetMaterial().value_or(inherited);
        if (const auto* compound = As<CompoundCollider>(collider, ColliderType::Compound)) {
            for (const CompoundChild& child : compound->GetChildren()) AddBelow(node, child, material, mirror);
            return;
        }
        if (collider.GetType() == ColliderType::Plane && mirror.y < 0) {  // it has no ends to swap
            node = m_Writer.AddNode(node, {{}, glm::dquat(0, 1, 0, 0)});
            material.surfaceVelocity *= glm::vec3(1, -1, -1);
        }
        Json part{{"geometry", DescribeGeometry(node, collider, mirror.y < 0)}};
        if (part["geometry"].is_null()) return;
        if (part["geometry"].contains("shape")) material.surfaceVelocity *= glm::vec3(mirror);
        part["collisionFilter"] = m_Output.Share(kRigidBodies, "collisionFilters",
                                                 DescribeFilter(m_Body.GetCollisionGroup(), m_Body.GetCollisionMask()));
        if (!m_Body.IsSensor())
            part["physicsMaterial"] =
                m_Output.Share(kRigidBodies, "physicsMaterials", DescribeMaterial(material, m_Writer.meter));
        PhysicsOf(m_Writer.Node(node))[m_Body.IsSensor() ? "trigger" : "collider"] = std::move(part);
        if (m_Body.IsSensor() && node != m_Top) m_Triggers.push_back(node);
    }

    // It also gives the node a mesh, for viewers. Null if there is nothing to it.
    Json DescribeGeometry(std::size_t node, const Collider& collider, bool upsideDown) {
        Json geometry;
        bool sharp = true;  // its margin is still to be applied
        if (const Json shape = DescribeShape(collider, m_Writer.meter, upsideDown); !shape.is_null()) {
            geometry["shape"] = m_Output.Share(kImplicitShapes, "shapes", shape);
            if (collider.GetType() == ColliderType::Plane) return geometry;
            const auto [mesh, isNew] =
                m_Writer.shapeMeshes.try_emplace(Json{shape, upsideDown, collider.GetMargin()}.dump());
            if (isNew) mesh->second = AddMesh(*collider.GetMesh());
            m_Writer.Node(node)["mesh"] = mesh->second;
        } else {
            const bool custom = detail::ColliderAccess::FamilyOf(collider) == detail::ColliderFamily::Convex;
            sharp = collider.GetType() == ColliderType::ConvexHull && !custom;
            WarnOfLosses(node, collider);
            if (collider.GetMesh()->indices.empty()) return {};
            const auto [mesh, isNew] = m_Writer.meshes.try_emplace(&collider);
            if (isNew) mesh->second = AddMesh(TrianglesOf(collider));
            m_Writer.Node(node)["mesh"] = mesh->second;
            geometry = {{"node", node}, {"convexHull", sharp || custom}};
        }
        if (sharp && collider.GetMargin() > 0) OwnOf(geometry)["margin"] = collider.GetMargin() / m_Writer.meter;
        return geometry;
    }

    void WarnOfLosses(std::size_t node, const Collider& collider) {
        const auto* mesh = As<MeshCollider>(collider, ColliderType::Mesh);
        const auto* field = As<HeightFieldCollider>(collider, ColliderType::HeightField);
        if ((mesh != nullptr && mesh->HasTriangleMaterials()) || (field != nullptr && field->HasTriangleMaterials()))
            m_Writer.Warn(node, "the materials of single triangles are not saved");
        if (mesh != nullptr || As<ConvexHullCollider>(collider, ColliderType::ConvexHull) != nullptr) return;
        m_Exact = false;
        m_Writer.Warn(node, field != nullptr
                                ? "a height field is saved as a closed mesh"
                                : "a collider of your own is saved as the triangles that it is drawn with");
    }

    static TriangleMesh TrianglesOf(const Collider& collider) {
        if (const auto* hull = As<ConvexHullCollider>(collider, ColliderType::ConvexHull);
            hull != nullptr && hull->GetMargin() > 0)
            return *ConvexHullCollider(hull->GetVertices()).GetMesh();
        TriangleMesh triangles = *collider.GetMesh();
        if (const auto* mesh = As<MeshCollider>(collider, ColliderType::Mesh); mesh != nullptr && mesh->IsRoom())
            std::ranges::reverse(triangles.indices);
        return triangles;
    }

    std::size_t AddMesh(const TriangleMesh& mesh) {
        std::vector<float> coordinates;
        for (const glm::vec3& vertex : mesh.vertices) {
            const glm::vec3 inMeters = glm::dvec3(vertex) / m_Writer.meter;
            coordinates.insert(coordinates.end(), {inMeters.x, inMeters.y, inMeters.z});
        }
        Json primitive{{"material", 0}};
        primitive["attributes"]["POSITION"] = m_Output.AddFloats(coordinates, 3, true);
        primitive["indices"] = m_Output.AddIndices(mesh.indices);
        m_Output.root["materials"][0]["pbrMetallicRoughness"] = {{"baseColorFactor", {0.6, 0.6, 0.6, 1}},
                                                                 {"metallicFactor", 0}};
        return Push(m_Output.root["meshes"], {{"primitives", Json::array({primitive})}});
    }

    WorldWriter& m_Writer;
    Output& m_Output;
    const RigidBody& m_Body;
    std::size_t m_Top;
    std::vector<std::size_t> m_Triggers;
    bool m_Exact = true;
};

}  // namespace

bool WriteCollider(WorldWriter& writer, const RigidBody& body) {
    return body.GetCollider() && ColliderWriter(writer, body).Write();
}

}  // namespace cairn::gltf
