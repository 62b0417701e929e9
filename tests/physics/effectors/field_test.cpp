// Force fields other than liquids, and explosions.
#include "support/scene.h"

#include <cmath>
#include <functional>
#include <numbers>
#include <stdexcept>

namespace cairn::test {
namespace {

constexpr float kAir = Wind().density;
constexpr float kBallArea = std::numbers::pi_v<float> / 4;

/// A user's effector.
class Custom final : public Effector {
public:
    using Law = std::function<EffectorLoad(const EffectorTarget&)>;
    explicit Custom(Law law) : m_Law(std::move(law)) {}
    [[nodiscard]] EffectorLoad Evaluate(const EffectorTarget& target) const override { return m_Law(target); }

private:
    Law m_Law;
};

/// A ball of 1 kg in a world with no gravity.
class Fields : public BackendTest {
protected:
    Fields() { physics.SetGravity(kZero); }

    Scene scene{GetParam()};
    PhysicsSystem& physics = scene.physics;
    Body ball = scene.Add({.collider = Ball()});
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Fields);

TEST_P(Fields, WindPushesByTheAreaThatFacesItAndTheSquareOfItsSpeed) {
    const Body plank = scene.Add({.collider = Box({0.1f, 1, 2}), .position = 9.0f * kY, .mass = 1000});
    const Body edgeOn =
        scene.Add({.collider = plank->GetCollider(), .position = 20.0f * kY, .rotation = Turn(90, kY), .mass = 1000});
    physics.AddEffector(Wind{.velocity = 4.0f * kX});
    scene.Step();
    EXPECT_NEAR(plank->GetLinearVelocity().x * 1000 / kStep, 0.5 * kAir * 8 * 16, 0.1);
    EXPECT_NEAR(edgeOn->GetLinearVelocity().x * 1000 / kStep, 0.5 * kAir * 0.4 * 16, 0.01);
    scene.Step(59);
    EXPECT_NEAR(ball->GetLinearVelocity().x, 4 - 4 / (1 + 0.5 * kAir * kBallArea * 4), 0.02);
    EXPECT_EQ(physics.GetStats().cpuFallback, CPUFallback::None);
}

TEST_P(Fields, StillAirGivesTheTerminalSpeedOfAnyMass) {
    physics.SetGravity(-kGravity * kY);
    physics.AddEffector(Wind{});
    for (const float mass : {0.1f, 1e-3f}) {
        ball->SetMass(mass);
        scene.Run(1);
        const float terminal = std::sqrt(2 * mass * kGravity / (kAir * kBallArea));
        const float height = ball->GetPosition().y;
        scene.Step();
        EXPECT_NEAR(-ball->GetLinearVelocity().y, terminal, 0.005f * terminal);
        EXPECT_NEAR((height - ball->GetPosition().y) / kStep, terminal, 0.005f * terminal);
    }
}

TEST_P(Fields, DragIsExponentialAndLetsABodySleep) {
    ball->SetLinearVelocity(10.0f * kX);
    ball->SetAngularVelocity(10.0f * kY);
    physics.AddEffector(Drag{.linear = 4, .angular = 6});
    scene.Run(0.5f);
    EXPECT_NEAR(ball->GetLinearVelocity().x, 10 * std::exp(-2.0), 2e-3);
    EXPECT_NEAR(ball->GetAngularVelocity().y, 10 * std::exp(-3.0), 2e-3);
    EXPECT_NEAR(ball->GetPosition().x, 2.5 * (1 - std::exp(-2.0)), 2e-3);
    scene.RunUntilAsleep(ball);
}

TEST_P(Fields, TheStrongestDragCarriesABodyAtTheSpeedOfItsFlow) {
    physics.AddEffector(Drag{.linear = 1e6f, .flow = 3.0f * kX});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), 3.0f * kX, 1e-3));
    EXPECT_NEAR(ball->GetPosition().x, 1.5, 3 * kStep);
}

