#pragma once

#include <cairn/renderer/draw_list.h>

#include <memory>
#include <unordered_map>
#include <vector>

#include "bindings.h"
#include "graphics_pipeline.h"
#include "staged_buffer.h"

namespace cairn::render {

/// A frame's meshes and instances on the device. A mesh goes up once, and stays until nobody else holds it.
class MeshBatches {
public:
    explicit MeshBatches(const gpu::Device& device);

    /// The inputs of mesh.vert.
    [[nodiscard]] static VertexLayout GetShadingLayout();
    /// The inputs of depth.vert.
    [[nodiscard]] static VertexLayout GetDepthLayout();

    void Prepare(gpu::CommandBuffer& commands, const DrawList& list);
    /// One draw for each mesh, with the pipeline that is bound. Given bindings, it pushes each mesh's Finish.
    void Draw(gpu::CommandBuffer& commands, const Bindings* bindings = nullptr) const;

private:
    struct DeviceMesh {
        std::weak_ptr<const Mesh> source;
        StagedBuffer vertices;
        StagedBuffer indices;
    };
    struct Batch {
        const DeviceMesh* mesh;
        Finish finish;
        std::uint32_t indexCount;
        std::uint32_t firstInstance;
        std::uint32_t instanceCount;
    };

    const DeviceMesh& FindOrUpload(gpu::CommandBuffer& commands, const std::shared_ptr<const Mesh>& mesh);

    const gpu::Device& m_Device;
    std::unordered_map<const Mesh*, DeviceMesh> m_Meshes;
    StagedBuffer m_Instances;
    std::vector<Batch> m_Batches;
    std::shared_ptr<const void> m_AnchorOwner;
};

}  // namespace cairn::render
