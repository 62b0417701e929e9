// Bodies on rolling ground, and at the walls and underside of a height field.
#include "shapes.h"

#include <algorithm>
#include <cmath>

namespace cairn::test {
namespace {

using ColliderPointer = std::shared_ptr<Collider>;
using Height = std::function<float(float x, float z)>;

float Level(float /*x*/, float /*z*/) { return 0; }
float Downs(float x, float z) { return 0.6f * std::sin(0.4f * x) * std::cos(0.33f * z); }

// 16 cells of 1 m each way, about the origin.
ColliderPointer Field(const Height& height, float thickness = 0, std::vector<std::uint32_t> holes = {}) {
    HeightField field{.columns = 17, .holes = std::move(holes), .thickness = thickness};
    for (int i = 0; i < 17 * 17; ++i) {
        const glm::vec2 place = glm::ivec2(i % 17, i / 17) - 8;
        field.heights.push_back(height(place.x, place.y));
    }
    const auto collider = std::make_shared<HeightFieldCollider>(std::move(field));
    collider->SetOffset({-8, 0, -8});
    return collider;
}

// The cells within 1 m of the origin.
std::vector<std::uint32_t> Shaft() { return {7 * 16 + 7, 7 * 16 + 8, 8 * 16 + 7, 8 * 16 + 8}; }

// Each is within `half` of its centre along each axis.
std::vector<ColliderPointer> ConvexShapes(float half) {
    Dice dice;
    std::vector<vec3> rock(16);
    for (vec3& point : rock) point = half * dice.Direction();
    return {Ball(half), Box(vec3(half)), Capsule(half / 2, half / 2), std::make_shared<ConvexHullCollider>(rock),
            std::make_shared<CylinderCollider>(half, half)};
}

std::vector<ColliderPointer> AllShapes(float half) {
    std::vector<ColliderPointer> shapes = ConvexShapes(half);
    shapes.push_back(Mesh(CubeMesh(kZero, vec3(half))));
    shapes.push_back(std::make_shared<CompoundCollider>(
        std::vector<CompoundChild>{{Ball(half / 2), half / 2 * kY}, {Box(vec3(half / 2)), -half / 2 * kY}}));
    return shapes;
}

// How far a body is sunk in the ground, by a query that measures it against each triangle with GJK.
float DepthOf(const Scene& scene, const Body& body, const Body& ground) {
    std::vector<QueryHit> hits;
    const QueryFilter onlyGround{.accept = [&](BodyId id) { return id == ground->GetId(); }};
    scene.physics.OverlapShape(*body->GetCollider(), body->GetPosition(), body->GetRotation(), hits, onlyGround);
    return hits.empty() ? 0 : -hits[0].distance;
}

float EnergyOf(const RigidBody& body) {
    const vec3 spin = glm::conjugate(body.GetRotation()) * body.GetAngularVelocity();
    const vec3 center = body.GetPosition() + body.GetRotation() * body.GetCenterOfMass();
    const vec3 velocity = body.GetLinearVelocity();
    return kGravity * center.y + (glm::dot(velocity, velocity) + glm::dot(spin, body.GetInertiaTensor() * spin)) / 2;
}

CAIRN_BACKEND_SUITE(RollingGround);

TEST_P(RollingGround, TumblingBodiesNeitherSinkNorGainEnergyAndComeToRestOnIt) {
    const ColliderPointer mirrored = Mesh(GridMesh(48, 0.5f, Downs));
    mirrored->SetScale({-1, 0.8f, 1.3f});
    Dice dice;
    for (const ColliderPointer& terrain : {ColliderPointer(Mesh(GridMesh(32, 0.75f, Downs))), mirrored, Field(Downs)}) {
        for (const ColliderPointer& shape : ConvexShapes(0.4f)) {
            for (int round = 0; round < 4; ++round) {
                SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape->GetType()) << ", " << round);
                Scene scene;
                const Body ground = scene.Add({.collider = terrain, .type = BodyType::Static});
                const Body body = scene.Add({.collider = shape,
                                             .position = dice.InCube(2) * vec3{1, 0, 1} + 1.5f * kY,
                                             .rotation = dice.Rotation(),
                                             .spin = dice.InCube(2)});
                float least = EnergyOf(*body), gain = 0, depth = 0;
                for (int step = 0; step < 120; ++step) {
                    scene.Step();
                    least = std::min(least, EnergyOf(*body));
                    gain = std::max(gain, EnergyOf(*body) - least);
                    depth = std::max(depth, DepthOf(scene, body, ground));
                }
                EXPECT_LT(gain / kGravity, 0.02f);
                EXPECT_LT(depth, 0.03f);

                body->SetLinearDamping(20);
                body->SetAngularDamping(20);
                scene.Run(1.5f);
                EXPECT_LT(DepthOf(scene, body, ground), 0.003f);
                body->SetPosition(body->GetPosition() - 0.003f * kY);
                EXPECT_GT(DepthOf(scene, body, ground), 0) << "it floats";
            }
        }
    }
}

