// Turning acceleration on and off between steps.
#include "support/scene.h"

namespace cairn::test {
namespace {

/// Changes back end every few steps, and returns how many events there were.
std::size_t StepSwitching(Scene& scene, int steps) {
    constexpr int kStepsOnEach = 7;
    std::size_t events = 0;
    for (int step = 0; step < steps; ++step) {
        const bool onDevice = step / kStepsOnEach % 2 == 0;
        scene.physics.SetGPUAccelerationEnabled(onDevice);
        scene.Step();
        const PhysicsStats stats = scene.physics.GetStats();
        EXPECT_EQ(stats.gpuBodies, onDevice ? stats.awakeBodies : 0);
        events += scene.physics.GetContactEvents().size();
    }
    return events;
}

std::vector<Body> AddReportingPyramid(Scene& scene, int base) {
    std::vector<Body> cubes;
    for (int row = 0; row < base; ++row) {
        for (int i = 0; i < base - row; ++i) {
            cubes.push_back(scene.Add({.position = {1.1 * (i + 0.5 * row), row + 0.5, 0}}));
            cubes.back()->SetContactEventsEnabled(true);
        }
    }
    return cubes;
}

TEST(VulkanSwitching, APyramidStandsStillAndReportsNothing) {
    Scene scene(Backend::Vulkan, {.sleepingEnabled = false});
    scene.AddGround();
    const Body top = AddReportingPyramid(scene, 6).back();
    scene.Run(1);
    const vec3 settled = top->GetPosition();
    EXPECT_EQ(StepSwitching(scene, 100), 0U);
    EXPECT_TRUE(Near(top->GetPosition(), settled, 0.001));
}

TEST(VulkanSwitching, ARopeSwingsOnThroughSwitchesShiftsAndRestores) {
    const auto play = [](bool interrupted) {
        Scene scene(Backend::Vulkan);
        PhysicsSystem& physics = scene.physics;
        const auto rope = physics.CreateParticleSystem();
        for (std::uint32_t i = 0; i <= 8; ++i) {
            rope->SetPinned(rope->AddParticle({0.2f * static_cast<float>(i), 0, 0}, 1), i == 0);
            if (i > 0) rope->AddSpring(i - 1, i, {.stiffness = 1e4f});
        }
        const std::function<void()> interruptions[] = {
            [&] { physics.SetGPUAccelerationEnabled(false), physics.SetGPUAccelerationEnabled(true); },
            [&] { physics.ShiftOrigin(kZ); },
            [&] { physics.RestoreSnapshot(physics.SaveSnapshot()); },
        };
        scene.Step(5);
        for (const auto& interrupt : interruptions) {
            if (interrupted) interrupt();
            scene.Step(5);
            EXPECT_EQ(physics.GetStats().cpuFallback, CPUFallback::None);
        }
        return rope->GetPosition(8) - rope->GetPosition(0);
    };
    EXPECT_TRUE(Near(play(true), play(false), 1e-3));
}

TEST(VulkanSwitching, ATowerOfThirtyCubesStands) {
    Scene scene(Backend::Vulkan, {.sleepingEnabled = false});
    scene.AddGround();
    Body top;
    for (int level = 0; level < 30; ++level) {
        top = scene.Add({.position = {0.01 * (level * 3 % 5 - 2), level + 0.5, 0.01 * (level * 2 % 5 - 2)}});
    }
    const vec3 start = top->GetPosition();
    StepSwitching(scene, 420);
    EXPECT_TRUE(Near(top->GetPosition(), start, 0.05));
}

TEST(VulkanSwitching, SleepersStayAsleepAndReportNothing) {
    Scene scene(Backend::Vulkan);
    scene.AddGround();
    const std::vector<Body> cubes = AddReportingPyramid(scene, 3);
    scene.RunUntilAsleep(cubes.back());
    const vec3 resting = cubes.back()->GetPosition();
    scene.Add({.position = {10, 100, 0}});

    EXPECT_EQ(StepSwitching(scene, 35), 0U);
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 1U);
    EXPECT_EQ(cubes.back()->GetPosition(), resting);
    for (const Body& cube : cubes) EXPECT_TRUE(cube->IsSleeping());
}

TEST(VulkanSwitching, AThrownBallKeepsToItsParabola) {
    Scene scene(Backend::Vulkan);
    const vec3 velocity{3, 8, -1};
    const Body ball = scene.Add({.collider = Ball(), .velocity = velocity});
    StepSwitching(scene, 60);
    EXPECT_TRUE(Near(ball->GetPosition(), velocity - 0.5f * kGravity * kY, 1e-4));
}

TEST(VulkanSwitching, ASupportDestroyedJustBeforeASwitchIsMissed) {
    for (const bool toDevice : {true, false}) {
        Scene scene(Backend::Vulkan);
        scene.physics.SetGPUAccelerationEnabled(!toDevice);
        const Body ground = scene.AddGround();
        const Body cube = AddReportingPyramid(scene, 1).back();
        scene.RunUntilAsleep(cube);

        scene.physics.DestroyRigidBody(ground);
        scene.physics.SetGPUAccelerationEnabled(toDevice);
        scene.Step();
        ASSERT_EQ(scene.physics.GetContactEvents().size(), 1U);
        EXPECT_EQ(scene.physics.GetContactEvents().front().type, ContactEventType::End);
        EXPECT_NEAR(cube->GetLinearVelocity().y, -kGravity * kStep, 1e-5);
    }
}

TEST(VulkanThreshold, TheDeviceTakesOverAtSoManyAwakeBodiesAndGivesBackAtHalf) {
    Scene scene(Backend::Vulkan);
    PhysicsSystem& physics = scene.physics;
    physics.SetGPUThreshold(10);
    EXPECT_EQ(physics.GetGPUThreshold(), 10U);
    std::vector<Body> bodies;
    const auto onDeviceWith = [&](std::size_t count) {
        while (bodies.size() < count) bodies.push_back(scene.Add({.position = {2 * bodies.size(), 0, 0}}));
        for (; bodies.size() > count; bodies.pop_back()) physics.DestroyRigidBody(bodies.back());
        physics.Step();
        physics.Step();
        return physics.GetStats().gpuBodies;
    };
    EXPECT_EQ(onDeviceWith(9), 0U);
    EXPECT_EQ(onDeviceWith(10), 10U);
    EXPECT_EQ(onDeviceWith(5), 5U);
    EXPECT_EQ(onDeviceWith(4), 0U);
    EXPECT_TRUE(physics.IsGPUAccelerationEnabled());
    EXPECT_NEAR(bodies[0]->GetLinearVelocity().y, -8 * kGravity * kStep, 1e-5);
}

}  // namespace
}  // namespace cairn::test
