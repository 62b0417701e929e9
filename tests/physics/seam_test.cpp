// Floors of separate, flush bodies.
#include "support/scene.h"

#include <gtest/gtest.h>

#include <algorithm>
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

TEST(Seams, EveryShapeSlidesOverEveryKindOfTileUndisturbed) {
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

TEST(Seams, RoundShapesRollOverTilesUndisturbed) {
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

TEST(Seams, ABallThatLandsBesideASeamBouncesAsFromOneFloor) {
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

TEST(Seams, AKerbIsStillStruck) {
    for (const ColliderPointer& slider : {ColliderPointer(Box()), CubeHull()}) {
        Scene scene;
        scene.AddGround(0);
        scene.Add({.type = BodyType::Static, .position = {3, -0.48f, 0}, .friction = 0});
        const Body body = scene.Add({.collider = slider, .position = 0.5f * kY, .velocity = kX, .friction = 0});
        scene.Run(4);
        EXPECT_LT(body->GetPosition().x, 2.01f);
    }
}

TEST(Seams, ABoxSlidesUpARampThatStartsLevelWithTheFloor) {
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

}  // namespace
}  // namespace cairn::test
