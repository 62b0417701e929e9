// The monkey's calls that change nothing.
#include "physics/hardening/monkey.h"

#include "support/soundness.h"

#include <algorithm>
#include <array>
#include <bit>

namespace cairn::test {
namespace {

using testing::AssertionResult;

// Each is a float, or a vector, quaternion or matrix of them.
template <class... Values>
AssertionResult AreFinite(const Values&... values) {
    int place = 0;
    const auto isFinite = [&](const auto& value) {
        ++place;
        const auto numbers = std::bit_cast<std::array<float, sizeof value / 4>>(value);
        return std::ranges::all_of(numbers, [](float number) { return std::isfinite(number); });
    };
    return (isFinite(values) && ...) ? testing::AssertionSuccess() : testing::AssertionFailure() << "value " << place;
}

void Read(const Collider& collider) {
    const auto [low, high] = collider.GetBounds();
    const auto [volume, center, inertia] = collider.GetMassProperties();
    EXPECT_TRUE(AreFinite(low, high, volume, center, inertia, collider.GetOffset(), collider.GetRotation(),
                          collider.GetScale(), collider.GetMargin()));
    const std::shared_ptr<const TriangleMesh> mesh = collider.GetMesh();
    EXPECT_TRUE(std::ranges::all_of(mesh->vertices, IsFinite));
    EXPECT_TRUE(std::ranges::all_of(mesh->indices, [&](std::uint32_t index) { return index < mesh->vertices.size(); }));
}

void Read(const Joint& joint) {
    const JointFrame a = joint.GetFrameA();
    const JointFrame b = joint.GetFrameB();
    EXPECT_TRUE(AreFinite(a.position, a.rotation, b.position, b.rotation, joint.GetForce(), joint.GetTorque()));
    EXPECT_FALSE(joint.IsBroken() && joint.IsEnabled());
    EXPECT_EQ(joint.IsValid(), joint.GetBodyA() || joint.GetBodyB());
}

void Read(const Character& character) {
    const CharacterGround ground = character.GetGround();
    EXPECT_TRUE(AreFinite(character.GetPosition(), character.GetInterpolatedPosition(), character.GetWalkVelocity(),
                          character.GetHeight(), character.GetUp(), ground.point, ground.normal));
}

}  // namespace

void Monkey::ReadBody() {
    const Body body = AnyBody();
    EXPECT_TRUE(AreFinite(body->GetPosition(), body->GetRotation(), body->GetInterpolatedPosition(),
                          body->GetInterpolatedRotation(), body->GetLinearVelocity(), body->GetAngularVelocity()));
    EXPECT_TRUE(AreFinite(body->GetMass(), body->GetInverseMass(), body->GetDensity(), body->GetCenterOfMass(),
                          body->GetInertiaTensor()));
    EXPECT_TRUE(AreFinite(body->GetFriction(), body->GetRestitution(), body->GetMaterial().surfaceVelocity,
                          body->GetLinearDamping(), body->GetAngularDamping(), body->GetGravityScale(),
                          body->GetSleepThreshold()));
    for (const std::shared_ptr<Joint>& joint : body->GetJoints())
        EXPECT_TRUE(joint->GetBodyA() == body || joint->GetBodyB() == body);
    std::vector<std::uint32_t> pieces = body->GetPieceIndices();
    std::ranges::sort(pieces);
    EXPECT_EQ(std::ranges::adjacent_find(pieces), pieces.end());
    if (const std::shared_ptr<Character> character = m_Physics.GetCharacter(body)) {
        EXPECT_EQ(character->GetBody(), body);
    }
    for (const BodyId visitor : m_Physics.GetSensorVisitors(body)) EXPECT_NE(visitor, body->GetId());
}

void Monkey::ReadOthers() {
    Read(*Pick(m_Colliders));
    if (!m_Joints.empty()) Read(*Pick(m_Joints));
    if (!m_Characters.empty()) Read(*Pick(m_Characters));
    if (m_Particles.empty()) return;
    const ParticleSystem& system = *Pick(m_Particles);
    const std::uint32_t particle = Index(system.GetParticleCount());
    const ParticleSpringState spring = system.GetSpringState(Index(system.GetSpringCount()));
    EXPECT_TRUE(AreFinite(system.GetPosition(particle), system.GetVelocity(particle), system.GetMass(particle),
                          spring.restLength, spring.tension));
}

void Monkey::ReadWorld() {
    EXPECT_TRUE(IsFinite(m_Physics.GetGravity()));
    for (const JointBreakEvent& event : m_Physics.GetJointBreakEvents())
        EXPECT_TRUE(AreFinite(event.force, event.torque));
    for (const BodyBreakEvent& event : m_Physics.GetBodyBreakEvents()) EXPECT_TRUE(AreFinite(event.point));
    for (const SensorEvent& event : m_Physics.GetSensorEvents()) EXPECT_NE(event.sensor, event.visitor);
    for (const SleepEvent& event : m_Physics.GetSleepEvents()) EXPECT_NE(event.body, BodyId::None);
    for (const BodyId moved : m_Physics.GetMovedBodies()) EXPECT_TRUE(m_Physics.GetBody(moved));
    for (const auto& [a, b] : m_Physics.GetIgnoredPairs())
        EXPECT_TRUE(m_Physics.IsPairIgnored(m_Physics.GetBody(b), m_Physics.GetBody(a)));
}

}  // namespace cairn::test
