// Floors of separate, flush bodies.
#include "support/scene.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>

namespace cairn::test {
namespace {

using ColliderPointer = std::shared_ptr<Collider>;

ColliderPointer CubeHull() { return std::make_shared<ConvexHullCollider>(Box()->GetMesh()->vertices); }
ColliderPointer CubeMesh() {
    return std::make_shared<MeshCollider>(Box()->GetMesh()->vertices, Box()->GetMesh()->indices);
}

void AddTiles(Scene& scene, const ColliderPointer& tile, float friction) {
    for (int x = -3; x < 20; ++x) {
        for (int z = -3; z < 7; ++z) {
            scene.Add({.collider = tile, .type = BodyType::Static, .position = {x, -0.5f, z}, .friction = friction});
        }
    }
}

float LargestKick(Scene& scene, const Body& body, int steps) {
    const vec3 velocity = body->GetLinearVelocity();
    float kick = 0;
    for (int step = 0; step < steps; ++step) {
        scene.Step();
        kick = std::max(kick, glm::distance(body->GetLinearVelocity(), velocity));
    }
    return kick;
}

CAIRN_BACKEND_SUITE(Seams);

TEST_P(Seams, EveryShapeSlidesOverEveryKindOfTileUndisturbed) {
    const std::vector<ColliderPointer> sliders{Box(),
                                               Ball(),
                                               Capsule(0.3f, 0.2f),
                                               Box({2, 0.5f, 2}),
                                               CubeHull(),
                                               CubeMesh(),
                                               std::make_shared<CylinderCollider>(0.4f, 0.5f)};
    for (const ColliderPointer& tile : {ColliderPointer(Box()), CubeHull(), CubeMesh()}) {
        for (std::size_t slider = 0; slider < sliders.size(); ++slider) {
            for (const float speed : {0.7f, 8.0f, 30.0f}) {
                SCOPED_TRACE(testing::Message() << "tile " << static_cast<int>(tile->GetType()) << ", slider " << slider
                                                << ", speed " << speed);
                Scene scene;
                AddTiles(scene, tile, 0);
                const Body body = scene.Add({.collider = sliders[slider],
                                             .position = 0.5f * kY,
                                             .velocity = vec3{1, 0, 0.23f} * speed,
                                             .friction = 0});
                EXPECT_LT(LargestKick(scene, body, std::min(static_cast<int>(15 / (speed * kStep)), 240)), 0.05f);
            }
        }
    }
}

TEST_P(Seams, RoundShapesRollOverTilesUndisturbed) {
    for (const ColliderPointer& wheel : {ColliderPointer(Ball()), ColliderPointer(Capsule()),
                                         ColliderPointer(std::make_shared<CylinderCollider>(0.5f, 0.7f))}) {
        SCOPED_TRACE(static_cast<int>(wheel->GetType()));
        Scene scene;
        AddTiles(scene, Box(), 0.5f);
        const Body body = scene.Add({.collider = wheel,
                                     .position = {0, 0.5f, 0.3f},
                                     .rotation = Turn(90, kX),
                                     .velocity = 5.3f * kX,
                                     .spin = -10.6f * kZ});
        EXPECT_LT(LargestKick(scene, body, 180), 0.05f);
    }
}

TEST_P(Seams, ABallThatLandsBesideASeamBouncesAsFromOneFloor) {
    for (int start = 0; start < 40; ++start) {
        SCOPED_TRACE(start);
        Scene scene;
        AddTiles(scene, Box(), 0);
        const Body ball = scene.Add({.collider = Ball(),
                                     .position = {0.025f * static_cast<float>(start), 1.5f, 0.45f},
                                     .velocity = {10, -8, 0},
                                     .friction = 0});
        scene.Step(20);
        EXPECT_LT(glm::distance(ball->GetLinearVelocity(), 10.0f * kX), 0.05f);
    }
}

TEST_P(Seams, AKerbIsStillStruck) {
    for (const ColliderPointer& slider : {ColliderPointer(Box()), CubeHull()}) {
        Scene scene;
        scene.AddGround(0);
        scene.Add({.type = BodyType::Static, .position = {3, -0.48f, 0}, .friction = 0});
        const Body body = scene.Add({.collider = slider, .position = 0.5f * kY, .velocity = kX, .friction = 0});
        scene.Run(4);
        EXPECT_LT(body->GetPosition().x, 2.01f);
    }
}

TEST_P(Seams, ABoxSlidesUpARampThatStartsLevelWithTheFloor) {
    Scene scene;
    scene.AddGround(0);
    const std::vector<vec3> wedge{{2, 0, -2}, {2, 0, 2}, {22, 0, -2}, {22, 0, 2}, {22, 4, -2}, {22, 4, 2}};
    scene.Add({.collider = std::make_shared<ConvexHullCollider>(wedge), .type = BodyType::Static, .friction = 0});
    const Body box = scene.Add({.position = 0.5f * kY, .velocity = 6.0f * kX, .friction = 0});
    float highest = 0;
    for (int step = 0; step < 240; ++step) {
        scene.Step();
        highest = std::max(highest, box->GetPosition().y - 0.5f);
    }
    EXPECT_GT(highest, 0.9f * 36 / (2 * kGravity));  // the turn of 11 degrees costs 4% of the energy
}

CAIRN_BACKEND_SUITE(BoxSeams);

// Each is 1 m high. A capsule stands, or lies along the way or across it.
std::vector<BodyDefinition> Sliders() {
    return {{.collider = Box()},
            {.collider = Box({1.2f, 0.5f, 0.5f})},
            {.collider = Ball()},
            {.collider = Capsule(0.3f, 0.2f)},
            {.collider = Capsule(), .rotation = Turn(90, kZ)},
            {.collider = Capsule(), .rotation = Turn(90, kX)}};
}

// One of each, with no friction, in lanes 3 m apart.
std::vector<Body> AddSliders(Scene& scene, vec3 position, const vec3& velocity) {
    std::vector<Body> bodies;
    for (BodyDefinition slider : Sliders()) {
        slider.position = position;
        slider.velocity = velocity;
        slider.friction = 0;
        bodies.push_back(scene.Add(slider));
        position.z += 3;
    }
    return bodies;
}

// Boards 1 m wide that cross every lane. Every other one is higher by `unevenness`.
void AddBoards(Scene& scene, BodyType type, float unevenness = 0) {
    for (int x = -2; x < 10; ++x) {
        const float top = x % 2 == 0 ? 0 : unevenness;
        scene.Add({.collider = Box({0.5f, 0.5f, 20}), .type = type, .position = {x, top - 0.5f, 0}, .friction = 0});
    }
}

TEST_P(BoxSeams, SlidersKeepTheirSpeedOverStaticAndKinematicBoards) {
    for (const auto& [type, speed] : {std::pair(BodyType::Static, 7.0f), std::pair(BodyType::Kinematic, 25.0f)}) {
        Scene scene(GetParam());
        AddBoards(scene, type);
        const std::vector<Body> sliders = AddSliders(scene, 0.5f * kY, speed * kX);
        for (int step = 0; step < static_cast<int>(4 / (speed * kStep)); ++step) {
            scene.Step();
            for (const Body& body : sliders)
                ASSERT_LT(glm::distance(body->GetLinearVelocity(), speed * kX), 0.05f) << body->GetPosition().z;
        }
    }
}

TEST_P(BoxSeams, ALipOfTwoMillimetresStopsNothing) {
    Scene scene(GetParam());
    AddBoards(scene, BodyType::Static, 0.0022f);  // more than boxes need to touch, and less than a seam may have
    const std::vector<Body> sliders = AddSliders(scene, {0, 0.5f, 0}, 5.0f * kX);
    scene.Step(30);
    for (const Body& body : sliders) EXPECT_NEAR(body->GetLinearVelocity().x, 5, 0.05f) << body->GetPosition().z;
}

TEST_P(BoxSeams, WhatLandsBesideASeamIsHeldUpAndKeepsItsSpeedAlongTheFloor) {
    for (int start = 0; start < 8; ++start) {
        SCOPED_TRACE(start);
        Scene scene(GetParam());
        const std::vector<Body> sliders = AddSliders(scene, {0.125f * static_cast<float>(start), 0.8f, 0}, {10, -8, 0});
        AddBoards(scene, BodyType::Static);  // after the sliders, which are then the first body of each pair
        scene.Step(8);
        for (const Body& body : sliders) {
            EXPECT_NEAR(body->GetLinearVelocity().x, 10, 0.05f) << body->GetPosition().z;
            EXPECT_NEAR(body->GetPosition().y, 0.5f, 0.01f) << body->GetPosition().z;
        }
    }
}

// A drop of 8 m/s moves 3.3 cm in a sub-step, so these put the blow in each of the four.
constexpr std::array kDrops{0.28f, 0.315f, 0.35f, 0.385f};

// Follows a body that falls flat at 8 m/s and rests at y = 0.5, up to a few steps after it lands.
void ExpectFlatLanding(Scene& scene, const Body& body, float drop, float restitution) {
    const float speed = std::sqrt(64 + 2 * kGravity * drop);
    const float after = 6 * kStep - (speed - 8) / kGravity;
    scene.Step(6);
    EXPECT_NEAR(body->GetLinearVelocity().y, std::max(restitution * speed - kGravity * after, 0.0f), 0.1f);
    EXPECT_LT(glm::length(body->GetAngularVelocity()), 0.15f);
    if (restitution == 0) {
        EXPECT_NEAR(body->GetPosition().y, 0.5f, 0.003f);
    }
}

TEST_P(BoxSeams, APlankThatLandsFlatOnTwoSupportsBouncesAsFromOneFloor) {
    for (const float restitution : {0.0f, 0.5f, 1.0f}) {
        for (std::size_t i = 0; i < kDrops.size(); ++i) {
            SCOPED_TRACE(testing::Message() << "restitution " << restitution << ", drop " << kDrops[i]);
            Scene scene(GetParam());
            const float apart = 0.4f * static_cast<float>(i + 1);
            for (const float x : {-apart, apart + 0.2f}) {
                scene.Add({.collider = Box({0.1f, 0.5f, 2}),
                           .type = BodyType::Static,
                           .position = {x, -0.5f, 0},
                           .restitution = restitution});
            }
            const Body plank = scene.Add({.collider = Box({2, 0.5f, 0.5f}),
                                          .position = (0.5f + kDrops[i]) * kY,
                                          .velocity = -8.0f * kY,
                                          .restitution = restitution});
            ExpectFlatLanding(scene, plank, kDrops[i], restitution);
        }
    }
}

TEST_P(Seams, ALopsidedBoxThatLandsFlatDoesNotTip) {
    for (const float restitution : {0.0f, 0.5f}) {
        for (const float drop : kDrops) {
            SCOPED_TRACE(testing::Message() << "restitution " << restitution << ", drop " << drop);
            Scene scene;
            scene.AddGround(0.5f, restitution);
            const Body box = scene.Add({.position = (0.5f + drop) * kY, .restitution = restitution});
            box->SetCenterOfMass({0.25f, 0.1f, -0.15f});
            box->SetLinearVelocity(-8.0f * kY);
            ExpectFlatLanding(scene, box, drop, restitution);
        }
    }
}

TEST_P(Seams, EveryShapeThatLandsFlatOnFourTilesBouncesAsFromOneFloor) {
    std::vector<CompoundChild> table{{Box({0.6f, 0.05f, 0.6f}), 0.45f * kY}};
    for (const vec3& corner : {kX + kZ, kX - kZ, kZ - kX, -kX - kZ})
        table.push_back({Box({0.05f, 0.45f, 0.05f}), 0.5f * corner - 0.05f * kY});
    const std::vector<ColliderPointer> shapes{Box(), CubeHull(), CubeMesh(), std::make_shared<CompoundCollider>(table),
                                              std::make_shared<CylinderCollider>(0.5f, 0.5f)};
    for (std::size_t shape = 0; shape < shapes.size(); ++shape) {
        for (const float restitution : {0.0f, 0.5f}) {
            for (const float drop : kDrops) {
                SCOPED_TRACE(testing::Message()
                             << "shape " << shape << ", restitution " << restitution << ", " << drop);
                Scene scene;
                for (const vec3& place : {kZero, kX, kZ, kX + kZ})
                    scene.Add({.type = BodyType::Static, .position = place - 0.5f * kY, .restitution = restitution});
                const Body body = scene.Add({.collider = shapes[shape],
                                             .position = {0.4f, 0.5f + drop, 2 * drop},
                                             .velocity = -8.0f * kY,
                                             .restitution = restitution});
                ExpectFlatLanding(scene, body, drop, restitution);
            }
        }
    }
}

TEST_P(Seams, AnElasticPlankThatClattersOnTilesGainsNoEnergy) {
    for (int tilt = 0; tilt < 12; ++tilt) {
        SCOPED_TRACE(tilt);
        Scene scene;
        for (int x = -6; x <= 6; ++x) {
            scene.Add({.collider = Box({0.5f, 0.5f, 20}),
                       .type = BodyType::Static,
                       .position = {x, -0.5f, 0},
                       .restitution = 1});
        }
        const Body plank = scene.Add({.collider = Box({1.5f, 0.1f, 0.4f}),
                                      .position = {0.3f, 1, 0},
                                      .rotation = Turn(0.25f * static_cast<float>(tilt), glm::normalize(kX + kZ)),
                                      .restitution = 1});
        for (int step = 0; step < 150; ++step) {
            scene.Step();
            const vec3 velocity = plank->GetLinearVelocity();
            const vec3 spin = glm::conjugate(plank->GetRotation()) * plank->GetAngularVelocity();
            const float energy = (glm::dot(velocity, velocity) + glm::dot(spin, plank->GetInertiaTensor() * spin)) / 2;
            ASSERT_LT(plank->GetPosition().y + energy / kGravity, 1.02f);
        }
    }
}

TEST_P(BoxSeams, ABallThatDropsIntoAShallowGrooveStaysInIt) {
    Scene scene(GetParam());
    for (const float degrees : {-20.0f, 20.0f}) {
        const quat tilt = Turn(degrees, kZ);
        scene.Add({.collider = Box({2, 0.5f, 2}),
                   .type = BodyType::Static,
                   .position = 0.5f * kY - tilt * kY,
                   .rotation = tilt,
                   .friction = 0});
    }
    const Body ball = scene.Add({.collider = Ball(), .position = 0.8f * kY, .velocity = -8.0f * kY, .friction = 0});
    scene.Step(4);
    EXPECT_LT(glm::length(ball->GetLinearVelocity()), 0.05f);
}

TEST_P(BoxSeams, ABallSlidesAlongATiledWallAndFloorAtOnce) {
    Scene scene(GetParam());
    scene.physics.SetGravity({0, -kGravity, -kGravity});
    AddBoards(scene, BodyType::Static);
    for (int x = -2; x < 10; ++x) scene.Add({.type = BodyType::Static, .position = {x, 0.5f, -1}, .friction = 0});
    const Body ball = scene.Add({.collider = Ball(), .position = 0.5f * kY, .velocity = 7.0f * kX, .friction = 0});
    EXPECT_LT(LargestKick(scene, ball, 35), 0.05f);
}

TEST_P(BoxSeams, AKerbAmongTheBoardsIsStillStruck) {
    Scene scene(GetParam());
    AddBoards(scene, BodyType::Static);
    scene.Add({.collider = Box({0.5f, 0.1f, 20}), .type = BodyType::Static, .position = 2.0f * kX, .friction = 0});
    const std::vector<Body> sliders = AddSliders(scene, 0.5f * kY, kX);  // climbing 0.1 m would take 1.4 m/s
    scene.Run(1.6f);
    // Most stop or rebound. The standing capsule trips, and falls slowly forward.
    for (const Body& body : sliders) EXPECT_LT(body->GetLinearVelocity().x, 0.5f) << body->GetPosition().z;
}

TEST_P(BoxSeams, APlankRestsOnTheEdgeOfAStepAndOnTheFaceOfTheNext) {
    Scene scene(GetParam());
    scene.Add({.type = BodyType::Static, .position = {-1.5f, -0.5f, 0}});
    scene.Add({.type = BodyType::Static, .position = {1, -0.497f, 0}});  // flush, to a body this thick
    const Body plank = scene.Add({.collider = Box({1.5f, 0.5f, 0.5f}), .position = 0.505f * kY});
    const Body log = scene.Add({.collider = Capsule(0.5f, 1.5f), .position = {0, 0.505f, 3}, .rotation = Turn(90, kZ)});
    scene.Add({.type = BodyType::Static, .position = {-1.5f, -0.5f, 3}});
    scene.Add({.type = BodyType::Static, .position = {1, -0.497f, 3}});
    scene.RunUntilAsleep(plank);
    scene.RunUntilAsleep(log);
    EXPECT_NEAR(plank->GetPosition().y, 0.502f, 0.001f);  // three quarters of the way up from -1.5 m to 0.5 m
    EXPECT_NEAR(log->GetPosition().y, 0.502f, 0.001f);
}

}  // namespace
}  // namespace cairn::test
