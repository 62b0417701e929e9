#pragma once

#include "geometry/geometry.h"

namespace cairn::detail {

// Every point within a radius of a core box: a box, a capsule along Y, a ball, or a box with round edges.
class RoundedBox final : public ConvexGeometry {
public:
    RoundedBox(const Vec3& halfExtents, float radius);

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;
};

MassDistribution RoundedBoxMass(const Vec3& halfExtents, float radius);

}  // namespace cairn::detail
