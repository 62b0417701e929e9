// Ignored pairs, the pair filter and the contact hook.
#include "support/scene.h"

#include <stdexcept>

namespace cairn::test {
namespace {

constexpr float kFallInHalfASecond = kGravity / 8;

/// A cube asleep on a static one.
class Filters : public BackendTest {
protected:
    Filters() { scene.RunUntilAsleep(cube); }

    void ExpectFall(CPUFallback reason) {
        scene.Run(0.1f);
        const bool device = GetParam() == Backend::Vulkan;
        EXPECT_EQ(scene.physics.GetStats().cpuFallback, device ? reason : CPUFallback::None);
        scene.Run(0.4f);
        EXPECT_NEAR(cube->GetPosition().y, 1 - kFallInHalfASecond, 0.05);
    }

    void ExpectSupport() {
        cube->SetPosition(1.1f * kY);
        cube->SetLinearVelocity(kZero);
        scene.Run(0.3f);
        EXPECT_NEAR(cube->GetPosition().y, 1, 0.01);
        EXPECT_EQ(scene.physics.GetStats().cpuFallback, CPUFallback::None);
    }

    Scene scene{GetParam()};
    Body support = scene.Add({.type = BodyType::Static});
    Body cube = scene.Add({.position = kY});
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Filters);

TEST_P(Filters, ASleeperFallsThroughASupportThatItIgnores) {
    scene.physics.SetPairIgnored(cube, support, true);
    EXPECT_TRUE(scene.physics.IsPairIgnored(support, cube));
    ExpectFall(CPUFallback::None);
    scene.physics.SetPairIgnored(support, cube, false);
    ExpectSupport();
}

TEST_P(Filters, ASleeperFallsThroughASupportThatANewFilterRefuses) {
    support->SetPairFilterEnabled(true);
    scene.Run(1);
    ASSERT_TRUE(cube->IsSleeping());
    scene.physics.SetPairFilter([&](BodyId a, BodyId b) { return !(a == support->GetId() && b == cube->GetId()); });
    ExpectFall(CPUFallback::Hook);
    scene.physics.SetPairFilter({});
    ExpectSupport();
}

TEST_P(Filters, ASleeperFallsThroughASupportThatANewHookDrops) {
    scene.physics.SetContactHook([](PendingContact& contact) { contact.enabled = false; });
    scene.Step();
    ASSERT_TRUE(cube->IsSleeping());
    support->SetContactHookEnabled(true);
    ExpectFall(CPUFallback::Hook);
    support->SetContactHookEnabled(false);
    ExpectSupport();
}

CAIRN_BACKEND_SUITE(IgnoredPair);

TEST_P(IgnoredPair, LeavesOtherPairsAloneAndEndsWithEitherBody) {
    Scene scene;
    const Body ground = scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(2);
    scene.physics.SetPairIgnored(tower[0], tower[1], true);
    scene.Run(1.5f);
    for (const Body& cube : tower) EXPECT_NEAR(cube->GetPosition().y, 0.5, 0.01);

    scene.physics.DestroyRigidBody(tower[1]);
    scene.Step();
    const Body heir = scene.Add({.position = 1.5f * kY});  // It takes the other's place in the arrays.
    EXPECT_FALSE(scene.physics.IsPairIgnored(tower[0], heir));
    scene.Run(0.5f);
    EXPECT_NEAR(heir->GetPosition().y, 1.5, 0.01);
}

TEST_P(IgnoredPair, NeedsTwoBodiesOfTheSystem) {
    Scene scene;
    Scene other;
    const Body cube = scene.Add({});
    for (const Body& partner : {Body(), cube, other.Add({})}) {
        scene.physics.SetPairIgnored(cube, partner, true);
        EXPECT_FALSE(scene.physics.IsPairIgnored(cube, partner));
    }
    EXPECT_EQ(scene.TakeLog().size(), 3U);
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 3U);
}

CAIRN_BACKEND_SUITE(PairFilters);

TEST_P(PairFilters, BothKindsHideABodyFromASensor) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body sensor = scene.Add({.type = BodyType::Static});
    const Body cube = scene.Add({});
    sensor->SetSensor(true);
    sensor->SetPairFilterEnabled(true);
    const auto visitors = [&] {
        scene.Step();
        return scene.physics.GetSensorVisitors(sensor).size();
    };
    scene.RunUntilAsleep(cube);
    scene.physics.SetPairIgnored(sensor, cube, true);
    EXPECT_EQ(visitors(), 0U);
    scene.physics.SetPairIgnored(sensor, cube, false);
    EXPECT_EQ(visitors(), 1U);
    scene.physics.SetPairFilter([](BodyId /*a*/, BodyId /*b*/) { return false; });
    EXPECT_EQ(visitors(), 0U);
}

