#include "audit.h"
#include "ledger.h"

#include <algorithm>
#include <numeric>

namespace cairn::test {
namespace {

constexpr float kDensity = 2000;
constexpr vec3 kMark{0.3f, 1.5f, 0};

/// 6 m by 3 m and 20 cm thick, standing on y = 0.
Body AddWall(Scene& scene, BodyType type, std::uint32_t seed = 0, std::size_t count = 500) {
    const Body wall = scene.Add({.collider = Assemble(Fracture(*Box({3, 1.5f, 0.1f}), {.count = count, .seed = seed})),
                                 .type = type,
                                 .position = {0, 1.5f, 0}});
    wall->SetDensity(kDensity);
    wall->Glue();
    return wall;
}

Body Shoot(Scene& scene, float mass = 50, float speed = 45) {
    return scene.Add({.collider = Ball(0.18f), .position = kMark - kZ, .velocity = speed * kZ, .mass = mass});
}

/// Blocks of these half extents in a row from the origin, along a direction.
Body AddRow(Scene& scene, int count, const vec3& half, const vec3& along, BodyType type) {
    std::vector<CompoundChild> blocks;
    blocks.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) blocks.push_back({Box(half), along * half * static_cast<float>(2 * i + 1)});
    const Body row = scene.Add({.collider = std::make_shared<CompoundCollider>(blocks), .type = type});
    row->SetDensity(kDensity);
    return row;
}

void Tickle(Scene& scene, const vec3& place) {
    scene.Add({.collider = Ball(0.02f), .position = place + 0.021f * kY, .mass = 1e-3f});
}

using GluedWall = testing::TestWithParam<std::tuple<BodyType, std::uint32_t>>;
INSTANTIATE_TEST_SUITE_P(, GluedWall,
                         testing::Combine(testing::Values(BodyType::Static, BodyType::Dynamic),
                                          testing::Range(0U, 4U)));

TEST(Glue, AWallOf500PiecesStandsForAMinuteAwake) {
    Scene scene(Backend::CPU, {.sleepingEnabled = false});
    scene.AddGround();
    const Body wall = AddWall(scene, BodyType::Dynamic);
    EXPECT_TRUE(RunForBreaks(scene, 3600).empty());
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 1U);
    EXPECT_EQ(wall->GetPieceIndices().size(), 500U);
    EXPECT_TRUE(Near(wall->GetPosition(), {0, 1.5f, 0}, 1e-3));
    EXPECT_TRUE(Near(wall->GetRotation(), quat(1, 0, 0, 0), 1e-3));
}

TEST(Glue, ItStartsAsleep) {
    Scene scene;
    scene.AddGround();
    const Body wall = AddWall(scene, BodyType::Dynamic);
    scene.Step();
    EXPECT_TRUE(wall->IsSleeping());
    EXPECT_EQ(scene.physics.GetStats().awakeBodies, 0U);
    EXPECT_EQ(scene.physics.GetStats().contacts, 0U);
}

TEST_P(GluedWall, AShotMakesALocalHoleAndGivesNoMoreThanItHad) {
    Scene scene;
    scene.AddGround();
    const Body wall = AddWall(scene, std::get<0>(GetParam()), std::get<1>(GetParam()));
    const Body shot = Shoot(scene);
    const double energy = 50 * 45 * 45 / 2.0;
    std::size_t fragments = 0;
    for (int step = 0; step < 120; ++step) {
        scene.Step();
        for (const BodyBreakEvent& event : scene.physics.GetBodyBreakEvents()) {
            ++fragments;
            const Body fragment = scene.physics.GetBody(event.fragment);
            EXPECT_LT(length(fragment->GetLinearVelocity()), 45);  // nothing here bounces
            if (event.source == wall->GetId()) {
                EXPECT_LT(distance(event.point, kMark), 1.2f);
            }
        }
        ASSERT_LE(Ledger(scene.physics).energy, energy * 1.001);
    }
    EXPECT_GT(fragments, 5U);
    EXPECT_GT(wall->GetPieceIndices().size(), 460U);
    EXPECT_GT(shot->GetPosition().z, 0.5f);
    EXPECT_TRUE(Near(wall->GetPosition(), {0, 1.5f, 0}, 0.1));
    const QueryFilter onlyWall{.accept = [&](BodyId body) { return body == wall->GetId(); }};
    EXPECT_FALSE(scene.physics.RaycastAny(kMark - kZ, kZ, 2, onlyWall));
    EXPECT_TRUE(scene.physics.RaycastAny(kMark - kZ - 1.5f * kX, kZ, 2, onlyWall));
}

