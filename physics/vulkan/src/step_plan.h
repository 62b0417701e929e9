#pragma once

#include "layout.h"

#include <cstdint>

namespace cairn::detail::vulkan {

// All that the commands of a step depend on. While it stays the same they are submitted again, not recorded.
struct StepPlan {
    std::uint64_t memoryVersion = 0;
    uint contactRoom = 0;
    uint eventRoom = 0;
    uint bodyCount = 0;
    uint subSteps = 0;
    uint colorLimit = 0;
    uint coloringRounds = 0;
    uint impactSweeps = 0;
    bool solvesInGroups = false;
    bool reportsContacts = false;

    bool operator==(const StepPlan&) const = default;
};

// The most sub-steps that any island wants, of those that fit in a workgroup and of the rest.
struct SubStepDemand {
    float smallIslands = 0;
    float largeIslands = 0;
};

// Chooses how much work to record from what the last step needed. Nothing depends on its being right: a contact with
// no colour is still solved, and a contact's stiffness is capped by the sub-steps that it gets.
//
// It sees only the simulation, never the sizes of buffers, so results do not depend on when those grow.
class StepPlanner {
public:
    // For each body that goes to the device.
    void NoteBody(const BodySurface& surface, bool reshaped);
    void NoteTouchingContact() { m_ReportsContacts = true; }
    void NoteDemand(const SubStepDemand& demand) { m_Demand = demand; }
    void NoteOutcome(const Tally& tally);

    // Leaves out what depends on the memory.
    [[nodiscard]] StepPlan Plan(uint bodyCount, const StepParameters& parameters) const;

private:
    SubStepDemand m_Demand;
    uint m_ColorsUsed = 0;
    uint m_LeftOver = 0;
    bool m_ExpectsNewContacts = true;
    bool m_Bounces = false;
    bool m_ReportsContacts = false;
};

}  // namespace cairn::detail::vulkan
