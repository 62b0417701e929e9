// Axis locks, and 2D physics.
#include "support/scene.h"

#include <glm/matrix.hpp>

#include <cmath>
#include <numbers>

namespace cairn::test {
namespace {

Body Locked(Body body, AxisLocks locks) {
    body->SetAxisLocks(locks);
    return body;
}

glm::mat3 WorldInertia(const Body& body) {
    const glm::mat3 axes = glm::mat3_cast(body->GetRotation());
    return axes * body->GetInertiaTensor() * glm::transpose(axes);
}

float KineticEnergy(const Body& body) {
    const vec3 v = body->GetLinearVelocity();
    const vec3 w = body->GetAngularVelocity();
    return 0.5f * (body->GetMass() * glm::dot(v, v) + glm::dot(w, WorldInertia(body) * w));
}

testing::AssertionResult IsInPlane(const Body& body, float z = 0) {
    const vec3 w = body->GetAngularVelocity();
    if (body->GetLinearVelocity().z != 0 || w.x != 0 || w.y != 0) return testing::AssertionFailure() << "it moves off";
    if (std::abs(body->GetPosition().z - z) > 1e-6f) return testing::AssertionFailure() << body->GetPosition().z;
    return Near(body->GetRotation() * kZ, kZ, 1e-5);
}

/// None of its principal axes is the world's.
Body AddSkewBrick(Scene& scene, AxisLocks locks) {
    scene.physics.SetGravity(kZero);
    return Locked(scene.Add({.collider = Box({1, 0.4f, 0.2f}), .rotation = Turn(50, {1, 2, 3}), .mass = 3}), locks);
}

CAIRN_BACKEND_SUITE(Locks);

TEST_P(Locks, HoldUntilTheyAreTakenOff) {
    Scene scene(GetParam());
    const bool device = GetParam() != Backend::CPU;
    const Body body = Locked(scene.Add({.velocity = {1, 1, 0}}), AxisLocks::TranslationY);
    scene.Run(0.5f);
    EXPECT_TRUE(Near(body->GetPosition(), 0.5f * kX, 1e-5));
    body->SetAxisLocks(AxisLocks::None);
    scene.Run(0.5f);
    EXPECT_TRUE(Near(body->GetPosition(), {1, -kGravity / 8, 0}, 1e-4));
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, device ? 1U : 0U);
}

CAIRN_BACKEND_SUITE(Lock);

TEST_P(Lock, EachTakesAwayOneMotionAndLeavesTheRest) {
    for (int axis = 0; axis < 6; ++axis) {
        Scene scene;
        scene.physics.SetGravity(vec3{1});
        const Body ball = Locked(scene.Add({.collider = Ball()}), AxisLocks(1 << axis));
        ball->SetLinearVelocity(vec3{1});
        ball->SetAngularVelocity(vec3{1});
        ball->ApplyImpulse(vec3{1});
        ball->ApplyTorqueImpulse(vec3{0.1f});
        ball->ApplyForce(vec3{60});
        ball->ApplyTorque(vec3{6});
        scene.Run(1);
        vec3 expected[] = {vec3{4}, vec3{3}};
        expected[axis / 3][axis % 3] = 0;
        EXPECT_TRUE(Near(ball->GetLinearVelocity(), expected[0], 1e-3)) << axis;
        EXPECT_TRUE(Near(ball->GetAngularVelocity(), expected[1], 1e-3)) << axis;
    }
}

TEST_P(Lock, ASkewBodyOnAnAxleHasTheMomentAboutThatAxleAndNeverWobbles) {
    Scene scene;
    const Body brick = AddSkewBrick(scene, AxisLocks::PlaneXY);
    const quat start = brick->GetRotation();
    const float spin = 4 / WorldInertia(brick)[2][2];
    brick->ApplyTorqueImpulse({5, -7, 2});
    brick->ApplyTorque(vec3{9, 1, 2} / kStep);
    scene.Step(20000);
    EXPECT_TRUE(Near(brick->GetAngularVelocity(), spin * kZ, 1e-3));
    EXPECT_TRUE(Near(brick->GetRotation() * glm::inverse(start) * kZ, kZ, 1e-5));
}

// The bearing's torque is about Z, and does no work.
TEST_P(Lock, ABodyThatTumblesAboutTwoAxesKeepsItsMomentumAboutThemAndItsEnergy) {
    Scene scene;
    const Body brick = AddSkewBrick(scene, AxisLocks::RotationZ);
    brick->ApplyTorqueImpulse({2, 1, 5});
    const float energy = KineticEnergy(brick);
    for (int step = 0; step < 300; ++step) {
        scene.Step();
        ASSERT_EQ(brick->GetAngularVelocity().z, 0);
        ASSERT_TRUE(Near(WorldInertia(brick) * brick->GetAngularVelocity() * vec3{1, 1, 0}, {2, 1, 0}, 0.02));
        ASSERT_NEAR(KineticEnergy(brick), energy, 0.01 * energy);
    }
}

// A bead on a rail along X meets a wall at 45°. The rail takes the part of the blow that is across it.
TEST_P(Lock, ABeadComesBackFromASlantedWallAsFromASquareOne) {
    for (const float speed : {5.0f, 300.0f}) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = Box({0.5f, 5, 5}),
                   .type = BodyType::Static,
                   .position = 2.0f * kX,
                   .rotation = Turn(45, kY),
                   .restitution = 1});
        const Body bead = scene.Add({.collider = Ball(), .velocity = speed * kX, .friction = 0, .restitution = 0.6f});
        bead->SetAxisLocks(AxisLocks::TranslationY | AxisLocks::TranslationZ);
        scene.Run(0.3f);
        EXPECT_TRUE(Near(bead->GetLinearVelocity(), -0.6f * speed * kX, 0.005 * speed));
        EXPECT_EQ(bead->GetPosition().z, 0);
    }
}

