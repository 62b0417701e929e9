#pragma once

#include "layout.h"

#include <cstdint>

namespace cairn::detail::vulkan {

// The records of some particle sets.
struct ParticleCounts {
    uint particles = 0, springs = 0, bends = 0, holds = 0, phases = 0, pairs = 0, buckets = 0;

    bool operator==(const ParticleCounts&) const = default;
};

// All that the commands of a step depend on. While it stays the same they are submitted again, not recorded.
struct StepPlan {
    std::uint64_t memoryVersion = 0;
    uint contactRoom = 0;
    uint bodyCount = 0, jointCount = 0, rowCount = 0;
    uint features = 0;
    uint subSteps = 0;
    uint groupSubSteps = 0;  // the most for an island that has a workgroup
    uint colorLimit = 0, jointColors = 0;
    uint coloringRounds = 0;
    uint impactSweeps = 0;
    uint setCount = 0;
    uint setDispatches = 0;   // in each sub-step
    ParticleCounts solved{};  // of the sets that are not too large

    [[nodiscard]] bool Uses(uint anyOf) const { return (features & anyOf) != 0; }
    [[nodiscard]] uint Solver() const {
        if (Uses(kUsesJoints)) return kJointedSolver;
        return Uses(kUsesLocks | kUsesMaterials) ? kRichSolver : kPlainSolver;
    }

    bool operator==(const StepPlan&) const = default;
};

// Chooses how much work to record from what the last step needed. Nothing depends on its being right: a contact with
// no colour is still solved, and a contact's stiffness is capped by the sub-steps that it gets.
//
// It sees only the simulation, never the sizes of buffers, so results do not depend on when those grow.
class StepPlanner {
public:
    void ExpectNewContacts() { m_ExpectsNewContacts = true; }
    // The most that any island wants, of those that do not fit in a workgroup.
    void NoteSubSteps(float subSteps) { m_SubSteps = subSteps; }
    void NoteOutcome(const Tally& tally);

    // Sets the counts of sub-steps, sweeps and the colours of contacts, from the features and the colours of joints.
    void Complete(StepPlan& plan, const StepParameters& parameters) const;

private:
    float m_SubSteps = 0;
    uint m_ColorsUsed = 0;
    uint m_LeftOver = 0;
    bool m_ExpectsNewContacts = true;
};

}  // namespace cairn::detail::vulkan
