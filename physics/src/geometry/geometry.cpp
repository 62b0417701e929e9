#include "geometry/geometry.h"

#include "geometry/separation.h"

namespace cairn::detail {

float Geometry::Reach(const Affine& map) const {
    const auto [low, high] = Bounds();
    float squared = 0;
    for (const float x : {low.x, high.x}) {
        for (const float y : {low.y, high.y}) {
            for (const float z : {low.z, high.z}) squared = Max(squared, LengthSquared(Apply(map, Vec3(x, y, z))));
        }
    }
    return Sqrt(squared);
}

std::optional<SurfaceHit> ConvexGeometry::Raycast(const Ray& ray, float maxDistance) const {
    return detail::Raycast(m_Convex, ray, maxDistance);
}

std::optional<PartId> ConvexGeometry::Locate(const Vec3& point) const {
    return Contains(m_Convex, point) ? std::optional(m_Convex.id) : std::nullopt;
}

float ConvexGeometry::Reach(const Affine& map) const {
    return Min(Length(Apply(map, m_Convex.center)) + m_Convex.reach * StretchOf(map.linear).most, Geometry::Reach(map));
}

std::optional<SurfaceHit> Raycast(const Convex& convex, const Ray& ray, float maxDistance) {
    // Starting just outside the bounding ball keeps the precision of a ray that comes from afar.
    const float speed = Length(ray.direction);
    const float skipped = Max(Dot(convex.center - ray.origin, ray.direction) / speed - 2 * convex.reach, 0.0f) / speed;
    if (!(skipped <= maxDistance)) return std::nullopt;
    const std::optional<ConvexHit> hit =
        CastConvex(Convex::Point(ray.origin + ray.direction * skipped), ray.direction, maxDistance - skipped, convex);
    if (!hit || hit->startsInside) return std::nullopt;
    return SurfaceHit{skipped + hit->time, hit->normal, convex.id};
}

bool Contains(const Convex& convex, const Vec3& point) {
    if (convex.kind == Convex::Kind::Triangle || Length(point - convex.center) > convex.reach) return false;
    return FindSeparation(convex, Convex::Point(point), {.range = 0}).distance <= 0;
}

}  // namespace cairn::detail
