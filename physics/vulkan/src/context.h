#pragma once

#include "pass.h"

#include <cairn/gpu/command_buffer.h>
#include <cairn/gpu/compute_pipeline.h>
#include <cairn/gpu/device.h>

#include <mutex>
#include <optional>

namespace cairn::detail::vulkan {

// The device and the pipelines, which all the steppers of one back end share, from any threads.
class Context {
public:
    // Borrows the host's device, or with no handles makes one.
    explicit Context(const std::optional<gpu::DeviceHandles>& handles);

    [[nodiscard]] const gpu::Device& GetDevice() const { return m_Device; }

    // Each is built when it is first asked for. All have the same layout, so a set that is bound for one serves the
    // rest. `solver` is kPlainSolver or a later one.
    [[nodiscard]] const gpu::ComputePipeline& PipelineOf(Pass pass, uint solver);

    void Submit(gpu::CommandBuffer& commands, std::span<const VkSemaphoreSubmitInfo> signals = {});
    // Submits the commands and waits for them.
    void Run(gpu::CommandBuffer& commands);

private:
    gpu::Device m_Device;
    gpu::StorageSet m_ModelSet;  // only its layout is used
    std::array<std::array<std::optional<gpu::ComputePipeline>, kJointedSolver + 1>, kPasses.size()> m_Pipelines;
    std::mutex m_PipelineMutex, m_QueueMutex;
};

}  // namespace cairn::detail::vulkan
