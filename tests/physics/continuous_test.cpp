// Fast bodies: none passes through anything, loses speed, or hits what it misses.
#include "support/scene.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace cairn::test {
namespace {

Body AddWall(Scene& scene, const vec3& position, const vec3& halfExtents, float restitution = 0) {
    return scene.Add({.collider = Box(halfExtents),
                      .type = BodyType::Static,
                      .position = position,
                      .friction = 0,
                      .restitution = restitution});
}

// Six sheets, 2 cm thick, round a space of 2 m.
void AddRoom(Scene& scene, float restitution) {
    for (const vec3& axis : {kX, kY, kZ, -kX, -kY, -kZ}) {
        AddWall(scene, axis * 1.01f, vec3{1.02f} - glm::abs(axis) * 1.01f, restitution);
    }
}

std::shared_ptr<Collider> RoomMesh() {
    const std::shared_ptr<const TriangleMesh> cube = Box(vec3{1})->GetMesh();
    return std::make_shared<MeshCollider>(cube->vertices, cube->indices);
}

float Farthest(const vec3& point) { return std::max({std::abs(point.x), std::abs(point.y), std::abs(point.z)}); }

CAIRN_BACKEND_SUITE(Continuous);

TEST_P(Continuous, AnElasticBallLeavesAWallAsFastAsItCame) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    AddWall(scene, kZero, {0.01f, 50, 50}, 1);
    std::vector<Body> balls;
    for (int start = 0; start < 20; ++start) {
        const auto offset = static_cast<float>(start);
        balls.push_back(scene.Add({.collider = Ball(0.1f),
                                   .position = {-3 - offset / 20, offset, 0},
                                   .velocity = 60.0f * kX,
                                   .friction = 0,
                                   .restitution = 1}));
    }
    scene.Step(8);
    for (const Body& ball : balls) EXPECT_NEAR(ball->GetLinearVelocity().x, -60, 0.6f);
}

TEST_P(Continuous, ATurningPaddleThrowsABallOffItsTip) {
    for (int start = 0; start < (GetParam() == Backend::CPU ? 20 : 2); ++start) {
        SCOPED_TRACE(start);
        Scene scene(GetParam());
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = Box({1, 0.01f, 0.2f}), .type = BodyType::Kinematic, .spin = 60.0f * kZ, .friction = 0});
        const float angle = 0.4f + 0.1f * static_cast<float>(start);
        const vec3 outward{std::cos(angle), std::sin(angle), 0};
        const Body ball = scene.Add({.collider = Ball(0.02f), .position = 0.8f * outward, .friction = 0});
        scene.Step(6);
        // Pushed by the face alone, it slides out as r = 0.8 cosh(60 t), and leaves with 60 * sqrt(2 - 0.8^2) m/s.
        EXPECT_NEAR(glm::length(ball->GetLinearVelocity()), 70, 6);
        EXPECT_GT(glm::cross(ball->GetPosition(), ball->GetLinearVelocity()).z, 0.9f * 60);
    }
}

TEST_P(Continuous, ABallThatRicochetsSeveralTimesAStepKeepsItsSpeedAndItsPlace) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    AddRoom(scene, 1);
    const vec3 velocity{250, 0, 0};
    const Body ball = scene.Add({.collider = Ball(0.05f), .velocity = velocity, .friction = 0, .restitution = 1});
    for (int step = 1; step <= 10; ++step) {
        scene.Step();
        const float phase = std::fmod(250 * kStep * static_cast<float>(step) + 0.95f, 3.8f);
        EXPECT_NEAR(ball->GetPosition().x, 0.95f - std::abs(phase - 1.9f), 0.02f * static_cast<float>(step));
        EXPECT_NEAR(glm::length(ball->GetLinearVelocity()), 250, 2.5f);
    }
}

TEST_P(Continuous, ABodyStruckWithinAStepStopsAtTheWallBehindIt) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    AddWall(scene, kX, {0.01f, 5, 5});
    const Body struck = scene.Add({.collider = Ball(0.05f), .restitution = 1});
    scene.Add({.collider = Ball(0.05f), .position = -0.5f * kX, .velocity = 200.0f * kX, .restitution = 1});
    scene.Step(5);
    EXPECT_NEAR(struck->GetPosition().x, 0.94f, 0.01f);
}

CAIRN_BACKEND_SUITE(Swerves);

TEST_P(Swerves, AHugeForceCannotPushABodyThroughAWall) {
    Scene scene;
    AddWall(scene, kX, {0.01f, 5, 5});
    const Body body = scene.Add({.collider = Box(vec3{0.05f})});
    body->ApplyForce(1e5f * kX);
    scene.Step(2);
    EXPECT_NEAR(body->GetPosition().x, 0.94f, 0.01f);
}