TEST_P(Lock, AFastBeadRattlesBetweenSlantedWallsWithoutLeavingItsRailOrLosingSpeed) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    for (const float side : {-1.0f, 1.0f}) {
        scene.Add({.collider = Box({0.1f, 5, 5}),
                   .type = BodyType::Static,
                   .position = side * kX,
                   .rotation = Turn(30, kY),
                   .restitution = 1});
    }
    const Body bead = scene.Add({.collider = Ball(0.1f), .velocity = 200.0f * kX, .friction = 0, .restitution = 1});
    bead->SetAxisLocks(AxisLocks::TranslationY | AxisLocks::TranslationZ);
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        ASSERT_EQ(bead->GetPosition().z, 0);
        ASSERT_LT(std::abs(bead->GetPosition().x), 1);
        ASSERT_NEAR(glm::length(bead->GetLinearVelocity()), 200, 2);
    }
}

TEST_P(Lock, ABodyIsAWallAlongItsLockedAxisAndYieldsAlongAFreeOne) {
    for (const vec3& way : {kX, kZ}) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        const Body target = Locked(scene.Add({.restitution = 1}), AxisLocks::PlaneXY);
        const Body ball =
            scene.Add({.collider = Ball(), .position = -2.0f * way, .velocity = 5.0f * way, .restitution = 1});
        scene.Run(0.5f);
        EXPECT_TRUE(Near(ball->GetLinearVelocity(), -5 * way.z * kZ, 0.02));
        EXPECT_TRUE(Near(target->GetLinearVelocity(), 5 * way.x * kX, 0.02));
    }
}

TEST_P(Lock, ABodyThatCannotTurnSlidesUprightWhereItWouldTopple) {
    Scene scene;
    scene.AddGround();
    const Body pole = scene.Add({.collider = Capsule(0.2f, 0.8f), .position = kY, .velocity = 4.0f * kX});
    pole->SetAxisLocks(AxisLocks::Rotation);
    scene.RunUntilAsleep(pole);
    EXPECT_TRUE(Near(pole->GetPosition(), {16 / kGravity, 1, 0}, 0.03));  // v² / (2 μ g)
    EXPECT_TRUE(Near(pole->GetRotation(), Turn(0, kY), 1e-6));
}

