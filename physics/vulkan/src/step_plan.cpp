#include "step_plan.h"

#include <algorithm>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kSpareColors = 2;      // beyond those that the last step used
constexpr uint kSteadyRounds = 6;     // of colouring; each gives a body at most one more coloured contact
constexpr uint kThoroughRounds = 24;  // enough for a pile that has no colours yet
constexpr uint kImpactSweeps = 2;
constexpr uint kSolverDispatchBudget = 2048;  // sub-steps beyond the fewest allowed must fit in this

uint DispatchesPerSubStep(const StepPlan& plan) {
    constexpr uint kSweeps = 2;
    constexpr uint kBodyPasses = 3;
    constexpr uint kLeftOverPasses = 2;
    return (kSweeps + plan.impactSweeps) * (plan.colorLimit + kLeftOverPasses) + kBodyPasses;
}

}  // namespace

void StepPlanner::NoteBody(const BodySurface& surface, bool reshaped) {
    m_ExpectsNewContacts = m_ExpectsNewContacts || reshaped;
    m_Bounces = m_Bounces || (IsDynamic(surface) && surface.restitution > 0);
    m_ReportsContacts = m_ReportsContacts || (surface.flags & kBodyReportsContacts) != 0;
}

void StepPlanner::NoteOutcome(const Tally& tally) {
    m_ColorsUsed = kMaxColors;
    while (m_ColorsUsed > 0 && tally.launches[m_ColorsUsed - 1].count == 0) --m_ColorsUsed;
    m_LeftOver = tally.launches[kLeftOver].count;
    m_ExpectsNewContacts = false;
}

StepPlan StepPlanner::Plan(uint bodyCount, const StepParameters& parameters) const {
    const bool thorough = m_ExpectsNewContacts || m_LeftOver > 0;
    StepPlan plan{.bodyCount = bodyCount,
                  .subSteps = static_cast<uint>(m_SubSteps),
                  .colorLimit = thorough ? kMaxColors : std::min(m_ColorsUsed + kSpareColors, kMaxColors),
                  .coloringRounds = thorough ? kThoroughRounds : kSteadyRounds,
                  .impactSweeps = m_Bounces ? kImpactSweeps : 0,
                  .reportsContacts = m_ReportsContacts};
    const uint affordable = kSolverDispatchBudget / DispatchesPerSubStep(plan);
    plan.subSteps = std::max(std::min(plan.subSteps, affordable), static_cast<uint>(parameters.minSubSteps));
    return plan;
}

}  // namespace cairn::detail::vulkan