TEST_P(PairFilters, ARefusedBodyWakesNoSleeperAndMakesNoEvent) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body sleeper = scene.Add({});
    scene.RunUntilAsleep(sleeper);
    const Body ghost = scene.Add({.position = -2.0f * kX, .velocity = 4.0f * kX});
    ghost->SetPairFilterEnabled(true);
    ghost->SetContactEventsEnabled(true);
    bool solid = false;
    scene.physics.SetPairFilter([&](BodyId /*a*/, BodyId /*b*/) { return solid; });
    for (int step = 0; step < 60; ++step) {
        scene.Step();
        ASSERT_TRUE(sleeper->IsSleeping() && scene.physics.GetContactEvents().empty());
    }
    solid = true;
    ghost->SetLinearVelocity(-4.0f * kX);
    scene.Run(0.5f);
    EXPECT_NEAR(sleeper->GetLinearVelocity().x, -2, 0.02);
}

/// A platform whose top is y = 2, which holds only what comes from above.
class OneWay : public testing::Test {
protected:
    OneWay() {
        platform->SetContactHookEnabled(true);
        scene.physics.SetContactHook([](PendingContact& contact) {
            contact.enabled = contact.collision.normal.y > 0.7f && contact.collision.penetrationDepth < 0.02f;
        });
    }

    Scene scene;
    Body platform = scene.Add({.collider = Box({5, 0.1f, 5}), .type = BodyType::Static, .position = 1.9f * kY});
};

TEST_F(OneWay, ACubeJumpsThroughUnslowedAndLandsOnTop) {
    const Body cube = scene.Add({.velocity = 8.0f * kY});
    scene.Run(0.8f);
    EXPECT_NEAR(cube->GetPosition().y, 8 * 0.8 - kGravity * 0.32, 1e-3);
    scene.RunUntilAsleep(cube);
    EXPECT_NEAR(cube->GetPosition().y, 2.5, 0.01);
}

TEST_F(OneWay, ABulletPassesUpwardAndIsStoppedComingDown) {
    scene.physics.SetGravity(kZero);
    const Body bullet = scene.Add({.collider = Ball(0.05f)});
    for (int offset = 0; offset < 10; ++offset) {
        bullet->SetPosition(-0.5f * float(offset) * kY);
        bullet->SetLinearVelocity(300.0f * kY);
        scene.Step(3);
        EXPECT_EQ(bullet->GetLinearVelocity(), 300.0f * kY);
        bullet->SetLinearVelocity(-300.0f * kY);
        scene.Step(5);
        EXPECT_NEAR(bullet->GetPosition().y, 2.05, 0.01);
    }
}

TEST_F(OneWay, ABulletThatBouncesUpThroughItAndDownAgainWithinAStepLandsOnTop) {
    scene.physics.SetGravity(kZero);
    scene.AddGround(0, 1);
    scene.Add({.collider = Box({5, 0.5f, 5}), .type = BodyType::Static, .position = 3.5f * kY, .restitution = 1});
    const Body bullet =
        scene.Add({.collider = Ball(0.05f), .position = 0.5f * kY, .velocity = -360.0f * kY, .restitution = 1});
    scene.Step();
    EXPECT_NEAR(bullet->GetPosition().y, 2.05, 0.01);
    EXPECT_NEAR(bullet->GetLinearVelocity().y, 0, 0.01);
}

