// Heavy bodies among light ones, in islands too large to be given more sub-steps.
#include "support/scene.h"

#include <hwy/targets.h>

namespace cairn::test {
namespace {

/// Three courses of 1 kg cubes, each laid across four below: one island of over 17,000 contacts.
class Pavement {
public:
    explicit Pavement(int threads = 1) : scene(Backend::CPU, {.threadCount = threads}) {
        scene.AddGround();
        const auto cube = Box();
        for (int y = 0; y < 3; ++y) {
            const int side = 36 - y;
            for (int x = 0; x < side; ++x)
                for (int z = 0; z < side; ++z)
                    scene.Add({.collider = cube, .position = {x - 0.5 * side, y + 0.5, z - 0.5 * side}});
        }
        crate = scene.Add({.collider = Box(vec3{1}), .position = {0.3f, 4.5f, 0.2f}, .mass = 2000});
    }

    std::uint64_t HashAfter(int steps) {
        scene.Step(steps);
        return scene.physics.GetStateHash();
    }

    Scene scene;
    Body crate;
};

TEST(HeavyLoad, IsBorneWithNoMoreSubStepsAndComesToRest) {
    Pavement pavement;
    pavement.scene.Step(30);
    EXPECT_EQ(pavement.scene.physics.GetStats().islands, 1U);
    EXPECT_EQ(pavement.scene.physics.GetStats().subSteps, 4U);
    pavement.scene.Run(2);
    pavement.scene.RunUntilAsleep(pavement.crate);
    EXPECT_NEAR(pavement.crate->GetPosition().y, 4, 0.02);
}

TEST(HeavyLoad, GivesTheSameBitsOnAnyThreadsAndVectorsAndAfterARollback) {
    Pavement pavement;
    pavement.scene.Step(22);
    const Snapshot snapshot = pavement.scene.physics.SaveSnapshot();
    const std::uint64_t hash = pavement.HashAfter(8);
    EXPECT_EQ(Pavement(3).HashAfter(30), hash);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(pavement.scene.physics.RestoreSnapshot(snapshot));
        EXPECT_EQ(pavement.HashAfter(8), hash) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

CAIRN_BACKEND_SUITE(HeavyBody);

TEST_P(HeavyBody, DoesNotDisturbABallThatItPassesClosely) {
    for (const float speed : {3.0f, 10.0f, 40.0f}) {
        Scene scene(GetParam());
        const Body ball = scene.Add({.collider = Ball(), .position = {0, 1.51f, 0}});
        scene.Add({.collider = Box(vec3{1}), .position = {-3, 0, 0}, .velocity = speed * kX, .mass = 1000});
        ball->SetContactEventsEnabled(true);
        for (int step = 0; step < 120; ++step) {
            scene.Step();
            EXPECT_TRUE(scene.physics.GetContactEvents().empty());
        }
        EXPECT_NEAR(ball->GetLinearVelocity().x, 0, 1e-4) << speed;
        EXPECT_NEAR(ball->GetLinearVelocity().y, -2 * kGravity, 1e-3) << speed;
    }
}

}  // namespace
}  // namespace cairn::test
