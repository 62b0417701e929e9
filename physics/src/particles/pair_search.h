#pragma once

#include "particles/motion.h"
#include "particles/particle_set.h"

#include <vector>

namespace cairn::detail {

// Lists the particles of one set that are within a skin of each other. The list holds until some have moved that far
// against others (Verlet, 1967), so it follows them however they swerve within a step.
class PairSearch {
public:
    // Whether a pair that is not listed might touch in the next sub-step.
    [[nodiscard]] bool IsStale(const ParticleSet& set, const ParticleMotion& motion, float h) const;
    // Replaces the set's pairs. Those that stay keep their friction.
    void Search(ParticleSet& set, const ParticleMotion& motion, ThreadPool* threads);

private:
    // A particle in the grid.
    struct Entry {
        Vec3 place;  // from the set's first particle
        uint particle;
    };

    [[nodiscard]] uint HashOf(const Vec3& place) const;
    void FillGrid(const ParticleSet& set, const ParticleMotion& motion);
    void FindPairsOf(const ParticleSet& set, uint particle, Array<ParticlePair>& pairs) const;

    float m_Reach = 0;     // between the centres of a pair; also the side of a cell
    uint m_Mask = 0;       // takes a hash to a bucket
    Array<Vec3> m_Shifts;  // at the last search
    Array<Vec3> m_Places;  // likewise, as in Entry
    Array<uint> m_Starts;  // by bucket, in m_Entries
    Array<Entry> m_Entries;
    std::vector<Array<ParticlePair>> m_Found;  // by chunk
    Array<ParticlePair> m_OldPairs;
};

}  // namespace cairn::detail
