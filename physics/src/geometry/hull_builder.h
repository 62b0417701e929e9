// Ways to make a convex polyhedron. Each throws std::invalid_argument if what it is given has no volume.
#pragma once

#include "geometry/polyhedron.h"

#include <cstddef>
#include <limits>

namespace cairn::detail {

inline constexpr std::size_t kNoVertexBudget = std::numeric_limits<std::size_t>::max();

// How a cloud lies: the axes of its length, width and thickness, which are right to within a small factor.
struct Spread {
    std::array<Vec3, 3> axes;
    Vec3 extents;
    float rounding;  // how far a coordinate may be off, for being a float

    // Why the cloud has no volume, or nothing if it has.
    [[nodiscard]] std::string_view Flatness() const;
};

Spread SpreadOf(std::span<const Vec3> points);
// The same, of a cloud that must have volume.
Spread RequireVolume(std::span<const Vec3> points);

// The hull of the points exactly as they are, rounding and all.
Polyhedron ExactHull(std::span<const Vec3> points, std::size_t maxVertices = kNoVertexBudget);

// The hull of finite points. Faces that are one but for rounding are merged, and the points on them are left out.
// Within a budget, of at least 4, the points that stand out farthest are taken first.
Polyhedron BuildHull(std::span<const Vec3> points, std::size_t maxVertices = kNoVertexBudget);

// Those of the points whose hull comes within about `slack` of all the others.
std::vector<Vec3> OutstandingPoints(std::span<const Vec3> points, float slack);

// How far the nearest face is from a point inside.
float DepthOf(const Polyhedron& shape, const Vec3& point);

// Moves each face inward, by less than the depth of the point `inside`.
Polyhedron Inset(const Polyhedron& shape, const Vec3& inside, float distance);

}  // namespace cairn::detail
