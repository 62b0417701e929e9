// Random calls on the whole interface.
#include "physics/hardening/monkey.h"

#include "support/soundness.h"

#include <algorithm>

namespace cairn::test {
namespace {

constexpr int kCalls = 1500;
constexpr int kCallsBetweenAudits = 100;

// Some seeds have the default settings, some few sub-steps and no sleep, and some other units and long steps.
PhysicsSettings SettingsOf(unsigned seed) {
    switch (seed % 3) {
        case 0: return {.threadCount = 1, .sleepingEnabled = false, .minSubSteps = 1, .maxSubSteps = 2};
        case 1: return {.threadCount = 2, .fixedTimeStep = 0.05f, .maxStepsPerUpdate = 1, .unitsPerMeter = 10};
        default: return {.threadCount = 1};
    }
}

// Loading a snapshot's bytes checks every index and list of the simulation against the others.
void Audit(PhysicsSystem& physics) {
    physics.EndStep();
    const std::uint64_t hash = physics.GetStateHash();
    const Result<Snapshot> loaded = physics.TryLoadSnapshot(physics.SaveSnapshot().Save());
    ASSERT_EQ(loaded.error, "");
    ASSERT_TRUE(physics.RestoreSnapshot(*loaded.value));
    ASSERT_EQ(physics.GetStateHash(), hash);
}

// Returns the most bodies that the back end had in a step.
std::uint32_t Play(unsigned seed, const std::shared_ptr<GPUBackend>& backend) {
    PhysicsSystem physics(SettingsOf(seed));
    Monkey monkey(physics, seed, RarityOf(seed), backend);
    std::uint32_t gpuBodies = 0;
    for (int call = 1; call <= kCalls && !testing::Test::HasFailure(); ++call) {
        SCOPED_TRACE("call " + std::to_string(call) + " of seed " + std::to_string(seed));
        monkey.Act();
        EXPECT_EQ(FindUnsoundness(physics), "");
        gpuBodies = std::max(gpuBodies, physics.GetStats().gpuBodies);
        if (call % kCallsBetweenAudits == 0) Audit(physics);
    }
    EXPECT_GT(physics.GetStats().rejectedCalls, 0U);
    return gpuBodies;
}

using RandomCalls = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(, RandomCalls, testing::ValuesIn(MonkeySeeds()), testing::PrintToStringParamName());

TEST_P(RandomCalls, LeaveTheWorldFiniteAndItsListsInAgreement) { EXPECT_EQ(Play(GetParam(), nullptr), 0U); }

#ifdef CAIRN_WITH_VULKAN
TEST(RandomCallsOnADevice, LeaveTheWorldFiniteAndItsListsInAgreement_Vulkan) {
    for (const unsigned seed : MonkeySeeds()) EXPECT_GT(Play(seed, SharedGPUBackend(Backend::Vulkan)), 0U);
}
#endif

}  // namespace
}  // namespace cairn::test