std::shared_ptr<Collider> Brickwork(float joint) {
    const auto brick = Box(vec3(0.2f, 0.1f, 0.1f) - vec3(joint / 2, joint / 2, 0));
    std::vector<CompoundChild> bricks;
    for (int i = 0; i < 150; ++i) {
        const glm::vec2 place(glm::ivec2(2 * (i % 10) + i / 10 % 2 - 9, i / 10));
        bricks.push_back({brick, {0.2f * place.x, 0.2f * place.y + 0.1f, 0}});
    }
    return std::make_shared<CompoundCollider>(bricks);
}

TEST(Glue, AShotGoesThroughBricksWithOrWithoutJoints) {
    for (const float joint : {0.0f, 0.01f}) {
        Scene scene;
        const Body wall = scene.Add({.collider = Brickwork(joint), .type = BodyType::Static});
        wall->SetDensity(kDensity);
        wall->Glue();
        EXPECT_EQ(scene.TakeLog().size(), joint > 0 ? 1U : 0U) << "the warning that pieces are apart";
        wall->Glue({.maxGap = 0.04f});
        if (joint > 0) wall->GetCollider()->SetMaterial(PhysicsMaterial{.restitution = 0});
        const Body shot = Shoot(scene);
        scene.Step(30);
        EXPECT_GT(shot->GetPosition().z, 0.5f);
        EXPECT_GT(wall->GetPieceIndices().size(), 120U);
    }
}

TEST(Glue, BallsThatOverlapAreHeldByTheirNecks) {
    Scene scene(Backend::CPU, {.sleepingEnabled = false});
    std::vector<CompoundChild> balls;
    for (const float x : {0.0f, 0.5f, 1.0f}) balls.push_back({Ball(0.28f), x * kX});
    const Body dumbbell = scene.Add({.collider = std::make_shared<CompoundCollider>(balls), .mass = 300});
    scene.physics.CreateJoint<FixedJoint>(nullptr, dumbbell, 0.5f * kX);
    dumbbell->Glue();  // 245 N m on a neck of radius 0.126 m is half of what it bears
    EXPECT_TRUE(RunForBreaks(scene, 30).empty());
    dumbbell->Glue({.strength = 1e5f});
    EXPECT_EQ(RunForBreaks(scene, 30).size(), 2U);
}

TEST(Glue, AGentleBlowBouncesOff) {
    Scene scene;
    AddWall(scene, BodyType::Static)->SetRestitution(0.5f);
    const Body ball = Shoot(scene, 1, 8);
    ball->SetRestitution(0.5f);
    EXPECT_TRUE(RunForBreaks(scene, 20).empty());
    EXPECT_NEAR(ball->GetLinearVelocity().z, -4, 0.01);
}

TEST(Glue, BreakingKeepsMassMomentumAndEveryPiece) {
    for (std::uint32_t seed = 0; seed < 6; ++seed) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        const Body wall = AddWall(scene, BodyType::Dynamic, seed, 100);
        wall->SetLinearVelocity({0.5f, 0, -1});
        wall->SetAngularVelocity({0, 0.3f, 0.2f});
        Shoot(scene, 300, 30);
        const Ledger before(scene.physics);
        EXPECT_GT(RunForBreaks(scene, 15).size(), 3U);
        const Ledger after(scene.physics);
        EXPECT_NEAR(after.mass / before.mass, 1, 1e-5);
        EXPECT_TRUE(Near(after.momentum, before.momentum, 1e-3 * length(before.momentum)));
        EXPECT_TRUE(Near(after.angularMomentum, before.angularMomentum, 300 * 30 * 0.18));  // the shot's, at its radius
        EXPECT_LT(after.energy, before.energy);

        std::vector<std::uint32_t> numbers;
        for (const Body& body : scene.physics.GetBodies())
            std::ranges::copy(body->GetPieceIndices(), std::back_inserter(numbers));
        std::ranges::sort(numbers);
        std::vector<std::uint32_t> all(100);
        std::iota(all.begin(), all.end(), 0U);
        EXPECT_EQ(numbers, all);
    }
}

