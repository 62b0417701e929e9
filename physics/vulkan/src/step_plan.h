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
    bool reportsContacts = false;

    bool operator==(const StepPlan&) const = default;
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
    // The most that any island wants, of those that do not fit in a workgroup.
    void NoteSubSteps(float subSteps) { m_SubSteps = subSteps; }
    void NoteOutcome(const Tally& tally);

    // Leaves out what depends on the memory.
    [[nodiscard]] StepPlan Plan(uint bodyCount, const StepParameters& parameters) const;

private:
    float m_SubSteps = 0;
    uint m_ColorsUsed = 0;
    uint m_LeftOver = 0;
    bool m_ExpectsNewContacts = true;
    bool m_Bounces = false;
    bool m_ReportsContacts = false;
};

}  // namespace cairn::detail::vulkan