// Each concave edge takes the part of the speed that is along the next normal, which is the square of a few degrees.
TEST_P(RollingGround, WhatSlidesOverItWithNoFrictionKeepsNearlyAllItsEnergy) {
    for (const ColliderPointer& shape : {ColliderPointer(Ball(0.4f)), ColliderPointer(Capsule(0.4f, 0.5f)),
                                         ColliderPointer(Box({0.4f, 0.6f, 0.6f}))}) {
        SCOPED_TRACE(static_cast<int>(shape->GetType()));
        Scene scene;
        scene.Add({.collider = Mesh(GridMesh(64, 0.5f, Downs)), .type = BodyType::Static, .friction = 0});
        const Body body =
            scene.Add({.collider = shape, .position = {-11.8f, 1.02f, 0}, .rotation = Turn(90, kZ), .friction = 0});
        scene.Step(10);
        body->SetLinearVelocity({4, 0, 1});
        const float start = EnergyOf(*body);
        scene.Run(4);
        EXPECT_LT(EnergyOf(*body), start + 0.01f * 8.5f);
        EXPECT_GT(EnergyOf(*body), start - ByBackend(0.15f, 0.3f) * 8.5f);
    }
}

TEST_P(RollingGround, ARidgeOrAPeakCarriesWhatIsBalancedOnIt) {
    const Height ridge = [](float x, float /*z*/) { return -0.05f * std::abs(x); };
    const Height peak = [](float x, float z) { return -0.05f * std::max({std::abs(x), std::abs(z), std::abs(x + z)}); };
    for (const Height& height : {ridge, peak}) {
        for (const ColliderPointer& shape : {ColliderPointer(Ball(0.2f)), ColliderPointer(Capsule(0.2f, 1.5f)),
                                             ColliderPointer(Box({0.2f, 1.5f, 0.7f}))}) {
            SCOPED_TRACE(static_cast<int>(shape->GetType()));
            Scene scene;
            scene.Add({.collider = Field(height), .type = BodyType::Static});
            const Body body = scene.Add({.collider = shape, .position = 0.21f * kY, .rotation = Turn(90, kZ)});
            scene.Step(12);
            EXPECT_NEAR(body->GetPosition().y, 0.2f, 0.001f);  // while it has hardly begun to roll off
        }
    }
}

TEST_P(RollingGround, ABallSleepsAgainstBothSidesOfAGutter) {
    Scene scene;
    scene.Add({.collider = Field([](float x, float /*z*/) { return 0.1f * std::abs(x); }), .type = BodyType::Static});
    const Body ball = scene.Add({.collider = Ball(), .position = {0.01f, 0.6f, 0.3f}});
    scene.RunUntilAsleep(ball);
    EXPECT_TRUE(Near(ball->GetPosition(), {0, 0.5f * std::sqrt(1.01f), 0.3f}, 0.002));
}

CAIRN_BACKEND_SUITE(OpenMesh);

TEST_P(OpenMesh, CarriesBodiesOfTwoMillimetres) {
    Dice dice;
    for (const auto& floor : {Mesh(GridMesh(1, 8)), Mesh(GridMesh(16, 0.5f))}) {
        for (const ColliderPointer& shape : AllShapes(0.001f)) {
            for (const float drop : {0.005f, 0.1f, 1.0f}) {
                SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape->GetType()) << " from " << drop);
                Scene scene;
                scene.Add({.collider = floor, .type = BodyType::Static});
                const Body grain = scene.Add({.collider = shape,
                                              .position = dice.InCube(1) * vec3{1, 0, 1} + drop * kY,
                                              .rotation = dice.Rotation(),
                                              .mass = 1e-5f});
                scene.Run(1.5f);
                EXPECT_NEAR(grain->GetPosition().y, 0.001f, 0.001f);
            }
        }
    }
}

// The highest that the body gets.
float RunAndWatch(Scene& scene, const Body& body, float seconds) {
    float highest = body->GetPosition().y;
    for (int step = 0; step < static_cast<int>(seconds / kStep); ++step) {
        scene.Step();
        highest = std::max(highest, body->GetPosition().y);
    }
    return highest;
}

