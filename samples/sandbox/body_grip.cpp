#include "sandbox/body_grip.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <unordered_set>
#include <utility>
#include <vector>

namespace cairn::sandbox {
namespace {

/// The point closes on the target at this rate, in 1/s: close behind the cursor, and still moving when it is thrown.
constexpr float kClosingRate = 15;
/// The most force for each kilogram of a loose body, in m/s². It keeps up with a hand, and crushes nothing.
constexpr float kLooseStrength = 150;
/// The same for bodies that are joined. It lifts them briskly, and does not crack them like a whip.
constexpr float kJoinedStrength = 30;
/// Stops a held body from swinging, in 1/s.
constexpr float kHeldDamping = 15;
/// Likewise for what hangs from it. It acts on their motion against the held body, and so does not slow a throw.
constexpr float kHangingDamping = 3;

glm::vec3 LimitLength(const glm::vec3& vector, float limit) {
    return glm::length(vector) > limit ? limit * glm::normalize(vector) : vector;
}

/// The body and the dynamic ones that move with it, or none if it has no joint.
std::vector<std::shared_ptr<RigidBody>> FindAssembly(const PhysicsSystem& physics,
                                                     const std::shared_ptr<RigidBody>& body) {
    const std::vector<std::shared_ptr<Joint>> joints = physics.GetJoints();
    std::unordered_set<std::shared_ptr<RigidBody>> members{body};
    bool isJoined = false;
    for (std::size_t known = 0; std::exchange(known, members.size()) != members.size();) {
        for (const std::shared_ptr<Joint>& joint : joints) {
            const std::array ends{joint->GetBodyA(), joint->GetBodyB()};
            if (!joint->IsEnabled() || !(members.contains(ends[0]) || members.contains(ends[1]))) continue;
            isJoined = true;
            for (const std::shared_ptr<RigidBody>& end : ends) {
                if (end && end->GetInverseMass() > 0) members.insert(end);
            }
        }
    }
    if (!isJoined) return {};
    std::vector<std::shared_ptr<RigidBody>> assembly(members.begin(), members.end());
    std::ranges::sort(assembly, {}, &RigidBody::GetId);
    return assembly;
}

}  // namespace

BodyGrip::BodyGrip(PhysicsSystem& physics, std::shared_ptr<RigidBody> body, const glm::vec3& point)
    : m_Physics(physics),
      m_Body(std::move(body)),
      m_LocalPoint(glm::conjugate(m_Body->GetRotation()) * (point - m_Body->GetPosition())),
      m_OwnDamping(m_Body->GetAngularDamping()) {}

BodyGrip::~BodyGrip() {
    if (m_MaxForce == 0 || !m_Body->IsValid()) return;
    m_Body->SetAngularDamping(m_OwnDamping);
    m_Body->WakeUp();
    if (m_Motors) m_Physics.DestroyJoint(m_Motors);
}

glm::vec3 BodyGrip::GetPoint() const {
    return m_Body->GetInterpolatedPosition() + m_Body->GetInterpolatedRotation() * m_LocalPoint;
}

void BodyGrip::Pull(const glm::vec3& target) {
    if (!m_Body->IsValid()) return;
    const glm::vec3 point = m_Body->GetPosition() + m_Body->GetRotation() * m_LocalPoint;
    if (m_MaxForce == 0) TakeHold(point);

    // From afar it goes no faster than half its strength can stop.
    const glm::vec3 gap = target - point;
    const float strength = m_Motors ? kJoinedStrength : kLooseStrength;
    const glm::vec3 velocity = LimitLength(kClosingRate * gap, std::sqrt(strength * glm::length(gap)));
    if (m_Motors) {
        PullByMotors(velocity);
    } else {
        PullByForce(point, velocity);
    }
}

void BodyGrip::TakeHold(const glm::vec3& point) {
    m_Body->SetAngularDamping(kHeldDamping);
    m_Assembly = FindAssembly(m_Physics, m_Body);
    if (m_Assembly.empty()) {
        m_MaxForce = kLooseStrength * m_Body->GetMass();
        return;
    }
    for (const std::shared_ptr<RigidBody>& member : m_Assembly) m_MaxForce += kJoinedStrength * member->GetMass();
    m_Motors = m_Physics.CreateJoint<SixDofJoint>(nullptr, m_Body, point);
    for (const Axis axis : {Axis::X, Axis::Y, Axis::Z}) {
        m_Motors->Linear(axis).SetLimits({});
        m_Motors->Angular(axis).SetLimits({});
    }
}

void BodyGrip::PullByMotors(const glm::vec3& velocity) const {
    for (int i = 0; i < 3; ++i) {
        m_Motors->Linear(static_cast<Axis>(i)).SetMotor(JointMotor::Velocity(velocity[i], m_MaxForce));
    }
    for (const std::shared_ptr<RigidBody>& member : m_Assembly) {
        const glm::vec3 swing = member->GetLinearVelocity() - m_Body->GetLinearVelocity();
        member->ApplyForce(-kHangingDamping * member->GetMass() * swing);
    }
}

void BodyGrip::PullByForce(const glm::vec3& point, const glm::vec3& velocity) const {
    const float timeStep = m_Physics.GetSettings().fixedTimeStep;
    const glm::mat3 rotation(m_Body->GetRotation());
    const glm::mat3 inverseInertia = rotation * glm::inverse(m_Body->GetInertiaTensor()) * glm::transpose(rotation);
    const glm::vec3 arm = rotation * (m_LocalPoint - m_Body->GetCenterOfMass());
    glm::mat3 turning;  // How the body's turning accelerates the point, for a unit force along each axis.
    for (int i = 0; i < 3; ++i) turning[i] = glm::cross(inverseInertia * glm::cross(arm, glm::mat3(1)[i]), arm);

    // A force is fixed for a step, in which it must not swing a small body right past its line. It acts nearer the
    // middle of such a body, by this share of the arm.
    const float sweep = m_MaxForce * (turning[0][0] + turning[1][1] + turning[2][2]) * timeStep * timeStep;
    const float leverage = sweep > glm::length(arm) ? glm::length(arm) / sweep : 1;
    const glm::mat3 response = glm::mat3(m_Body->GetInverseMass()) + leverage * turning;

    const glm::vec3 spin = m_Body->GetAngularVelocity();
    const glm::vec3 swing = glm::cross(spin, arm);
    const glm::vec3 gravity = m_Body->IsGravityEnabled() ? m_Physics.GetGravity() : glm::vec3(0);
    const glm::vec3 unaided = gravity + glm::cross(spin, swing) - kHeldDamping * swing;
    const glm::vec3 wanted = (velocity - m_Body->GetLinearVelocity() - swing) / timeStep;
    const glm::vec3 force = LimitLength(glm::inverse(response) * (wanted - unaided), m_MaxForce);
    m_Body->ApplyForce(force, point - (1 - leverage) * arm);
}

}  // namespace cairn::sandbox