// At its root, the stress is 3 * density * g * length^2 / depth. Many slanted cuts gather it at their corners.
TEST(Glue, ACantileverBreaksAtTheStressOfBeamTheory) {
    const float stress = 3 * kDensity * kGravity * 4 * 4 / 0.2f;
    for (const std::size_t count : {8U, 300U}) {
        for (const float share : {0.9f, count == 8 ? 1.1f : 2.0f}) {
            Scene scene;
            const Body beam = scene.Add(
                {.collider = Assemble(Fracture(*Box({2, 0.1f, 0.3f}), {.count = count})), .type = BodyType::Static});
            beam->SetDensity(kDensity);
            beam->Glue({.strength = share * stress, .anchors = {{{-2, 0, 0}, kX}}});
            Tickle(scene, {-1.9f, 0.1f, 0});
            const bool broke = !RunForBreaks(scene, 60).empty() || beam->GetType() == BodyType::Dynamic;
            EXPECT_EQ(broke, share < 1) << count << ' ' << share;
        }
    }
}

TEST(Glue, StrengthGoesWithTheSharedArea) {
    for (const float neck : {0.09f, 0.11f}) {
        Scene scene;
        const auto lamp = std::make_shared<CompoundCollider>(
            std::vector<CompoundChild>{{Box({neck / 2, 0.01f, neck / 2}), {0, -0.01f, 0}}, {Box(), {0, -0.52f, 0}}});
        const Body body = scene.Add({.collider = lamp, .type = BodyType::Static, .mass = 1000});
        body->Glue({.strength = 1000 * kGravity / (0.1f * 0.1f), .anchors = {{kZero, -kY}}});
        Tickle(scene, {0.3f, -0.02f, 0});
        const bool broke = !RunForBreaks(scene, 30).empty() || body->GetType() == BodyType::Dynamic;
        EXPECT_EQ(broke, neck < 0.1f);
    }
}

// The middle of a plank on two trestles bears a stress of 1.5 * load * span / (width * depth^2).
TEST(Glue, APlankSnapsUnderTooHeavyALoad) {
    for (const float mass : {80.0f, 125.0f}) {
        Scene scene;
        for (const float x : {-0.45f, 4.45f}) scene.Add({.type = BodyType::Static, .position = {x, -0.55f, 0}});
        const Body plank = AddRow(scene, 20, {0.1f, 0.05f, 0.25f}, kX, BodyType::Dynamic);
        plank->SetMass(2);
        plank->Glue({.strength = 1.5f * 100 * kGravity * 3.9f / (0.5f * 0.1f * 0.1f), .toughness = 1e6f});
        scene.Add({.collider = Box(vec3(0.05f)), .position = {2, 0.1f, 0}, .mass = mass});
        const std::vector<BodyBreakEvent> events = RunForBreaks(scene, 40);
        EXPECT_EQ(!events.empty(), mass > 100);
        EXPECT_NEAR(static_cast<double>(plank->GetPieceIndices().size()), mass > 100 ? 10 : 20, 1);
    }
}

// Were it held up only by the corners of its contact with the ground, this would be a bridge, and far too weak.
TEST(Glue, ALongWeakWallRestsOnAllItsLength) {
    Scene scene(Backend::CPU, {.sleepingEnabled = false});
    scene.AddGround();
    const Body wall = AddRow(scene, 60, vec3(0.25f), kX, BodyType::Dynamic);
    wall->SetPosition({-15, 0.25f, 0});
    wall->Glue({.strength = 1e5f});
    EXPECT_TRUE(RunForBreaks(scene, 60).empty());
}

