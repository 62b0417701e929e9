// Joints of bodies that have axis locks, are disabled, or start asleep.
#include "rig.h"

#include <cmath>

namespace cairn::test {
namespace {

void Confine(const std::vector<Body>& bodies, AxisLocks locks) {
    for (const Body& body : bodies) body->SetAxisLocks(locks);
}

CAIRN_BACKEND_SUITE(ConfinedJoint);

TEST_P(ConfinedJoint, SwingsInAPlaneAsAFreeOneDoesWhateverPushesItOut) {
    for (const JointType type : {JointType::Ball, JointType::Hinge, JointType::ConeTwist}) {
        for (const float load : {2.0f, 1000.0f}) {
            const ChainDefinition definition{
                .links = 4, .load = load, .direction = kX, .top = {1, 2, 30}, .type = type};
            Scene free(GetParam(), kSleepless), flat(GetParam(), kSleepless);
            const Chain expected(free, definition), chain(flat, definition);
            Confine(chain.bodies, AxisLocks::PlaneXY);
            flat.physics.SetGravity({0, -kGravity, 5});
            free.Run(0.8f);
            flat.Run(0.8f);
            SCOPED_TRACE(testing::Message() << "type " << int(type) << ", load " << load);
            EXPECT_TRUE(Near(chain.bodies.back()->GetPosition(), expected.bodies.back()->GetPosition(), 0.02));
            EXPECT_LT(chain.Stretch(), 0.02f);
            EXPECT_NEAR(chain.joints[0]->GetForce().z, 0, 1e-3f * load);
            for (const Body& body : chain.bodies) {
                EXPECT_EQ(body->GetPosition().z, 30);
                EXPECT_EQ(body->GetAngularVelocity() * vec3(1, 1, 0), kZero);
            }
        }
    }
}

TEST_P(ConfinedJoint, HangsABodyThatCannotTurnAsASimplePendulum) {
    Scene scene(GetParam(), kSleepless);
    const float length = 2, angle = 0.05f;
    const vec3 bottom = length * vec3(std::sin(angle), -std::cos(angle), 0);
    const Body body = scene.Add({.collider = Box(vec3(2)), .position = bottom + 0.5f * kZ});
    body->SetAxisLocks(AxisLocks::Rotation);
    scene.physics.CreateJoint<DistanceJoint>(nullptr, body, kZero, bottom);
    scene.Run(2);
    EXPECT_NEAR(body->GetPosition().x, bottom.x * std::cos(2 * std::sqrt(kGravity / length)), 1e-3f);
    EXPECT_EQ(body->GetRotation(), quat(1, 0, 0, 0));
}

TEST_P(ConfinedJoint, DrivesAPistonFromACrank) {
    Scene scene(GetParam(), kSleepless);
    const float radius = 0.5f, rodLength = 2;
    const Body crank = scene.Add({.collider = Ball(0.3f), .spin = 3.0f * kZ, .mass = 1e4f});
    const Body rod = scene.Add({.collider = Box({0.6f, 0.05f, 0.05f}), .position = (radius + rodLength / 2) * kX});
    const Body piston = scene.Add({.collider = Ball(0.1f), .position = (radius + rodLength) * kX});
    crank->SetAxisLocks(AxisLocks::PlaneXY | AxisLocks::Translation);
    rod->SetAxisLocks(AxisLocks::PlaneXY);
    piston->SetAxisLocks(AxisLocks::PlaneXY | AxisLocks::TranslationY | AxisLocks::RotationZ);
    scene.physics.CreateJoint<HingeJoint>(crank, rod, radius * kX, kZ);
    scene.physics.CreateJoint<HingeJoint>(rod, piston, piston->GetPosition(), kZ);
    for (int step = 0; step < 300; ++step) {
        scene.Step();
        const vec3 pin = crank->GetRotation() * (radius * kX);
        ASSERT_TRUE(Near(piston->GetPosition(), (pin.x + std::sqrt(rodLength * rodLength - pin.y * pin.y)) * kX, 0.01));
    }
    EXPECT_NEAR(crank->GetAngularVelocity().z, 3, 0.01f);
    EXPECT_EQ(crank->GetPosition(), kZero);
}

TEST_P(ConfinedJoint, TurnsASkewBodyByItsInertiaAboutTheAxle) {
    Scene scene(GetParam(), kSleepless);
    const Body brick = scene.Add({.collider = Box({1, 0.4f, 0.2f}), .rotation = Turn(50, {1, 2, 3}), .mass = 3});
    brick->SetAxisLocks(AxisLocks::PlaneXY);
    const float inertia = WorldInertia(brick)[2][2];
    scene.physics.CreateJoint<HingeJoint>(nullptr, brick, kZero, kZ)->Angle().SetMotor(JointMotor::Velocity(100, 2));
    scene.Run(2);
    EXPECT_TRUE(Near(brick->GetAngularVelocity(), 2 * 2 / inertia * kZ, 0.01));
}

TEST_P(ConfinedJoint, WhoseMotorOrFitIsAgainstTheLocksMovesNothing) {
    Scene scene(GetParam(), kSleepless);
    scene.physics.SetGravity(kZero);
    const Body body = scene.Add({.rotation = Turn(33, kZ)});
    body->SetAxisLocks(AxisLocks::PlaneXY);
    const auto hinge = scene.physics.CreateJoint<HingeJoint>(nullptr, body, vec3(0.3f, 0.2f, 0), vec3(1, 2, 0));
    hinge->Angle().SetMotor(JointMotor::Velocity(5, 1e9f));
    body->SetPosition(0.5f * kZ);
    scene.Run(2);
    EXPECT_TRUE(Near(body->GetPosition(), 0.5f * kZ, 1e-4));
    EXPECT_TRUE(Near(body->GetRotation() * kX, Turn(33, kZ) * kX, 1e-4));
}

TEST_P(ConfinedJoint, KeepsTheEnergyOfABodyWithOneTurnLocked) {
    Scene scene(GetParam(), kSleepless);
    scene.physics.SetGravity(kZero);
    const Body brick =
        scene.Add({.collider = Box({1, 0.4f, 0.2f}), .rotation = Turn(50, {1, 2, 3}), .spin = {2, 0, 3}});
    brick->SetAxisLocks(AxisLocks::RotationY);
    scene.physics.CreateJoint<BallJoint>(nullptr, brick, vec3(0.2f, 0.1f, 0));
    scene.Step(10);
    const double energy = EnergyOf(brick, 0);
    scene.Run(10);
    EXPECT_NEAR(EnergyOf(brick, 0), energy, 0.05 * energy);
    EXPECT_EQ(brick->GetAngularVelocity().y, 0);
}

CAIRN_BACKEND_SUITE(JointOfADisabledBody);

TEST_P(JointOfADisabledBody, LetsGoAndHoldsAgainOnceItIsEnabled) {
    Scene scene;
    const Chain chain(scene, {.links = 1, .load = 5});
    const Body link = chain.bodies[0], load = chain.bodies[1];
    scene.RunUntilAsleep(load);
    const vec3 start = load->GetPosition();
    link->SetEnabled(false);
    scene.Run(0.5f);
    EXPECT_NEAR(start.y - load->GetPosition().y, kGravity / 8, 0.01f);
    for (const auto& joint : chain.joints) EXPECT_EQ(joint->GetForce(), kZero);

    load->SetPosition(start);
    load->SetLinearVelocity(kZero);
    link->SetEnabled(true);
    scene.RunUntilAsleep(load);
    EXPECT_NEAR(chain.joints[0]->GetForce().y, 6 * kGravity, 0.5f);
}

CAIRN_BACKEND_SUITE(JointOfASleeper);

TEST_P(JointOfASleeper, CanBeMadeWithoutWakingABodyThatStartsAsleep) {
    Scene scene;
    const Body a = scene.Add({.position = kX}), b = scene.Add({.position = 3.0f * kX});
    a->PutToSleep();
    b->PutToSleep();
    scene.physics.CreateJoint<BallJoint>(nullptr, a, kZero);
    scene.physics.CreateJoint<BallJoint>(a, b, 2.0f * kX);
    scene.Run(0.5f);
    EXPECT_EQ(b->GetPosition(), 3.0f * kX);
    b->ApplyImpulse(0.01f * kY);
    scene.Run(0.5f);
    EXPECT_LT(a->GetPosition().y, -0.1f);
}

}  // namespace
}  // namespace cairn::test
