// One particle set, in the device's records.
#pragma once

#include "particles/particle_set.h"
#include "step_memory.h"
#include "uploader.h"

#include <vector>

namespace cairn::detail::vulkan {

// Springs or bends, in phases.
struct BondOrder {
    std::vector<uint> indices;
    std::vector<Span> phases;
};

struct ParticleTable {
    // If not, the device only finds the bodies that the CPU must take with it, and has no other records of it.
    bool fits = false;
    uint turns = 0;  // the most that an invocation makes of all its loops, in a sub-step
    BondOrder springs, bends;
    ParticleCounts counts;
};

ParticleTable TabulateParticles(const ParticleSet& set);

// Gives the next records to a set of this size, and adds it to `used`.
SetPlace PlaceParticles(const ParticleTable& table, ParticleCounts& used);

void UploadParticles(const ParticleSet& set, uint slot, const ParticleTable& table, const SetPlace& place,
                     const StepMemory& memory, Uploader& uploader);
// Takes the new state of a set that the device has stepped.
void ReadParticles(ParticleSet& set, uint slot, const ParticleTable& table, const SetPlace& place,
                   const StepMemory& memory);

}  // namespace cairn::detail::vulkan
