#pragma once

#include <cairn/gpu/command_buffer.h>
#include <cairn/gpu/compute_pipeline.h>
#include <cairn/gpu/device.h>

#include <cstdint>
#include <mutex>
#include <optional>
#include <vector>

namespace cairn::detail::vulkan {

enum class Pass : std::uint8_t {
#define CAIRN_PASS(Name) Name,
#include "passes.inl"
#undef CAIRN_PASS
};

// The device and the pipelines, which all the steppers of one back end share, from any threads.
class Context {
public:
    // Borrows the host's device, or with no handles makes one.
    explicit Context(const std::optional<gpu::DeviceHandles>& handles);

    [[nodiscard]] const gpu::Device& GetDevice() const { return m_Device; }

    // All have the same layout, so a set that is bound for one serves the rest.
    [[nodiscard]] const gpu::ComputePipeline& PipelineOf(Pass pass) const {
        return m_Pipelines[static_cast<std::size_t>(pass)];
    }

    // Submits the commands and waits for them.
    void Run(gpu::CommandBuffer& commands);

private:
    gpu::Device m_Device;
    gpu::StorageSet m_ModelSet;  // only its layout is used
    std::vector<gpu::ComputePipeline> m_Pipelines;
    std::mutex m_QueueMutex;
};

}  // namespace cairn::detail::vulkan
