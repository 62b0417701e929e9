// The fixed-step loop: the accumulator, interpolation, callbacks and statistics.
#include "support/scene.h"

namespace cairn::test {
namespace {

TEST(Accumulator, RunsTheStepsThatAreDueAndKeepsTheRemainder) {
    Scene scene;
    scene.physics.Update(0.6f * kStep);
    EXPECT_EQ(scene.physics.GetStats().steps, 0U);
    scene.physics.Update(0.6f * kStep);
    EXPECT_EQ(scene.physics.GetStats().steps, 1U);
    scene.physics.Update(2.9f * kStep);
    EXPECT_EQ(scene.physics.GetStats().steps, 4U);
    scene.physics.Update(0);
    EXPECT_EQ(scene.physics.GetStats().steps, 4U);
}

TEST(Accumulator, FramesOfExactlyOneStepRunExactlyOneEach) {
    Scene scene;
    for (std::uint64_t frame = 1; frame <= 10000; ++frame) {
        scene.physics.Update(kStep);
        ASSERT_EQ(scene.physics.GetStats().steps, frame);
    }
}

TEST(Accumulator, DropsTheTimeBeyondItsCap) {
    Scene scene(Backend::CPU, {.maxStepsPerUpdate = 3});
    scene.physics.Update(1e30f);
    EXPECT_EQ(scene.physics.GetStats().steps, 3U);
    scene.physics.Update(0);
    EXPECT_EQ(scene.physics.GetStats().steps, 3U);
}

TEST(Accumulator, StepsByTheTimeInTheSettings) {
    Scene scene(Backend::CPU, {.fixedTimeStep = 0.01f});
    const Body box = scene.Add({.velocity = kX});
    scene.physics.Update(0.055f);
    EXPECT_NEAR(box->GetPosition().x, 0.05, 1e-6);
}

CAIRN_BACKEND_SUITE(MainLoop);

TEST_P(MainLoop, AForceAppliedEachFrameHasTheSameEffectAtAnyFrameRate) {
    for (const int rate : {30, 60, 144}) {
        SCOPED_TRACE(rate);
        Scene scene(GetParam());
        scene.physics.SetGravity(kZero);
        const Body ball = scene.Add({.collider = Ball()});  // Its moment of inertia is 0.1 kg m².
        for (int frame = 0; frame < rate; ++frame) {
            ball->ApplyForce(10.0f * kX);
            ball->ApplyTorque(kY);
            scene.physics.Update(1.0f / float(rate));
        }
        EXPECT_NEAR(ball->GetLinearVelocity().x, 10, 10 * kStep + 1e-3);
        scene.physics.Update(2 * kStep);  // Delivers whatever the last frames left over.
        EXPECT_NEAR(ball->GetLinearVelocity().x, 10, 1e-3);
        EXPECT_NEAR(ball->GetAngularVelocity().y, 10, 1e-3);
    }
}

TEST_P(MainLoop, TheFrameRateDoesNotChangeTheBits) {
    Scene byFrames(GetParam()), bySteps(GetParam());
    for (Scene* scene : {&byFrames, &bySteps}) {
        scene->AddGround();
        scene->Add({.position = kY, .spin = {1, 2, 3}});
    }
    for (int frame = 0; frame < 100; ++frame) byFrames.physics.Update(1.0f / 144);
    bySteps.Step(100 * 60 / 144);
    EXPECT_EQ(byFrames.physics.GetStateHash(), bySteps.physics.GetStateHash());
}

TEST_P(MainLoop, DrawnPosesMoveSmoothlyOneStepBehind) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body dynamic = scene.Add({.collider = Ball(), .velocity = 6.0f * kX, .spin = 3.0f * kZ});
    const Body kinematic =
        scene.Add({.collider = nullptr, .type = BodyType::Kinematic, .velocity = 6.0f * kX, .spin = 3.0f * kZ});
    scene.physics.Update(1.1f * kStep);
    float drawnTime = 0.1f * kStep;
    for (const float steps : {0.3f, 0.3f, 0.5f, 2.6f, 0.45f}) {
        scene.physics.Update(steps * kStep);
        drawnTime += steps * kStep;
        for (const Body& body : {dynamic, kinematic}) {
            EXPECT_TRUE(Near(body->GetInterpolatedPosition(), 6 * drawnTime * kX, 1e-4));
            EXPECT_TRUE(Near(body->GetInterpolatedRotation(), glm::angleAxis(3 * drawnTime, kZ), 1e-3));
        }
    }
}

TEST_P(MainLoop, ATeleportIsDrawnAtOnce) {
    Scene scene(GetParam());
    const Body box = scene.Add({.velocity = kX});
    scene.physics.Update(2.5f * kStep);
    box->SetPosition(100.0f * kZ);
    box->SetRotation(Turn(90, kX));
    EXPECT_TRUE(Near(box->GetInterpolatedPosition(), 100.0f * kZ, 1e-5));
    EXPECT_TRUE(Near(box->GetInterpolatedRotation(), Turn(90, kX), 1e-5));
}

TEST_P(MainLoop, ABodyThatHasStoppedIsDrawnWhereItIs) {
    Scene scene(GetParam());
    const Body platform = scene.Add({.type = BodyType::Kinematic, .velocity = 6.0f * kX});
    scene.physics.Update(2.5f * kStep);
    platform->SetLinearVelocity(kZero);
    scene.physics.Update(2 * kStep);
    EXPECT_TRUE(Near(platform->GetInterpolatedPosition(), platform->GetPosition(), 1e-6));
}

TEST_P(MainLoop, CallbacksSurroundEachStepUntilTheyAreRemoved) {
    Scene scene(GetParam());
    const Body box = scene.Add({.velocity = kX / kStep});
    std::vector<long> seen;  // How many steps the box had moved at each call.
    const StepCallback record = [&](float timeStep) {
        EXPECT_EQ(timeStep, kStep);
        seen.push_back(std::lround(box->GetPosition().x));
    };
    scene.physics.SetPreStepCallback(record);
    scene.physics.SetPostStepCallback(record);
    scene.physics.Update(2.5f * kStep);
    scene.Step();
    scene.physics.SetPreStepCallback({});
    scene.physics.SetPostStepCallback({});
    scene.Step();
    EXPECT_EQ(seen, (std::vector<long>{0, 1, 1, 2, 2, 3}));
}

TEST_P(MainLoop, AForceAppliedBeforeEachStepLastsForThatStep) {
    Scene scene(GetParam());
    const Body box = scene.Add({.velocity = kX});
    scene.physics.SetPreStepCallback([&](float /*timeStep*/) { box->ApplyForce(kGravity * kY); });
    for (const float steps : {0.4f, 3.3f, 1.0f, 0.5f}) scene.physics.Update(steps * kStep);
    EXPECT_TRUE(Near(box->GetPosition(), 5 * kStep * kX, 1e-5));
    EXPECT_TRUE(Near(box->GetLinearVelocity(), kX, 1e-5));
}

TEST_P(MainLoop, ABodyMadeBeforeAStepTakesPartInIt) {
    Scene scene(GetParam());
    std::vector<Body> made;
    scene.physics.SetPreStepCallback([&](float /*timeStep*/) { made.push_back(scene.Add({.collider = nullptr})); });
    scene.physics.Update(3.5f * kStep);
    ASSERT_EQ(made.size(), 3U);
    EXPECT_NEAR(made.front()->GetLinearVelocity().y, -3 * kStep * kGravity, 1e-5);
    EXPECT_NEAR(made.back()->GetLinearVelocity().y, -kStep * kGravity, 1e-5);
}

TEST(Callback, CanRemoveItself) {
    Scene scene;
    const auto calls = std::make_shared<int>(0);
    scene.physics.SetPostStepCallback([&scene, calls](float /*timeStep*/) {
        scene.physics.SetPostStepCallback({});
        EXPECT_GE(calls.use_count(), 2) << "The callback was destroyed while it ran.";
        ++*calls;
    });
    scene.Step(3);
    EXPECT_EQ(*calls, 1);
}

TEST_P(MainLoop, StatisticsCountWhatWasSimulatedAndWhere) {
    Scene scene(GetParam(), {.minSubSteps = 8, .maxSubSteps = 8});
    scene.AddGround();
    scene.AddTower(3);
    scene.AddTower(2, 10.0f * kX);
    scene.Step(5);
    const PhysicsStats stats = scene.physics.GetStats();
    EXPECT_EQ(stats.bodies, 6U);
    EXPECT_EQ(stats.awakeBodies, 5U);
    EXPECT_EQ(stats.gpuBodies, GetParam() == Backend::CPU ? 0U : 5U);
    EXPECT_EQ(stats.contacts, 5U);
    EXPECT_EQ(stats.islands, 2U);
    EXPECT_EQ(stats.subSteps, 8U);
    EXPECT_EQ(stats.steps, 5U);
    EXPECT_EQ(stats.rejectedCalls, 0U);
}

}  // namespace
}  // namespace cairn::test
