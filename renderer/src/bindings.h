#pragma once

#include <cairn/gpu/command_buffer.h>

#include <cstdint>

#include "image.h"
#include "render/layout.h"

namespace cairn::render {

/// The one descriptor set and pipeline layout that every pass shares. The bindings are those of render/layout.h.
class Bindings {
public:
    explicit Bindings(const gpu::Device& device);

    /// Both setters must come before Bind() in a recording.
    void SetUniforms(const gpu::Buffer& buffer);
    void SetImage(std::uint32_t binding, const Image& image);

    void Bind(gpu::CommandBuffer& commands) const;
    /// Sets the one push constant, whose meaning is up to the shader.
    void Push(gpu::CommandBuffer& commands, std::uint32_t value) const;

    [[nodiscard]] VkPipelineLayout GetLayout() const { return m_PipelineLayout.Get(); }

private:
    const gpu::Device& m_Device;
    gpu::Owned<VkSampler> m_NearestSampler;
    gpu::Owned<VkSampler> m_LinearSampler;
    gpu::Owned<VkSampler> m_ShadowSampler;
    gpu::Owned<VkDescriptorSetLayout> m_SetLayout;
    gpu::Owned<VkDescriptorPool> m_Pool;
    gpu::Owned<VkPipelineLayout> m_PipelineLayout;
    VkDescriptorSet m_Set = VK_NULL_HANDLE;
};

}  // namespace cairn::render
