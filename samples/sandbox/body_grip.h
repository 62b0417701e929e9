#pragma once

#include <cairn/physics.h>

#include <memory>
#include <vector>

#include "sandbox/grip.h"

namespace cairn::sandbox {

/// Holds a point of a dynamic body, and gives it a velocity towards the target with a limited force.
///
/// A loose body is pulled by that force directly. How one that has joints answers a force depends on all that hangs
/// from it, so motors pull it.
class BodyGrip final : public Grip {
public:
    BodyGrip(PhysicsSystem& physics, std::shared_ptr<RigidBody> body, const glm::vec3& point);
    ~BodyGrip() override;

    [[nodiscard]] glm::vec3 GetPoint() const override;
    void Pull(const glm::vec3& target) override;

private:
    void TakeHold(const glm::vec3& point);
    void PullByMotors(const glm::vec3& velocity) const;
    void PullByForce(const glm::vec3& point, const glm::vec3& velocity) const;

    PhysicsSystem& m_Physics;
    std::shared_ptr<RigidBody> m_Body;
    glm::vec3 m_LocalPoint;
    float m_OwnDamping;
    float m_MaxForce = 0;  ///< In newtons. 0 until the first pull.
    std::vector<std::shared_ptr<RigidBody>> m_Assembly;
    std::shared_ptr<SixDofJoint> m_Motors;
};

}  // namespace cairn::sandbox