TEST_P(Fields, AUsersForceAddsToThemAndBothEndWhenTheyShould) {
    const auto drag = physics.AddEffector(Drag{.linear = 20});
    for (int step = 0; step < 40; ++step) {
        ball->ApplyForce(10.0f * kX);
        scene.Step();
    }
    EXPECT_NEAR(ball->GetLinearVelocity().x, 0.5, 1e-3);
    scene.Step();
    physics.RemoveEffector(drag);
    EXPECT_FALSE(drag->IsValid());
    ball->SetLinearVelocity(kX);
    ball->SetAngularVelocity(kY);
    scene.Step(5);
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), kX, 1e-6));
    EXPECT_TRUE(Near(ball->GetAngularVelocity(), kY, 1e-6));
}

TEST_P(Fields, AnOrbitKeepsItsRadiusAndPeriodAcrossAShiftOfOrigin) {
    const float speed = 2 * std::numbers::pi_v<float> * 5 / 2;  // Once round in 2 s, at 5 m.
    physics.AddEffector(RadialForce{.acceleration = -25 * speed * speed / 5, .radius = 1}, {.position = 5.0f * kX});
    ball->SetLinearVelocity(speed * kZ);
    scene.Run(1);
    EXPECT_TRUE(Near(ball->GetPosition(), 10.0f * kX, 0.03));
    physics.ShiftOrigin(64.0f * kY);
    scene.Run(1);
    EXPECT_TRUE(Near(ball->GetPosition(), -64.0f * kY, 0.05));
}

TEST_P(Fields, ACrateSleepsInAWeakWindAndIsWokenByAStrongOne) {
    physics.SetGravity(-kGravity * kY);
    physics.DestroyRigidBody(ball);
    scene.AddGround();
    const Body crate = scene.Add({.position = 0.5f * kY, .mass = 10});
    const auto wind = physics.AddEffector(Wind{.velocity = 5.0f * kX});  // 15 N, against 49 N of friction.
    scene.RunUntilAsleep(crate);
    scene.Run(0.2f);
    EXPECT_TRUE(crate->IsSleeping());
    wind->SetField({.velocity = 11.0f * kX});
    scene.Run(0.1f);
    EXPECT_NEAR(crate->GetLinearVelocity().x, 0.1 * (0.5 * kAir * 121 / 10 - 0.5 * kGravity), 0.03);
}

TEST_P(Fields, AUsersEffectorWakesASleeperAsSoonAsItPushes) {
    physics.AddEffector(std::make_shared<Custom>([](const EffectorTarget& target) {
        return target.time < 1 ? EffectorLoad() : EffectorLoad{.force = 0.01f * kX, .torque = 0.1f * kY};
    }));
    scene.Run(1);
    EXPECT_TRUE(ball->IsSleeping());
    scene.Run(1);
    EXPECT_NEAR(ball->GetLinearVelocity().x, 0.01, 1e-5);
    EXPECT_NEAR(ball->GetAngularVelocity().y, 1, 1e-3);  // Its moment of inertia is 0.1 kg m².
}

/// The force that an effector puts on a ball of 1,000 kg which is at rest at a point.
class Probe : public testing::Test {
protected:
    Probe() { physics.SetGravity(kZero); }

    vec3 ForceAt(const vec3& point) {
        ball->SetPosition(point);
        ball->SetLinearVelocity(kZero);
        scene.Step();
        return ball->GetLinearVelocity() * (1000 / kStep);
    }

    Scene scene;
    PhysicsSystem& physics = scene.physics;
    Body ball = scene.Add({.collider = Ball(), .mass = 1000});
};

TEST_F(Probe, StrengthFallsOffTowardsTheBoundaryOfEachShape) {
    const auto push = std::make_shared<Custom>([](const EffectorTarget&) { return EffectorLoad{.force = kY}; });
    physics.AddEffector(push);
    push->SetRegion(EffectorRegion::Sphere(kX, 10, 0.5f));
    EXPECT_NEAR(ForceAt({5, 0, 0}).y, 1, 1e-4);
    EXPECT_NEAR(ForceAt({1, 4.5f, 6}).y, 0.5, 1e-4);
    EXPECT_EQ(ForceAt({9, 8, 0}), kZero);
    push->SetRegion(EffectorRegion::Cylinder(kZero, 10, 2, 1));
    EXPECT_NEAR(ForceAt({3, 0.2f, 4}).y, 0.5, 1e-4);
    EXPECT_EQ(ForceAt({0, 2.1f, 0}), kZero);
    EffectorRegion box = EffectorRegion::Box(kZero, {10, 1, 1});
    box.rotation = Turn(90, kY);
    push->SetRegion(box);
    EXPECT_NEAR(ForceAt({0.9f, 0.9f, 9}).y, 1, 1e-4);
    EXPECT_EQ(ForceAt({9, 0, 0}), kZero);
}

