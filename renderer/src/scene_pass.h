#pragma once

#include <cairn/renderer/draw_list.h>

#include "graphics_pipeline.h"
#include "mesh_batches.h"
#include "staged_buffer.h"

namespace cairn::render {

/// The picture itself: meshes, lines, ground and sky.
class ScenePass {
public:
    ScenePass(const gpu::Device& device, const Bindings& bindings, bool multisampled);

    void Resize(glm::uvec2 size);
    void Prepare(gpu::CommandBuffer& commands, const DrawList& list);
    void Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool showGround);

    /// The result of Draw().
    [[nodiscard]] Image& GetPicture() { return m_Picture; }

private:
    [[nodiscard]] bool IsMultisampled() const { return m_Formats.samples != VK_SAMPLE_COUNT_1_BIT; }

    const gpu::Device& m_Device;
    const Bindings& m_Bindings;
    TargetFormats m_Formats;
    Image m_Samples;  ///< Empty without multisampling, when the pass draws straight to the picture.
    Image m_Depth;
    Image m_Picture;
    StagedBuffer m_LineEnds;
    std::size_t m_LineEndCount = 0;
    GraphicsPipeline m_DepthPipeline;
    GraphicsPipeline m_MeshPipeline;
    GraphicsPipeline m_LinePipeline;
    GraphicsPipeline m_GroundPipeline;
    GraphicsPipeline m_SkyPipeline;
};

}  // namespace cairn::render