TEST_P(Lock, ABodyThatCannotMoveBearsAStackAndSleeps) {
    Scene scene;
    Locked(scene.Add({.position = -0.5f * kY}), AxisLocks::All);
    const Body top = scene.AddTower(3).back();
    scene.RunUntilAsleep(top);
    EXPECT_TRUE(Near(top->GetPosition(), 2.5f * kY, 0.01));
}

// It bears enough to be split into shares.
TEST_P(Lock, ATrayOnARailStaysLevelUnderALopsidedLoadAndMovesAsOneWithIt) {
    Scene scene;
    const Body tray = scene.Add({.collider = Box({8, 0.5f, 8}), .position = -0.5f * kY, .mass = 15});
    tray->SetAxisLocks(AxisLocks::Rotation | AxisLocks::TranslationY | AxisLocks::TranslationZ);
    Body box;
    for (int row = 0; row < 5; ++row) {
        for (int column = 0; column < 5; ++column) box = scene.Add({.position = {1.5 * row, 0.5f, 1.5 * column}});
    }
    scene.physics.SetPreStepCallback([&](float) { tray->ApplyForce({40, 0, 40}); });
    scene.Run(2);
    EXPECT_TRUE(Near(tray->GetPosition(), {2, -0.5f, 0}, 0.02));
    EXPECT_TRUE(Near(box->GetPosition(), {8, 0.5f, 6}, 0.02));
}

TEST_P(Lock, AKinematicBodyPassesThroughOneThatCannotGiveWayAndFiresNothingOff) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body body = Locked(scene.Add({}), AxisLocks::PlaneXY);
    scene.Add({.type = BodyType::Kinematic, .position = -1.5f * kZ, .rotation = Turn(0.2f, kY), .velocity = kZ});
    for (int step = 0; step < 180; ++step) {
        scene.Step();
        ASSERT_TRUE(IsInPlane(body));
        ASSERT_LT(glm::length(body->GetLinearVelocity()), 2);
    }
}

CAIRN_BACKEND_SUITE(InAPlane);

TEST_P(InAPlane, ADiscRollsDownASlopeWithTwoThirdsOfThePull) {
    Scene scene;
    scene.physics.SetGravity({3, -9, 4});
    scene.AddGround();
    const auto shape = std::make_shared<CylinderCollider>(0.5f, 0.1f);
    shape->SetRotation(Turn(90, kX));
    const Body disc = Locked(scene.Add({.collider = shape, .position = 0.5f * kY}), AxisLocks::PlaneXY);
    scene.Run(2);
    EXPECT_TRUE(Near(disc->GetLinearVelocity(), 4.0f * kX, 0.04));
    EXPECT_NEAR(disc->GetAngularVelocity().z, -8, 0.08);
    EXPECT_TRUE(IsInPlane(disc));
}

TEST_P(InAPlane, ASquareSlidesAsFarAsFrictionAllowsWhateverPullsAcrossThePlane) {
    Scene scene;
    scene.physics.SetGravity({0, -kGravity, 20});
    scene.AddGround();
    const Body box = Locked(scene.Add({.position = 0.5f * kY, .velocity = 4.0f * kX}), AxisLocks::PlaneXY);
    scene.RunUntilAsleep(box);
    EXPECT_TRUE(Near(box->GetPosition(), {16 / kGravity, 0.5f, 0}, 0.03));
}

TEST_P(InAPlane, AnOffCentreBlowKeepsMomentumAndEnergy) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body rod = scene.Add({.collider = Box({0.1f, 1, 0.5f}), .mass = 2, .restitution = 1});
    const Body ball = scene.Add(
        {.collider = Ball(0.2f), .position = {-1, 0.5f, 0.3f}, .velocity = 4.0f * kX, .friction = 0, .restitution = 1});
    for (const Body& body : {rod, ball}) body->SetAxisLocks(AxisLocks::PlaneXY);
    const float moment = 2 * (0.2f * 0.2f + 2 * 2) / 12;
    const float impulse = 2 * 4 / (1 + 0.5f + 0.5f * 0.5f / moment);
    scene.Run(0.25f);
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), (4 - impulse) * kX, 0.02));
    EXPECT_TRUE(Near(rod->GetLinearVelocity(), impulse / 2 * kX, 0.02));
    EXPECT_TRUE(Near(rod->GetAngularVelocity(), -impulse * 0.5f / moment * kZ, 0.02));
}

