#pragma once

#include <cairn/gpu/command_buffer.h>

#include <algorithm>
#include <span>

namespace cairn::render {

/// A buffer on the device that the host refills through a staging copy. It grows to fit.
class StagedBuffer {
public:
    StagedBuffer(const gpu::Device& device, VkBufferUsageFlags usage) : m_Device(&device), m_Usage(usage) {}

    /// Records the replacement of the contents by `count` items, which the caller writes before the submission.
    /// Earlier submissions must have finished.
    template <class Item>
    [[nodiscard]] std::span<Item> Refill(gpu::CommandBuffer& commands, std::size_t count) {
        Reserve(count * sizeof(Item));
        commands.Copy(m_Staging, m_Contents, count * sizeof(Item));
        return m_Staging.Mapped<Item>().first(count);
    }

    template <class Item>
    void Upload(gpu::CommandBuffer& commands, std::span<const Item> items) {
        std::ranges::copy(items, Refill<Item>(commands, items.size()).begin());
    }

    [[nodiscard]] const gpu::Buffer& GetContents() const { return m_Contents; }
    void BindAsVertices(gpu::CommandBuffer& commands, std::uint32_t binding) const;
    void BindAsIndices(gpu::CommandBuffer& commands, VkIndexType type) const;

private:
    void Reserve(VkDeviceSize size);

    const gpu::Device* m_Device;
    VkBufferUsageFlags m_Usage;
    gpu::Buffer m_Staging;
    gpu::Buffer m_Contents;
};

}  // namespace cairn::render
