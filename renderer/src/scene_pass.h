#pragma once

#include <cairn/renderer/draw_list.h>

#include "graphics_pipeline.h"
#include "mesh_batches.h"
#include "staged_buffer.h"

namespace cairn::render {

/// The picture itself: meshes, lines, ground and sky, multisampled and resolved.
class ScenePass {
public:
    ScenePass(const gpu::Device& device, const Bindings& bindings);

    void Resize(glm::uvec2 size);
    void Prepare(gpu::CommandBuffer& commands, const DrawList& list);
    void Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool showGround);

    /// The result of Draw().
    [[nodiscard]] Image& GetPicture() { return m_Picture; }

private:
    const gpu::Device& m_Device;
    const Bindings& m_Bindings;
    Image m_Samples;
    Image m_Depth;
    Image m_Picture;
    StagedBuffer m_LineEnds;
    std::size_t m_LineEndCount = 0;
    GraphicsPipeline m_MeshPipeline;
    GraphicsPipeline m_LinePipeline;
    GraphicsPipeline m_GroundPipeline;
    GraphicsPipeline m_SkyPipeline;
};

}  // namespace cairn::render
