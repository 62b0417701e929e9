// Liquids. The surface is y = 0 throughout.
#include "support/scene.h"

#include <cmath>
#include <numbers>

namespace cairn::test {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

Body AddWithDensity(Scene& scene, const BodyDefinition& definition, float density) {
    Body body = scene.Add(definition);
    body->SetDensity(density);
    return body;
}

void RunUntilAsleep(Scene& scene, const Body& body, float seconds) {
    for (int step = 0; step < int(seconds / kStep) && !body->IsSleeping(); ++step) scene.Step();
    EXPECT_TRUE(body->IsSleeping());
}

class Water : public BackendTest {
protected:
    Scene scene{GetParam()};
    std::shared_ptr<FieldEffector<Buoyancy>> water = scene.physics.AddEffector(Buoyancy{});
    Body raft = AddWithDensity(scene, {.collider = Box({1, 0.25f, 1})}, 400);
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Water);

TEST_P(Water, ARaftSleepsAtItsDraftAndFollowsTheTide) {
    RunUntilAsleep(scene, raft, 8);
    EXPECT_NEAR(raft->GetPosition().y, 0.25 - 0.2, 0.002);
    EXPECT_EQ(scene.physics.GetStats().cpuFallback, CPUFallback::None);
    water->SetRegion({.position = 0.05f * kY});
    RunUntilAsleep(scene, raft, 8);
    EXPECT_NEAR(raft->GetPosition().y, 0.1, 0.002);
}

TEST_P(Water, ARaftThatATouchWakesDoesNotDip) {
    raft->SetPosition(0.05f * kY);
    RunUntilAsleep(scene, raft, 2);
    const Body gnat = scene.Add({.collider = Ball(0.05f), .position = 0.5f * kY, .mass = 1e-3f});
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        ASSERT_LT(std::abs(raft->GetLinearVelocity().y), 1e-3);
    }
    EXPECT_NEAR(gnat->GetPosition().y, 0.35, 0.005);
}

class Pool : public testing::Test {
protected:
    Scene scene;
    std::shared_ptr<FieldEffector<Buoyancy>> water = scene.physics.AddEffector(Buoyancy{});
};

TEST_F(Pool, WithNoDragARaftHeavesAtItsNaturalPeriodAndKeepsItsAmplitude) {
    water->SetField({.linearDrag = 0, .angularDrag = 0, .dragCoefficient = 0});
    const float period = 2;
    const float draft = kGravity * period * period / (4 * kPi * kPi);
    const Body raft = AddWithDensity(scene, {.collider = Box({5, draft, 5}), .position = 0.2f * kY}, 500);
    scene.Run(5 * period);
    EXPECT_NEAR(raft->GetPosition().y, 0.2, 0.002);
    scene.Run(period / 4);
    EXPECT_NEAR(raft->GetPosition().y, 0, 0.003);
}

TEST_F(Pool, EveryShapeDisplacesItsOwnWeight) {
    const auto hull = std::make_shared<ConvexHullCollider>(
        std::vector<vec3>{{-1, 0, -1}, {1, 0, -1}, {1, 0, 1}, {-1, 0, 1}, {0, -0.5f, 0}});
    const auto floats = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{
        {Ball(), {-1, 0, -1}}, {Ball(), {1, 0, -1}}, {Ball(), {1, 0, 1}}, {Ball(), {-1, 0, 1}}});
    const auto stretched = Ball();
    stretched->SetScale({4, 1, 4});
    struct Case {
        std::shared_ptr<Collider> collider;
        float density, height;
    };
    // A quarter of a ball's height holds 5/32 of it, and 80% of a pyramid's holds 0.8³.
    for (const auto& [collider, density, height] : {Case{Ball(), 5000.0f / 32, 0.25f},
                                                    {stretched, 5000.0f / 32, 0.25f},
                                                    {floats, 5000.0f / 32, 0.25f},
                                                    {hull, 512, 0.1f},
                                                    {std::make_shared<CylinderCollider>(1.0f, 0.25f), 200, 0.15f}}) {
        const Body body = AddWithDensity(scene, {.collider = collider}, density);
        RunUntilAsleep(scene, body, 12);
        EXPECT_NEAR(body->GetPosition().y, height, 0.005) << int(collider->GetType());
        scene.physics.DestroyRigidBody(body);
    }
}