TEST_F(Probe, OnlyAnEnabledEffectorActsAndOnlyOnItsGroups) {
    const auto push = physics.AddEffector(RadialForce{.acceleration = 1, .force = 500});
    EXPECT_TRUE(Near(ForceAt(3.0f * kZ), 1500.0f * kZ, 0.01));
    push->SetCollisionMask(2);
    EXPECT_EQ(ForceAt(3.0f * kZ), kZero);
    ball->SetCollisionGroup(6);
    EXPECT_TRUE(Near(ForceAt(3.0f * kZ), 1500.0f * kZ, 0.01));
    push->SetEnabled(false);
    EXPECT_EQ(ForceAt(3.0f * kZ), kZero);
}

TEST_F(Probe, AVortexTurnsAsOneWithinItsCoreAndSlowsBeyond) {
    const auto vortex = physics.AddEffector(Vortex{.speed = 10, .coreRadius = 2});
    const float drag = 0.5f * kAir * kBallArea;
    EXPECT_TRUE(Near(ForceAt({1, 7, 0}), -25 * drag * kZ, 0.01));
    EXPECT_TRUE(Near(ForceAt({0, 0, 10}), 4 * drag * kX, 0.01));
    vortex->SetField({.speed = 0, .coreRadius = 2, .inflow = 3, .updraft = 4});
    EXPECT_TRUE(Near(ForceAt({2, 0, 0}), 5 * drag * vec3{-3, 4, 0}, 0.01));
}

TEST_F(Probe, GustsAreSmoothBoundedAndAverageOut) {
    physics.AddEffector(Turbulence{.gustSpeed = 5, .frequency = 2});
    const auto airAt = [&](const vec3& point) {
        const vec3 force = ForceAt(point);
        return force / std::sqrt(glm::length(force) * 0.5f * kAir * kBallArea);
    };
    constexpr int kSamples = 6000;
    vec3 mean = kZero;
    float power = 0;
    vec3 last = airAt(kZero);
    for (int step = 0; step < kSamples; ++step) {
        const vec3 air = airAt(kZero);
        ASSERT_LE(std::abs(air.x), 5.001f);
        ASSERT_LE(std::abs(air.x - last.x), 10 * 1.5f * 2 * kStep);  // The blend's steepest slope is 1.5.
        last = air;
        mean += air / float(kSamples);
        power += air.x * air.x / kSamples;
    }
    EXPECT_LT(glm::length(mean), 0.8);            // Four standard errors, of 200 gusts.
    EXPECT_NEAR(power, 25.0 / 3 * 26 / 35, 1.8);  // The blend keeps 26/35 of an even spread's variance.
    EXPECT_GT(glm::distance(airAt(kZero), airAt(6.0f * kX)), 0.5f);
}

TEST_F(Probe, ARegionThatArrivesWakesOnlyWhatItCovers) {
    const Body far = scene.Add({.position = 20.0f * kX});
    const Body bare = scene.Add({.collider = nullptr, .position = 2.0f * kX});
    const auto wind = physics.AddEffector(Wind{.velocity = kZ}, EffectorRegion::Sphere(50.0f * kY, 3));
    scene.RunUntilAsleep(ball);
    wind->SetRegion(EffectorRegion::Sphere(kZero, 3));
    scene.Step();
    EXPECT_GT(ball->GetLinearVelocity().z, 0);
    EXPECT_GT(bare->GetLinearVelocity().z, 0);
    EXPECT_TRUE(far->IsSleeping());
}