CAIRN_BACKEND_SUITE(ContactHooks);

TEST_P(ContactHooks, CanDropOneTriangleOfAMeshAndKeepAnother) {
    Scene scene;
    const std::vector<vec3> corners{{-9, 0, 0}, {9, 0, 9}, {9, 0, -9}, {1, -1, -5}, {1, -1, 5}, {1, 5, 0}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 3, 4, 5};  // A floor, and a wall across it.
    scene.Add({.collider = std::make_shared<MeshCollider>(corners, indices), .type = BodyType::Static, .friction = 0});
    const Body ball = scene.Add({.collider = Ball(), .position = 0.5f * kY, .velocity = 2.0f * kX});
    ball->SetContactHookEnabled(true);
    scene.physics.SetContactHook([](PendingContact& contact) { contact.enabled = contact.collision.triangleB == 0; });
    scene.Run(1.5f);
    EXPECT_TRUE(Near(ball->GetPosition(), {3, 0.5f, 0}, 0.02));
}

/// A hooked cube on the ground.
class Hook : public testing::Test {
protected:
    Hook() { cube->SetContactHookEnabled(true); }

    Scene scene;
    Body ground = scene.AddGround();
    Body cube = scene.Add({.position = 0.5f * kY});
};

TEST_F(Hook, SeesTheContactFromTheBodyThatAsked) {
    scene.Add({.position = {5, 0.5f, 0}});
    cube->SetLinearVelocity(3.0f * kX);
    std::vector<PendingContact> seen;
    scene.physics.SetContactHook([&](PendingContact& contact) { seen.push_back(contact); });
    scene.Step();
    ASSERT_EQ(seen.size(), 1U);
    EXPECT_EQ(seen[0].collision.bodyA, cube->GetId());
    EXPECT_TRUE(Near(seen[0].collision.normal, -kY, 1e-4));
    EXPECT_TRUE(Near(seen[0].relativeVelocity, -3.0f * kX, 1e-4));
    EXPECT_FLOAT_EQ(seen[0].friction, 0.5f);
}

TEST_F(Hook, AChangeOfFrictionLastsForOneStep) {
    cube->SetLinearVelocity(5.0f * kX);
    float factor = 0.2f;
    scene.physics.SetContactHook([&](PendingContact& contact) { contact.friction *= factor; });
    scene.Run(0.5f);
    EXPECT_NEAR(cube->GetLinearVelocity().x, 5 - 0.1 * kGravity / 2, 0.02);
    factor = 1;
    scene.Run(0.5f);
    EXPECT_NEAR(cube->GetLinearVelocity().x, 5 - 0.6 * kGravity / 2, 0.04);
}

TEST_F(Hook, CanMakeABounce) {
    scene.physics.SetGravity(kZero);
    cube->SetPosition(kY);
    cube->SetLinearVelocity(-4.0f * kY);
    scene.physics.SetContactHook([](PendingContact& contact) { contact.restitution = 0.75f; });
    scene.Run(0.3f);
    EXPECT_NEAR(cube->GetLinearVelocity().y, 3, 0.03);
}

TEST_F(Hook, ASurfaceVelocityCarriesBodyBAlongBodyA) {
    scene.physics.SetContactHook([](PendingContact& contact) { contact.surfaceVelocity = kX; });
    scene.Run(1);
    EXPECT_TRUE(Near(cube->GetLinearVelocity(), -kX, 0.01));
    cube->SetContactHookEnabled(false);
    ground->SetContactHookEnabled(true);
    scene.Run(1);
    EXPECT_TRUE(Near(cube->GetLinearVelocity(), kX, 0.01));
}