CAIRN_BACKEND_SUITE(HeightFieldWalls);

TEST_P(HeightFieldWalls, StopWhatComesFromAnySideAtAnySpeed) {
    struct Shot {
        vec3 target, way;  // a point of a face, and the direction into it
    };
    const std::array<Shot, 7> shots{{{{-8, -2, 0.3f}, kX},
                                     {{8, -2, 3}, -kX},
                                     {{2.4f, -2, -8}, kZ},
                                     {{-3, -2, 8}, -kZ},
                                     {{3.3f, -5, 2}, kY},
                                     {{1, -2, 0.2f}, kX},
                                     {{0, -2, -1}, -kZ}}};
    const ColliderPointer field = Field(Level, 5, Shaft());
    for (const ColliderPointer& shape : AllShapes(0.2f)) {
        for (const auto& [target, way] : shots) {
            for (const float speed : {3.0f, 300.0f}) {
                SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape->GetType()) << " at " << speed
                                                << " to " << target.x << ", " << target.z);
                Scene scene;
                scene.physics.SetGravity(kZero);
                scene.Add({.collider = field, .type = BodyType::Static});
                const Body body =
                    scene.Add({.collider = shape, .position = target - 0.8f * way, .velocity = speed * way});
                scene.Step(speed > 100 ? 1 : 20);
                EXPECT_LT(glm::dot(body->GetPosition() - target, way), -0.05f);
                EXPECT_LT(glm::dot(body->GetLinearVelocity(), way), speed / 2);
            }
        }
    }
}

// Followed on through the ground, the capsule ends beyond a top whose plane it starts far under.
TEST_P(HeightFieldWalls, AShotThatClipsTheEdgeOfAThinCrustIsDeflected) {
    const Height crags = [](float x, float z) { return 1.5f * std::sin(0.7f * (x + 6)) * std::cos(0.5f * (z + 6)); };
    const ColliderPointer field =
        Field(crags, 0.3f, {7 * 16 + 6, 7 * 16 + 7, 7 * 16 + 8, 8 * 16 + 6, 8 * 16 + 7, 8 * 16 + 8});
    const vec3 velocity{29.7f, 73.5f, -183.6f};
    Scene scene;
    scene.Add({.collider = field, .type = BodyType::Static});
    const vec3 start{-0.5f, 0, 0};
    ASSERT_TRUE(scene.physics.RaycastAny(start, velocity, 2));
    const Body shot = scene.Add({.collider = Capsule(0.1f, 0.4f),
                                 .position = start,
                                 .rotation = glm::normalize(quat{0.998f, 0.039f, 0.046f, 0.024f}),
                                 .velocity = velocity,
                                 .spin = {4.8f, -2.1f, -1.2f}});
    scene.Step();
    EXPECT_GT(glm::distance(shot->GetLinearVelocity(), velocity), 10);
}

TEST_P(HeightFieldWalls, ABodyRattlesDownAHoleAndIntoTheCaveBelow) {
    Dice dice;
    const ColliderPointer cave = Mesh(GridMesh(40, 1, [](float /*x*/, float /*z*/) { return -9.0f; }));
    for (const ColliderPointer& shape : AllShapes(0.3f)) {
        for (int round = 0; round < 3; ++round) {
            SCOPED_TRACE(testing::Message() << "shape " << static_cast<int>(shape->GetType()) << ", " << round);
            Scene scene;
            scene.Add({.collider = Field(Downs, 6, Shaft()), .type = BodyType::Static, .restitution = 0.5f});
            scene.Add({.collider = cave, .type = BodyType::Static});
            const Body body = scene.Add({.collider = shape,
                                         .position = -kY,
                                         .rotation = dice.Rotation(),
                                         .velocity = dice.InCube(6) * vec3{1, 0, 1},
                                         .restitution = 0.5f});
            EXPECT_LT(RunAndWatch(scene, body, 3), -0.7f);
            EXPECT_NEAR(body->GetPosition().y, -8.7f, 0.25f);
        }
    }
}

TEST_P(HeightFieldWalls, ABallThrownUnderTheRimBouncesOffTheUnderside) {
    for (const float thickness : {0.1f, 0.0f}) {
        const float underside = thickness > 0 ? -thickness : -1;  // by default, one cell
        Scene scene;
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = Field(Level, thickness), .type = BodyType::Static, .friction = 0, .restitution = 1});
        const Body ball = scene.Add(
            {.collider = Ball(), .position = {-10, underside - 2, 0.3f}, .velocity = {8, 2, 0}, .restitution = 1});
        EXPECT_LT(RunAndWatch(scene, ball, 1.5f), underside - 0.49f);
        EXPECT_TRUE(Near(ball->GetLinearVelocity(), {8, -2, 0}, 0.02));
    }
}

