#pragma once

#include <cairn/renderer/draw_list.h>

#include <memory>
#include <vector>

#include "graphics_pipeline.h"
#include "staged_buffer.h"

namespace cairn::render {

/// Draws Dear ImGui's output, stretched to the picture. It reads ImGui's structures and calls none of its code.
class UiPass {
public:
    UiPass(const gpu::Device& device, Bindings& bindings);

    void Prepare(gpu::CommandBuffer& commands, const Overlay& overlay, glm::uvec2 pictureSize);
    /// Draws over what the picture already holds.
    void Draw(gpu::CommandBuffer& commands, Image& picture) const;

private:
    struct Patch {
        VkRect2D scissor;
        std::uint32_t indexCount;
        std::uint32_t firstIndex;
        std::int32_t firstVertex;
    };

    void UploadAtlas(gpu::CommandBuffer& commands, const Picture& atlas);

    const gpu::Device& m_Device;
    Bindings& m_Bindings;
    std::shared_ptr<const Picture> m_AtlasSource;
    gpu::Buffer m_AtlasStaging;
    Image m_Atlas;
    StagedBuffer m_Vertices;
    StagedBuffer m_Indices;
    std::vector<Patch> m_Patches;
    GraphicsPipeline m_Pipeline;
};

}  // namespace cairn::render
