// What a step asks of the device, as its instruments count it.
#include "heap.h"
#include "instruments.h"
#include "step_memory.h"

#include <numeric>
#include <tuple>

namespace cairn::test {
namespace {

using detail::vulkan::Capacities;
using detail::vulkan::Instruments;
using detail::vulkan::PassCost;
using detail::vulkan::StepCost;

void Attach(Scene& scene, Instruments& instruments) {
    scene.physics.SetGPUBackend(CreateBackendWith(instruments));
    scene.physics.SetGPUAccelerationEnabled(true);
}

std::uint32_t DispatchesOf(const StepCost& cost) {
    return std::transform_reduce(cost.passes.begin(), cost.passes.end(), 0U, std::plus(),
                                 std::mem_fn(&PassCost::dispatches));
}

/// A floor of cubes with a rock on each of some, a pendulum and a wind.
StepCost SteadyStepOf(int side) {
    Instruments instruments;
    Scene scene(Backend::CPU, {.sleepingEnabled = false});
    Attach(scene, instruments);
    scene.AddGround();
    const auto drum = std::make_shared<CylinderCollider>(0.4f, 0.3f);
    for (int i = 0; i < side * side; ++i) {
        const vec3 place{2 * (i % side) - side, 0.5f, 2 * (i / side) - side};
        scene.Add({.position = place});
        if (i % 16 == 0) scene.Add({.collider = drum, .position = place + 0.8f * kY});
    }
    scene.physics.CreateJoint<BallJoint>(nullptr, scene.Add({.position = {1, 9, 0}}), vec3{0, 9, 0});
    scene.physics.AddEffector(std::make_shared<FieldEffector<Wind>>(Wind{.velocity = 0.1f * kX}));
    scene.Step(5);
    return instruments.steps.back();
}

TEST(VulkanCost, ASteadyStepIsOneSubmissionWithNoUploadAndAsManyDispatchesAtAnySize) {
    const StepCost small = SteadyStepOf(36);
    const StepCost large = SteadyStepOf(96);
    EXPECT_EQ(large.submissions, 1U);
    EXPECT_EQ(large.uploaded, 0U);
    EXPECT_LT(DispatchesOf(large), 200U);
    EXPECT_EQ(DispatchesOf(large), DispatchesOf(small));
}

TEST(VulkanCost, AnEditSendsOneBody) {
    Instruments instruments;
    Scene scene(Backend::CPU, {.sleepingEnabled = false});
    Attach(scene, instruments);
    scene.AddGround();
    const Body top = scene.AddTower(20).back();
    scene.Step(3);
    top->ApplyImpulse(kY);
    scene.Step();
    EXPECT_EQ(instruments.steps.back().submissions, 1U);
    EXPECT_EQ(instruments.steps.back().uploaded, sizeof(detail::vulkan::BodyEdit));
}

struct History {
    std::vector<std::uint64_t> hashes;
    std::vector<std::tuple<ContactEventType, BodyId, BodyId>> events;
};

/// Each list starts with room for 16, and something here needs more of it. Bodies, joints and shapes come late, too.
/// In a world that is not `watched` by events or a hook, the solver works in the memory of the old manifolds.
History PlayEverything(Instruments& instruments, bool watched) {
    Scene scene(Backend::CPU);
    PhysicsSystem& physics = scene.physics;
    Attach(scene, instruments);
    physics.SetMaxGPUObjects(instruments.room.contacts);
    physics.SetContactHook([](PendingContact& /*contact*/) {});
    AddFallingHeap(scene);
    for (const Body& body : physics.GetBodies()) {
        if (!watched) body->SetContactEventsEnabled(false);
    }
    const std::vector<Body> tower = scene.AddTower(24, {20, 0, 0});
    History history;
    for (int step = 0; step < 40; ++step) {
        if (step == 10) tower.back()->SetContactHookEnabled(watched);
        for (int i = 0; step == 20 && i < 60; ++i) {
            const vec3 place{3 * i - 90, 0.5f, 20};
            const Body drum =
                scene.Add({.collider = std::make_shared<CylinderCollider>(0.5f, 0.5f), .position = place});
            physics.CreateJoint<BallJoint>(drum, scene.Add({.position = place + 2.0f * kY}), place + kY);
        }
        // Each of these plates lies on more balls than there are colours.
        for (int i = 0; step == 30 && i < 5 * 25; ++i) {
            const vec3 corner{6 * (i / 25), 0, -30};
            scene.Add({.collider = Ball(0.4f), .position = corner + vec3{i % 5, 0.4f, i / 5 % 5}});
            if (i % 25 == 0) scene.Add({.collider = Box({2.5f, 0.2f, 2.5f}), .position = corner + vec3{2, 1, 2}});
        }
        scene.Step();
        history.hashes.push_back(physics.GetStateHash());
        for (const ContactEvent& event : physics.GetContactEvents())
            history.events.emplace_back(event.type, event.collision.bodyA, event.collision.bodyB);
    }
    return history;
}

TEST(VulkanCost, EveryListThatOverflowsGivesTheSameBitsAndEventsAsAnAmpleOne) {
    Instruments tight, ample;
    detail::vulkan::ForEachList([&](std::uint32_t Capacities::* list) { ample.room.*list = 4000; });
    const History grown = PlayEverything(tight, true);
    const History roomy = PlayEverything(ample, true);
    EXPECT_EQ(grown.hashes, roomy.hashes);
    EXPECT_EQ(grown.events, roomy.events);
    EXPECT_GT(grown.events.size(), 200U);
    int index = 0;
    detail::vulkan::ForEachList([&](std::uint32_t Capacities::* list) {
        EXPECT_GT(tight.overflows.*list, 0U) << "list " << index;
        EXPECT_EQ(ample.overflows.*list, 0U) << "list " << index;
        ++index;
    });
}

TEST(VulkanCost, AStepThatRunsAgainStillHasTheManifoldsThatItsSolverWouldOverwrite) {
    Instruments tight, ample;
    detail::vulkan::ForEachList([&](std::uint32_t Capacities::* list) { ample.room.*list = 4000; });
    EXPECT_EQ(PlayEverything(tight, false).hashes, PlayEverything(ample, false).hashes);
    for (const auto list : {&Capacities::contacts, &Capacities::piecePairs, &Capacities::constraints,
                            &Capacities::landings, &Capacities::splitBodies})
        EXPECT_GT(tight.overflows.*list, 0U);
}

}  // namespace
}  // namespace cairn::test