TEST_F(Probe, BadValuesAreRejectedAndChangeNothing) {
    EXPECT_FALSE(physics.AddEffector(Wind{.velocity = vec3{NAN}})->IsValid());
    EXPECT_FALSE(physics.AddEffector(Drag{}, EffectorRegion::Sphere(kZero, -1))->IsValid());
    physics.AddEffector(nullptr);
    const auto drag = physics.AddEffector(Drag{});
    physics.AddEffector(drag);
    drag->SetField({.linear = -1});
    drag->SetRegion({.falloff = 2});
    EXPECT_TRUE(drag->GetField() == Drag() && drag->GetRegion() == EffectorRegion());
    physics.RemoveEffector(drag);
    physics.RemoveEffector(drag);
    physics.AddEffector(std::make_shared<Custom>([](const EffectorTarget&) { return EffectorLoad{.drag = NAN}; }));
    EXPECT_EQ(ForceAt(kZero), kZero);
    EXPECT_EQ(scene.TakeLog().size(), 8U);
}

TEST_F(Probe, AnEffectorThatThrowsOrRemovesItselfHarmsNothing) {
    std::weak_ptr<Custom> self;
    const auto rogue = std::make_shared<Custom>([&](const EffectorTarget&) -> EffectorLoad {
        physics.RemoveEffector(self.lock());
        throw std::logic_error("from the effector");
    });
    self = rogue;
    physics.AddEffector(rogue);
    EXPECT_THROW(scene.Step(), std::logic_error);
    EXPECT_EQ(scene.TakeLog().size(), 1U);
    physics.Shutdown();
    EXPECT_FALSE(rogue->IsValid());
}

TEST(Effectors, OutliveTheirSystem) {
    const auto wind = PhysicsSystem().AddEffector(Wind{});
    wind->SetField({.velocity = kX});
    EXPECT_FALSE(wind->IsValid());
}

CAIRN_BACKEND_SUITE(ParticleFields);

TEST_P(ParticleFields, DustFallsAtItsTerminalSpeedAndDriftsWithTheWind) {
    Scene scene;
    const auto dust = scene.physics.CreateParticleSystem({.damping = 0});
    dust->AddParticle(kZero, 1e-4f);
    scene.physics.AddEffector(Wind{.velocity = 3.0f * kX});
    scene.Run(3);
    const vec3 start = dust->GetPosition(0);
    scene.Run(1);
    const float area = kBallArea * 0.04f * 0.04f;
    const vec3 expected{3, -std::sqrt(2e-4f * kGravity / (kAir * area)), 0};
    EXPECT_TRUE(Near(dust->GetVelocity(0), expected, 0.005));
    EXPECT_TRUE(Near(dust->GetPosition(0) - start, expected, 0.005));
}

TEST_P(ParticleFields, WindWakesARopeAndHoldsItAtAnAngle) {
    Scene scene;
    const auto rope = scene.physics.CreateParticleSystem({.damping = 3});
    rope->AddRope({.start = kZero, .end = -kY, .segments = 5, .particleMass = 0.01f, .spring = {.stiffness = 500}});
    rope->SetPinned(0, true);
    scene.Run(3);
    ASSERT_TRUE(rope->IsSleeping());
    scene.physics.AddEffector(Wind{.velocity = 10.0f * kX});
    scene.Run(8);
    const vec3 end = rope->GetPosition(5);
    EXPECT_NEAR(end.x / -end.y, 0.5 * kAir * kBallArea * 0.04 * 0.04 * 100 / (0.01 * kGravity), 0.015);
    EXPECT_TRUE(rope->IsSleeping());
}

CAIRN_BACKEND_SUITE(Canopy);

TEST_P(Canopy, HoweverLightItSlowsItsLoadToTheTerminalSpeedOfBoth) {
    for (const float mass : {20.0f, 1.0f, 0.2f}) {
        Scene scene;
        scene.physics.AddEffector(Wind{});
        const Body canopy = scene.Add({.collider = Box({2.5f, 0.02f, 2}), .position = 5.0f * kY, .mass = mass});
        const Body load = scene.Add({.collider = Ball(0.01f), .mass = 80});
        scene.physics.CreateJoint<DistanceJoint>(canopy, load, 5.0f * kY, kZero);
        scene.Run(5);
        EXPECT_NEAR(-load->GetLinearVelocity().y, std::sqrt(2 * (80 + mass) * kGravity / (kAir * 20)), 0.01) << mass;
    }
}

