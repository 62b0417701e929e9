// Snapshots in memory.
#include "physics/snapshots/playground.h"
#include "support/live_bytes.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdlib>

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
    ++allocations;
    if (void* block = std::malloc(size + 1)) return block;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept { return std::malloc(size + 1); }
// Inlined, these would look to the compiler like a free() of what new gave.
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace cairn::test {
namespace {

TEST(Rollback, AShovedStackFallsTheSameWayTwice) {
    Scene scene;
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(8);
    scene.Step(80);
    tower[5]->ApplyImpulse({15, 0, 3}, tower[5]->GetPosition() + kY * 0.4f);
    scene.Step(10);
    const Snapshot snapshot = scene.physics.SaveSnapshot();
    const std::uint64_t then = scene.physics.GetStateHash();
    scene.Step(270);
    const std::uint64_t end = scene.physics.GetStateHash();
    EXPECT_LT(tower[7]->GetPosition().y, 6);

    EXPECT_TRUE(scene.physics.RestoreSnapshot(snapshot));
    EXPECT_EQ(snapshot.GetStepCount(), 90);
    EXPECT_EQ(scene.physics.GetStats().steps, 90);
    EXPECT_EQ(scene.physics.GetStateHash(), then);
    scene.Step(270);
    EXPECT_EQ(scene.physics.GetStateHash(), end);
}

// A game that keeps the snapshots of some frames, and jumps among them, forwards too.
class TimeTraveller {
public:
    explicit TimeTraveller(int threads) : game(threads) {}

    // The bytes hold all that there is, so they show any item that a partial copy has missed.
    void Save(std::size_t place) {
        Kept& kept = m_Kept[place % m_Kept.size()];
        game.physics.SaveSnapshot(kept.snapshot);
        kept.frame = frame;
        kept.bytes = game.Bytes();
        ASSERT_TRUE(kept.snapshot.Save() == kept.bytes) << "saved at frame " << frame;
    }

    void Restore(std::size_t place) {
        const Kept& kept = m_Kept[place % m_Kept.size()];
        ASSERT_TRUE(game.physics.RestoreSnapshot(kept.snapshot));
        frame = kept.frame;
        ASSERT_TRUE(game.Bytes() == kept.bytes) << "restored to frame " << frame;
    }

    [[nodiscard]] std::size_t Earliest() const {
        return static_cast<std::size_t>(std::ranges::min_element(m_Kept, {}, &Kept::frame) - m_Kept.begin());
    }

    Playground game;
    std::uint32_t frame = 0;

private:
    struct Kept {
        Snapshot snapshot;
        std::uint32_t frame = 0;
        std::vector<std::byte> bytes;
    };

    std::array<Kept, 3> m_Kept;
};

using RandomRollback = testing::TestWithParam<std::uint32_t>;
INSTANTIATE_TEST_SUITE_P(, RandomRollback, testing::Range(1U, 7U));

TEST_P(RandomRollback, ReplaysMatchARunThatWasNeverInterrupted) {
    constexpr std::uint32_t kFrames = 300;
    const std::uint32_t firstSeed = GetParam() * kFrames;
    Playground control;
    std::vector<std::uint64_t> digests;
    digests.reserve(kFrames);
    for (std::uint32_t frame = 0; frame < kFrames; ++frame) digests.push_back(control.Play(firstSeed + frame));

    std::mt19937 random(GetParam());
    TimeTraveller traveller(1 + static_cast<int>(GetParam() % 2));
    for (std::size_t place = 0; place < 3; ++place) traveller.Save(place);
    int restores = 0;
    while (traveller.frame < kFrames && !HasFatalFailure()) {
        ASSERT_EQ(traveller.game.Play(firstSeed + traveller.frame), digests[traveller.frame]) << traveller.frame;
        ++traveller.frame;
        if (random() % 3 == 0) traveller.Save(traveller.Earliest());
        if (random() % 12 != 0) continue;
        for (auto wrong = random() % 16; wrong > 0; --wrong) traveller.game.Play(static_cast<std::uint32_t>(random()));
        for (auto jumps = 1 + random() % 2; jumps > 0; --jumps, ++restores) traveller.Restore(random());
    }
    EXPECT_GT(restores, 15);
    EXPECT_TRUE(traveller.game.Bytes() == control.Bytes());
}

TEST(Rollback, WhatWasDestroyedWorksAgainAndWhatWasMadeDoesNot) {
    Scene scene;
    PhysicsSystem& physics = scene.physics;
    const Body body = scene.Add({.position = {0, 5, 0}, .mass = 3});
    body->SetUserData(7);
    const auto hinge = physics.CreateJoint<HingeJoint>(body, nullptr, vec3(1, 5, 0), kZ);
    const auto rope = physics.CreateParticleSystem();
    rope->AddRope({.start = {5, 0, 0}, .end = {6, 0, 0}, .segments = 4});
    const auto character = physics.CreateCharacter();
    const auto wind = physics.AddEffector(Wind{.velocity = {1, 0, 0}});
    const Snapshot before = physics.SaveSnapshot();

    body->SetUserData(8);
    wind->SetField({.velocity = {9, 0, 0}});
    character->SetHeight(1);
    physics.Shutdown();
    scene.Step();
    const Body later = scene.Add({});
    const auto laterJoint = physics.CreateJoint<BallJoint>(later, nullptr, kZero);
    const auto laterRope = physics.CreateParticleSystem();
    const auto laterWind = physics.AddEffector(Wind{});
    const Snapshot after = physics.SaveSnapshot();

    physics.RestoreSnapshot(before);
    EXPECT_FALSE(later->IsValid() || laterJoint->IsValid() || laterRope->IsValid() || laterWind->IsValid());
    ASSERT_TRUE(body->IsValid() && hinge->IsValid() && rope->IsValid() && character->IsValid() && wind->IsValid());
    EXPECT_EQ(physics.GetBody(body->GetId()), body);
    EXPECT_EQ(body->GetMass(), 3);
    EXPECT_EQ(body->GetUserData(), 7);
    EXPECT_EQ(hinge->GetBodyA(), body);
    EXPECT_EQ(rope->GetParticleCount(), 5);
    EXPECT_EQ(wind->GetField().velocity, kX);
    EXPECT_FLOAT_EQ(character->GetBody()->GetCollider()->GetBounds().high.y, CharacterSettings().height);
    RaycastHit hit;
    ASSERT_TRUE(physics.Raycast({0, 9, 0}, -kY, 5, hit));
    EXPECT_EQ(hit.body, body);

    physics.RestoreSnapshot(after);
    EXPECT_TRUE(later->IsValid() && laterJoint->IsValid() && laterRope->IsValid() && laterWind->IsValid());
    EXPECT_FALSE(body->IsValid() || hinge->IsValid() || rope->IsValid() || character->IsValid() || wind->IsValid());
    EXPECT_FALSE(physics.Raycast({0, 9, 0}, -kY, 5, hit));
}

TEST(Rollback, AColliderGoesBackInEverySystemThatSharesIt) {
    Scene scene;
    Scene other;
    const auto ball = Ball(0.5f);
    const auto compound = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{ball}});
    scene.Add({.collider = compound});
    other.Add({.collider = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{ball}})});
    const Snapshot snapshot = scene.physics.SaveSnapshot();
    ball->SetRadius(2);
    compound->SetChildren({{Box(vec3(3))}});

    scene.physics.RestoreSnapshot(snapshot);
    EXPECT_EQ(ball->GetRadius(), 0.5f);
    EXPECT_EQ(compound->GetChildren()[0].collider, ball);
    for (const float radius : {0.5f, 1.0f}) {
        ball->SetRadius(radius);
        for (const Scene* each : {&scene, &other}) {
            RaycastHit hit;
            ASSERT_TRUE(each->physics.Raycast({0, 9, 0}, -kY, 20, hit));
            EXPECT_NEAR(hit.point.y, radius, 1e-4f);
        }
    }
}