TEST_F(Pool, APlankOnEndFallsFlatAndBallastRightsABuoy) {
    const Body plank = AddWithDensity(scene, {.collider = Box({1, 0.05f, 0.4f}), .rotation = Turn(80, kZ)}, 500);
    const Body buoy =
        AddWithDensity(scene, {.collider = Ball(), .position = 9.0f * kX, .rotation = Turn(150, kZ)}, 500);
    buoy->SetCenterOfMass(-0.2f * kY);
    scene.Run(15);
    EXPECT_TRUE(Near(plank->GetRotation() * kY, kY, 0.01));
    EXPECT_TRUE(Near(buoy->GetRotation() * kY, kY, 0.01));
    EXPECT_TRUE(plank->IsSleeping() && buoy->IsSleeping());
}

// Each would swing through more than a radian in a step.
TEST_F(Pool, VeryLightThingsSettle) {
    const Body ball = AddWithDensity(scene, {.collider = Ball(0.02f), .position = kY}, 84);
    const Body sheet = AddWithDensity(
        scene, {.collider = Box({0.5f, 0.01f, 0.5f}), .position = {5, 1, 0}, .rotation = Turn(20, kZ)}, 30);
    const Body balloon = AddWithDensity(scene, {.collider = Ball(), .position = {9, -5, 0}}, 2);
    for (const Body& body : {ball, sheet, balloon}) RunUntilAsleep(scene, body, 10);
    const auto wetShare = [](float wet) { return wet * wet * (3 - 2 * wet); };  // Of a ball, by that of its height.
    EXPECT_NEAR(wetShare(0.5f - ball->GetPosition().y / 0.04f), 0.084, 0.005);
    EXPECT_NEAR(sheet->GetPosition().y, 0.01 - 0.02 * 0.03, 3e-4);
    EXPECT_NEAR(wetShare(0.5f - balloon->GetPosition().y), 0.002, 3e-4);
}

TEST_F(Pool, ALightRaftSinksByTheWeightOfItsCargo) {
    const Body raft = scene.Add({.collider = Box({2, 0.25f, 2}), .position = 0.2f * kY, .mass = 100});
    scene.Add({.collider = Box({0.5f, 0.2f, 0.5f}), .position = 0.65f * kY, .mass = 3100});
    RunUntilAsleep(scene, raft, 15);
    EXPECT_NEAR(raft->GetPosition().y, 0.25 - 3200.0 / (1000 * 16), 0.005);
}

// The righting moment is the water's weight on the second moment of the waterplane, less what top-heaviness takes.
TEST_F(Pool, ALightRaftHeelsUnderItsCargoAsItsWaterplaneAllows) {
    const Body raft = scene.Add({.collider = Box({2, 0.25f, 2}), .position = 0.2f * kY, .mass = 5});
    scene.Add({.collider = Box(vec3{0.2f}), .position = {0.5f, 0.65f, 0}, .mass = 1000});
    RunUntilAsleep(scene, raft, 15);
    const double height = 0.7 - 1.005 / 16 / 2;  // of the cargo over the centre of buoyancy
    EXPECT_NEAR((raft->GetRotation() * kY).x, 1000 * 0.5 / (1000 * 4 * 64 / 12.0 - 1000 * height), 5e-4);
    raft->ApplyTorqueImpulse(kY);
    EXPECT_NEAR(raft->GetAngularVelocity().y, 1 / raft->GetInertiaTensor()[1][1], 1e-3);
}

TEST_F(Pool, ALightFloatCarriesItsSinkerToRest) {
    const Body cork = scene.Add({.collider = Ball(), .position = 0.3f * kY, .mass = 0.5f});
    const Body sinker = scene.Add({.collider = Ball(0.01f), .position = -2.0f * kY, .mass = 500 * kPi / 6 - 0.5f});
    scene.physics.CreateJoint<DistanceJoint>(cork, sinker, cork->GetPosition(), sinker->GetPosition());
    RunUntilAsleep(scene, cork, 15);
    EXPECT_NEAR(cork->GetPosition().y, 0, 0.005);
}