TEST_P(Swerves, NoSpinningShapeEscapesARoomOfThinWallsOrOfTriangles) {
    const std::vector<std::shared_ptr<Collider>> shapes{Ball(0.05f),
                                                        Box(vec3{0.05f}),
                                                        Box({0.3f, 0.02f, 0.02f}),
                                                        Capsule(0.02f, 0.2f),
                                                        std::make_shared<CylinderCollider>(0.1f, 0.02f),
                                                        std::make_shared<ConeCollider>(0.05f, 0.1f)};
    std::mt19937 bits(1);
    const auto random = [&](float half) {
        std::uniform_real_distribution<float> within(-half, half);
        return vec3{within(bits), within(bits), within(bits)};
    };
    for (int trial = 0; trial < 240; ++trial) {
        SCOPED_TRACE(trial);
        Scene scene(GetParam(), {.threadCount = 1});
        const float restitution = trial % 5 == 0 ? 0 : 0.9f;
        if (trial / 6 % 2 == 0) {
            AddRoom(scene, restitution);
        } else {
            scene.Add({.collider = RoomMesh(), .type = BodyType::Static, .restitution = restitution});
        }
        const Body body = scene.Add({.collider = shapes[static_cast<std::size_t>(trial) % shapes.size()],
                                     .position = random(0.5f),
                                     .velocity = random(200),
                                     .spin = random(50),
                                     .restitution = restitution});
        for (int step = 0; step < 60; ++step) {
            scene.Step();
            ASSERT_LT(Farthest(body->GetPosition()), 1) << "step " << step;
        }
    }
}

TEST_P(Swerves, ARodThatSpinsInPlaceIsStoppedByAPostWithinItsReach) {
    for (const float spin : {30.0f, 60.0f, 120.0f, 240.0f}) {
        SCOPED_TRACE(spin);
        Scene scene;
        scene.physics.SetGravity(kZero);
        AddWall(scene, {0, 0.8f, 0}, {0.01f, 0.01f, 1});
        const Body rod = scene.Add({.collider = Box({1, 0.01f, 0.01f}), .spin = spin * kZ});
        scene.Step(static_cast<int>(1.6f / (spin * kStep)) + 1);
        EXPECT_GT(rod->GetLinearVelocity().x, 0.2f * spin);  // an inelastic hit at 0.8 m gives 0.27 of it
    }
}

// A ricochet takes the ball onto a plate that it was not heading for when the step began.
float HeightAfterRicochet(bool bullet, std::vector<ContactEvent>& events) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    scene.AddGround(0, 1);
    const Body plate = scene.Add({.collider = Box({5, 0.01f, 5}), .position = kY, .mass = 1e4f, .friction = 0});
    plate->SetContactEventsEnabled(true);
    const Body ball =
        scene.Add({.collider = Ball(0.02f), .position = 0.5f * kY, .velocity = -200.0f * kY, .restitution = 1});
    ball->SetBullet(bullet);
    scene.Step();
    events.assign(scene.physics.GetContactEvents().begin(), scene.physics.GetContactEvents().end());
    EXPECT_NEAR(plate->GetLinearVelocity().y * 1e4f + ball->GetLinearVelocity().y, 200, 2);
    return ball->GetPosition().y;
}

TEST_P(Swerves, OnlyABulletIsStoppedByAMovingBodyAfterARicochet) {
    std::vector<ContactEvent> events;
    EXPECT_GT(HeightAfterRicochet(false, events), 1);
    EXPECT_TRUE(events.empty());
    EXPECT_NEAR(HeightAfterRicochet(true, events), 0.97f, 0.01f);
    ASSERT_FALSE(events.empty());
    EXPECT_EQ(events[0].type, ContactEventType::Begin);
    EXPECT_NEAR(events[0].collision.contactPoint.y, 0.99f, 0.01f);
}

TEST_P(Swerves, EveryShapeThatClearsAnEdgeByAHairFliesOn) {
    const std::vector<std::shared_ptr<Collider>> shapes{Ball(0.1f), Box(vec3{0.1f}), Capsule(0.1f, 0.1f),
                                                        std::make_shared<CylinderCollider>(0.1f, 0.1f)};
    for (std::size_t trial = 0; trial < 160; ++trial) {
        SCOPED_TRACE(trial);
        Scene scene;
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = trial / 4 % 2 == 0 ? Box(vec3{1}) : RoomMesh(), .type = BodyType::Static});
        const vec3 velocity{0, trial / 8 % 2 == 0 ? -5 : -50, 0};
        const Body body = scene.Add({.collider = shapes[trial % 4],
                                     .position = {1.101f, 2 + 0.007f * static_cast<float>(trial), 0},
                                     .velocity = velocity});
        scene.Step(60);
        EXPECT_LT(glm::distance(body->GetLinearVelocity(), velocity), 0.01f);
    }
}

}  // namespace
}  // namespace cairn::test