TEST(Rollback, AnEffectorIsTakenBackFromAnotherSystem) {
    Scene scene;
    Scene other;
    const auto wind = scene.physics.AddEffector(Wind{});
    const Snapshot snapshot = scene.physics.SaveSnapshot();
    scene.physics.RemoveEffector(wind);
    other.physics.AddEffector(wind);
    scene.physics.RestoreSnapshot(snapshot);
    EXPECT_EQ(scene.physics.GetEffectors().at(0), wind);
    EXPECT_TRUE(other.physics.GetEffectors().empty());
}

// More than 4,096 of them, so that every level of the stamps is used.
TEST(Rollback, OnlyTheBodiesThatDifferAreListedAsMoved) {
    Scene scene;
    scene.AddGround();
    const auto ball = Ball(0.4f);
    std::vector<Body> bodies;
    for (int row = 0; row < 65; ++row) {
        for (int column = 0; column < 65; ++column) {
            bodies.push_back(scene.Add({.collider = ball, .position = {row, 0.4f, column}}));
            bodies.back()->PutToSleep();
        }
    }
    scene.Step(2);
    const Snapshot snapshot = scene.physics.SaveSnapshot();
    const std::uint64_t hash = scene.physics.GetStateHash();
    for (const std::size_t index : {70, 4200}) bodies[index]->SetLinearVelocity(kY * 5.0f);
    scene.Step(10);
    scene.physics.RestoreSnapshot(snapshot);
    EXPECT_EQ(scene.physics.GetStateHash(), hash);
    EXPECT_EQ(scene.physics.GetMovedBodies(), (std::vector{bodies[70]->GetId(), bodies[4200]->GetId()}));
}