TEST(Glue, WhatAChargeCutsOffFalls) {
    Scene scene;
    const Body mast = AddRow(scene, 10, vec3(0.2f), kY, BodyType::Static);
    mast->Glue({.strength = 3e6f});
    scene.physics.ApplyRadialImpulse({-0.3f, 1, 0}, 0.45f, 4000, {.walls = ~0U});
    const std::vector<BodyBreakEvent> events = RunForBreaks(scene, 14);
    EXPECT_EQ(mast->GetType(), BodyType::Static);
    EXPECT_LE(mast->GetPieceIndices().size(), 2U);
    const auto top = std::ranges::find_if(events, [&](const BodyBreakEvent& event) {
        return scene.physics.GetBody(event.fragment)->GetPieceIndices().back() == 9;
    });
    ASSERT_NE(top, events.end());
    EXPECT_LT(scene.physics.GetBody(top->fragment)->GetLinearVelocity().y, -1);
}

TEST(Glue, AnImpulseAtAPointBreaksOnlyThere) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        const Body wall = AddWall(scene, type);
        wall->ApplyImpulse(400.0f * kZ, kMark - 0.1f * kZ);
        const std::vector<BodyBreakEvent> events = RunForBreaks(scene, 1);
        ASSERT_FALSE(events.empty());
        for (const BodyBreakEvent& event : events) EXPECT_LT(distance(event.point, kMark), 0.8f);
        if (type == BodyType::Dynamic) {
            EXPECT_TRUE(Near(Ledger(scene.physics).momentum, 400.0f * kZ, 0.4));
        }
    }
}

TEST(Glue, FragmentsInheritSettingsAndTakeTheirJoints) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body bar = AddRow(scene, 4, vec3(0.1f), kX, BodyType::Dynamic);
    const Body ghost = scene.Add({.position = {0, 9, 0}});
    bar->SetUserData(7);
    bar->SetCollisionGroup(4);
    bar->SetFriction(0.25f);
    scene.physics.SetPairIgnored(bar, ghost, true);
    const auto joint = scene.physics.CreateJoint<BallJoint>(nullptr, bar, vec3(0.7f, 0, 0));
    bar->Glue({.strength = 1e3f, .toughness = 1});
    bar->ApplyImpulse(50.0f * kX, {0.7f, 0, 0});
    const std::vector<BodyBreakEvent> events = RunForBreaks(scene, 10);
    ASSERT_EQ(events.size(), 1U);
    const Body end = scene.physics.GetBody(events[0].fragment);
    EXPECT_EQ(end->GetPieceIndices(), std::vector<std::uint32_t>{3});
    EXPECT_FALSE(end->IsBreakable());
    EXPECT_EQ(end->GetUserData(), 7U);
    EXPECT_EQ(end->GetCollisionGroup(), 4U);
    EXPECT_EQ(end->GetFriction(), 0.25f);
    EXPECT_NEAR(end->GetMass(), 16, 1e-3);
    EXPECT_TRUE(scene.physics.IsPairIgnored(end, ghost));
    EXPECT_EQ(joint->GetBodyB(), end);
    EXPECT_TRUE(Near(end->GetPosition(), {0.7f, 0, 0}, 2e-3));
}

TEST(Glue, ItFollowsTheColliderAndCanBeUndone) {
    Scene scene;
    const Body wall = AddWall(scene, BodyType::Static, 0, 100);
    wall->MakeUnbreakable();
    Shoot(scene);
    EXPECT_TRUE(RunForBreaks(scene, 10).empty());

    wall->Glue();
    wall->GetCollider()->SetScale({-1, 1, 0.5f});
    Shoot(scene);
    EXPECT_FALSE(RunForBreaks(scene, 10).empty());

    const std::vector<std::uint32_t> numbers = wall->GetPieceIndices();
    wall->GetCollider()->SetMaterial(PhysicsMaterial());
    EXPECT_EQ(wall->GetPieceIndices(), numbers);
    wall->Glue();
    EXPECT_EQ(wall->GetPieceIndices(), numbers);

    wall->SetCollider(Box({3, 1.5f, 0.1f}));
    Shoot(scene);
    scene.Step(10);
    EXPECT_FALSE(wall->IsBreakable());
    EXPECT_PRED2(Says, scene.TakeLog().at(0), "can no longer break");
}

