#include "staged_buffer.h"

namespace cairn::render {

void StagedBuffer::BindAsVertices(gpu::CommandBuffer& commands, std::uint32_t binding) const {
    const VkDeviceSize offset = 0;
    commands.Api().vkCmdBindVertexBuffers(commands.Get(), binding, 1, &m_Contents.Get(), &offset);
}

void StagedBuffer::BindAsIndices(gpu::CommandBuffer& commands, VkIndexType type) const {
    commands.Api().vkCmdBindIndexBuffer(commands.Get(), m_Contents.Get(), 0, type);
}

void StagedBuffer::Reserve(VkDeviceSize size) {
    if (size <= m_Contents.GetSize()) return;
    const VkDeviceSize capacity = std::max(size, 2 * m_Contents.GetSize());
    m_Staging = gpu::Buffer(*m_Device, capacity, gpu::Memory::Upload);
    m_Contents = gpu::Buffer(*m_Device, capacity, gpu::Memory::DeviceLocal, m_Usage);
}

}  // namespace cairn::render
