#include <cairn/engine/body_component.h>

#include <cairn/engine/engine.h>

#include "collider_meshes.h"

namespace cairn {
namespace {

Pose DrawnPose(const RigidBody& body) { return {body.GetInterpolatedPosition(), body.GetInterpolatedRotation()}; }

}  // namespace

void BodyComponent::OnAttach() { LateUpdate(); }

void BodyComponent::LateUpdate() {
    if (HasBody()) GetEntity().SetPose(DrawnPose(*m_Body));
}

void BodyComponent::Render(DrawList& list) {
    if (!HasBody() || !m_Color) return;
    if (const auto collider = m_Body->GetCollider()) {
        GetEntity().GetEngine().GetColliderMeshes().Draw(list, *collider, GetEntity().GetPose(), *m_Color);
    }
}

void BodyComponent::OnDestroy() {
    if (HasBody()) GetEntity().GetEngine().GetPhysicsSystem().DestroyRigidBody(m_Body);
}

}  // namespace cairn
