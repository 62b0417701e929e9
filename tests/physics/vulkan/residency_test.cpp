// The world stays on the device while the host changes it.
#include "heap.h"

#include <future>

namespace cairn::test {
namespace {

TEST(VulkanResidency, TheDeviceSimulatesEveryAwakeBody) {
    Scene scene(Backend::Vulkan);
    const std::size_t dynamicBodies = AddFallingHeap(scene).size();
    scene.Add({.type = BodyType::Kinematic, .position = {50, 5, 0}, .velocity = kX});
    scene.Add({.type = BodyType::Kinematic, .position = {-50, 5, 0}});
    scene.Step(10);
    const PhysicsStats stats = scene.physics.GetStats();
    EXPECT_EQ(stats.awakeBodies, dynamicBodies + 1);
    EXPECT_EQ(stats.gpuBodies, stats.awakeBodies);
}

TEST(VulkanResidency, BodiesCanBeMadeEditedAndDestroyed) {
    Scene scene(Backend::Vulkan);
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(3);
    scene.RunUntilAsleep(tower[2]);

    scene.physics.DestroyRigidBody(tower[0]);
    tower[1]->SetCollider(Box({0.5f, 0.25f, 0.5f}));
    scene.Step();
    const Body ball = scene.Add({.collider = Ball(0.3f), .position = {5, 1, 0}});  // in the destroyed cube's slot
    scene.Step();
    ball->SetPosition({-5, 0.5f, 0});
    scene.RunUntilAsleep(tower[2]);

    EXPECT_NEAR(tower[1]->GetPosition().y, 0.25, 0.005);
    EXPECT_NEAR(tower[2]->GetPosition().y, 1, 0.005);
    EXPECT_TRUE(Near(ball->GetPosition(), {-5, 0.3f, 0}, 0.01));
}

TEST(VulkanResidency, SleepersSurviveTheGrowthOfTheBodyArrays) {
    Scene scene(Backend::Vulkan);
    scene.AddGround();
    const Body top = scene.AddTower(2).back();
    scene.RunUntilAsleep(top);
    const vec3 resting = top->GetPosition();

    for (int i = 0; i < 100; ++i) scene.Add({.position = {2 * i, 10, 10}});
    scene.Step(2);
    EXPECT_TRUE(top->IsSleeping());
    EXPECT_EQ(top->GetPosition(), resting);
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, 100U);
}

TEST(VulkanResidency, SystemsThatShareABackEndDoNotMeet) {
    Scene earth(Backend::Vulkan);
    Scene space(Backend::Vulkan);
    space.physics.SetGravity(kZero);
    const Body falling = earth.Add({});
    const Body drifting = space.Add({.velocity = kX});
    for (int step = 0; step < 60; ++step) {
        earth.Step();
        space.Step();
    }
    EXPECT_TRUE(Near(falling->GetPosition(), -0.5f * kGravity * kY, 1e-4));
    EXPECT_TRUE(Near(drifting->GetPosition(), kX, 1e-4));
}

TEST(VulkanResidency, SystemsOnSeveralThreadsMayShareABackEnd) {
    const auto play = [] {
        Scene scene(Backend::Vulkan);
        AddFallingHeap(scene);
        scene.Step(20);
        return scene.physics.GetStateHash();
    };
    std::future<std::uint64_t> first = std::async(std::launch::async, play);
    std::future<std::uint64_t> second = std::async(std::launch::async, play);
    const std::uint64_t hash = first.get();
    EXPECT_EQ(second.get(), hash);
    EXPECT_EQ(play(), hash);
}

}  // namespace
}  // namespace cairn::test
