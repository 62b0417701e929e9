#pragma once

#include "context.h"
#include "device_array.h"
#include "step_plan.h"

#include <cairn/gpu/storage_set.h>

#include <cstdint>

namespace cairn::detail::vulkan {

// Calls visit(a member of Capacities) for each.
template <class Visit>
void ForEachList(const Visit& visit) {
    for (uint Capacities::* list :
         {&Capacities::contacts, &Capacities::piecePairs, &Capacities::constraints, &Capacities::landings,
          &Capacities::splitBodies, &Capacities::events, &Capacities::handovers})
        visit(list);
}

// Every buffer of one world, and how large each must be. None ever shrinks, and those of a feature that the world has
// not used do not exist.
class StepMemory {
public:
    explicit StepMemory(Context& context);

    // Returns whether the bodies on the device were lost in making room.
    bool ReserveBodies(uint count, uint features);
    void ReserveEdits(uint count, uint features);
    // These four lose what the arrays held, if they return true or nothing.
    bool ReserveGeometry(std::size_t bytes);
    void ReserveJoints(std::size_t jointCount, std::size_t rowCount);
    bool ReserveParticles(uint setCount, uint particleCount, const ParticleCounts& solved);
    void ReserveApartPairs(std::size_t count);
    // This keeps the first so many.
    void ReserveOldContacts(uint count, uint kept);

    // Makes room for at least this much, with some to spare. It keeps all that lasts from step to step.
    void Reserve(const Capacities& wanted, uint features);

    // Makes this step's contacts the old ones.
    void SwapContacts();

    // Fills in what the memory itself decides, and stages the rest for the next submission.
    void Stage(Frame frame, const Tally& start) const;

    // Whether a step that fits leaves nothing of the old manifolds.
    [[nodiscard]] bool SpendsOldManifolds() const { return constraints.GetBuffer().GetSize() == 0; }
    [[nodiscard]] const Capacities& GetRoom() const { return m_Room; }
    [[nodiscard]] const gpu::StorageSet& GetSet() const { return m_Set; }
    // Of the device's own memory.
    [[nodiscard]] std::uint64_t CountBytes() const;

    // Changes whenever a buffer that recorded commands may name is replaced.
    [[nodiscard]] std::uint64_t GetVersion() const { return m_Version; }

#define CAIRN_ARRAY(Type, name) DeviceArray<Type> name;
#define CAIRN_VIEW(Type, name)
#include "arrays.inl"
    DeviceArray<std::byte> geometry;

    // Working space for sorts and scans.
    DeviceArray<SortEntry> spareLeaves;
    DeviceArray<uint> tileSums;

    gpu::Buffer inputs, tally;

    // The host's side. The edits are there too, and are read in place, once.
    gpu::Buffer stagedInputs, stagedTally, returnedTally;
    DeviceArray<BodyState> returnedStates;
    DeviceArray<Verdict> returnedVerdicts;
    DeviceArray<JointState> returnedJoints;
    DeviceArray<RowState> returnedRows;
    DeviceArray<SetTerms> stagedSets;
    DeviceArray<SetOutcome> returnedOutcomes;
    DeviceArray<ParticleState> returnedParticles;
    DeviceArray<SpringState> returnedSprings;
    DeviceArray<Vec3> returnedBends;
    DeviceArray<PairState> returnedPairs;
    DeviceArray<NeighborState> returnedNeighbors;

private:
    // These return whether any was replaced.
    template <class... T>
    bool Grow(std::size_t count, DeviceArray<T>&... arrays);
    template <class... T>
    bool GrowIn(gpu::Memory memory, std::size_t count, DeviceArray<T>&... arrays);
    template <class T>
    void GrowKeeping(DeviceArray<T>& array, uint count, uint kept);
    // Has arrays share memory that are never in use at once.
    void Lodge(uint features);
    [[nodiscard]] uint ContactTableSize() const;

    Context& m_Context;
    gpu::StorageSet m_Set;
    uint m_BodyRoom = 0, m_EditRoom = 0, m_JointRoom = 0, m_RowRoom = 0;
    Capacities m_Room{};
    std::uint64_t m_Version = 0;
};

}  // namespace cairn::detail::vulkan
