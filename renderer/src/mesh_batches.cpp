#include "mesh_batches.h"

#include <algorithm>
#include <array>
#include <cstddef>

namespace cairn::render {
namespace {

using Instance = detail::Drawing::Instance;

constexpr std::uint32_t kPerVertex = 0;
constexpr std::uint32_t kPerInstance = 1;

constexpr std::array<VkVertexInputBindingDescription, 2> kBuffers{{
    {kPerVertex, sizeof(Vertex), VK_VERTEX_INPUT_RATE_VERTEX},
    {kPerInstance, sizeof(Instance), VK_VERTEX_INPUT_RATE_INSTANCE},
}};
constexpr std::array<VkVertexInputAttributeDescription, 7> kAttributes{{
    {0, kPerVertex, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, position)},
    {1, kPerInstance, VK_FORMAT_R32G32B32A32_SFLOAT, offsetof(Instance, rotation)},
    {2, kPerInstance, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Instance, position)},
    {3, kPerInstance, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Instance, scale)},
    {6, kPerInstance, VK_FORMAT_R32_UINT, offsetof(Instance, anchor)},
    {4, kPerVertex, VK_FORMAT_R32G32B32_SFLOAT, offsetof(Vertex, normal)},
    {5, kPerInstance, VK_FORMAT_R8G8B8A8_UNORM, offsetof(Instance, color)},
}};
/// The leading attributes, which are all that it takes to place a vertex.
constexpr std::size_t kPlacementAttributes = 5;

static_assert(static_cast<uint>(Finish::Bevelled) == kBevelled && static_cast<uint>(Finish::Quartered) == kQuartered &&
              static_cast<uint>(Finish::Matte) == kMatte);

}  // namespace

MeshBatches::MeshBatches(const gpu::Device& device)
    : m_Meshes(device), m_Instances(device, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT) {}

VertexLayout MeshBatches::GetShadingLayout() { return {kBuffers, kAttributes}; }

VertexLayout MeshBatches::GetDepthLayout() { return {kBuffers, std::span(kAttributes).first(kPlacementAttributes)}; }

void MeshBatches::Prepare(gpu::CommandBuffer& commands, const DrawList& list) {
    std::vector<std::shared_ptr<const Mesh>> drawn;
    for (const auto& [mesh, instances] : detail::Drawing::Of(list).batches) {
        if (!instances.empty()) drawn.push_back(mesh);
    }
    m_Meshes.Admit(commands, drawn);

    m_AnchorOwner = detail::Drawing::Of(list).anchors.owner;
    m_Batches.clear();
    std::uint32_t total = 0;
    for (const auto& [mesh, instances] : detail::Drawing::Of(list).batches) {
        if (instances.empty()) continue;
        const auto count = static_cast<std::uint32_t>(instances.size());
        m_Batches.push_back({m_Meshes.PlaceOf(*mesh), mesh->GetFinish(),
                             static_cast<std::uint32_t>(mesh->GetIndices().size()), total, count});
        total += count;
    }

    auto next = m_Instances.Refill<Instance>(commands, total).begin();
    for (const detail::Drawing::Batch& batch : detail::Drawing::Of(list).batches)
        next = std::ranges::copy(batch.instances, next).out;
}

void MeshBatches::Draw(gpu::CommandBuffer& commands, const Bindings* bindings) const {
    if (m_Batches.empty()) return;
    m_Meshes.Bind(commands, kPerVertex);
    m_Instances.BindAsVertices(commands, kPerInstance);
    for (const Batch& batch : m_Batches) {
        if (bindings != nullptr) bindings->Push(commands, static_cast<std::uint32_t>(batch.finish));
        commands.Api().vkCmdDrawIndexed(commands.Get(), batch.indexCount, batch.instanceCount,
                                        static_cast<std::uint32_t>(batch.place.indices),
                                        static_cast<std::int32_t>(batch.place.vertices), batch.firstInstance);
    }
}

}  // namespace cairn::render
