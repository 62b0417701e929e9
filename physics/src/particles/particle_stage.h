#pragma once

#include "dynamics/awake_set.h"
#include "particles/particle_solver.h"
#include "particles/surface_search.h"

#include <algorithm>
#include <deque>
#include <optional>
#include <span>
#include <vector>

namespace cairn::detail {

// The particles' part in the CPU's step.
//
// A set that is attached to a dynamic body, or may touch one in this step, joins that body's island: it takes its
// sub-steps in the island's batch, and sleeps when the island does. Any other set steps and sleeps alone.
class ParticleStage {
public:
    ParticleStage(World& world, ThreadPool& threads);

    // Until the next call it steps only these sets, which are in rising order; or all, if it is given nothing.
    void Restrict(std::optional<std::span<const uint>> sets) { m_Only = sets; }

    void BeginStep();
    // Wakes the sets that bodies disturb, finds the contacts of those that are awake, and wakes the bodies that they
    // meet. Returns whether it woke any body, after which it must be called again.
    bool CollideAndWake(AwakeSet& awake);
    [[nodiscard]] std::span<ParticleRun* const> CoupledRuns() const { return m_Coupled; }
    // Steps the others. Kinematic bodies must not have moved yet.
    void SolveLoneSets();
    // To follow every batch.
    void EndStep();

private:
    // Some particles of one set, for one thread.
    struct Share {
        uint set;
        uint begin, end;
    };

    [[nodiscard]] bool IsHere(uint set) const { return !m_Only || std::ranges::binary_search(*m_Only, set); }
    [[nodiscard]] bool IsApproached(const ParticleSet& set);
    void ListShares(uint set);
    void Enlist(uint slot, std::span<const Array<SurfaceContact>> found, AwakeSet& awake);
    void RenewNeighbors(ParticleSet& set, std::span<const Array<SurfaceContact>> found);

    World& m_World;
    ThreadPool& m_Threads;
    std::optional<std::span<const uint>> m_Only;
    std::deque<ParticleRun> m_Runs;         // by slot
    std::vector<SurfaceSearch> m_Searches;  // by thread
    Array<bool> m_Enlisted;                 // by slot: it has a run in this step
    std::vector<ParticleRun*> m_Coupled, m_Lone;
    Array<Share> m_Shares;
    std::vector<Array<SurfaceContact>> m_Found;  // by share
    Array<uint> m_Slots;
    Array<Neighbor> m_Neighbors;
};

}  // namespace cairn::detail
