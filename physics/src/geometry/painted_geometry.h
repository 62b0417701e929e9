#pragma once

#include "geometry/geometry.h"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn::detail {

// A mesh or a height field whose triangles each have a material. It shares the bare shape, so painting builds no tree.
class PaintedGeometry final : public Geometry {
public:
    // There must be an index for each triangle, and a material for each index.
    PaintedGeometry(std::shared_ptr<const Geometry> bare, std::span<const PhysicsMaterial> materials,
                    std::span<const std::uint8_t> indices)
        : Geometry({bare->Bounds(), bare->Mass(), bare->Size()}),
          m_Bare(std::move(bare)),
          m_Indices(indices.begin(), indices.end()) {
        SetMaterials({materials.begin(), materials.end()});
    }

    void FindParts(const Aabb& region, Array<Convex>& parts) const override {
        const uint first = parts.Size();
        m_Bare->FindParts(region, parts);
        for (Convex& part : parts.Slice(first, parts.Size() - first)) part.material = MaterialOf(part.id.triangle);
    }

    [[nodiscard]] float PieceCount() const override { return m_Bare->PieceCount(); }

    Surface FindSurface(const Aabb& region, Array<NumberedTriangle>& triangles) const override {
        return m_Bare->FindSurface(region, triangles);
    }

    [[nodiscard]] uint MaterialOf(uint triangle) const override {
        return triangle < m_Indices.size() ? 1U + m_Indices[triangle] : 0;
    }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override {
        return m_Bare->Raycast(ray, maxDistance);
    }
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override { return m_Bare->Locate(point); }
    [[nodiscard]] Triangles Triangulate() const override { return m_Bare->Triangulate(); }
    [[nodiscard]] float Reach(const Affine& map) const override { return m_Bare->Reach(map); }

private:
    std::shared_ptr<const Geometry> m_Bare;
    std::vector<std::uint8_t> m_Indices;
};

}  // namespace cairn::detail
