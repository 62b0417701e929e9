#include "step_memory.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace cairn::detail::vulkan {
namespace {

using gpu::Memory;

constexpr uint kLeastRoom = 16;

uint RoomFor(uint wanted, uint room) { return wanted <= room && room > 0 ? room : wanted + wanted / 4 + kLeastRoom; }

}  // namespace

StepMemory::StepMemory(const gpu::Device& device)
    : inputs(device, sizeof(Inputs), Memory::DeviceLocal),
      tally(device, sizeof(Tally), Memory::DeviceLocal, VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT),
      stagedInputs(device, sizeof(Inputs), Memory::Upload),
      stagedTally(device, sizeof(Tally), Memory::Upload),
      returnedTally(device, sizeof(Tally), Memory::Readback),
      m_Device(device),
      m_Set(device, kBindingCount) {
    m_Set.Set(kInputsBinding, inputs);
    m_Set.Set(kTallyBinding, tally);
}

template <class... T>
void StepMemory::Grow(std::size_t count, DeviceArray<T>&... arrays) {
    ((m_Version += arrays.Reserve(m_Device, count) ? 1 : 0), ...);
}

template <class... T>
void StepMemory::GrowReturned(std::size_t count, DeviceArray<T>&... arrays) {
    ((m_Version += arrays.Reserve(m_Device, count, Memory::Readback) ? 1 : 0), ...);
}

bool StepMemory::ReserveBodies(uint count) {
    const uint room = RoomFor(count, m_BodyRoom);
    if (room == m_BodyRoom) return false;
    Grow(room, states, dynamics, surfaces, scratch, bounds, leaves, spareLeaves, firstArrivals, parents, islands,
         verdicts, motions, motionSums);
    Grow(std::size_t{room} + 1, pairOffsets, groupOffsets);
    Grow(std::size_t{room} * 2, nodes);
    GrowReturned(room, returnedStates, returnedVerdicts);
    m_BodyRoom = room;
    return true;
}

void StepMemory::ReserveEdits(uint count) {
    edits.Reserve(m_Device, RoomFor(count, static_cast<uint>(edits.Mapped().size())), Memory::Upload);
}

void StepMemory::ReserveOldContacts(uint count) { Grow(count, oldContacts, oldManifolds); }

void StepMemory::Reserve(const Capacities& wanted) {
    m_Room = {RoomFor(wanted.contacts, m_Room.contacts), RoomFor(wanted.constraints, m_Room.constraints),
              RoomFor(wanted.events, m_Room.events)};
    const std::size_t eventMarks = std::size_t{m_Room.contacts} * 2 + 1;
    const std::size_t digits =
        std::size_t{DivideRoundingUp(std::max(m_BodyRoom, m_Room.contacts), kSortTile)} * kRadix + 1;
    Grow(m_Room.contacts, contacts, manifolds, colorings, solveOrder, groupContacts);
    Grow(ContactTableSize(), contactTable);
    Grow(eventMarks, eventOffsets);
    Grow(digits, digitOffsets);
    Grow(std::max(eventMarks, digits) / kScanTile + 1, tileSums);
    Grow(m_Room.constraints, constraints);
    Grow(m_Room.events, events);
    GrowReturned(m_Room.events, returnedEvents);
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
#include "arrays.inl"
#undef CAIRN_ARRAY
        frame};
    stagedTally.Mapped<Tally>().front() = start;
}

uint StepMemory::ContactTableSize() const { return std::bit_ceil(2 * m_Room.contacts); }

}  // namespace cairn::detail::vulkan
