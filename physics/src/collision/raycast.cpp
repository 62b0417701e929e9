#include "collision/raycast.h"

#include <limits>

namespace cairn::detail {
namespace {

// Where a ray enters a shape, in the shape's frame. A ray that starts inside does not enter.
struct Entry {
    float distance;
    Vec3 normal;
};

// Takes a direction of any length, so that it serves for the circle of a cylinder too. Going by the point of closest
// approach keeps its precision for a ball that is small and far away.
std::optional<float> EnterBall(const Vec3& origin, const Vec3& direction, float radius) {
    const float speedSquared = LengthSquared(direction);
    if (speedSquared < 1e-12f || LengthSquared(origin) < radius * radius) return std::nullopt;
    const float closest = -Dot(origin, direction) / speedSquared;
    const float depthSquared = radius * radius - LengthSquared(origin + direction * closest);
    if (closest < 0 || depthSquared < 0) return std::nullopt;
    return Max(closest - Sqrt(depthSquared / speedSquared), 0.0f);
}

// A sphere is a capsule of no height.
std::optional<Entry> EnterCapsule(const Ray& ray, float radius, float halfHeight) {
    const auto fromCore = [&](const Vec3& point) {
        return point - Vec3(0, Clamp(point.y, -halfHeight, halfHeight), 0);
    };
    if (LengthSquared(fromCore(ray.origin)) < radius * radius) return std::nullopt;

    // The height at which the ray comes within the endless cylinder tells which part it can meet first.
    const Vec3 across(1, 0, 1);
    std::optional<float> distance = EnterBall(ray.origin * across, ray.direction * across, radius);
    const float height = ray.origin.y + ray.direction.y * distance.value_or(0);
    if (!distance || Abs(height) > halfHeight) {
        distance = EnterBall(ray.origin - Vec3(0, Sign(height) * halfHeight, 0), ray.direction, radius);
    }
    if (!distance) return std::nullopt;
    const Vec3 outward = fromCore(ray.origin + ray.direction * *distance);
    return Entry{*distance, Length(outward) > 0 ? outward / Length(outward) : -ray.direction};
}

std::optional<Entry> EnterBox(const Ray& ray, const Vec3& halfExtents) {
    Entry entry{-1, Vec3(0)};
    float exit = std::numeric_limits<float>::infinity();
    for (int axis = 0; axis < 3; ++axis) {
        const float speed = Abs(ray.direction[axis]);
        const float side = Sign(ray.direction[axis]);
        const float start = ray.origin[axis] * side;
        if (speed < 1e-20f) {
            if (Abs(start) > halfExtents[axis]) return std::nullopt;
            continue;
        }
        exit = Min(exit, (halfExtents[axis] - start) / speed);
        if (const float distance = (-halfExtents[axis] - start) / speed; distance > entry.distance) {
            entry = {distance, Vec3(0)};
            entry.normal[axis] = -side;
        }
    }
    if (entry.distance < 0 || entry.distance > exit) return std::nullopt;
    return entry;
}

}  // namespace

std::optional<RayHit> CastRay(const World& world, const Ray& ray, float maxDistance, uint mask) {
    RayHit nearest{kNone, maxDistance, Vec3(0)};
    const auto visit = [&](uint slot) {
        const BodySurface& surface = world.bodies.surfaces[slot];
        if ((surface.group & mask) == 0) return;
        const BodyState& state = world.bodies.states[slot];
        const Shape& shape = surface.shape;
        const Ray local{InverseRotate(state.rotation, ray.origin - state.center),
                        InverseRotate(state.rotation, ray.direction)};
        const std::optional<Entry> entry = shape.type == kShapeBox
                                               ? EnterBox(local, shape.halfExtents)
                                               : EnterCapsule(local, shape.radius, shape.halfExtents.y);
        if (!entry || entry->distance > nearest.distance) return;
        if (entry->distance == nearest.distance && slot > nearest.slot) return;
        nearest = {slot, entry->distance, Rotate(state.rotation, entry->normal)};
    };
    for (const Bvh& tree : world.trees.Trees()) tree.Raycast(ray.origin, ray.direction, nearest.distance, visit);
    if (nearest.slot == kNone) return std::nullopt;
    return nearest;
}

}  // namespace cairn::detail
