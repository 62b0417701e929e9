#include <cairn/engine/body_component.h>

#include <cairn/engine/engine.h>

namespace cairn {
namespace {

Pose DrawnPose(const RigidBody& body) { return {body.GetInterpolatedPosition(), body.GetInterpolatedRotation()}; }

}  // namespace

void BodyComponent::OnAttach() { LateUpdate(); }

void BodyComponent::LateUpdate() {
    if (HasBody()) GetEntity().SetPose(DrawnPose(*m_Body));
}

void BodyComponent::Render(DrawList& /*list*/) {
    if (HasBody() && m_Color) GetEntity().GetEngine().DrawBody(*m_Body, *m_Color);
}

void BodyComponent::OnDestroy() {
    if (HasBody()) GetEntity().GetEngine().GetPhysicsSystem().DestroyRigidBody(m_Body);
}

}  // namespace cairn