TEST(Rollback, SavingIntoAReusedSnapshotAllocatesNothing) {
    Playground game;
    for (std::uint32_t frame = 0; frame < 60; ++frame) game.Play(frame);
    const Snapshot start = game.physics.SaveSnapshot();
    Snapshot reused;
    std::array<std::size_t, 2> counts{};
    std::array<std::size_t, 2> growths{};
    for (std::size_t pass = 0; pass < 2; ++pass) {
        game.physics.RestoreSnapshot(start);
        for (int frame = 0; frame < 30; ++frame) {
            game.physics.Step();
            counts[pass] -= allocations;
            growths[pass] -= CountLiveBytes();
            game.physics.SaveSnapshot(reused);
            growths[pass] += CountLiveBytes();
            counts[pass] += allocations;
        }
    }
    EXPECT_GT(counts[0], 0);
    EXPECT_EQ(counts[1], 0);
    EXPECT_EQ(growths[1], 0);
}

TEST(Rollback, ACopyOfASnapshotOutlastsItsReuseAndItsSystem) {
    Snapshot copy;
    std::vector<std::byte> bytes;
    {
        Playground game;
        Snapshot snapshot = game.physics.SaveSnapshot();
        copy = snapshot;
        bytes = snapshot.Save();
        game.physics.Step();
        game.physics.SaveSnapshot(snapshot);
        EXPECT_EQ(snapshot.GetStepCount(), 1);
    }
    EXPECT_TRUE(copy.Save() == bytes);
}

TEST(Rollback, ACallbackMaySaveButNotRestore) {
    Scene scene;
    scene.Add({});
    Snapshot snapshot;
    std::uint64_t hash = 0;
    scene.physics.SetPostStepCallback([&](float /*timeStep*/) {
        if (snapshot.IsValid()) return;
        scene.physics.SaveSnapshot(snapshot);
        hash = scene.physics.GetStateHash();
        EXPECT_FALSE(scene.physics.RestoreSnapshot(snapshot));
    });
    scene.physics.Update(3 * kStep);
    EXPECT_PRED2(Says, scene.TakeLog().at(0), "from a step's callback");
    scene.physics.RestoreSnapshot(snapshot);
    EXPECT_EQ(scene.physics.GetStateHash(), hash);
}

TEST(Rollback, AnEmptyOrForeignSnapshotIsRejected) {
    Scene scene;
    const Body body = scene.Add({});
    EXPECT_FALSE(scene.physics.RestoreSnapshot({}));
    EXPECT_FALSE(scene.physics.RestoreSnapshot(PhysicsSystem().SaveSnapshot()));
    const std::vector<std::string> log = scene.TakeLog();
    ASSERT_EQ(log.size(), 2);
    EXPECT_PRED2(Says, log[0], "is empty");
    EXPECT_PRED2(Says, log[1], "another system's");
    EXPECT_TRUE(body->IsValid());
}

CAIRN_BACKEND_SUITE(BackendRollback);

TEST_P(BackendRollback, ATowerComesBackAndFallsAsBefore) {
    Scene scene(GetParam());
    scene.AddGround();
    const std::vector<Body> tower = scene.AddTower(3);
    scene.Step(5);
    tower[2]->SetLinearVelocity(kX * 4.0f);
    scene.Step(2);
    const Snapshot snapshot = scene.physics.SaveSnapshot();
    scene.Step(15);
    const std::uint64_t end = scene.physics.GetStateHash();
    scene.physics.DestroyRigidBody(tower[0]);
    scene.Add({.position = {5, 1, 0}});
    scene.Step(3);

    scene.physics.RestoreSnapshot(snapshot);
    scene.Step(15);
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, GetParam() == Backend::Vulkan ? 3 : 0);
    EXPECT_EQ(scene.physics.GetStateHash(), end);

    Scene onCpu;
    onCpu.physics.RestoreSnapshot(onCpu.physics.LoadSnapshot(snapshot.Save()));
    onCpu.Step(15);
    EXPECT_LT(glm::distance(onCpu.physics.GetBody(tower[2]->GetId())->GetPosition(), tower[2]->GetPosition()), 0.01f);
}

}  // namespace
}  // namespace cairn::test
