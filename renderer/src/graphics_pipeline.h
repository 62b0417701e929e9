#pragma once

#include <cairn/gpu/command_buffer.h>

#include <cstdint>
#include <span>

#include "bindings.h"
#include "image.h"

namespace cairn::render {

/// The attachments that a pipeline draws to. VK_FORMAT_UNDEFINED leaves one out.
struct TargetFormats {
    VkFormat color = VK_FORMAT_UNDEFINED;
    VkFormat depth = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
};

struct VertexLayout {
    std::span<const VkVertexInputBindingDescription> buffers;
    std::span<const VkVertexInputAttributeDescription> attributes;
};

/// The defaults draw opaque triangles, seen from outside.
struct PipelineDescription {
    TargetFormats target;
    std::span<const std::uint32_t> vertexShader;
    std::span<const std::uint32_t> fragmentShader;  ///< Empty for depth alone.
    VertexLayout vertices;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    VkCullModeFlags cull = VK_CULL_MODE_BACK_BIT;
    float setBack = 0;   ///< Moves depth away from the viewer, by as much as it changes over this many pixels.
    bool blend = false;  ///< By the fragment's alpha.
};

class GraphicsPipeline {
public:
    GraphicsPipeline(const gpu::Device& device, const Bindings& bindings, const PipelineDescription& description);

    void Bind(gpu::CommandBuffer& commands) const;
    /// Binds the pipeline, and draws this many vertices once.
    void Draw(gpu::CommandBuffer& commands, std::size_t vertexCount) const;

private:
    gpu::Owned<VkPipeline> m_Pipeline;
};

}  // namespace cairn::render
