#pragma once

#include "device_array.h"
#include "layout.h"

#include <cairn/gpu/device.h>
#include <cairn/gpu/storage_set.h>

#include <cstdint>

namespace cairn::detail::vulkan {

// Every buffer of one world, and how large each must be.
class StepMemory {
public:
    explicit StepMemory(const gpu::Device& device);

    // Returns whether the bodies on the device were lost in making room.
    bool ReserveBodies(uint count);
    void ReserveEdits(uint count);
    void ReserveOldContacts(uint count);

    // Makes room for at least this much, with some to spare, and never shrinks. It keeps the bodies and the old
    // contacts.
    void Reserve(const Capacities& wanted);

    // Makes this step's contacts the old ones.
    void SwapContacts();

    // Fills in what the memory itself decides, and stages the rest for the next submission.
    void Stage(Frame frame, const Tally& start) const;

    [[nodiscard]] const Capacities& GetRoom() const { return m_Room; }
    [[nodiscard]] const gpu::StorageSet& GetSet() const { return m_Set; }

    // Changes whenever a buffer that recorded commands may name is replaced.
    [[nodiscard]] std::uint64_t GetVersion() const { return m_Version; }

#define CAIRN_ARRAY(Type, name) DeviceArray<Type> name;
#include "arrays.inl"
#undef CAIRN_ARRAY

    // Working space for sorts and scans.
    DeviceArray<SortEntry> spareLeaves;
    DeviceArray<uint> tileSums;

    gpu::Buffer inputs, tally;

    // The host's side. The edits are there too, and are read in place, once.
    gpu::Buffer stagedInputs, stagedTally, returnedTally;
    DeviceArray<BodyState> returnedStates;
    DeviceArray<Verdict> returnedVerdicts;
    DeviceArray<EventRecord> returnedEvents;

private:
    template <class... T>
    void Grow(std::size_t count, DeviceArray<T>&... arrays);
    template <class... T>
    void GrowReturned(std::size_t count, DeviceArray<T>&... arrays);
    [[nodiscard]] uint ContactTableSize() const;

    const gpu::Device& m_Device;
    gpu::StorageSet m_Set;
    uint m_BodyRoom = 0;
    Capacities m_Room{};
    std::uint64_t m_Version = 0;
};

}  // namespace cairn::detail::vulkan
