#include "step_memory.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace cairn::detail::vulkan {
namespace {

using gpu::Memory;

// A quarter more than is wanted, or for a long list a sixteenth.
uint RoomFor(std::size_t count, uint room) {
    constexpr uint kLeastRoom = 16;
    constexpr uint kLongList = 1U << 14U;
    const auto wanted = static_cast<uint>(count);
    if (wanted <= room && room > 0) return room;
    return wanted + std::max(std::min(wanted, kLongList) / 4, wanted / 16) + kLeastRoom;
}

}  // namespace

StepMemory::StepMemory(Context& context)
    : inputs(context.GetDevice(), sizeof(Inputs), Memory::DeviceLocal),
      tally(context.GetDevice(), sizeof(Tally), Memory::DeviceLocal, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT),
      stagedInputs(context.GetDevice(), sizeof(Inputs), Memory::Upload),
      stagedTally(context.GetDevice(), sizeof(Tally), Memory::Upload),
      returnedTally(context.GetDevice(), sizeof(Tally), Memory::Readback),
      m_Context(context),
      m_Set(context.GetDevice(), kBindingCount) {
    m_Set.Set(kInputsBinding, inputs);
    m_Set.Set(kTallyBinding, tally);
}

template <class... T>
bool StepMemory::GrowIn(Memory memory, std::size_t count, DeviceArray<T>&... arrays) {
    const std::uint64_t before = m_Version;
    ((m_Version += arrays.Reserve(m_Context.GetDevice(), count, memory) ? 1 : 0), ...);
    return m_Version != before;
}

template <class... T>
bool StepMemory::Grow(std::size_t count, DeviceArray<T>&... arrays) {
    return GrowIn(Memory::DeviceLocal, count, arrays...);
}

template <class T>
void StepMemory::GrowKeeping(DeviceArray<T>& array, uint count, uint kept) {
    if (array.BytesOf(count) <= array.GetBuffer().GetSize()) return;
    DeviceArray<T> larger;
    Grow(RoomFor(count, 0), larger);
    if (kept > 0) {
        gpu::CommandBuffer commands(m_Context.GetDevice());
        commands.Begin();
        commands.Barrier(gpu::kCompute | gpu::kTransfer, gpu::kTransfer);
        commands.Copy(array.GetBuffer(), larger.GetBuffer(), array.BytesOf(kept));
        m_Context.Run(commands);
    }
    array = std::move(larger);
}

bool StepMemory::ReserveBodies(uint count, uint features) {
    const uint room = m_BodyRoom = RoomFor(count, m_BodyRoom);
    bool lost = Grow(room, states, dynamics, surfaces);
    if ((features & kUsesDetails) != 0) lost = Grow(room, details) || lost;
    if ((features & kUsesFields) != 0) lost = Grow(room, ownDynamics) || lost;
    if ((features & kUsesPoses) != 0) lost = Grow(room, poses) || lost;
    if ((features & kUsesJoints) != 0) Grow(room, jointedBodies);
    Grow(room, scratch, parents, islands, verdicts, groupRoots, motions);
    GrowIn(Memory::Readback, room, returnedStates, returnedVerdicts);
    return lost;
}

// Only the inputs name these, so the commands stand.
void StepMemory::ReserveEdits(uint count, uint features) {
    m_EditRoom = RoomFor(count, m_EditRoom);
    edits.Reserve(m_Context.GetDevice(), m_EditRoom, Memory::Upload);
    if ((features & kUsesDetails) != 0) editedDetails.Reserve(m_Context.GetDevice(), m_EditRoom, Memory::Upload);
}

bool StepMemory::ReserveGeometry(std::size_t bytes) {
    return bytes > geometry.GetBuffer().GetSize() && Grow(bytes + bytes / 4, geometry);
}

void StepMemory::ReserveJoints(std::size_t jointCount, std::size_t rowCount) {
    m_JointRoom = RoomFor(jointCount, m_JointRoom);
    m_RowRoom = RoomFor(rowCount, m_RowRoom);
    Grow(m_JointRoom, joints, jointStates, jointWork);
    Grow(std::size_t{m_JointRoom} * 2, jointLists, jointEnds);
    Grow(m_RowRoom, rows, rowStates, rowWork);
    GrowIn(Memory::Readback, m_JointRoom, returnedJoints);
    GrowIn(Memory::Readback, m_RowRoom, returnedRows);
}

bool StepMemory::ReserveParticles(uint setCount, uint particleCount, const ParticleCounts& solved) {
    const std::uint64_t before = m_Version;
    const auto room = [](uint count) { return std::size_t{std::bit_ceil(count)}; };
    Grow(room(setCount), sets, setOutcomes);
    Grow(room(setCount) * kMaxPartners, neighbors, partners);
    Grow(room(particleCount), particles, particleStates);
    Grow(room(solved.particles), particleLoads, particleWork);
    Grow(room(solved.particles) * kMaxPlanes, planes);
    Grow(room(solved.springs), springs, springStates, springRows);
    Grow(room(solved.bends), bends, bendForces, bendRows);
    Grow(room(solved.holds), holds, holdWork);
    Grow(room(solved.phases), bondPhases);
    Grow(room(solved.pairs), pairStates, pairWork, lastPairs, pairOrder);
    Grow(room(solved.buckets), buckets);
    GrowIn(Memory::Upload, room(setCount), stagedSets);
    GrowIn(Memory::Readback, room(setCount), returnedOutcomes);
    GrowIn(Memory::Readback, room(setCount) * kMaxPartners, returnedNeighbors);
    GrowIn(Memory::Readback, room(solved.particles), returnedParticles);
    GrowIn(Memory::Readback, room(solved.springs), returnedSprings);
    GrowIn(Memory::Readback, room(solved.bends), returnedBends);
    GrowIn(Memory::Readback, room(solved.pairs), returnedPairs);
    return m_Version != before;
}

