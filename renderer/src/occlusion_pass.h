#pragma once

#include "graphics_pipeline.h"
#include "mesh_batches.h"

namespace cairn::render {

/// Screen-space ambient occlusion: how much of the sky each pixel sees, judged from the depth around it.
class OcclusionPass {
public:
    OcclusionPass(const gpu::Device& device, Bindings& bindings);

    void Resize(glm::uvec2 size);
    /// When it is not enabled, it only leaves its image fit to be bound.
    void Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes, bool enabled);

private:
    void DrawDepth(gpu::CommandBuffer& commands, const MeshBatches& meshes);

    const gpu::Device& m_Device;
    Bindings& m_Bindings;
    Image m_Depth;
    Image m_Occlusion;
    GraphicsPipeline m_DepthPipeline;
    GraphicsPipeline m_OcclusionPipeline;
};

}  // namespace cairn::render
