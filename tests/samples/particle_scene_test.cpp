// The sandbox's scenes of particles, run with no window or device.
#include <algorithm>
#include <cmath>

#include "bridge/rope_bridge.h"
#include "scenes/scenes.h"
#include "support/scene.h"

namespace cairn::test {
namespace {

using samples::Player;
using samples::RopeBridge;

class ParticleScenes : public testing::Test {
protected:
    void TearDown() override { EXPECT_EQ(physics.GetStats().rejectedCalls, 0U); }

    void Play(float seconds) {
        for (long i = 0; i < std::lround(seconds / kStep); ++i) {
            scene->BeforeStep(steps++);
            if (grip) grip->Pull(target);
            physics.Step();
        }
    }

    Engine engine;
    PhysicsSystem& physics = engine.GetPhysicsSystem();
    std::unique_ptr<sandbox::Scene> scene;
    std::unique_ptr<sandbox::Grip> grip;
    vec3 target{0};
    int steps = 0;
};

TEST_F(ParticleScenes, ThePlayerCrossesTheBridgeByItselfAndThenObeysTheKeys) {
    scene = sandbox::kBridge.create(engine);
    const RigidBody& player = *scene->GetSubject();
    while (steps < 600 && player.GetPosition().x < RopeBridge::kGoal.x - 1) Play(kStep);
    scene->Steer({.direction = -kX});
    Play(0.2f);
    scene->Steer({});
    Play(2);
    EXPECT_TRUE(Near(player.GetPosition(), RopeBridge::kGoal + Player::kRadius * kY, 1));
    EXPECT_TRUE(Near(player.GetLinearVelocity(), kZero, 0.05));
}

TEST_F(ParticleScenes, TheMouseDragsARopeAsFarAsItReachesAndLeavesNoTrace) {
    scene = sandbox::kRope.create(engine);
    scene->Steer({.direction = -kX});
    const std::uint32_t bodies = physics.GetStats().bodies;
    EXPECT_EQ(scene->Grab({{0.5f, 3, -1}, kX}), nullptr);
    grip = scene->Grab({{5, 1, 0}, -kX});
    ASSERT_NE(grip, nullptr);
    const vec3 hook = 4.0f * kY;
    const float reach = glm::distance(grip->GetPoint(), hook);
    target = {1.5f, 2, 0.5f};
    Play(3);
    EXPECT_TRUE(Near(grip->GetPoint(), target, 0.15));
    target = 50.0f * kX;
    Play(2);
    EXPECT_NEAR(glm::distance(grip->GetPoint(), hook), reach, 0.05f * reach);
    grip.reset();
    EXPECT_EQ(physics.GetStats().bodies, bodies);
}

TEST_F(ParticleScenes, TheNetHoldsItsCratesAndTheClothGoesWithItsScene) {
    scene = sandbox::kCloth.create(engine);
    Play(3);
    std::vector<QueryHit> hits;
    physics.OverlapShape(*Box({1.1f, 0.3f, 1.1f}), {3.8f, 1, 0.5f}, quat{1, 0, 0, 0}, hits);
    EXPECT_EQ(hits.size(), 4U);

    DrawList list;
    scene->Draw(list);
    EXPECT_EQ(std::ranges::count_if(detail::Drawing::Of(list).batches,
                                    [](const auto& batch) { return batch.instances.size() == 1; }),
              4)
        << "two faces of two sheets";
    scene.reset();
    physics.Step();
    EXPECT_EQ(physics.GetStats().awakeParticles, 0U);
}

}  // namespace
}  // namespace cairn::test
