#pragma once

#include <cairn/gpu/buffer.h>
#include <cairn/gpu/compute_pipeline.h>
#include <cairn/gpu/device.h>
#include <cairn/gpu/storage_set.h>

#include <cstdint>
#include <span>

namespace cairn::gpu {

/// One side of a barrier: which stages touch memory, and how. Combine them with |.
struct Access {
    VkPipelineStageFlags2 stages = VK_PIPELINE_STAGE_2_NONE;
    VkAccessFlags2 kinds = VK_ACCESS_2_NONE;

    friend constexpr Access operator|(Access a, Access b) { return {a.stages | b.stages, a.kinds | b.kinds}; }
};

inline constexpr Access kCompute{VK_PIPELINE_STAGE_2_COMPUTE_SHADER_BIT,
                                 VK_ACCESS_2_SHADER_READ_BIT | VK_ACCESS_2_SHADER_WRITE_BIT};
inline constexpr Access kTransfer{VK_PIPELINE_STAGE_2_ALL_TRANSFER_BIT,
                                  VK_ACCESS_2_TRANSFER_READ_BIT | VK_ACCESS_2_TRANSFER_WRITE_BIT};
inline constexpr Access kIndirect{VK_PIPELINE_STAGE_2_DRAW_INDIRECT_BIT, VK_ACCESS_2_INDIRECT_COMMAND_READ_BIT};
inline constexpr Access kHostRead{VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT};

/// A reusable command buffer and the fence for its last submission. For any other command, pass Get() to Api().
///
/// Its destructor waits for the device, so declare it after the resources that its commands use.
class CommandBuffer {
public:
    explicit CommandBuffer(const Device& device);
    ~CommandBuffer();
    CommandBuffer(const CommandBuffer&) = delete;
    CommandBuffer& operator=(const CommandBuffer&) = delete;

    [[nodiscard]] VkCommandBuffer Get() const { return m_Commands; }
    [[nodiscard]] const VolkDeviceTable& Api() const { return m_Device.Api(); }

    /// Waits for the last submission, and starts a new recording.
    void Begin();
    /// Ends the recording and queues it. With no Begin() since the last call, it queues the same commands again.
    void Submit(std::span<const VkSemaphoreSubmitInfo> waits = {}, std::span<const VkSemaphoreSubmitInfo> signals = {});
    /// Blocks until the last submission has finished.
    void Wait();

    /// Makes `after` wait for `before` and see its writes, in all buffers.
    void Barrier(Access before, Access after);
    /// Copies `size` bytes, which may be 0.
    void Copy(const Buffer& from, const Buffer& to, VkDeviceSize size, VkDeviceSize fromOffset = 0,
              VkDeviceSize toOffset = 0);
    void Fill(const Buffer& buffer, std::uint32_t word, VkDeviceSize offset = 0, VkDeviceSize size = VK_WHOLE_SIZE);

    void Bind(const ComputePipeline& pipeline);
    void Bind(const ComputePipeline& pipeline, const StorageSet& set);
    template <class Constants>
    void Push(const ComputePipeline& pipeline, const Constants& constants) {
        Api().vkCmdPushConstants(m_Commands, pipeline.GetLayout(), VK_SHADER_STAGE_COMPUTE_BIT, 0, sizeof(Constants),
                                 &constants);
    }
    /// The counts are of workgroups.
    void Dispatch(std::uint32_t x, std::uint32_t y = 1, std::uint32_t z = 1);
    /// Reads the three counts from a buffer that has VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT.
    void DispatchIndirect(const Buffer& counts, VkDeviceSize offset = 0);

    /// Whether it has been begun and not submitted.
    [[nodiscard]] bool IsRecording() const { return m_Recording; }

private:
    const Device& m_Device;
    Owned<VkCommandPool> m_Pool;
    Owned<VkFence> m_Fence;
    VkCommandBuffer m_Commands = VK_NULL_HANDLE;
    bool m_Recording = false;
    bool m_Pending = false;
};

}  // namespace cairn::gpu