TEST_P(Fields, ALightSailPressesOnAWallWithTheWholeWindAndTakesABlowByItsOwnMass) {
    scene.Add({.type = BodyType::Static, .position = {0.52f, 9, 0}});
    const Body sail = scene.Add({.collider = Box({0.02f, 1, 1}), .position = 9.0f * kY, .mass = 0.1f});
    physics.AddEffector(Wind{.velocity = 10.0f * kX});
    scene.Run(0.4f);
    EXPECT_NEAR(sail->GetContacts().at(0).impulse / kStep, 0.5 * kAir * 4 * 100, 2);
    sail->ApplyImpulse(-kX);
    EXPECT_NEAR(sail->GetLinearVelocity().x, -10, 0.01);
}

TEST(Explosions, OneWhereAShotHitIsOnTheNearSideOfThatSurface) {
    for (const float depth : {-0.002f, 0.0f, 0.002f, 0.02f}) {
        Scene scene;
        const auto terrain = std::make_shared<HeightFieldCollider>(
            HeightField{.columns = 2, .heights = {0, 0, 0, 0}, .spacing = {20, 20}});
        scene.Add({.collider = terrain, .type = BodyType::Static, .position = {-10, 0, -10}});
        scene.Add({.collider = Box({0.1f, 5, 5}), .type = BodyType::Static, .position = 0.1f * kX});
        const Body before = scene.Add({.position = {-3, 0.5f, 0}});
        const Body behind = scene.Add({.position = {3, 0.5f, 0}});
        for (const vec3& center : {vec3{depth, 2, 0}, {-1, -depth, 0}, {depth, -depth, 0}}) {
            before->SetLinearVelocity(kZero);
            scene.physics.ApplyRadialImpulse(center, 8, 10, {.walls = ~0U});
            EXPECT_LT(before->GetLinearVelocity().x, -4) << depth;
            EXPECT_EQ(behind->GetLinearVelocity(), kZero) << depth;
        }
    }
}

TEST(Explosions, AStaticBarrelDoesNotSmotherItsOwn) {
    Scene scene;
    scene.Add({.type = BodyType::Static});
    const std::vector crates{scene.Add({.position = 4.0f * kX}), scene.Add({.position = -4.0f * kX})};
    scene.physics.ApplyRadialImpulse(kZero, 8, 10, {.walls = ~0U});
    for (const Body& crate : crates) EXPECT_NEAR(std::abs(crate->GetLinearVelocity().x), 5, 1e-4);
}

TEST(Explosions, ThrowOnlyTheirGroupsAndNotWhatAWallShelters) {
    Scene scene;
    const std::vector<vec3> corners{{-50, 0, -50}, {0, 0, 50}, {50, 0, -50}};
    const std::vector<std::uint32_t> indices{0, 1, 2};
    scene.Add({.collider = std::make_shared<MeshCollider>(corners, indices), .type = BodyType::Static});
    scene.Add({.collider = Box({0.1f, 5, 2}), .type = BodyType::Static, .position = 2.0f * kX});
    scene.Add({.collider = Box({0.1f, 5, 2}), .type = BodyType::Static, .position = -2.0f * kX})->SetSensor(true);
    const Body sheltered = scene.Add({.position = {4, 3, 0}});
    const Body exposed = scene.Add({.position = {-4, 3, 0}});
    const Body spared = scene.Add({.position = {0, 3, 4}});
    spared->SetCollisionGroup(2);

    scene.physics.ApplyRadialImpulse(kZero, 10, 10, {.mask = 1, .walls = ~0U});
    EXPECT_EQ(sheltered->GetLinearVelocity(), kZero);
    EXPECT_EQ(spared->GetLinearVelocity(), kZero);
    EXPECT_TRUE(Near(exposed->GetLinearVelocity(), {-4, 3, 0}, 1e-4));
    scene.physics.ApplyRadialImpulse(kZero, 10, 10, {.walls = 2});
    EXPECT_TRUE(Near(sheltered->GetLinearVelocity(), {4, 3, 0}, 1e-4));
}

}  // namespace
}  // namespace cairn::test
