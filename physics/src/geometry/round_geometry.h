// Convex shapes with curved sides.
#pragma once

#include "geometry/geometry.h"

#include <memory>

namespace cairn::detail {

// A margin takes at most this share of a shape's depth, so that the core keeps the shape's faces.
inline constexpr float kMarginPerDepth = 0.9f;

// The hull of two circles: a cylinder, a cone, or anything between. One radius may be 0.
std::shared_ptr<const Geometry> MakeFrustum(const Ring& bottom, const Ring& top, float margin);

// The hull of two balls. One may hold the other.
std::shared_ptr<const Geometry> MakeTaperedCapsule(const Ring& bottom, const Ring& top);

// Every point within a radius of a convex geometry.
class RoundedGeometry final : public ConvexGeometry {
public:
    RoundedGeometry(std::shared_ptr<const ConvexGeometry> core, float radius);

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;

private:
    std::shared_ptr<const ConvexGeometry> m_Core;
};

}  // namespace cairn::detail