void StepMemory::ReserveApartPairs(std::size_t count) { Grow(std::bit_ceil(count), apartPairs); }

void StepMemory::ReserveOldContacts(uint count, uint kept) {
    GrowKeeping(oldContacts, count, kept);
    GrowKeeping(oldManifolds, count, kept);
}

void StepMemory::Reserve(const Capacities& wanted, uint features) {
    ForEachList([&](uint Capacities::* list) { m_Room.*list = RoomFor(wanted.*list, m_Room.*list); });
    const std::size_t eventMarks = std::size_t{m_Room.contacts} * 2 + 1;
    const std::size_t digits =
        std::size_t{DivideRoundingUp(std::max(m_BodyRoom, m_Room.contacts), kSortTile)} * kRadix + 1;
    Grow(ContactTableSize(), contactTable);
    Lodge(features);
    Grow(m_Room.contacts, contacts, manifolds, colorings);
    Grow(digits, digitOffsets);
    Grow(std::max(eventMarks, digits) / kScanTile + 1, tileSums);
    Grow(m_Room.landings, landings);
    Grow(std::size_t{m_BodyRoom} + m_Room.contacts + m_JointRoom, groupItems);
    Grow(m_Room.splitBodies, motionSums);
    GrowIn(Memory::Readback, m_Room.handovers, handovers);
    if ((features & kUsesMaterials) != 0) Grow(m_Room.constraints, tractions);
    if ((features & kUsesPieces) != 0) {
        Grow(m_Room.contacts, pairPlans);
        Grow(std::size_t{m_Room.contacts} + 1, pieceOffsets, furtherOffsets);
        Grow(m_Room.piecePairs, piecePairs);
    }
    if ((features & kUsesEvents) != 0) {
        Grow(eventMarks, eventOffsets);
        GrowIn(Memory::Readback, m_Room.events, events);
    }
}

// The broad phase is over before there are motions, and old contacts have been found before the new are sorted.
void StepMemory::Lodge(uint features) {
    static_assert(2 * sizeof(TreeNode) + sizeof(Aabb) + 2 * sizeof(SortEntry) + 3 * sizeof(uint) <= sizeof(Motion));
    VkDeviceAddress next = nodes.LodgeAt(motions.GetPointer().address, std::size_t{m_BodyRoom} * 2);
    next = bounds.LodgeAt(next, m_BodyRoom);
    next = leaves.LodgeAt(next, m_BodyRoom);
    next = spareLeaves.LodgeAt(next, m_BodyRoom);
    next = firstArrivals.LodgeAt(next, m_BodyRoom);
    pairOffsets.LodgeAt(next, std::size_t{m_BodyRoom} + 1);
    solveOrder.LodgeAt(contactTable.GetPointer().address, m_Room.contacts);

    const gpu::Buffer& old = oldManifolds.GetBuffer();
    if ((features & kKeepsOldManifolds) == 0 && m_Room.constraints * sizeof(StoredConstraint) <= old.GetSize()) {
        constraints.LodgeAt(old.GetAddress(), m_Room.constraints);
    } else {
        constraints.Reserve(m_Context.GetDevice(), m_Room.constraints);  // only the inputs name it
    }
}

void StepMemory::SwapContacts() {
    std::swap(contacts, oldContacts);
    std::swap(manifolds, oldManifolds);
}

void StepMemory::Stage(Frame frame, const Tally& start) const {
    frame.room = m_Room;
    frame.contactTableMask = ContactTableSize() - 1;
    stagedInputs.Mapped<Inputs>().front() = {
#define CAIRN_ARRAY(Type, name) name.GetPointer(),
#define CAIRN_VIEW(Type, name) {geometry.GetPointer().address},
#include "arrays.inl"
        frame};
    stagedTally.Mapped<Tally>().front() = start;
}

std::uint64_t StepMemory::CountBytes() const {
    std::uint64_t bytes = 0;
    for (const gpu::Buffer* buffer : {
#define CAIRN_ARRAY(Type, name) &name.GetBuffer(),
#define CAIRN_VIEW(Type, name)
#include "arrays.inl"
             &geometry.GetBuffer(), &tileSums.GetBuffer(), &inputs, &tally}) {
        if (buffer->Mapped().empty()) bytes += buffer->GetSize();
    }
    return bytes;
}

uint StepMemory::ContactTableSize() const { return std::bit_ceil(2 * m_Room.contacts); }

}  // namespace cairn::detail::vulkan
