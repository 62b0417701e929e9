// Static, kinematic and immovable bodies, and changes between them.
#include "support/scene.h"

namespace cairn::test {
namespace {

/// A kinematic slab whose top face is y = 0.
Body AddPlatform(Scene& scene) {
    return scene.Add({.collider = Box({5, 0.5f, 5}), .type = BodyType::Kinematic, .position = -0.5f * kY});
}

CAIRN_BACKEND_SUITE(Kinematic);

TEST_P(Kinematic, KeepsItsVelocityWhateverActsOnIt) {
    Scene scene(GetParam());
    scene.Add({.type = BodyType::Static, .position = 1.2f * kX});
    const Body body = scene.Add({.type = BodyType::Kinematic, .velocity = 2.0f * kX, .spin = glm::radians(90.0f) * kY});
    body->SetLinearDamping(5);
    body->ApplyImpulse(100.0f * kZ, kY);
    body->ApplyForce(100.0f * kZ);
    scene.Run(1);
    EXPECT_TRUE(Near(body->GetPosition(), 2.0f * kX, 1e-4));
    EXPECT_TRUE(Near(body->GetRotation(), Turn(90, kY), 1e-3));
    EXPECT_EQ(body->GetInverseMass(), 0);
}

TEST_P(Kinematic, CreepsOnAtASpeedThatWouldLetADynamicBodySleep) {
    Scene scene(GetParam());
    const Body platform = AddPlatform(scene);
    const Body box = scene.Add({.position = 0.5f * kY});
    platform->SetLinearVelocity(0.005f * kX);
    scene.Run(2);
    EXPECT_NEAR(platform->GetPosition().x, 0.01, 1e-5);
    EXPECT_NEAR(box->GetPosition().x, 0.01, 5e-4);
}

TEST_P(Kinematic, APlatformThatStartsWakesItsLoadAndDragsItAlong) {
    Scene scene(GetParam());
    const Body platform = AddPlatform(scene);
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.RunUntilAsleep(box);
    platform->SetLinearVelocity(2.0f * kX);
    scene.Run(1);
    const float slip = 2 * 2 / (2 * 0.5f * kGravity);  // v² / (2 μ g)
    EXPECT_TRUE(Near(box->GetLinearVelocity(), 2.0f * kX, 0.01));
    EXPECT_TRUE(Near(box->GetPosition(), {2 - slip, 0.5f, 0}, 0.02));
}

TEST_P(Kinematic, ALiftCarriesAStackUp) {
    Scene scene(GetParam());
    const Body lift = AddPlatform(scene);
    const Body top = scene.AddTower(3).back();
    scene.RunUntilAsleep(top);
    lift->SetLinearVelocity(kY);
    scene.Run(1);
    EXPECT_TRUE(Near(top->GetPosition(), 3.5f * kY, 0.01));
    EXPECT_TRUE(Near(top->GetLinearVelocity(), kY, 0.01));
}

TEST_P(Kinematic, ATurntableCarriesABoxRound) {
    Scene scene(GetParam());
    AddPlatform(scene)->SetAngularVelocity(0.5f * kY);
    const Body box = scene.Add({.position = {2, 0.5f, 0}, .velocity = -kZ, .spin = 0.5f * kY});
    scene.Run(2);
    const quat turn = glm::angleAxis(1.0f, kY);
    EXPECT_TRUE(Near(box->GetPosition(), turn * vec3{2, 0.5f, 0}, 0.02));
    EXPECT_TRUE(Near(box->GetRotation(), turn, 0.01));
}

TEST_P(Kinematic, ARamPushesASleeperAheadOfIt) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY, .mass = 1000});
    scene.RunUntilAsleep(box);
    scene.Add({.type = BodyType::Kinematic, .position = {-2, 0.5f, 0}, .velocity = 2.0f * kX});
    scene.Run(1.5f);
    EXPECT_TRUE(Near(box->GetPosition(), {2, 0.5f, 0}, 0.02));
}