TEST_P(HeightFieldWalls, AHookHangsOnTheRim) {
    Scene scene;
    scene.Add({.collider = Field(Level, 5), .type = BodyType::Static, .friction = 0});
    const std::vector<CompoundChild> hook{{Box({1, 0.1f, 0.5f}), {-0.8f, 0.1f, 0}},
                                          {Box({0.1f, 0.4f, 0.1f}), {0.1f, -0.4f, 0}}};
    const Body body = scene.Add({.collider = std::make_shared<CompoundCollider>(hook), .position = 8.0f * kX});
    scene.physics.SetGravity({-3, -kGravity, 0});
    scene.Run(1);
    EXPECT_TRUE(Near(body->GetPosition(), 8.0f * kX, 0.005));
}

TEST_P(HeightFieldWalls, AClampWhoseCentreIsInTheGroundStaysRoundTheRim) {
    Scene scene;
    scene.physics.SetGravity({-3, -kGravity, 0});
    scene.Add({.collider = Field(Level, 0.5f), .type = BodyType::Static, .friction = 0});
    const auto jaw = Box({1, 0.1f, 0.5f});
    const std::vector<CompoundChild> clamp{
        {jaw, {-0.8f, 0.1f, 0}}, {jaw, {-0.8f, -0.7f, 0}}, {Box({0.1f, 0.3f, 0.5f}), {0.1f, -0.3f, 0}}};
    const Body body = scene.Add({.collider = std::make_shared<CompoundCollider>(clamp), .position = 8.0f * kX});
    scene.Run(1);
    EXPECT_TRUE(Near(body->GetPosition(), 8.0f * kX, 0.005));
}

TEST_P(HeightFieldWalls, WhatIsMadeALittleUnderTheSurfaceComesOutOnTop) {
    for (const float thickness : {0.5f, 5.0f}) {
        for (const float x : {4.3f, 7.65f, -1.35f}) {  // the last two poke through a wall
            for (const ColliderPointer& shape : {ColliderPointer(Ball(0.4f)), ColliderPointer(Box(vec3(0.4f))),
                                                 ColliderPointer(Mesh(CubeMesh(kZero, vec3(0.4f))))}) {
                SCOPED_TRACE(testing::Message()
                             << static_cast<int>(shape->GetType()) << " at " << x << ", " << thickness);
                Scene scene;
                scene.Add({.collider = Field(Level, thickness, Shaft()), .type = BodyType::Static});
                const Body body = scene.Add({.collider = shape, .position = {x, -0.3f, 0.4f}});
                scene.Run(2);
                EXPECT_NEAR(body->GetPosition().y, 0.4f, 0.01f);
            }
        }
    }
}

TEST_P(HeightFieldWalls, WhatIsMadePartlyInAWallLeavesByIt) {
    for (const ColliderPointer& shape : {ColliderPointer(Ball(0.4f)), ColliderPointer(Box(vec3(0.4f)))}) {
        for (const float x : {8.2f, 7.95f}) {
            Scene scene;
            scene.physics.SetGravity(kZero);
            scene.Add({.collider = Field(Level, 5), .type = BodyType::Static});
            const Body body = scene.Add({.collider = shape, .position = {x, -2.5f, 0.4f}});
            EXPECT_LT(RunAndWatch(scene, body, 2), -2.3f);
            EXPECT_GT(body->GetPosition().x, 8.39f);
        }
    }
}

TEST_P(HeightFieldWalls, RaysHitThemAndNameTheTriangleAbove) {
    Scene scene;
    scene.Add({.collider = Field(Level, 5, Shaft()), .type = BodyType::Static});
    const auto expectHit = [&](const vec3& from, const vec3& way, float distance, std::uint32_t triangle) {
        RaycastHit hit;
        ASSERT_TRUE(scene.physics.Raycast(from, way, 100, hit));
        EXPECT_NEAR(hit.distance, distance, 1e-5f);
        EXPECT_TRUE(Near(hit.normal, -way, 1e-5));
        EXPECT_EQ(hit.triangle, triangle);
    };
    expectHit({-10, -2, 0.5f}, kX, 2, 2 * (8 * 16));
    expectHit({0, -2, 0.5f}, -kX, 1, 2 * (8 * 16 + 6) + 1);
    expectHit({2.2f, -9, 0.2f}, kY, 4, 2 * (8 * 16 + 10));
}

}  // namespace
}  // namespace cairn::test
