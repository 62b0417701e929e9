#pragma once

#include "api/limits.h"
#include "geometry/aabb.h"
#include "geometry/geometry.h"

namespace cairn::detail {

// The half-space below y = 0.
class PlaneGeometry final : public Geometry {
public:
    PlaneGeometry()
        : Geometry({.bounds = {Vec3(-kExtent), {kExtent, 0, kExtent}},
                    .mass = {1, Vec3(0), {kCubeSpread, kCubeSpread, kCubeSpread, 0, 0, 0}},
                    .size = 1}) {}

    // A box that is only as large as the region needs keeps the precision of a small body. Its sides and bottom are
    // farther from the region than its top is, so the way out is always up.
    void FindParts(const Aabb& region, Array<Convex>& parts) const override {
        if (!Overlap(region, Bounds())) return;
        const Aabb near = Intersection(region, {Vec3(-kExtent), Vec3(kExtent)});
        const float room = Max(Largest(SidesOf(near)) - 2 * near.low.y, kLeastRoom);
        const Vec3 center = CenterOf(near);
        Convex box = Convex::Box(SidesOf(near) * Vec3(0.5f, 0, 0.5f) + Vec3(room));
        box.Translate({center.x, -room, center.z});
        parts.Push(box);
    }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override {
        if (ray.origin.y < 0 || ray.direction.y >= 0) return std::nullopt;
        const float distance = -ray.origin.y / ray.direction.y;
        if (!(distance <= maxDistance && Largest(Abs(ray.origin + ray.direction * distance)) <= kExtent)) {
            return std::nullopt;
        }
        return SurfaceHit{distance, {0, 1, 0}, {}};
    }

    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override {
        return Contains(Bounds(), {point, point}) ? std::optional(PartId{}) : std::nullopt;
    }

    [[nodiscard]] Triangles Triangulate() const override {
        return {{{-kDrawn, 0, -kDrawn}, {-kDrawn, 0, kDrawn}, {kDrawn, 0, kDrawn}, {kDrawn, 0, -kDrawn}},
                {0, 1, 2, 0, 2, 3}};
    }

private:
    static constexpr float kExtent = kLengthRange.high;
    static constexpr float kDrawn = 1e3f;       // m; a larger quad would lose a renderer its precision
    static constexpr float kLeastRoom = 1e-3f;  // m; a mere point gets a box too
    static constexpr float kCubeSpread = 1.0f / 12;
};

}  // namespace cairn::detail
