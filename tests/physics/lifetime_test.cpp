// Who owns what, and what a handle does once its body is gone.
#include "support/scene.h"

#include <set>

namespace cairn::test {
namespace {

/// Uses every kind of setter on a dead handle, and checks that it still reads as a new body.
void ExpectInert(RigidBody& body) {
    EXPECT_FALSE(body.IsValid());
    body.SetPosition(kX);
    body.SetRotation(Turn(90, kX));
    body.SetMass(5);
    body.SetCollider(Ball());
    body.SetKinematic(true);
    body.ApplyImpulse(kX, kY);
    body.ApplyForce(kX);
    body.WakeUp();
    EXPECT_TRUE(Near(body.GetPosition(), kZero, 0));
    EXPECT_TRUE(Near(body.GetInterpolatedRotation(), Turn(0, kX), 0));
    EXPECT_TRUE(Near(body.GetLinearVelocity(), kZero, 0));
    EXPECT_EQ(body.GetMass(), 1);
    EXPECT_EQ(body.GetCollider(), nullptr);
    EXPECT_EQ(body.GetType(), BodyType::Dynamic);
    EXPECT_FALSE(body.IsSleeping());
}

CAIRN_BACKEND_SUITE(Lifetime);

TEST_P(Lifetime, ADestroyedBodysHandleCannotReachTheBodyThatTakesItsPlace) {
    Scene scene(GetParam());
    const Body old = scene.Add({.position = kY, .mass = 3});
    const BodyId id = old->GetId();
    scene.Step();
    scene.physics.DestroyRigidBody(old);
    const Body successor = scene.Add({.position = kZ});
    ExpectInert(*old);
    EXPECT_EQ(old->GetId(), id);
    EXPECT_EQ(scene.physics.GetBody(id), nullptr);
    EXPECT_EQ(scene.physics.GetBody(successor->GetId()), successor);
    EXPECT_TRUE(Near(successor->GetPosition(), kZ, 0));
}

TEST_P(Lifetime, ANewBodyInheritsNothingFromADestroyedOne) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body old = scene.Add({.position = 0.5f * kY, .mass = 1000});
    scene.Step(5);
    old->ApplyForce(1000.0f * kX);
    scene.physics.DestroyRigidBody(old);
    const Body successor = scene.Add({.position = 5.0f * kY});
    scene.Step();
    EXPECT_TRUE(Near(successor->GetLinearVelocity(), -kGravity * kStep * kY, 1e-6));
}

TEST_P(Lifetime, HandlesAndCollidersOutliveTheSystem) {
    const auto shape = Box();
    Body body;
    {
        Scene scene(GetParam());
        body = scene.Add({.collider = shape, .position = kY});
        scene.Step();
    }
    ExpectInert(*body);
    shape->SetHalfExtents(vec3{2});
    EXPECT_TRUE(Near(shape->GetHalfExtents(), vec3{2}, 0));
    EXPECT_EQ(shape.use_count(), 1);
}

TEST_P(Lifetime, ABodyLivesOnWhenNobodyHoldsIt) {
    Scene scene(GetParam());
    const BodyId id = scene.Add({.velocity = kX})->GetId();
    scene.Run(0.5f);
    const Body body = scene.physics.GetBody(id);
    ASSERT_NE(body, nullptr);
    EXPECT_NEAR(body->GetPosition().x, 0.5, 1e-5);
}

TEST_P(Lifetime, ASystemCanBeUsedAgainAfterShutdown) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body old = scene.AddTower(2).back();
    scene.Step(5);
    scene.physics.Shutdown();
    ExpectInert(*old);
    EXPECT_EQ(scene.physics.GetStats().bodies, 0U);
    EXPECT_FALSE(scene.physics.IsGPUAccelerationEnabled());

    EXPECT_TRUE(scene.physics.Initialize());
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.Run(0.5f);
    EXPECT_NEAR(box->GetPosition().y, 0.5 - kGravity / 8, 1e-3) << "The old ground is still there.";
    EXPECT_EQ(scene.physics.GetBody(old->GetId()), nullptr);
}

TEST_P(Lifetime, AStackStandsWhileBodiesComeAndGoAroundIt) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    scene.AddGround();
    std::vector<Body> visitors = scene.AddTower(3, kX);
    const Body top = scene.AddTower(3).back();
    std::set<BodyId> ids{BodyId::None};
    for (std::size_t round = 0; round < 60; ++round) {
        Body& visitor = visitors[round % 3];
        ASSERT_TRUE(ids.insert(visitor->GetId()).second) << "An id was given out twice.";
        scene.physics.DestroyRigidBody(visitor);
        visitor = scene.Add({.position = {1, 0.5 + double(round % 3), 0}, .friction = 0});
        scene.Step();
    }
    EXPECT_TRUE(Near(top->GetPosition(), 2.5f * kY, 0.01));
    EXPECT_EQ(scene.physics.GetStats().bodies, 7U);
}

TEST(Ownership, ASystemLetsGoOfAColliderWithItsLastBody) {
    Scene scene;
    const auto shape = Ball();
    const Body first = scene.Add({.collider = shape});
    const Body second = scene.Add({.collider = shape, .position = 3.0f * kX});
    scene.physics.DestroyRigidBody(first);
    EXPECT_EQ(second->GetCollider(), shape);
    second->SetCollider(nullptr);
    scene.Step();
    EXPECT_EQ(shape.use_count(), 1);
}

TEST(Ownership, AnIdThatWasNeverGivenOutNamesNoBody) {
    Scene scene;
    scene.Add({});
    EXPECT_EQ(scene.physics.GetBody(BodyId::None), nullptr);
    EXPECT_EQ(scene.physics.GetBody(BodyId{~0ULL}), nullptr);
}

}  // namespace
}  // namespace cairn::test
