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

void ExpectStepOnCpu(Scene& scene, CpuFallback reason) {
    scene.Step();
    EXPECT_TRUE(scene.physics.IsGPUAccelerationEnabled());
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, 0U);
    EXPECT_EQ(scene.physics.GetStats().cpuFallback, reason);
}

void ExpectStepOnDevice(Scene& scene) {
    scene.Step();
    const PhysicsStats stats = scene.physics.GetStats();
    EXPECT_GT(stats.gpuBodies, 0U);
    EXPECT_EQ(stats.gpuBodies, stats.awakeBodies);
    EXPECT_EQ(stats.cpuFallback, CpuFallback::None);
}

TEST(VulkanFallback, TheCpuStepsWhileThereIsAJointAndTheJointHolds) {
    Scene scene(Backend::Vulkan, {.sleepingEnabled = false});
    const Body body = scene.Add({});
    const auto joint = scene.physics.CreateJoint<BallJoint>(nullptr, body, kY);
    for (int step = 0; step < 10; ++step) ExpectStepOnCpu(scene, CpuFallback::Joint);
    const std::vector<std::string> log = scene.TakeLog();
    ASSERT_EQ(log.size(), 1U);
    EXPECT_NE(log.front().find("a joint"), std::string::npos);
    EXPECT_TRUE(Near(body->GetPosition(), kZero, 1e-3));

    scene.physics.DestroyJoint(joint);
    scene.Step();
    for (int step = 0; step < 29; ++step) ExpectStepOnDevice(scene);
    EXPECT_NEAR(body->GetPosition().y, -0.125f * kGravity, 2e-3f);
}

TEST(VulkanFallback, TheCpuStepsWhileAShapeIsUnknownToTheDeviceAndSaysSoOnce) {
    Scene scene(Backend::Vulkan, {.sleepingEnabled = false});
    scene.AddGround();
    const Body top = scene.AddTower(3).back();
    const auto shape = Ball();
    scene.Add({.collider = shape, .position = {5, 0.5, 0}});
    scene.Run(0.5f);
    const vec3 settled = top->GetPosition();

    for (int round = 0; round < 2; ++round) {
        shape->SetScale({2, 1, 2});
        for (int step = 0; step < 10; ++step) ExpectStepOnCpu(scene, CpuFallback::Collider);
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log.front().find("steps on the CPU"), std::string::npos);

        shape->SetScale(vec3(1));
        scene.Step();
        for (int step = 0; step < 10; ++step) ExpectStepOnDevice(scene);
    }
    EXPECT_TRUE(Near(top->GetPosition(), settled, 0.001));
}

TEST(VulkanFallback, ATurnedScaledAndOffsetBoxStaysOnTheDevice) {
    Scene scene(Backend::Vulkan);
    scene.AddGround();
    const auto box = Box();
    box->SetScale({-1, 3, 0.5});
    box->SetRotation(Turn(90, kZ));
    box->SetOffset({0, -1, 0});
    const Body body = scene.Add({.collider = box, .position = {0, 1.6, 0}});
    ExpectStepOnDevice(scene);
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(Near(body->GetPosition(), {0, 1.5, 0}, 0.005));
}

TEST(VulkanFallback, WhatSleptOnTheLastUnknownShapeFallsAndItsContactEnds) {
    Scene scene(Backend::Vulkan);
    scene.physics.SetGPUAccelerationEnabled(false);
    const auto slab = Box({3, 0.5, 3});
    slab->SetMargin(0.1f);
    const Body support = scene.Add({.collider = slab, .type = BodyType::Static, .position = {0, -0.5, 0}});
    const Body cube = AddReportingPyramid(scene, 1).back();
    scene.physics.SetGPUAccelerationEnabled(true);
    ExpectStepOnCpu(scene, CpuFallback::Collider);
    scene.RunUntilAsleep(cube);
    EXPECT_EQ(scene.TakeLog().size(), 1U);

    scene.physics.DestroyRigidBody(support);
    scene.Step();
    ASSERT_EQ(scene.physics.GetContactEvents().size(), 1U);
    EXPECT_EQ(scene.physics.GetContactEvents().front().type, ContactEventType::End);
    ExpectStepOnDevice(scene);
    EXPECT_NEAR(cube->GetLinearVelocity().y, -2 * kGravity * kStep, 1e-5);
}

TEST(VulkanFallback, APairRoutineKeepsTheStepOnTheCpu) {
    Scene scene(Backend::Vulkan);
    scene.Add({});
    ExpectStepOnDevice(scene);
    scene.physics.SetPairRoutine(ColliderType::Box, ColliderType::Sphere,
                                 [](const PlacedCollider&, const PlacedCollider&, float) { return ContactPatch(); });
    ExpectStepOnCpu(scene, CpuFallback::PairRoutine);
    EXPECT_EQ(scene.TakeLog().size(), 1U);
    scene.physics.SetPairRoutine(ColliderType::Box, ColliderType::Sphere, nullptr);
    scene.Step();
    ExpectStepOnDevice(scene);
}

}  // namespace
}  // namespace cairn::test
