// BeginStep() and EndStep().
#include "support/scene.h"

#include <thread>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(SplitStep);

TEST_P(SplitStep, GivesTheBitsOfStep) {
    Scene whole, split;
    for (Scene* scene : {&whole, &split}) {
        scene->AddGround();
        scene->AddTower(4).back()->SetAngularVelocity({1, 2, 3});
    }
    for (int step = 0; step < 20; ++step) {
        whole.Step();
        split.physics.BeginStep();
        while (!split.physics.IsStepReady()) std::this_thread::yield();
        split.physics.EndStep();
        ASSERT_EQ(split.physics.GetStateHash(), whole.physics.GetStateHash());
    }
}

TEST_P(SplitStep, ShowsTheOldWorldMeanwhileAndRejectsEdits) {
    Scene scene;
    PhysicsSystem& physics = scene.physics;
    const Body body = scene.Add({.velocity = 60.0f * kX});
    physics.BeginStep();
    RaycastHit hit;
    EXPECT_TRUE(physics.Raycast(5.0f * kY, -kY, 10, hit));
    EXPECT_EQ(body->GetPosition(), kZero);
    body->SetPosition(9.0f * kY);
    physics.DestroyRigidBody(body);
    physics.Step();
    physics.BeginStep();
    EXPECT_FALSE(physics.SaveSnapshot().IsValid());
    physics.EndStep();
    physics.EndStep();
    EXPECT_EQ(scene.TakeLog().size(), 6U);
    EXPECT_EQ(physics.GetStats().steps, 1U);
    EXPECT_TRUE(Near(body->GetPosition(), kX, 0.01));
}

TEST_P(SplitStep, AChangeToAColliderWaitsForItsEnd) {
    Scene scene;
    scene.AddGround();
    const auto ball = Ball();
    const Body body = scene.Add({.collider = ball, .position = 0.5f * kY});
    scene.physics.BeginStep();
    ball->SetRadius(0.25f);
    scene.physics.EndStep();
    scene.RunUntilAsleep(body);
    EXPECT_NEAR(body->GetPosition().y, 0.25, 0.005);
}

TEST_P(SplitStep, MayBeAbandonedWithItsSystem) {
    Body body;
    {
        Scene scene;
        body = scene.Add({});
        scene.physics.BeginStep();
    }
    EXPECT_FALSE(body->IsValid());
}

}  // namespace
}  // namespace cairn::test
