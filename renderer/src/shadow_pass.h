#pragma once

#include <cairn/renderer/renderer.h>

#include "graphics_pipeline.h"
#include "mesh_batches.h"

namespace cairn::render {

/// Cascaded shadow maps: the sun's view of successive slices of the camera's, each wider than the last.
class ShadowPass {
public:
    ShadowPass(const gpu::Device& device, Bindings& bindings);

    /// Aims the cascades, by filling in their part of the uniforms.
    static void Aim(const Frame& frame, glm::uvec2 pictureSize, Uniforms& uniforms);
    void Draw(gpu::CommandBuffer& commands, const MeshBatches& meshes);

private:
    const Bindings& m_Bindings;
    Image m_Maps;
    GraphicsPipeline m_Pipeline;
};

}  // namespace cairn::render
