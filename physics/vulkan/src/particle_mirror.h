#pragma once

#include "particle_table.h"
#include "particles/surface_search.h"

#include <vector>

namespace cairn::detail::vulkan {

// Keeps the device's copy of the particle sets in step with the host's, as WorldMirror does for bodies. The host
// chooses each set's sub-steps, and times its rest.
class ParticleMirror {
public:
    ParticleMirror(World& world, StepMemory& memory, Uploader& uploader)
        : m_World(world), m_Memory(memory), m_Uploader(uploader) {}

    // Sends the sets that have changed, and returns whether any is awake.
    bool Stage();
    // Follows that, once the world's sub-steps have been chosen.
    void Plan(StepPlan& plan, Tally& start);

    // These follow a submission. The first prepares another, in which the CPU has the sets whose pairs did not fit.
    void GiveUpCrowded();
    void ListHostSets(Array<uint>& slots) const;
    [[nodiscard]] std::uint64_t CountSweptBytes() const;
    // Once the bodies have been read.
    void Read();

private:
    struct Entry {
        ParticleTable table;
        SetPlace place{};
        float effort = 0;
        uint stepsOnHost = 0;          // before it is tried on the device again
        uint flags = 0, subSteps = 0;  // in this step
    };

    [[nodiscard]] uint FlagsOf(const ParticleSet& set, const Entry& entry) const;
    [[nodiscard]] bool Has(uint slot, uint flag) const {
        return (m_Memory.returnedOutcomes.Mapped()[slot].flags & flag) != 0;
    }
    void StopTunneling(ParticleSet& set);

    World& m_World;
    StepMemory& m_Memory;
    Uploader& m_Uploader;
    std::vector<Entry> m_Entries;  // by slot
    ParticleCounts m_Solved;
    uint m_ParticleCount = 0;
    SurfaceSearch m_Search{m_World};
};

}  // namespace cairn::detail::vulkan
