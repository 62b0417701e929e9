#pragma once

#include "geometry/geometry.h"
#include "geometry/triangle.h"

#include <array>
#include <vector>

namespace cairn::detail {

// Samples on a regular grid. Cell (column, row) lies between samples (column, row) and (column + 1, row + 1).
struct HeightGrid {
    uint columns, rows;  // of cells, along X and along Z
    float spacingX, spacingZ;
    std::vector<float> heights;  // by sample, row after row
    std::vector<bool> holes;     // by cell, likewise; at least one cell is not a hole
    float thickness;             // of the ground, or 0 if it reaches down to the foot of the bounds

    [[nodiscard]] uint Cell(uint column, uint row) const { return row * columns + column; }
    // The cell may be off the grid, either way.
    [[nodiscard]] bool HasGround(uint column, uint row) const {
        return column < columns && row < rows && !holes[Cell(column, row)];
    }
    [[nodiscard]] Vec3 Sample(uint column, uint row) const {
        return {static_cast<float>(column) * spacingX, heights[row * (columns + 1) + column],
                static_cast<float>(row) * spacingZ};
    }
    // Triangles 2 * cell and 2 * cell + 1. They face up, and the first holds the cell's lowest X and Z.
    [[nodiscard]] std::array<Triangle, 2> TrianglesOf(uint column, uint row) const {
        const Vec3 alongX = Sample(column + 1, row);
        const Vec3 alongZ = Sample(column, row + 1);
        return {{{Sample(column, row), alongZ, alongX}, {Sample(column + 1, row + 1), alongX, alongZ}}};
    }
};

// Ground below a grid of heights, with walls at its rim and its holes, and an underside. The grid is its own index, so
// there is no tree.
class HeightFieldGeometry final : public Geometry {
public:
    explicit HeightFieldGeometry(HeightGrid grid);

    void FindParts(const Aabb& region, Array<Convex>& parts) const override;
    [[nodiscard]] float PieceCount() const override { return 4 * static_cast<float>(m_Grid.holes.size()); }
    Surface FindSurface(const Aabb& region, Array<NumberedTriangle>& triangles) const override;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;

private:
    HeightGrid m_Grid;
};

}  // namespace cairn::detail