TEST_F(Pool, ALightBuoyPullsWithAllItsLiftAndDragOnAJointOrARope) {
    const float volume = kPi / 6;
    const float lift = (1000 * volume - 0.5f) * kGravity;
    const Body tied = scene.Add({.collider = Ball(), .position = {9, -5, 0}, .mass = 0.5f});
    const auto rope = scene.physics.CreateParticleSystem({.radius = 1e-3f, .damping = 0});
    rope->AddRope({.start = {9, -7, 0}, .end = tied->GetPosition(), .segments = 1, .spring = {.stiffness = 1e5f}});
    rope->SetPinned(0, true);
    rope->Attach(1, tied);
    scene.Run(2);
    EXPECT_NEAR(rope->GetSpringState(0).tension, lift, 0.01 * lift);

    water->SetField({.flow = 2.0f * kX, .linearDrag = 0});
    const Body moored = scene.Add({.collider = Ball(), .position = -5.0f * kY, .mass = 0.5f});
    const auto joint = scene.physics.CreateJoint<FixedJoint>(nullptr, moored, moored->GetPosition());
    scene.Run(0.4f);
    EXPECT_TRUE(Near(-joint->GetForce(), {0.5f * 1000 * kPi / 4 * 4, lift, 0}, 0.002 * lift));
}

TEST_F(Pool, ABodysOwnGravityLeavesItsDraftAlone) {
    const Body raft = AddWithDensity(scene, {.collider = Box({1, 0.25f, 1})}, 400);
    raft->SetGravityScale(2);
    RunUntilAsleep(scene, raft, 8);
    EXPECT_NEAR(raft->GetPosition().y, 0.25 - 0.2, 0.002);
}

TEST_F(Pool, AStoneSinksAtItsTerminalSpeedAndWeighsLessOnTheBottom) {
    water->SetField({.linearDrag = 0, .dragCoefficient = 0.5f});
    scene.Add({.collider = Box({5, 0.5f, 5}), .type = BodyType::Static, .position = -20.5f * kY});
    const Body stone = AddWithDensity(scene, {.collider = Ball(0.1f), .position = -kY}, 2500);
    const float weight = 1500 * kGravity * 4 / 3 * kPi * 1e-3f;
    scene.Run(4);
    EXPECT_NEAR(-stone->GetLinearVelocity().y, std::sqrt(2 * weight / (1000 * 0.5 * kPi * 0.01)), 0.01);
    RunUntilAsleep(scene, stone, 6);
    EXPECT_NEAR(stone->GetContacts().at(0).impulse / kStep, weight, 0.01 * weight);
}

TEST_F(Pool, ACurrentCarriesARaftOverTheEdgeOfItsRegion) {
    water->SetRegion(EffectorRegion::Box(-kY, {10, 1, 10}));
    water->SetField({.flow = 2.0f * kX});
    const Body raft = AddWithDensity(scene, {.collider = Box({1, 0.25f, 1})}, 500);
    scene.Run(4);
    EXPECT_TRUE(Near(raft->GetLinearVelocity(), 2.0f * kX, 0.01));
    EXPECT_NEAR(raft->GetPosition().y, 0, 0.01);
    scene.Run(3);
    EXPECT_LT(raft->GetPosition().y, -5);
}

TEST_F(Pool, ARaftSleepsInABreeze) {
    scene.physics.AddEffector(Wind{.velocity = 2.0f * kX});
    RunUntilAsleep(scene, AddWithDensity(scene, {.collider = Box({1, 0.25f, 1})}, 400), 8);
}

TEST_F(Pool, ParticlesFloatAndSleep) {
    const auto corks = scene.physics.CreateParticleSystem({.radius = 0.1f});
    corks->AddParticle(kY, 500 * 4 * kPi / 3 * 1e-3f);
    scene.Run(10);
    EXPECT_NEAR(corks->GetPosition(0).y, 0, 0.002);
    EXPECT_TRUE(corks->IsSleeping());
}

}  // namespace
}  // namespace cairn::test
