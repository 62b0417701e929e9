// Structures that are hard to hold up, at default settings.
#include "support/scene.h"

#include <algorithm>
#include <cmath>

namespace cairn::test {
namespace {

/// Runs for a time, and returns the most that the body ever rose above where it began.
float HighestRise(Scene& scene, const Body& body, float seconds) {
    const float start = body->GetPosition().y;
    float rise = 0;
    for (int step = 0; step < int(seconds / kStep); ++step) {
        scene.Step();
        rise = std::max(rise, body->GetPosition().y - start);
    }
    return rise;
}

CAIRN_BACKEND_SUITE(Stacking);

TEST_P(Stacking, ATowerOfFiftySettlesWithoutAHopAndSleeps) {
    Scene scene;
    scene.AddGround();
    const Body top = scene.AddTower(50).back();
    EXPECT_LT(HighestRise(scene, top, 5), 0.001);
    EXPECT_TRUE(top->IsSleeping());
    EXPECT_TRUE(Near(top->GetPosition(), 49.5f * kY, 0.03));
}

TEST_P(Stacking, ATowerStandsThoughEachCubeIsThriceAsHeavyAsTheOneBelow) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    Body top;
    for (int y = 0; y < 6; ++y) {
        top = scene.Add({.position = {0.03f * float(y % 2), 0.5f + float(y), 0}, .mass = std::pow(3.0f, float(y))});
    }
    const vec3 start = top->GetPosition();
    EXPECT_LT(HighestRise(scene, top, 20), 0.001);
    EXPECT_TRUE(Near(top->GetPosition(), start, 0.02));
}

TEST_P(Stacking, APalletUnderSevenTimesItsMassInCratesDoesNotRattle) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    scene.Add({.collider = Box({3.6f, 0.2f, 3.6f}), .position = 0.2f * kY, .mass = 5});
    std::vector<Body> crates;
    for (int x = 0; x < 6; ++x) {
        for (int z = 0; z < 6; ++z) {
            crates.push_back(scene.Add({.position = {1.1f * (float(x) - 2.5f), 0.9f, 1.1f * (float(z) - 2.5f)}}));
        }
    }
    scene.Run(10);
    for (const Body& crate : crates) EXPECT_TRUE(Near(crate->GetLinearVelocity(), kZero, 0.002));
}

TEST_P(Stacking, OnlyAnIslandThatNeedsThemTakesExtraSubSteps) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    scene.AddTower(3);
    const Body weight = scene.Add({.position = 3.5f * kY, .mass = 1000});
    scene.Run(1);
    EXPECT_EQ(scene.physics.GetStats().subSteps, 64U);
    scene.physics.DestroyRigidBody(weight);
    scene.Run(3);
    EXPECT_EQ(scene.physics.GetStats().subSteps, 4U);
}

}  // namespace
}  // namespace cairn::test
