#pragma once

#include "layout.h"

#include <cairn/gpu/buffer.h>

#include <algorithm>
#include <cstddef>
#include <memory>
#include <span>

namespace cairn::detail::vulkan {

// A buffer of records that can be made larger, at the price of its contents.
template <class T>
class DeviceArray {
public:
    // Returns whether the buffer was replaced. No submission that uses it may be pending.
    bool Reserve(const gpu::Device& device, std::size_t count, gpu::Memory memory = gpu::Memory::DeviceLocal) {
        const VkDeviceSize size = BytesOf(std::max<std::size_t>(count, 1));
        if (size <= m_Buffer->GetSize()) return false;
        m_Buffer = std::make_shared<gpu::Buffer>();  // first, so that both are never held
        m_Lodging = 0;
        *m_Buffer = gpu::Buffer(device, size, memory);
        return true;
    }

    // Gives up its own buffer, and points into memory that is idle whenever this array is in use. Returns the address
    // after so many records.
    VkDeviceAddress LodgeAt(VkDeviceAddress address, std::size_t count) {
        if (m_Buffer->GetSize() > 0) m_Buffer = std::make_shared<gpu::Buffer>();
        m_Lodging = address;
        return address + BytesOf(count);
    }

    [[nodiscard]] const gpu::Buffer& GetBuffer() const { return *m_Buffer; }
    // Keeps it alive after it has been replaced.
    [[nodiscard]] std::shared_ptr<const gpu::Buffer> Share() const { return m_Buffer; }
    [[nodiscard]] Pointer<T> GetPointer() const { return {m_Lodging != 0 ? m_Lodging : m_Buffer->GetAddress()}; }
    [[nodiscard]] std::span<T> Mapped() const { return m_Buffer->Mapped<T>(); }
    [[nodiscard]] static VkDeviceSize BytesOf(std::size_t count) { return count * sizeof(T); }

private:
    std::shared_ptr<gpu::Buffer> m_Buffer = std::make_shared<gpu::Buffer>();
    VkDeviceAddress m_Lodging = 0;
};

}  // namespace cairn::detail::vulkan
