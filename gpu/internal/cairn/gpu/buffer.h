#pragma once

#include <cairn/gpu/device.h>

#include <cstddef>
#include <cstdint>
#include <span>

namespace cairn::gpu {

/// Where a buffer lives, named by who writes it and who reads it.
enum class Memory : std::uint8_t {
    DeviceLocal,  ///< The device alone. It is never mapped, even where it could be, so every GPU takes the same path.
    Upload,       ///< The host writes and the device reads. Reading it on the host is slow.
    Readback,     ///< The device writes and the host reads.
};

/// A buffer with memory of its own. Any buffer can be copied to and from, bound as storage, and reached by address.
class Buffer {
public:
    /// No buffer, with a size of 0.
    Buffer() = default;
    /// The contents start undefined. `size` is in bytes and must not be 0; `usage` adds to the uses above.
    Buffer(const Device& device, VkDeviceSize size, Memory memory, VkBufferUsageFlags usage = 0);

    [[nodiscard]] const VkBuffer& Get() const { return m_Buffer.Get(); }
    [[nodiscard]] VkDeviceSize GetSize() const { return m_Size; }
    /// Synchronization validation cannot see what a shader does through an address; it can through a StorageSet.
    [[nodiscard]] VkDeviceAddress GetAddress() const { return m_Address; }

    /// The contents, which stay mapped and need no flush. Empty for Memory::DeviceLocal.
    template <class Item = std::byte>
    [[nodiscard]] std::span<Item> Mapped() const {
        return {static_cast<Item*>(m_Mapped), m_Mapped == nullptr ? 0 : m_Size / sizeof(Item)};
    }

private:
    Owned<VkDeviceMemory> m_Memory;
    Owned<VkBuffer> m_Buffer;
    VkDeviceSize m_Size = 0;
    VkDeviceAddress m_Address = 0;
    void* m_Mapped = nullptr;
};

}  // namespace cairn::gpu