TEST_F(Hook, ABadValueIsRejectedAndTheContactStands) {
    scene.physics.SetContactHook([](PendingContact& contact) { contact.friction = NAN; });
    scene.Step(3);
    EXPECT_EQ(scene.TakeLog().size(), 3U);
    EXPECT_TRUE(Near(cube->GetPosition(), 0.5f * kY, 0.01));
}

TEST_F(Hook, MayQueryButNotEdit) {
    const auto particles = scene.physics.CreateParticleSystem();
    scene.physics.SetContactHook([&](PendingContact& /*contact*/) {
        EXPECT_TRUE(scene.physics.RaycastAny(5.0f * kY, -kY, 4.5f));
        scene.physics.DestroyRigidBody(cube);
        EXPECT_FALSE(scene.physics.CreateRigidBody()->IsValid());
        scene.physics.SetContactHook({});
        scene.physics.Step();
        particles->AddParticle(kZero, 1);
    });
    scene.Step();
    EXPECT_EQ(scene.TakeLog().size(), 5U);
    EXPECT_TRUE(cube->IsValid());
    EXPECT_EQ(particles->GetParticleCount(), 0U);
}

TEST_F(Hook, MayNotEditABodyOrAJoint) {
    const auto joint =
        scene.physics.CreateJoint<ConeTwistJoint>(nullptr, scene.Add({.position = 9.0f * kY}), kZero, kY);
    const std::vector<std::function<void()>> edits{[&] { cube->SetEnabled(false); },
                                                   [&] { cube->SetType(BodyType::Static); },
                                                   [&] { cube->SetCollider(nullptr); },
                                                   [&] { cube->SetPosition(kY); },
                                                   [&] { cube->SetRotation(Turn(30, kZ)); },
                                                   [&] { cube->SetLinearVelocity(kY); },
                                                   [&] { cube->SetMass(3); },
                                                   [&] { cube->SetInertiaTensor(glm::mat3(2)); },
                                                   [&] { cube->ResetMassProperties(); },
                                                   [&] { cube->SetFriction(0); },
                                                   [&] { cube->ApplyForce(kY, kX); },
                                                   [&] { cube->ApplyImpulse(kY); },
                                                   [&] { cube->SetCollisionMask(0); },
                                                   [&] { cube->SetSensor(true); },
                                                   [&] { cube->PutToSleep(); },
                                                   [&] { ground->WakeUp(); },
                                                   [&] { joint->SetEnabled(false); },
                                                   [&] { joint->SetCollisionEnabled(true); },
                                                   [&] { joint->SetCone({}); },
                                                   [&] { joint->Twist().SetLimits({-1, 1}); },
                                                   [&] { joint->Twist().SetMotor({}); },
                                                   [&] { scene.physics.CreateJoint<BallJoint>(nullptr, cube, kZero); },
                                                   [&] { scene.physics.DestroyJoint(joint); }};
    scene.physics.SetContactHook([&](PendingContact& /*contact*/) {
        for (const auto& edit : edits) edit();
    });
    scene.Step();
    EXPECT_EQ(scene.TakeLog().size(), edits.size());
    EXPECT_EQ(cube->GetContacts().size(), 1U);
    EXPECT_TRUE(Near(cube->GetPosition(), 0.5f * kY, 0.01));
    EXPECT_EQ(cube->GetMass(), 1);
    EXPECT_TRUE(joint->IsEnabled());
    EXPECT_TRUE(cube->GetJoints().empty());
}

TEST_F(Hook, AnExceptionComesOutOnceTheStepIsWhole) {
    scene.physics.SetContactHook([](PendingContact& contact) {
        contact.enabled = false;
        throw std::logic_error("from the hook");
    });
    EXPECT_THROW(scene.Step(), std::logic_error);
    EXPECT_EQ(scene.physics.GetStats().steps, 1U);
    EXPECT_EQ(cube->GetContacts().size(), 1U);
    scene.physics.SetContactHook({});
    scene.RunUntilAsleep(cube);
    EXPECT_TRUE(Near(cube->GetPosition(), 0.5f * kY, 0.01));
}

}  // namespace
}  // namespace cairn::test
