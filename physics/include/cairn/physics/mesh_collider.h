#pragma once

#include <cairn/physics/collider.h>
#include <cairn/physics/result.h>

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace cairn {

namespace detail {
class MeshGeometry;
}

/// Triangles, for static, kinematic and dynamic bodies alike.
///
/// A closed mesh is a solid, whichever way it is wound. An open one is a thin shell that collides on both sides.
/// Vertices that all but coincide are welded, and repeated triangles and those with no area are dropped. Hits still
/// number the triangles as they were given.
class MeshCollider final : public Collider {
public:
    /// Copies the vertices, in metres, and three indices for each triangle. Throws std::invalid_argument if a vertex
    /// is not within 1,000,000 m, an index is out of range, or no triangle has any area.
    MeshCollider(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices);
    /// The same, but it returns the error.
    [[nodiscard]] static Result<MeshCollider> TryCreate(std::span<const glm::vec3> vertices,
                                                        std::span<const std::uint32_t> indices);

    /// The repaired mesh and its tree, without scale, rotation, offset or materials.
    [[nodiscard]] std::vector<std::byte> Save() const;
    /// Reads what Save() gave. Throws std::runtime_error if the bytes are corrupt or of a later version.
    [[nodiscard]] static std::shared_ptr<MeshCollider> Load(std::span<const std::byte> bytes);
    /// The same, but it returns the error.
    [[nodiscard]] static Result<MeshCollider> TryLoad(std::span<const std::byte> bytes);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::Mesh; }

    /// Whether it is a solid.
    [[nodiscard]] bool IsClosed() const;
    /// Whether it is closed but was not given facing out, so that it keeps in the bodies that are inside it.
    [[nodiscard]] bool IsRoom() const;

    /// Gives each triangle, as they were given, an index into up to 256 materials. With both empty, none has its own.
    void SetTriangleMaterials(std::span<const PhysicsMaterial> materials, std::span<const std::uint8_t> indices);
    /// Whether that has given it any.
    [[nodiscard]] bool HasTriangleMaterials() const { return m_Painted != nullptr; }

private:
    explicit MeshCollider(std::shared_ptr<const detail::MeshGeometry> geometry);

    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override;
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.painted = &m_Painted}; }

    std::shared_ptr<const detail::MeshGeometry> m_Built;
    std::shared_ptr<const detail::Geometry> m_Painted;  ///< Null unless triangles have materials.
};

}  // namespace cairn
