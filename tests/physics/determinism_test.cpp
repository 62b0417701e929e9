// The same calls give the same bits, however the work is divided.
#include "referee/random.h"
#include "support/scene.h"

#include <hwy/targets.h>

#include <algorithm>

namespace cairn::test {
namespace {

/// For each step, the state hash and then the bodies of each event, in order.
using History = std::vector<std::vector<std::uint64_t>>;

/// A triangle of cubes, each resting on two others: one island with more than base * (base - 1) contacts.
void AddWall(Scene& scene, int base) {
    const auto cube = Box();
    for (int y = 0; y < base; ++y)
        for (int x = 0; x < base - y; ++x)
            scene.Add({.collider = cube, .position = {x + 0.5 * (y - base), y + 0.5, -20}});
}

/// Small islands: towers that fall asleep, and heaps of mixed, bouncing shapes of mixed mass.
std::vector<Body> AddYard(Scene& scene, int plots) {
    referee::Random random;
    const std::shared_ptr<Collider> shapes[] = {Box({0.3f, 0.4f, 0.5f}), Ball(0.4f), Capsule(0.25f, 0.3f)};
    std::vector<Body> towerTops;
    for (int plot = 0; plot < plots; ++plot) {
        const int column = plot % 10, row = plot / 10;
        const vec3 foot{8 * column - 40, 0, 8 * row};
        towerTops.push_back(scene.AddTower(1 + plot % 5, foot).back());
        for (int level = 0; level < 4; ++level) {
            const Body body = scene.Add({.collider = shapes[(plot + level) % 3],
                                         .position = foot + vec3{4, 1 + 1.3 * level, 4} + random.Cube(0.2f),
                                         .rotation = Turn(60, random.Direction()),
                                         .spin = random.Cube(3),
                                         .mass = random(0.2f, 20),
                                         .restitution = random(0, 0.8f)});
            body->SetContactEventsEnabled(true);
        }
    }
    return towerTops;
}

void Record(Scene& scene, int steps, History& history) {
    for (int step = 0; step < steps; ++step) {
        scene.Step();
        history.push_back({scene.physics.GetStateHash()});
        for (const ContactEvent& event : scene.physics.GetContactEvents())
            for (const BodyId id : {event.collision.bodyA, event.collision.bodyB})
                history.back().push_back(std::uint64_t(id));
    }
}

/// Lets a wall and a yard settle, then wakes, breaks and stirs them.
History Play(Scene& scene, int wallBase, int plots) {
    History history;
    scene.AddGround(0.5f, 1);
    AddWall(scene, wallBase);
    Record(scene, 2, history);
    EXPECT_EQ(scene.physics.GetStats().islands, 1U);
    EXPECT_GE(scene.physics.GetStats().contacts, std::uint32_t(wallBase * (wallBase - 1)));

    const std::vector<Body> towerTops = AddYard(scene, plots);
    Record(scene, 80, history);
    EXPECT_TRUE(std::ranges::any_of(towerTops, &RigidBody::IsSleeping));

    scene.physics.DestroyRigidBody(towerTops[1]);
    scene.physics.ApplyRadialImpulse({-30, 0, 2}, 15, 12);
    scene.physics.ApplyRadialImpulse({0, 1, -19}, 4, 30);
    scene.Add({.type = BodyType::Kinematic, .position = {-42, 0.6f, 0}, .velocity = 5.0f * kX, .spin = kY});
    Record(scene, 50, history);
    return history;
}

/// The wall has over 3,000 contacts, which is enough to be shared between threads.
History PlayLargeScene(int threads) {
    Scene scene(Backend::CPU, {.threadCount = threads});
    return Play(scene, 56, 60);
}

testing::AssertionResult Agree(const History& a, const History& b) {
    if (a == b) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "they part at step " << std::ranges::mismatch(a, b).in1 - a.begin();
}

TEST(Determinism, TheBitsAreTheSameOnOneTwoAndSevenThreads) {
    const History alone = PlayLargeScene(1);
    EXPECT_TRUE(Agree(PlayLargeScene(2), alone));
    EXPECT_TRUE(Agree(PlayLargeScene(7), alone));
}

TEST(Determinism, TheBitsAreTheSameOnEveryVectorTarget) {
    const History widest = PlayLargeScene(1);
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        EXPECT_TRUE(Agree(PlayLargeScene(1), widest)) << hwy::TargetName(target);
    }
    hwy::SetSupportedTargetsForTest(0);
}

CAIRN_BACKEND_SUITE(Repeatability);

TEST_P(Repeatability, TwoRunsGiveTheSameBits) {
    Scene first(GetParam()), second(GetParam());
    EXPECT_TRUE(Agree(Play(first, 8, 5), Play(second, 8, 5)));
}

TEST(StateHash, ChangesWithPoseVelocityAndSleep) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body body = scene.Add({.position = kX});
    std::vector<std::uint64_t> seen;
    const auto isNew = [&] {
        seen.push_back(scene.physics.GetStateHash());
        return std::ranges::count(seen, seen.back()) == 1;
    };
    EXPECT_TRUE(isNew());
    scene.RunUntilAsleep(body);
    EXPECT_TRUE(isNew());
    body->SetPosition(std::nextafter(1.0f, 2.0f) * kX);
    EXPECT_TRUE(isNew());
    body->SetRotation(Turn(0.001f, kX));
    EXPECT_TRUE(isNew());
    body->SetLinearVelocity(1e-6f * kY);
    EXPECT_TRUE(isNew());
    body->SetAngularVelocity(1e-6f * kZ);
    EXPECT_TRUE(isNew());
}

}  // namespace
}  // namespace cairn::test
