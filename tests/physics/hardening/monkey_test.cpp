// Random calls on the whole interface. CAIRN_MONKEY_SEEDS=first-last in the environment runs other seeds.
#include "physics/hardening/monkey.h"

#include "support/soundness.h"

#include <cstdio>
#include <cstdlib>

namespace cairn::test {
namespace {

constexpr int kCalls = 1500;
constexpr int kCallsBetweenAudits = 100;

auto Seeds() {
    unsigned first = 13, last = 18;
    // NOLINTNEXTLINE(bugprone-unchecked-string-to-number-conversion)
    if (const char* given = std::getenv("CAIRN_MONKEY_SEEDS")) std::sscanf(given, "%u-%u", &first, &last);
    return testing::Range(first, last + 1);
}

using RandomCalls = testing::TestWithParam<unsigned>;
INSTANTIATE_TEST_SUITE_P(, RandomCalls, Seeds(), testing::PrintToStringParamName());

// Loading a snapshot's bytes checks every index and list of the simulation against the others.
TEST_P(RandomCalls, LeaveTheWorldFiniteAndItsListsInAgreement) {
    Monkey monkey(GetParam(), GetParam() % 2 == 0 ? 15 : 150);
    PhysicsSystem& physics = monkey.physics;
    for (int call = 1; call <= kCalls; ++call) {
        monkey.Act();
        ASSERT_EQ(FindUnsoundness(physics), "") << "after call " << call;
        ASSERT_FALSE(HasFailure()) << "in call " << call;
        if (call % kCallsBetweenAudits != 0) continue;
        physics.EndStep();
        ASSERT_EQ(physics.TryLoadSnapshot(physics.SaveSnapshot().Save()).error, "") << "after call " << call;
    }
    EXPECT_GT(physics.GetStats().rejectedCalls, 0U);
}

}  // namespace
}  // namespace cairn::test
