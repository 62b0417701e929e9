#include "collider_meshes.h"

#include <cairn/physics/box_collider.h>
#include <cairn/physics/capsule_collider.h>
#include <cairn/physics/sphere_collider.h>

#include <algorithm>

#include "colliders/built_in.h"
#include "shading.h"

namespace cairn::detail {
namespace {

/// Primitives of all proportions share the renderer's own few meshes, and so its few draws.
bool DrawPrimitive(DrawList& list, const Collider& collider, const Pose& pose, Color color) {
    const glm::vec3 scale = glm::abs(collider.GetScale());
    const auto* box = As<BoxCollider>(collider, ColliderType::Box);
    const auto* sphere = As<SphereCollider>(collider, ColliderType::Sphere);
    const auto* capsule = As<CapsuleCollider>(collider, ColliderType::Capsule);
    if (box != nullptr && collider.GetMargin() == 0) {
        list.AddBox(pose, scale * box->GetHalfExtents(), color);
    } else if (sphere != nullptr) {
        list.AddMesh(Mesh::Sphere(), pose, scale * sphere->GetRadius(), color);
    } else if (capsule != nullptr && scale == glm::vec3(scale.x)) {
        list.AddCapsule(pose, scale.x * capsule->GetRadius(), scale.x * capsule->GetHalfHeight(), color);
    } else {
        return false;
    }
    return true;
}

Shading ShadingOf(const Collider& collider) {
    constexpr float kFaceted = 0.999f;  // Under 3 degrees: only the triangles of one flat face.
    constexpr float kRound = 0.85f;     // 32 degrees: the facets of a round surface, but not a chamfer.
    constexpr float kRolling = 0.3f;    // 73 degrees: all but the edge of a cliff.
    switch (collider.GetType()) {
        case ColliderType::ConvexHull: return {collider.GetMargin() > 0 ? kRound : kFaceted, Finish::Matte};
        case ColliderType::HeightField: return {kRolling, Finish::Matte};
        case ColliderType::Capsule:
        case ColliderType::Cylinder:
        case ColliderType::Cone:
        case ColliderType::TaperedCapsule:
        case ColliderType::TaperedCylinder:
        case ColliderType::Convex: return {kRound, Finish::Quartered};
        default: return {kRound, Finish::Matte};
    }
}

TriangleMesh MirroredInX(TriangleMesh mesh) {
    for (glm::vec3& vertex : mesh.vertices) vertex.x = -vertex.x;
    std::ranges::reverse(mesh.indices);
    return mesh;
}

}  // namespace

void ColliderMeshes::Draw(DrawList& list, const Collider& collider, const Pose& bodyPose, Color color) {
    const Pose pose{bodyPose.Moved(collider.GetOffset()).position, bodyPose.rotation * collider.GetRotation()};
    if (DrawPrimitive(list, collider, pose, color)) return;

    // A mirror would turn the triangles inside out, so one is built into the mesh. Two more are a half turn.
    glm::vec3 scale = collider.GetScale();
    const bool mirrored = scale.x * scale.y * scale.z < 0;
    if (mirrored) scale.x = -scale.x;
    const glm::vec3 signs = glm::sign(scale);
    const glm::vec3 axis = glm::max(signs, 0.0f);
    const glm::quat halfTurn = signs == glm::vec3(1) ? glm::identity<glm::quat>() : glm::quat(0, axis);

    const std::shared_ptr<const TriangleMesh> source = collider.GetMesh();
    Variants& variants = m_Meshes[source];
    std::shared_ptr<const Mesh>& mesh = mirrored ? variants.mirrored : variants.plain;
    if (!mesh) mesh = Shade(mirrored ? MirroredInX(*source) : *source, ShadingOf(collider));
    list.AddMesh(mesh, {pose.position, pose.rotation * halfTurn}, scale * signs, color);
}

void ColliderMeshes::Sweep() {
    std::erase_if(m_Meshes, [](const auto& entry) { return entry.first.expired(); });
}

}  // namespace cairn::detail
