// The rules of docs/conventions.md on threads. ThreadSanitizer gives these their full force.
#include "physics/hardening/monkey.h"
#include "support/zoo.h"

#include <future>

namespace cairn::test {
namespace {

// What play(index) gives for each index below the count, with a thread for each.
template <class Play>
auto PlayAtOnce(unsigned count, const Play& play) {
    std::vector<std::future<decltype(play(0U))>> running;
    running.reserve(count);
    for (unsigned index = 0; index < count; ++index) running.push_back(std::async(std::launch::async, play, index));
    std::vector<decltype(play(0U))> results;
    results.reserve(count);
    for (auto& each : running) results.push_back(each.get());
    return results;
}

TEST(Threads, SystemsThatAreEditedAndSteppedAtOnceEndAsEachDoesAlone) {
    const auto play = [](unsigned seed) {
        PhysicsSystem physics({.threadCount = 2});
        Monkey monkey(physics, seed, 0);
        for (int call = 0; call < 500; ++call) monkey.Act();
        return physics.GetStateHash();
    };
    const std::vector<std::uint64_t> together = PlayAtOnce(4, play);
    for (unsigned seed = 0; seed < together.size(); ++seed) EXPECT_EQ(together[seed], play(seed));
}

TEST(Threads, SystemsMayShareCollidersThatNoneHasBuiltYet) {
    std::vector<std::shared_ptr<Collider>> shapes;
    for (const Species& species : MovableSpecies()) shapes.push_back(species.Make());
    const auto play = [&](unsigned /*index*/) {
        Scene scene(Backend::CPU, {.threadCount = 2});
        scene.AddGround();
        float height = 0;
        for (const auto& shape : shapes) scene.Add({.collider = shape, .position = (height += 1.1f) * kY});
        scene.Step(20);
        const Snapshot snapshot = scene.physics.SaveSnapshot();
        scene.Step(20);
        scene.physics.RestoreSnapshot(snapshot);
        scene.Step(20);
        return scene.physics.GetStateHash();
    };
    const std::vector<std::uint64_t> together = PlayAtOnce(3, play);
    EXPECT_EQ(together, std::vector(3, play(0)));
}

TEST(Threads, ALargeIslandAndItsQueriesAreSharedAmongThem) {
    const auto play = [](int threads) {
        Scene scene(Backend::CPU, {.threadCount = threads, .maxSubSteps = 4});
        scene.AddGround();
        const auto ball = Ball();
        Body last;
        for (int i = 0; i < 1600; ++i) {
            const int layer = i / 400;
            const Body next = scene.Add({.collider = ball, .position = {i % 20, layer + 0.5, i / 20 % 20}});
            if (i % 20 != 0 && i > 1200)
                scene.physics.CreateJoint<BallJoint>(last, next, next->GetPosition() - kX / 2.0f);
            last = next;
        }
        last->SetMass(100);
        scene.physics.CreateParticleSystem()->AddSheet(
            {.corner = 4.1f * kY, .columns = 40, .rows = 40, .stretch = {.stiffness = 50}, .shear = {.stiffness = 5}});
        scene.Step(2);
        const auto heights = PlayAtOnce(3, [&](unsigned index) {
            RaycastHit hit;
            return scene.physics.Raycast({index + 5, 10, 5}, -kY, 20, hit) ? hit.point.y : 0;
        });
        for (const float height : heights) EXPECT_NEAR(height, 4, 0.05f);
        return scene.physics.GetStateHash();
    };
    EXPECT_EQ(play(3), play(1));
}

}  // namespace
}  // namespace cairn::test
