// Sleep, determinism, lifetimes and bad input.
#include "physics/particles/particle_scene.h"

#include <hwy/targets.h>

#include <functional>
#include <limits>
#include <set>
#include <string>
#include <vector>

namespace cairn::test {
namespace {

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

// A rope that lies asleep on a table, 1 m above the ground.
class RopeOnTable : public BackendTest, public ParticleScene {
protected:
    using Scene::Run;

    RopeOnTable() {
        AddGround();
        particles->AddRope({.start = {-0.4f, 1.05f, 0}, .end = {0.4f, 1.05f, 0}});
        EXPECT_TRUE(Settles(2));
    }

    [[nodiscard]] bool Falls() {
        Run(1);
        return At(10).y < 0.7f;
    }

    Body table = Add({.type = BodyType::Static, .position = 0.5f * kY});
};

CAIRN_INSTANTIATE_FOR_BACKENDS(RopeOnTable);

TEST_P(RopeOnTable, SleepsWhileABodyMovesElsewhere) {
    const vec3 place = At(0);
    Add({.position = {3, 5, 0}});
    for (int step = 0; step < 60; ++step) {
        Step();
        ASSERT_EQ(physics.GetStats().awakeParticles, 0U);
    }
    EXPECT_EQ(At(0), place);
    EXPECT_EQ(particles->GetVelocity(0), kZero);
}

TEST_P(RopeOnTable, FallsWhenTheTableIsMoved) {
    table->SetPosition(5.0f * kX);
    EXPECT_TRUE(Falls());
}

TEST_P(RopeOnTable, FallsWhenTheTableIsDestroyed) {
    physics.DestroyRigidBody(table);
    EXPECT_TRUE(Falls());
}

TEST_P(RopeOnTable, FallsWhenTheTableShrinks) {
    std::static_pointer_cast<BoxCollider>(table->GetCollider())->SetHalfExtents({0.5f, 0.1f, 0.5f});
    EXPECT_TRUE(Falls());
}

TEST_P(RopeOnTable, FallsWhenTheTableSinks) {
    table->SetType(BodyType::Kinematic);
    ASSERT_TRUE(Settles(1));
    table->SetLinearVelocity(-kY);
    EXPECT_TRUE(Falls());
}

TEST_P(RopeOnTable, RisesWhenGravityIsReversed) {
    physics.SetGravity(kY);
    Run(1);
    EXPECT_NEAR(At(0).y, 1.5 + kRadius, 0.01);
}

TEST_P(RopeOnTable, IsPushedByABodyThatIsPutDownInIt) {
    Add({.type = BodyType::Static, .position = {0, 1, 0.5f}});
    Run(0.5f);
    EXPECT_NEAR(At(10).z, -kRadius, 1e-3);
}

TEST_P(RopeOnTable, IsStruckInTheStepThatABodyArrives) {
    Add({.collider = Box(vec3{0.1f}),
         .position = {0, 1.101f, -0.5f},
         .velocity = 30.0f * kZ,
         .mass = 100,
         .friction = 0});
    Step(2);
    EXPECT_GT(At(10).z, 0.59f);
}

/// Two blocks side by side, whose tops are y = 0.
class Diggable : public ConcaveCollider {
public:
    [[nodiscard]] Bounds GetLocalBounds() const override { return {{-2, -2, -1}, {2, 0, 1}}; }
    void FindParts(const Bounds& /*region*/, PartSink& parts) const override {
        parts.AddBox(-kX - kY, vec3{1}, 0);
        if (!m_Dug) parts.AddBox(kX - kY, vec3{1}, 1);
    }
    void Dig() {
        m_Dug = true;
        NotifyChanged({{0, -2, -1}, {2, 0, 1}});
    }

private:
    bool m_Dug = false;
};

CAIRN_BACKEND_SUITE(ParticleSleep);

TEST_P(ParticleSleep, DiggingWakesOnlyWhatLiesOverTheHole) {
    ParticleScene scene;
    const auto ground = std::make_shared<Diggable>();
    scene.Add({.collider = ground, .type = BodyType::Static});
    scene.Throw(kX + kRadius * kY, kZero);
    const auto aside = scene.physics.CreateParticleSystem();
    aside->AddParticle(-kX + kRadius * kY, 1);
    ASSERT_TRUE(scene.Settles(1));
    ground->Dig();
    scene.Run(0.25f);
    EXPECT_LT(scene.At(0).y, -0.25f);
    EXPECT_TRUE(aside->IsSleeping());
}

TEST_P(ParticleSleep, NothingSleepsInWeakGravityOrWithSleepOff) {
    ParticleScene drifting;
    drifting.physics.SetGravity(-1e-4f * kY);
    drifting.Throw(kZero, kZero);
    EXPECT_FALSE(drifting.Settles(2));

    ParticleScene sleepless({}, {.sleepingEnabled = false});
    sleepless.Pin(kZero);
    EXPECT_FALSE(sleepless.Settles(2));
    EXPECT_EQ(sleepless.physics.GetStats().awakeParticles, 1U);
}

TEST_P(ParticleSleep, APinMovesAtItsVelocityHoweverSlowOrLoaded) {
    ParticleScene scene({.damping = 5});
    scene.Hang({.end = -kY});
    scene.particles->SetVelocity(0, 0.001f * kX);
    EXPECT_FALSE(scene.Settles(3));
    EXPECT_TRUE(Near(scene.At(0), 0.003f * kX, 1e-6));
}

TEST_P(ParticleSleep, AHangingBodyFallsHoweverItsRopeLetsGo) {
    const std::vector<std::function<void(ParticleScene&, const Body& beam)>> ways{
        [](ParticleScene& scene, const Body& /*beam*/) { scene.particles->Detach(20); },
        [](ParticleScene& scene, const Body& /*beam*/) { scene.particles->TearSpring(7); },
        [](ParticleScene& scene, const Body& /*beam*/) { scene.physics.DestroyParticleSystem(scene.particles); },
        [](ParticleScene& scene, const Body& beam) { scene.physics.DestroyRigidBody(beam); },
        [](ParticleScene& /*scene*/, const Body& beam) { beam->SetType(BodyType::Dynamic); }};
    for (const auto& letGo : ways) {
        ParticleScene scene({.damping = 1});
        const Body beam = scene.Add({.type = BodyType::Static, .position = 2.5f * kY});
        const Body weight = scene.Add({.position = -0.5f * kY});
        scene.particles->AddRope({.start = 2.0f * kY, .spring = {.damping = 500}});
        scene.particles->Attach(0, beam);
        scene.particles->Attach(20, weight);
        ASSERT_TRUE(scene.Settles(5));
        ASSERT_TRUE(weight->IsSleeping());
        letGo(scene, beam);
        scene.Run(1);
        EXPECT_LT(weight->GetPosition().y, -4);
    }
}

TEST_P(ParticleSleep, WakingSpreadsThroughBodiesAndSystemsInOneStep) {
    ParticleScene scene;
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(2);
    const auto above = scene.physics.CreateParticleSystem();
    above->AddParticle((2 + kRadius) * kY, 1);
    scene.Throw({0.5f + kRadius, kRadius, 0}, kZero);
    ASSERT_TRUE(scene.Settles(3));
    ASSERT_TRUE(above->IsSleeping() && tower[1]->IsSleeping());
    scene.particles->WakeUp();
    scene.Step();
    EXPECT_FALSE(above->IsSleeping() || tower[1]->IsSleeping());
}

// A sheet and a heap that are large enough to be shared out, with bodies and without, and small sets beside them.
std::vector<std::uint64_t> Play(int threads) {
    ParticleScene scene({.radius = 0.03f, .selfCollision = true}, {.threadCount = threads});
    scene.AddGround();
    scene.particles->AddSheet({.corner = {-2, 0.5f, -2},
                               .across = 4.0f * kX,
                               .along = 4.0f * kZ,
                               .columns = 50,
                               .rows = 47,
                               .stretch = {300, 0.1f, 2},
                               .bendStiffness = 0.001f});
    scene.particles->SetPinned(0, true);
    scene.Add({.collider = Ball(0.3f), .position = 0.9f * kY, .velocity = -3.0f * kY, .mass = 5});
    scene.Add({.collider = Capsule(0.2f, 0.1f), .type = BodyType::Kinematic, .position = kX, .velocity = kY});
    const auto grains =
        scene.physics.CreateParticleSystem({.radius = 0.05f, .restitution = 0.5f, .selfCollision = true});
    for (int i = 0; i < 2001; ++i) {
        grains->AddParticle(
            0.11f * vec3(i % 15, i / 225, i / 15 % 15) + vec3(10 + 0.001f * static_cast<float>(i % 7), 0.06f, 0), 0.1f);
    }
    for (int i = 0; i < 6; ++i) {
        const auto rope = scene.physics.CreateParticleSystem();
        rope->SetPinned(rope->AddRope({.start = vec3(-10, 1, i), .end = vec3(-9, 1, i), .segments = 5U + i}), true);
        if (i % 2 == 0) rope->Attach(5U + i, scene.Add({.collider = Box(vec3{0.2f}), .position = vec3(-8.8f, 1, i)}));
    }
    std::vector<std::uint64_t> hashes;
    for (int step = 0; step < 24; ++step) {
        scene.Step();
        hashes.push_back(scene.physics.GetStateHash());
    }
    return hashes;
}

TEST(ParticleDeterminism, TheBitsAreTheSameForAnyThreadCountAndVectorTarget) {
    const std::vector<std::uint64_t> expected = Play(1);
    for (const int threads : {2, 5}) EXPECT_EQ(Play(threads), expected) << threads;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_EQ(Play(1), expected) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(ParticleDeterminism, TheHashChangesWithPositionVelocitySleepAndTearing) {
    ParticleScene scene;
    scene.physics.SetGravity(kZero);
    std::set<std::uint64_t> seen{scene.physics.GetStateHash()};
    const auto isNew = [&] { return seen.insert(scene.physics.GetStateHash()).second; };
    scene.Tether(scene.Throw(kX, kZero), kZero);
    EXPECT_TRUE(isNew());
    ASSERT_TRUE(scene.Settles(1));
    EXPECT_TRUE(isNew());
    scene.particles->SetPosition(0, std::nextafter(1.0f, 2.0f) * kX);
    EXPECT_TRUE(isNew());
    scene.particles->ApplyImpulse(0, 1e-6f * kY);
    EXPECT_TRUE(isNew());
    scene.particles->TearSpring(0);
    EXPECT_TRUE(isNew());
}

CAIRN_BACKEND_SUITE(AnyParticles);

TEST_P(AnyParticles, AreDrawnBetweenTheLastTwoSteps) {
    ParticleScene scene;
    scene.physics.SetGravity(kZero);
    scene.Throw(kZero, 60.0f * kX);
    scene.physics.Update(2.25f * kStep);
    EXPECT_TRUE(Near(scene.particles->GetInterpolatedPosition(0), 1.25f * kX, 1e-4));
}

TEST_P(AnyParticles, BehaveAlikeAtAnyScaleAndFarFromTheOrigin) {
    for (const float size : {0.01f, 1.0f, 100.0f}) {
        // Lengths go with the size, and times with its root.
        const vec3 top = 2000.0f * size * kX;
        const float stiffness = 1000 / size, rate = 1 / std::sqrt(size);
        ParticleScene scene({.radius = kRadius * size, .damping = 5 * rate}, {.fixedTimeStep = kStep / rate});
        const Index last = scene.Hang({.start = top, .end = top + size * kX, .spring = {stiffness, rate}});
        scene.Step(600);
        EXPECT_TRUE(scene.particles->IsSleeping()) << size;
        EXPECT_NEAR(-scene.At(last).y / size, 1 + 210 * 0.05 * kGravity / 1000, 0.002) << size;
    }
}

TEST_P(AnyParticles, StayFiniteWithExtremeValues) {
    ParticleScene scene({.radius = 1e-5f, .friction = 1000, .restitution = 1, .selfCollision = true});
    scene.AddGround();
    const Body speck = scene.Add({.collider = Ball(1e-3f), .position = kY, .mass = 1e-9f});
    const Body mountain = scene.Add({.position = 3.0f * kY, .mass = 1e15f});
    for (const float mass : {1e-9f, 1e15f, 1e-9f, 1.0f, 1e15f}) scene.Throw(kY, kZero, mass);
    scene.Throw(1e9f * kX, 1e5f * kZ);
    for (Index i = 0; i < 4; ++i)
        scene.particles->AddSpring(i, i + 1, {1e12f, i % 2 == 0 ? 0 : 1e12f}, i % 3 == 0 ? 0 : 1e6f);
    scene.particles->ApplyImpulse(0, vec3{1e15f});
    scene.particles->Attach(1, speck);
    scene.particles->Attach(2, mountain);
    scene.Run(0.5f);
    for (Index i = 0; i < scene.Count(); ++i) {
        EXPECT_TRUE(std::isfinite(glm::dot(scene.At(i) + scene.particles->GetVelocity(i), vec3{1}))) << i;
    }
    for (const Body& body : {speck, mountain}) EXPECT_TRUE(std::isfinite(glm::dot(body->GetPosition(), vec3{1})));
}

TEST(ParticleSystem, BadInputIsRejectedWithItsCauseAndChangesNothing) {
    ParticleScene scene, other;
    ParticleSystem& p = *scene.particles;
    p.AddRope({.end = kX, .segments = 2});
    p.AddParticle(kX, 1);
    const Body gone = scene.Add({});
    scene.physics.DestroyRigidBody(gone);
    const auto added = [](Index index) { EXPECT_EQ(index, kNoIndex); };
    const std::vector<std::pair<std::string, std::function<void()>>> calls{
        {"length", [&] { p.SetSettings({.radius = 0}); }},
        {"friction", [&] { p.SetSettings({.friction = -1}); }},
        {"restitution", [&] { p.SetSettings({.restitution = 2}); }},
        {"damping", [&] { EXPECT_FALSE(scene.physics.CreateParticleSystem({.damping = kNaN})->IsValid()); }},
        {"coordinate", [&] { added(p.AddParticle(vec3{kNaN}, 1)); }},
        {"mass", [&] { added(p.AddParticle(kZero, 0)); }},
        {"itself", [&] { added(p.AddSpring(1, 1)); }},
        {"no such particle", [&] { added(p.AddSpring(0, 4)); }},
        {"stiffness", [&] { added(p.AddSpring(0, 1, {.stiffness = -1})); }},
        {"break force", [&] { added(p.AddSpring(0, 1, {.breakForce = kNaN})); }},
        {"rest length", [&] { added(p.AddSpring(0, 1, {}, -1)); }},
        {"itself", [&] { p.AddBend(0, 1, 0, 1); }},
        {"apart", [&] { p.AddBend(1, 2, 3, 1); }},
        {"stiffness", [&] { p.AddBend(0, 1, 2, kNaN); }},
        {"segments", [&] { added(p.AddRope({.end = kX, .segments = 0})); }},
        {"segments", [&] { added(p.AddRope({.end = kX, .segments = ~0U})); }},
        {"apart", [&] { added(p.AddRope({})); }},
        {"rest length", [&] { added(p.AddRope({.end = kX, .length = -1})); }},
        {"columns", [&] { added(p.AddSheet({.columns = 1})); }},
        {"columns", [&] { added(p.AddSheet({.columns = 65536, .rows = 65536})); }},
        {"parallel", [&] { added(p.AddSheet({.along = 2.0f * kX})); }},
        {"mass", [&] { added(p.AddSheet({.particleMass = kNaN})); }},
        {"coordinate", [&] { p.SetPosition(0, vec3{1e10f}); }},
        {"speed", [&] { p.SetVelocity(0, vec3{kNaN}); }},
        {"component", [&] { p.ApplyImpulse(0, vec3{kNaN}); }},
        {"mass", [&] { p.SetMass(0, -1); }},
        {"no such particle", [&] { p.SetPinned(kNoIndex, true); }},
        {"no such particle", [&] { EXPECT_EQ(p.GetPosition(4), kZero); }},
        {"null", [&] { p.Attach(0, nullptr); }},
        {"destroyed", [&] { p.Attach(0, gone); }},
        {"another system", [&] { p.Attach(0, other.Add({})); }},
        {"no such spring", [&] { p.TearSpring(2); }},
        {"damping", [&] { p.SetSpring(0, {.damping = -1}); }},
        {"null", [&] { scene.physics.DestroyParticleSystem(nullptr); }},
        {"another system", [&] { scene.physics.DestroyParticleSystem(other.particles); }}};
    const std::uint64_t hash = scene.physics.GetStateHash();
    for (const auto& [cause, call] : calls) {
        call();
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_EQ(log.size(), 1U) << cause;
        EXPECT_NE(log[0].find(cause), std::string::npos) << log[0];
        EXPECT_NE(log[0].find("System::"), std::string::npos) << log[0];
    }
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, calls.size());
    EXPECT_EQ(scene.physics.GetStateHash(), hash);
    EXPECT_EQ(p.GetSettings(), ParticleSettings{.damping = 0});
}

TEST(ParticleSystem, AHandleIsSafeOnceItOrItsSystemIsGone) {
    std::vector<std::shared_ptr<ParticleSystem>> handles;
    Scene other;
    {
        ParticleScene scene;
        const auto add = [&] {
            handles.push_back(scene.physics.CreateParticleSystem());
            handles.back()->Attach(handles.back()->AddRope({.end = kX}), scene.Add({}));
            scene.Step();
        };
        add();
        add();
        scene.physics.DestroyParticleSystem(handles[0]);
        add();  // in the slot that the first had
        handles[0]->AddParticle(kZero, 1);
        EXPECT_EQ(handles[2]->GetParticleCount(), 21U);
        scene.physics.Shutdown();
        EXPECT_FALSE(handles[1]->IsValid());
        add();
    }
    for (const auto& handle : handles) {
        EXPECT_FALSE(handle->IsValid());
        EXPECT_EQ(handle->AddSheet({}), kNoIndex);
        handle->SetPinned(0, true);
        handle->Attach(0, other.Add({}));
        handle->TearSpring(0);
        handle->WakeUp();
        EXPECT_EQ(handle->GetParticleCount() + handle->GetSpringCount(), 0U);
        EXPECT_EQ(handle->GetInterpolatedPosition(0), kZero);
        EXPECT_EQ(handle->GetAttachedBody(0), nullptr);
    }
}

TEST_P(AnyParticles, AreNotAttachedToANewBodyInAnOldOnesSlot) {
    ParticleScene scene;
    const Body first = scene.Add({.type = BodyType::Static});
    scene.particles->Attach(scene.Throw(2.0f * kX, kZero), first);
    EXPECT_EQ(scene.particles->GetAttachedBody(0), first);
    scene.physics.DestroyRigidBody(first);
    EXPECT_EQ(scene.particles->GetAttachedBody(0), nullptr);
    scene.Step();
    scene.Add({.type = BodyType::Static});
    scene.Step(59);
    EXPECT_EQ(scene.particles->GetAttachedBody(0), nullptr);
    EXPECT_NEAR(scene.At(0).y, -0.5 * kGravity, 1e-3);
}

}  // namespace
}  // namespace cairn::test
