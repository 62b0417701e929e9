#pragma once

#include <cairn/physics/collider.h>
#include <cairn/physics/result.h>

#include <cairn/math.h>

#include <cstdint>
#include <span>
#include <vector>

namespace cairn {

/// Heights on a regular grid. Sample (column, row) lies at x = column * spacing.x and z = row * spacing.y.
///
/// The cell that has this sample as its first corner is number row * (columns - 1) + column. Hits report its two
/// triangles as 2 * cell and 2 * cell + 1; they meet on the diagonal that does not touch that corner.
struct HeightField {
    std::uint32_t columns = 0;           ///< The samples in a row, along X; from 2 to 1,048,576.
    std::vector<float> heights{};        ///< Row after row, in metres: 2 to 1,048,576 rows, and up to 2^30 samples.
    glm::vec2 spacing{1};                ///< Between samples, along X and along Z. In metres.
    std::vector<std::uint32_t> holes{};  ///< The numbers of the cells that have no ground.
    /// How deep the ground is, in metres, which leaves room for caves. With 0 it goes down past the lowest sample.
    float thickness = 0;
};

/// Terrain that is solid below its surface, and pushes out what is buried in it. It takes 4 bytes a sample. A body
/// that has one is not moved by forces.
class HeightFieldCollider final : public Collider {
public:
    /// Throws std::invalid_argument if the rows are not whole, a value is out of range, or every cell is a hole.
    explicit HeightFieldCollider(HeightField field);
    /// The same, but it returns the error.
    [[nodiscard]] static Result<HeightFieldCollider> TryCreate(HeightField field);

    [[nodiscard]] ColliderType GetType() const override { return ColliderType::HeightField; }

    /// Gives each triangle, two to a cell, an index into up to 256 materials. With both empty, none has its own.
    void SetTriangleMaterials(std::span<const PhysicsMaterial> materials, std::span<const std::uint8_t> indices);
    /// Whether that has given it any.
    [[nodiscard]] bool HasTriangleMaterials() const { return m_Painted != nullptr; }

private:
    [[nodiscard]] std::shared_ptr<const detail::Geometry> Build() const override {
        return m_Painted ? m_Painted : m_Built;
    }
    [[nodiscard]] detail::ColliderFields GetFields() override { return {.painted = &m_Painted}; }

    std::shared_ptr<const detail::Geometry> m_Built;
    std::shared_ptr<const detail::Geometry> m_Painted;  ///< Null unless triangles have materials.
    std::size_t m_TriangleCount = 0;
};

}  // namespace cairn
