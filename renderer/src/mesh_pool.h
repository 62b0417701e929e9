#pragma once

#include <cairn/gpu/command_buffer.h>
#include <cairn/renderer/mesh.h>

#include <memory>
#include <span>
#include <unordered_map>

namespace cairn::render {

/// All meshes on the device, in one buffer of vertices and one of indices, because a driver may allow only 4,096
/// allocations. New meshes go at the end. When that is reached, or most have died, the pool starts afresh at twice
/// the size of the living.
class MeshPool {
public:
    /// An amount of geometry, or the place in the pool that comes after that much.
    struct Extent {
        std::size_t vertices = 0;
        std::size_t indices = 0;

        [[nodiscard]] static Extent Of(const Mesh& mesh);
        Extent& operator+=(const Extent& other);
    };

    explicit MeshPool(const gpu::Device& device) : m_Device(device) {}

    /// Records the upload of those that it lacks. They must be distinct, and earlier submissions must have finished.
    void Admit(gpu::CommandBuffer& commands, std::span<const std::shared_ptr<const Mesh>> meshes);
    /// Lets go of everything, as is needed if an upload was recorded and never submitted.
    void Clear();
    /// For one that the last Admit() was given.
    [[nodiscard]] const Extent& PlaceOf(const Mesh& mesh) const { return m_Residents.at(&mesh).place; }
    void Bind(gpu::CommandBuffer& commands, std::uint32_t vertexBinding) const;

private:
    struct Resident {
        std::weak_ptr<const Mesh> source;
        Extent place;
        Extent size;
    };

    [[nodiscard]] Extent MissingOf(std::span<const std::shared_ptr<const Mesh>> meshes) const;
    void Restart(const Extent& living);

    const gpu::Device& m_Device;
    std::unordered_map<const Mesh*, Resident> m_Residents;
    Extent m_End;
    Extent m_Capacity;
    gpu::Buffer m_Vertices;
    gpu::Buffer m_Indices;
    gpu::Buffer m_Staging;  ///< For one frame.
};

}  // namespace cairn::render
