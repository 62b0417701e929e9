#pragma once

#include "geometry/bvh.h"
#include "geometry/geometry.h"

#include <memory>
#include <span>
#include <vector>

namespace cairn::detail {

// A shape that stands somewhere in a larger one.
struct PlacedGeometry {
    std::shared_ptr<const Geometry> geometry;
    Affine place;
    std::optional<PhysicsMaterial> material{};  // for its pieces that have none

    [[nodiscard]] Geometry::Summary Summarize() const;
    void AppendTriangles(Triangles& triangles) const;
};

// Several shapes as one. Its size is the mean of theirs, weighed by volume.
Geometry::Summary Combined(std::span<const Geometry::Summary> parts);

// Children in a tree. Each piece carries the number of its child.
class CompoundGeometry final : public Geometry {
public:
    // There must be a child.
    explicit CompoundGeometry(std::vector<PlacedGeometry> children);

    void FindParts(const Aabb& region, Array<Convex>& parts) const override;
    [[nodiscard]] float PieceCount() const override;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;
    [[nodiscard]] float Reach(const Affine& map) const override;

private:
    struct Child : PlacedGeometry {
        Affine inverse;
        Stretch stretch;
        uint firstMaterial;  // in m_ChildMaterials
    };

    CompoundGeometry(std::vector<PlacedGeometry>& children, const std::vector<Summary>& summaries);

    std::vector<Child> m_Children;
    std::vector<uint> m_ChildMaterials;  // for each Convex::material of each child, the compound's
    Bvh m_Tree;
};

}  // namespace cairn::detail
