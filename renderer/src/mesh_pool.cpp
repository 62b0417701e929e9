#include "mesh_pool.h"

#include <algorithm>

namespace cairn::render {
namespace {

constexpr std::size_t kIndexSize = sizeof(std::uint32_t);
constexpr std::size_t kMostRoomPerLiving = 8;

}  // namespace

MeshPool::Extent MeshPool::Extent::Of(const Mesh& mesh) {
    return {mesh.GetVertices().size(), mesh.GetIndices().size()};
}

MeshPool::Extent& MeshPool::Extent::operator+=(const Extent& other) {
    vertices += other.vertices;
    indices += other.indices;
    return *this;
}

void MeshPool::Admit(gpu::CommandBuffer& commands, std::span<const std::shared_ptr<const Mesh>> meshes) {
    // First, because a new mesh may have the address of a dead one.
    std::erase_if(m_Residents, [](const auto& entry) { return entry.second.source.expired(); });
    m_Staging = {};

    Extent missing = MissingOf(meshes);
    Extent living = missing;
    for (const auto& [address, resident] : m_Residents) living += resident.size;
    const bool full =
        m_End.vertices + missing.vertices > m_Capacity.vertices || m_End.indices + missing.indices > m_Capacity.indices;
    if (full || living.indices * kMostRoomPerLiving < m_Capacity.indices) {
        Restart(living);
        missing = MissingOf(meshes);
    }
    if (missing.indices == 0) return;

    const std::size_t vertexBytes = missing.vertices * sizeof(Vertex);
    const std::size_t indexBytes = missing.indices * kIndexSize;
    m_Staging = gpu::Buffer(m_Device, vertexBytes + indexBytes, gpu::Memory::Upload);
    commands.Copy(m_Staging, m_Vertices, vertexBytes, 0, m_End.vertices * sizeof(Vertex));
    commands.Copy(m_Staging, m_Indices, indexBytes, vertexBytes, m_End.indices * kIndexSize);

    std::byte* vertices = m_Staging.Mapped().data();
    std::byte* indices = vertices + vertexBytes;
    for (const std::shared_ptr<const Mesh>& mesh : meshes) {
        if (!m_Residents.try_emplace(mesh.get(), Resident{mesh, m_End, Extent::Of(*mesh)}).second) continue;
        vertices = std::ranges::copy(std::as_bytes(mesh->GetVertices()), vertices).out;
        indices = std::ranges::copy(std::as_bytes(mesh->GetIndices()), indices).out;
        m_End += Extent::Of(*mesh);
    }
}

void MeshPool::Bind(gpu::CommandBuffer& commands, std::uint32_t vertexBinding) const {
    const VkDeviceSize offset = 0;
    commands.Api().vkCmdBindVertexBuffers(commands.Get(), vertexBinding, 1, &m_Vertices.Get(), &offset);
    commands.Api().vkCmdBindIndexBuffer(commands.Get(), m_Indices.Get(), offset, VK_INDEX_TYPE_UINT32);
}

MeshPool::Extent MeshPool::MissingOf(std::span<const std::shared_ptr<const Mesh>> meshes) const {
    Extent missing;
    for (const std::shared_ptr<const Mesh>& mesh : meshes) {
        if (!m_Residents.contains(mesh.get())) missing += Extent::Of(*mesh);
    }
    return missing;
}

void MeshPool::Clear() {
    m_Residents.clear();
    m_End = m_Capacity = {};
    m_Vertices = {};
    m_Indices = {};
}

void MeshPool::Restart(const Extent& living) {
    Clear();
    if (living.indices == 0) return;
    const Extent capacity{2 * living.vertices, 2 * living.indices};
    m_Vertices = gpu::Buffer(m_Device, capacity.vertices * sizeof(Vertex), gpu::Memory::DeviceLocal,
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    m_Indices = gpu::Buffer(m_Device, capacity.indices * kIndexSize, gpu::Memory::DeviceLocal,
                            VK_BUFFER_USAGE_INDEX_BUFFER_BIT);
    m_Capacity = capacity;
}

}  // namespace cairn::render
