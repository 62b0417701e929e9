#pragma once

#include <cairn/renderer/draw_list.h>

#include <memory>
#include <vector>

#include "bindings.h"
#include "graphics_pipeline.h"
#include "mesh_pool.h"
#include "staged_buffer.h"

namespace cairn::render {

/// A frame's meshes and instances on the device.
class MeshBatches {
public:
    explicit MeshBatches(const gpu::Device& device);

    /// The inputs of mesh.vert.
    [[nodiscard]] static VertexLayout GetShadingLayout();
    /// The inputs of depth.vert.
    [[nodiscard]] static VertexLayout GetDepthLayout();

    void Prepare(gpu::CommandBuffer& commands, const DrawList& list);
    /// For when the last Prepare() was never submitted.
    void Forget() { m_Meshes.Clear(); }
    /// One draw for each mesh, with the pipeline that is bound. Given bindings, it pushes each mesh's Finish.
    void Draw(gpu::CommandBuffer& commands, const Bindings* bindings = nullptr) const;

private:
    struct Batch {
        MeshPool::Extent place;
        Finish finish;
        std::uint32_t indexCount;
        std::uint32_t firstInstance;
        std::uint32_t instanceCount;
    };

    MeshPool m_Meshes;
    StagedBuffer m_Instances;
    std::vector<Batch> m_Batches;
    std::shared_ptr<const void> m_AnchorOwner;
};

}  // namespace cairn::render
