#include <cairn/engine/body_component.h>

#include <cairn/engine/engine.h>
#include <cairn/physics.h>

namespace cairn {
namespace {

void DrawCollider(DrawList& list, const Collider& collider, const Pose& bodyPose, Color color) {
    const Pose pose = bodyPose.Moved(collider.GetOffset());
    if (collider.GetType() == ColliderType::Box) {
        list.AddBox(pose, static_cast<const BoxCollider&>(collider).GetHalfExtents(), color);
    } else if (collider.GetType() == ColliderType::Sphere) {
        list.AddSphere(pose, static_cast<const SphereCollider&>(collider).GetRadius(), color);
    } else if (collider.GetType() == ColliderType::Capsule) {
        const auto& capsule = static_cast<const CapsuleCollider&>(collider);
        list.AddCapsule(pose, capsule.GetRadius(), capsule.GetHalfHeight(), color);
    }
}

Pose DrawnPose(const RigidBody& body) { return {body.GetInterpolatedPosition(), body.GetInterpolatedRotation()}; }

}  // namespace

void BodyComponent::OnAttach() { LateUpdate(); }

void BodyComponent::LateUpdate() {
    if (HasBody()) GetEntity().SetPose(DrawnPose(*m_Body));
}

void BodyComponent::Render(DrawList& list) {
    if (!HasBody() || !m_Color) return;
    if (const auto collider = m_Body->GetCollider()) DrawCollider(list, *collider, GetEntity().GetPose(), *m_Color);
}

void BodyComponent::OnDestroy() {
    if (HasBody()) GetEntity().GetEngine().GetPhysicsSystem().DestroyRigidBody(m_Body);
}

}  // namespace cairn