TEST(Glue, BreakingIsTheSameOnAnyThreadsAndAfterARollback) {
    Scene host(Backend::CPU, {.threadCount = 1});
    Scene other(Backend::CPU, {.threadCount = 3});
    for (Scene* scene : {&host, &other}) {
        scene->AddGround();
        AddWall(*scene, BodyType::Dynamic, 1, 150);
        scene->Add({.position = {-2, 4.5f, 0}})->MakeBrittle();
        Shoot(*scene, 1000, 10);
    }
    std::vector<Snapshot> snapshots;
    std::vector<std::uint64_t> hashes;
    std::size_t events = 0;
    for (int step = 0; step < 60; ++step) {
        for (Scene* scene : {&host, &other}) {
            if (step == 20) scene->physics.ApplyRadialImpulse({2, 1, -0.3f}, 1, 900);
        }
        snapshots.push_back(host.physics.SaveSnapshot());
        events += RunForBreaks(host, 1).size();
        other.Step();
        hashes.push_back(host.physics.GetStateHash());
        ASSERT_EQ(other.physics.GetStateHash(), hashes.back()) << step;
    }
    EXPECT_GT(events, 40U);

    for (const std::size_t first : {0U, 20U, 7U, 45U}) {
        PhysicsSystem joiner;
        const std::vector<std::byte> bytes = snapshots[first].Save();
        joiner.RestoreSnapshot(joiner.LoadSnapshot(bytes));
        EXPECT_TRUE(joiner.SaveSnapshot().Save() == bytes);
        host.physics.RestoreSnapshot(snapshots[first]);
        for (std::size_t step = first; step < first + 12; ++step) {
            for (PhysicsSystem* physics : {&host.physics, &joiner}) {
                physics->Step();
                ASSERT_EQ(physics->GetStateHash(), hashes[step]) << first << ' ' << step;
            }
        }
    }
}

TEST(Glue, BadInputIsRejectedByName) {
    Scene scene;
    const auto refusal = [&](const Body& body, const GlueSettings& settings) {
        body->Glue(settings);
        EXPECT_FALSE(body->IsBreakable());
        return scene.TakeLog().at(0);
    };
    const Body row = AddRow(scene, 2, vec3(1), kY, BodyType::Static);
    EXPECT_PRED2(Says, refusal(row, {.strength = 0}), "strength");
    EXPECT_PRED2(Says, refusal(row, {.toughness = std::nanf("")}), "toughness");
    EXPECT_PRED2(Says, refusal(row, {.crumbling = 1}), "crumbling");
    EXPECT_PRED2(Says, refusal(row, {.maxGap = -1}), "maxGap");
    EXPECT_PRED2(Says, refusal(row, {.anchors = {{kZero, kZero}}}), "normal");
    EXPECT_PRED2(Says, refusal(row, {.anchors = {{-kY, kY}}}), "reaches an anchor");
    EXPECT_PRED2(Says, refusal(scene.Add({}), {}), "must be a compound");
    EXPECT_PRED2(Says, refusal(scene.Add({.collider = nullptr}), {}), "must be a compound");
    const TriangleMesh mesh = BoxMesh(kZero, vec3(1));
    const std::vector<CompoundChild> children{{std::make_shared<MeshCollider>(mesh.vertices, mesh.indices)}};
    EXPECT_PRED2(Says, refusal(scene.Add({.collider = std::make_shared<CompoundCollider>(children)}), {}),
                 "Decompose()");
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 9U);
}

}  // namespace
}  // namespace cairn::test
