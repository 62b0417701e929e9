#include <cairn/gpu/command_buffer.h>

#include <limits>
#include <utility>

namespace cairn::gpu {
namespace {

constexpr std::uint64_t kNoTimeout = std::numeric_limits<std::uint64_t>::max();

}  // namespace

CommandBuffer::CommandBuffer(const Device& device)
    : m_Device(device),
      m_Pool(device.Create(
          Api().vkCreateCommandPool, Api().vkDestroyCommandPool,
          {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO, .queueFamilyIndex = device.GetHandles().queueFamily},
          "create a command pool")),
      m_Fence(device.Create(Api().vkCreateFence, Api().vkDestroyFence, {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO},
                            "create a fence")) {
    const VkCommandBufferAllocateInfo info{
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = m_Pool.Get(), .commandBufferCount = 1};
    Check(Api().vkAllocateCommandBuffers(device.Get(), &info, &m_Commands), "allocate a command buffer");
}

CommandBuffer::~CommandBuffer() {
    // A failure means a lost device, which runs nothing any more.
    if (m_Pending) Api().vkWaitForFences(m_Device.Get(), 1, &m_Fence.Get(), VK_TRUE, kNoTimeout);
}

void CommandBuffer::Begin() {
    Wait();
    Check(Api().vkResetCommandPool(m_Device.Get(), m_Pool.Get(), 0), "reset a command pool");
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    Check(Api().vkBeginCommandBuffer(m_Commands, &info), "begin recording commands");
    m_Recording = true;
}

void CommandBuffer::Submit(std::span<const VkSemaphoreSubmitInfo> waits,
                           std::span<const VkSemaphoreSubmitInfo> signals) {
    Wait();
    if (std::exchange(m_Recording, false)) Check(Api().vkEndCommandBuffer(m_Commands), "record commands");
    const VkCommandBufferSubmitInfo commands{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_SUBMIT_INFO,
                                             .commandBuffer = m_Commands};
    const VkSubmitInfo2 info{.sType = VK_STRUCTURE_TYPE_SUBMIT_INFO_2,
                             .waitSemaphoreInfoCount = static_cast<std::uint32_t>(waits.size()),
                             .pWaitSemaphoreInfos = waits.data(),
                             .commandBufferInfoCount = 1,
                             .pCommandBufferInfos = &commands,
                             .signalSemaphoreInfoCount = static_cast<std::uint32_t>(signals.size()),
                             .pSignalSemaphoreInfos = signals.data()};
    Check(Api().vkQueueSubmit2(m_Device.GetHandles().queue, 1, &info, m_Fence.Get()), "submit commands");
    m_Pending = true;
}

void CommandBuffer::Wait() {
    if (!std::exchange(m_Pending, false)) return;
    Check(Api().vkWaitForFences(m_Device.Get(), 1, &m_Fence.Get(), VK_TRUE, kNoTimeout), "finish commands");
    Check(Api().vkResetFences(m_Device.Get(), 1, &m_Fence.Get()), "reset a fence");
}

void CommandBuffer::Barrier(Access before, Access after) {
    const VkMemoryBarrier2 barrier{.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER_2,
                                   .srcStageMask = before.stages,
                                   .srcAccessMask = before.kinds,
                                   .dstStageMask = after.stages,
                                   .dstAccessMask = after.kinds};
    const VkDependencyInfo info{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    Api().vkCmdPipelineBarrier2(m_Commands, &info);
}

void CommandBuffer::Copy(const Buffer& from, const Buffer& to, VkDeviceSize size, VkDeviceSize fromOffset,
                         VkDeviceSize toOffset) {
    const VkBufferCopy region{fromOffset, toOffset, size};
    if (size > 0) Api().vkCmdCopyBuffer(m_Commands, from.Get(), to.Get(), 1, &region);
}

void CommandBuffer::Fill(const Buffer& buffer, std::uint32_t word, VkDeviceSize offset, VkDeviceSize size) {
    if (size > 0) Api().vkCmdFillBuffer(m_Commands, buffer.Get(), offset, size, word);
}

void CommandBuffer::Bind(const ComputePipeline& pipeline) {
    Api().vkCmdBindPipeline(m_Commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.Get());
}

void CommandBuffer::Bind(const ComputePipeline& pipeline, const StorageSet& set) {
    Bind(pipeline);
    Api().vkCmdBindDescriptorSets(m_Commands, VK_PIPELINE_BIND_POINT_COMPUTE, pipeline.GetLayout(), 0, 1, &set.Get(), 0,
                                  nullptr);
}

void CommandBuffer::Dispatch(std::uint32_t x, std::uint32_t y, std::uint32_t z) {
    Api().vkCmdDispatch(m_Commands, x, y, z);
}

void CommandBuffer::DispatchIndirect(const Buffer& counts, VkDeviceSize offset) {
    Api().vkCmdDispatchIndirect(m_Commands, counts.Get(), offset);
}

}  // namespace cairn::gpu
