#pragma once

#include <cairn/gpu/device.h>

#include <cstdint>
#include <span>

namespace cairn::gpu {

/// What a compute shader takes.
struct ComputeInterface {
    VkDescriptorSetLayout set = VK_NULL_HANDLE;       ///< The layout of set 0, if the shader has one.
    std::uint32_t pushConstantSize = 0;               ///< In bytes. Every device allows 128.
    std::span<const std::uint32_t> specialization{};  ///< The values of constant_id 0 and up.
};

/// A compute shader that is ready to dispatch.
class ComputePipeline {
public:
    ComputePipeline(const Device& device, std::span<const std::uint32_t> spirv, const ComputeInterface& takes);

    [[nodiscard]] VkPipeline Get() const { return m_Pipeline.Get(); }
    [[nodiscard]] VkPipelineLayout GetLayout() const { return m_Layout.Get(); }

private:
    Owned<VkPipelineLayout> m_Layout;
    Owned<VkPipeline> m_Pipeline;
};

}  // namespace cairn::gpu
