#pragma once

#include "geometry/geometry.h"

namespace cairn::detail {

inline constexpr float kLeastRaySpeed = 1e-20f;  // along one axis; a slower ray counts as parallel to its planes
inline constexpr float kRayRounding = 1e-6f;     // of the largest coordinate in play

// A part of a ray, by distance along it.
struct RaySpan {
    float begin, end;

    [[nodiscard]] bool IsEmpty() const { return !(begin <= end); }

    // What is left where one coordinate, which starts and grows as given, lies from `low` to `high`.
    [[nodiscard]] RaySpan Within(float start, float speed, float low, float high) const {
        const float slowness = Sign(speed) / Max(Abs(speed), kLeastRaySpeed);
        const float toLow = (low - start) * slowness;
        const float toHigh = (high - start) * slowness;
        return {Max(begin, Min(toLow, toHigh)), Min(end, Max(toLow, toHigh))};
    }

    [[nodiscard]] RaySpan Within(const Ray& ray, const Aabb& box) const {
        return Within(ray.origin.x, ray.direction.x, box.low.x, box.high.x)
            .Within(ray.origin.y, ray.direction.y, box.low.y, box.high.y)
            .Within(ray.origin.z, ray.direction.z, box.low.z, box.high.z);
    }

    [[nodiscard]] Aabb Bounds(const Ray& ray) const {
        const Vec3 first = ray.origin + ray.direction * begin;
        const Vec3 last = ray.origin + ray.direction * end;
        return {Min(first, last), Max(first, last)};
    }
};

// How far rounding may move a point that is reckoned along the ray, within the box.
inline float RoundingAlong(const Ray& ray, const Aabb& box) {
    return kRayRounding * Largest(Max(Abs(ray.origin), Max(Abs(box.low), Abs(box.high))));
}

}  // namespace cairn::detail
