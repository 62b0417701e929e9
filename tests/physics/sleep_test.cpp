// What falls asleep, and what wakes it.
#include "support/scene.h"

#include <functional>

namespace cairn::test {
namespace {

CAIRN_BACKEND_SUITE(Sleep);

TEST_P(Sleep, AStackAtRestSleepsAsOneAndThenNothingMoves) {
    Scene scene(GetParam());
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(4);
    scene.RunUntilAsleep(tower.back());
    const std::uint64_t hash = scene.physics.GetStateHash();
    scene.Step(10);
    for (const Body& cube : tower) {
        EXPECT_TRUE(cube->IsSleeping());
        EXPECT_TRUE(Near(cube->GetLinearVelocity(), kZero, 0));
    }
    EXPECT_EQ(scene.physics.GetStateHash(), hash);
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 0U);
    EXPECT_EQ(scene.physics.GetStats().contacts, 0U);
}

TEST_P(Sleep, NothingSleepsWhenSleepingIsOff) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.Run(3);
    EXPECT_FALSE(box->IsSleeping());
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 1U);
}

TEST_P(Sleep, ABodyThatOnlySpinsStaysAwake) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body box = scene.Add({.spin = kY});
    scene.Run(2);
    EXPECT_TRUE(Near(box->GetRotation(), glm::angleAxis(2.0f, kY), 1e-3));
}

TEST_P(Sleep, ADieThatDriftsTwiceItsLengthASecondStaysAwake) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body die = scene.Add({.collider = Box(vec3{0.005f}), .velocity = 0.02f * kX, .mass = 0.001f});
    scene.Run(2);
    EXPECT_NEAR(die->GetPosition().x, 0.04, 1e-5);
}

TEST_P(Sleep, ABodySleepsOnceWhatItTouchedHasSlidAway) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    const Body slider = scene.Add({.position = {1, 0.5f, 0}, .velocity = kZ, .friction = 0});
    scene.RunUntilAsleep(box);
    EXPECT_TRUE(Near(slider->GetLinearVelocity(), kZ, 0.01));
}

TEST_P(Sleep, ADisturbanceWakesTheWholeStackAndNoOther) {
    const std::function<void(Scene&, RigidBody&)> disturbances[] = {
        [](Scene&, RigidBody& cube) { cube.WakeUp(); },
        [](Scene&, RigidBody& cube) { cube.ApplyImpulse(0.01f * kX); },
        [](Scene&, RigidBody& cube) { cube.ApplyTorqueImpulse(0.01f * kY); },
        [](Scene&, RigidBody& cube) { cube.ApplyForce(kX); },
        [](Scene&, RigidBody& cube) { cube.ApplyTorque(kY); },
        [](Scene&, RigidBody& cube) { cube.SetLinearVelocity(0.01f * kX); },
        [](Scene&, RigidBody& cube) { cube.SetPosition(cube.GetPosition() + 0.01f * kX); },
        [](Scene&, RigidBody& cube) { cube.SetMass(2); },
        [](Scene& scene, RigidBody& cube) { scene.physics.ApplyRadialImpulse(cube.GetPosition() + kX, 1.2f, 0.1f); },
    };
    Scene scene(GetParam());
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(3);
    const Body bystander = scene.AddTower(3, 10.0f * kX).back();
    for (const auto& disturb : disturbances) {
        SCOPED_TRACE(&disturb - disturbances);
        scene.RunUntilAsleep(tower.front());
        scene.RunUntilAsleep(bystander);
        disturb(scene, *tower.back());
        scene.Step();
        EXPECT_FALSE(tower.front()->IsSleeping());
        EXPECT_TRUE(bystander->IsSleeping());
    }
}

TEST_P(Sleep, ASleeperThatIsHitMovesAsIfItHadBeenAwake) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body sleeper = scene.Add({.collider = Ball(), .restitution = 1});
    scene.RunUntilAsleep(sleeper);
    const Body ball = scene.Add({.collider = Ball(), .position = -2.0f * kX, .velocity = 5.0f * kX, .restitution = 1});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(sleeper->GetLinearVelocity(), 5.0f * kX, 0.05));
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), kZero, 0.05));
}

TEST_P(Sleep, AWokenStackStandsWhereItSlept) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body top = scene.AddTower(8).back();
    scene.RunUntilAsleep(top);
    const vec3 asleep = top->GetPosition();
    top->WakeUp();
    for (int step = 0; step < 20; ++step) {
        scene.Step();
        ASSERT_TRUE(Near(top->GetPosition(), asleep, 1e-3));
    }
}

TEST_P(Sleep, AChangeOfGravityWakesEverything) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.RunUntilAsleep(box);
    scene.physics.SetGravity(kGravity * kY);
    scene.Run(0.5f);
    EXPECT_NEAR(box->GetPosition().y, 0.5 + kGravity / 8, 0.05);
}

TEST_P(Sleep, AStaticBodyPutInsideASleeperPushesItOut) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.RunUntilAsleep(box);
    scene.Add({.collider = Box({2, 0.1f, 2}), .type = BodyType::Static, .position = 0.1f * kY});
    scene.Run(1);
    EXPECT_NEAR(box->GetPosition().y, 0.7, 0.005);
}

/// A stack of two asleep on a static shelf, with nothing below.
class LostSupport : public BackendTest {
protected:
    LostSupport() { scene.RunUntilAsleep(tower.back()); }

    testing::AssertionResult FallsFreely() {
        scene.Run(0.5f);
        return Near(tower.back()->GetPosition(), (1.5f - kGravity / 8) * kY, 0.05);
    }

    Scene scene{GetParam()};
    std::shared_ptr<BoxCollider> shape = Box({1, 3, 1});
    Body shelf = scene.Add({.collider = shape, .type = BodyType::Static, .position = -3.0f * kY});
    std::vector<Body> tower = scene.AddTower(2);
};

CAIRN_INSTANTIATE_FOR_BACKENDS(LostSupport);

TEST_P(LostSupport, ASleeperFallsWhenItsSupportIsTeleported) {
    shelf->SetPosition({10, -3, 0});
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWhenItsSupportIsTurnedAway) {
    shelf->SetRotation(Turn(90, kX));
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWhenItsSupportShrinks) {
    shape->SetHalfExtents({1, 1, 1});
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWhenItsSupportIsFilteredOut) {
    shelf->SetCollisionMask(0);
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWhenItsSupportLosesItsCollider) {
    shelf->SetCollider(nullptr);
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWithASupportThatIsMadeDynamic) {
    shelf->SetType(BodyType::Dynamic);
    EXPECT_TRUE(FallsFreely());
}

TEST_P(LostSupport, ASleeperFallsWhenTheSleeperUnderItIsDestroyed) {
    scene.physics.DestroyRigidBody(tower.front());
    scene.Run(0.25f);
    EXPECT_NEAR(tower.back()->GetPosition().y, 1.5 - kGravity / 32, 0.01);
}

}  // namespace
}  // namespace cairn::test