TEST_P(Kinematic, ATeleportDragsNothingAlong) {
    Scene scene(GetParam());
    const Body platform = AddPlatform(scene);
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.Step(10);
    platform->SetPosition({2, -0.5f, 0});
    scene.Step(10);
    EXPECT_TRUE(Near(platform->GetLinearVelocity(), kZero, 0));
    EXPECT_TRUE(Near(box->GetPosition(), 0.5f * kY, 0.005));
}

TEST_P(Kinematic, OneThatStandsStillIsNotSimulated) {
    Scene scene(GetParam());
    const Body platform = AddPlatform(scene);
    platform->SetLinearVelocity(kX);
    scene.Step();
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 1U);
    platform->SetLinearVelocity(kZero);
    scene.Step(2);
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 0U);
}

CAIRN_BACKEND_SUITE(TypeChange);

TEST_P(TypeChange, AFallingBodyMadeStaticStopsAndBearsALoad) {
    Scene scene(GetParam());
    const Body shelf = scene.Add({.spin = kY});
    scene.Step(10);
    shelf->SetType(BodyType::Static);
    const vec3 stop = shelf->GetPosition();
    EXPECT_TRUE(Near(shelf->GetLinearVelocity(), kZero, 0));
    EXPECT_TRUE(Near(shelf->GetAngularVelocity(), kZero, 0));

    const Body load = scene.Add({.position = stop + 1.1f * kY});
    shelf->ApplyImpulse(kX);
    scene.Run(0.5f);
    EXPECT_TRUE(Near(shelf->GetPosition(), stop, 0));
    EXPECT_NEAR(load->GetPosition().y, stop.y + 1, 0.005);
}

TEST_P(TypeChange, AStaticBodyMadeDynamicMeetsTheGroundThatItStoodOn) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body standing = scene.Add({.type = BodyType::Static, .position = 0.5f * kY});
    const Body hanging = scene.Add({.type = BodyType::Static, .position = {3, 10, 0}});
    scene.Step(5);
    for (const Body& body : {standing, hanging}) body->SetType(BodyType::Dynamic);
    scene.Run(1);
    EXPECT_TRUE(Near(standing->GetPosition(), 0.5f * kY, 0.005));
    EXPECT_NEAR(hanging->GetPosition().y, 10 - kGravity / 2, 1e-3);
}

TEST_P(TypeChange, AKinematicBodyThatIsLetGoKeepsItsVelocityAndMass) {
    Scene scene(GetParam());
    const Body body = scene.Add({.velocity = 3.0f * kX, .mass = 4});
    body->SetKinematic(true);
    EXPECT_EQ(body->GetType(), BodyType::Kinematic);
    scene.Run(0.5f);
    body->SetKinematic(false);
    EXPECT_FALSE(body->IsKinematic());
    EXPECT_EQ(body->GetInverseMass(), 0.25f);
    scene.Run(0.5f);
    EXPECT_TRUE(Near(body->GetPosition(), {3, -kGravity / 8, 0}, 1e-3));
}

TEST_P(TypeChange, AStaticBodyToldNotToBeKinematicStaysStatic) {
    Scene scene(GetParam());
    const Body ground = scene.AddGround();
    ground->SetKinematic(false);
    EXPECT_EQ(ground->GetType(), BodyType::Static);
}

TEST_P(TypeChange, ABodyOfNoMassIsImmovableUntilItIsGivenSome) {
    Scene scene(GetParam());
    const Body shelf = scene.Add({.mass = 0});
    const Body load = scene.Add({.position = 1.1f * kY, .mass = 100});
    shelf->ApplyImpulse(kX, kY);
    shelf->ApplyTorque(kZ);
    scene.RunUntilAsleep(load);
    EXPECT_EQ(shelf->GetInverseMass(), 0);
    EXPECT_TRUE(Near(shelf->GetPosition(), kZero, 0));
    EXPECT_TRUE(Near(shelf->GetRotation(), Turn(0, kY), 0));
    EXPECT_TRUE(Near(load->GetPosition(), kY, 0.005));

    shelf->SetMass(100);
    scene.Run(0.5f);
    EXPECT_NEAR(load->GetPosition().y, 1 - kGravity / 8, 0.05);
}

}  // namespace
}  // namespace cairn::test
