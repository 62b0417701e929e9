#include "step_plan.h"

#include <algorithm>
#include <utility>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kSpareColors = 2;      // beyond those that the last step used
constexpr uint kSteadyRounds = 6;     // of colouring; each gives a body at most one more coloured contact
constexpr uint kThoroughRounds = 24;  // enough for a pile that has no colours yet
constexpr uint kImpactSweeps = 2;
constexpr uint kSolverDispatchBudget = 512;  // sub-steps beyond the fewest allowed must fit in this

uint DispatchesPerSubStep(const StepPlan& plan) {
    constexpr uint kSweeps = 2;
    constexpr uint kBodyPasses = 3;
    constexpr uint kLeftOverPasses = 2;
    return (kSweeps + plan.impactSweeps) * (plan.colorLimit + kLeftOverPasses) + kSweeps * plan.jointColors +
           kBodyPasses;
}

}  // namespace

void StepPlanner::NoteOutcome(const Tally& tally) {
    m_ColorsUsed = kMaxColors;
    while (m_ColorsUsed > 0 && tally.launches[m_ColorsUsed - 1].count == 0) --m_ColorsUsed;
    // If as many are left over as before, more rounds would not colour them.
    const uint leftOver = tally.launches[kLeftOver].count;
    m_ExpectsNewContacts = std::exchange(m_LeftOver, leftOver) != leftOver && leftOver > 0;
}

void StepPlanner::Complete(StepPlan& plan, const StepParameters& parameters) const {
    const auto wanted = static_cast<uint>(m_SubSteps);
    plan.colorLimit =
        m_ExpectsNewContacts || m_LeftOver > 0 ? kMaxColors : std::min(m_ColorsUsed + kSpareColors, kMaxColors);
    plan.coloringRounds = m_ExpectsNewContacts ? kThoroughRounds : kSteadyRounds;
    plan.impactSweeps = plan.Uses(kUsesBounces) ? kImpactSweeps : 0;
    // Short sub-steps carry an impact as far with one sweep each.
    if (plan.impactSweeps > 1 && wanted * DispatchesPerSubStep(plan) > kSolverDispatchBudget) plan.impactSweeps = 1;
    const uint affordable = kSolverDispatchBudget / DispatchesPerSubStep(plan);
    plan.subSteps = std::max(std::min(wanted, affordable), static_cast<uint>(parameters.minSubSteps));
    plan.groupSubSteps = static_cast<uint>(Min(parameters.maxSubSteps, kMaxGroupSubSteps));
}

}  // namespace cairn::detail::vulkan