std::shared_ptr<Collider> Polygon(int sides) {
    std::vector<glm::vec2> outline;
    for (int i = 0; i < sides; ++i) {
        const float angle = 2 * std::numbers::pi_v<float> * float(i) / float(sides);
        outline.emplace_back(0.5f * std::cos(angle), 0.4f * std::sin(angle));
    }
    return std::make_shared<ConvexHullCollider>(outline, 0.25f);
}

TEST_P(InAPlane, PolygonsTumbleIntoAHeapWithoutLeavingItOrSinkingIntoEachOther) {
    Scene scene;
    scene.AddGround();
    for (const float side : {-4.0f, 4.0f})
        scene.Add({.collider = Box({1, 30, 1}), .type = BodyType::Static, .position = side * kX});
    std::vector<Body> heap;
    for (int i = 0; i < 60; ++i) {
        const int row = i / 5;
        const vec3 place{1.1 * (i % 5) - 2.3 + 0.2 * (row % 2), 1 + 1.1 * row, 0};
        const Body body = scene.Add({.collider = Polygon(3 + i % 6),
                                     .position = place,
                                     .rotation = Turn(37.0f * float(i), kZ),
                                     .spin = 3.0f * kZ});
        heap.push_back(Locked(body, AxisLocks::PlaneXY));
    }
    scene.Run(8);
    for (const Body& body : heap) {
        EXPECT_TRUE(IsInPlane(body));
        EXPECT_TRUE(body->IsSleeping());
        EXPECT_GT(body->GetPosition().y, 0.2);
        for (const Body& other : heap)
            EXPECT_TRUE(other == body || glm::distance(body->GetPosition(), other->GetPosition()) > 0.4f);
    }
}

TEST_P(InAPlane, ATowerOfThinCardsStands) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    Body top;
    for (int level = 0; level < 12; ++level) {
        top = scene.Add({.collider = Box({0.5f, 0.5f, 0.05f}), .position = {0, level + 0.5, 0.01 * (level % 2)}});
        top->SetAxisLocks(AxisLocks::PlaneXY);
    }
    scene.Run(5);
    EXPECT_TRUE(Near(top->GetPosition(), {0, 11.5f, 0.01f}, 0.03));
}

CAIRN_BACKEND_SUITE(LockedAndParticles);

TEST_P(LockedAndParticles, AGrainMovesTheBodyOnlyAlongItsFreeAxes) {
    for (const vec3& way : {kX, kZ}) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        const Body body = Locked(scene.Add({}), AxisLocks::PlaneXY);
        const auto grains = scene.physics.CreateParticleSystem({.damping = 0});
        grains->SetVelocity(grains->AddParticle(-way, 1), 2.0f * way);
        scene.Run(0.5f);
        EXPECT_TRUE(Near(body->GetLinearVelocity(), way.x * kX, 0.01));
        EXPECT_TRUE(Near(grains->GetVelocity(0), way.x * kX, 0.01));
        EXPECT_TRUE(IsInPlane(body));
    }
}

// A wheel that only turns, with a weight on its rim, is a pendulum.
TEST_P(LockedAndParticles, AnAttachedWeightSwingsAWheelAboutItsAxle) {
    Scene scene;
    const Body wheel = Locked(scene.Add({.collider = Ball(), .mass = 5}), AxisLocks::PlaneXY | AxisLocks::Translation);
    const auto weights = scene.physics.CreateParticleSystem({.damping = 0});
    weights->Attach(weights->AddParticle({1, 0, 0.5f}, 2), wheel);
    float fastest = 0;
    for (int step = 0; step < 60; ++step) {
        scene.Step();
        fastest = std::max(fastest, -wheel->GetAngularVelocity().z);
    }
    EXPECT_NEAR(fastest, std::sqrt(2 * 2 * kGravity / (0.4 * 5 * 0.25 + 2)), 0.1);
    EXPECT_TRUE(Near(wheel->GetPosition(), kZero, 0));
    EXPECT_TRUE(IsInPlane(wheel));
}

}  // namespace
}  // namespace cairn::test
