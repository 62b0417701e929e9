// Ways to make a convex polyhedron. Each throws std::invalid_argument if what it is given has no volume.
#pragma once

#include "geometry/polyhedron.h"

#include <cstddef>
#include <functional>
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

// The hull of finite points. Faces that are one but for rounding are merged, and the points on them are left out.
// Within a budget, of at least 4, the points that stand out farthest are taken first.
Polyhedron BuildHull(std::span<const Vec3> points, std::size_t maxVertices = kNoVertexBudget);

// Those of the points whose hull comes within about `slack` of all the others.
std::vector<Vec3> OutstandingPoints(std::span<const Vec3> points, float slack);

// How far the nearest face is from a point inside.
float DepthOf(const Polyhedron& shape, const Vec3& point);

// Moves each face inward, by less than the depth of the point `inside`.
Polyhedron Inset(const Polyhedron& shape, const Vec3& inside, float distance);

// Takes a unit vector, and gives a finite point.
using SupportFunction = std::function<Vec3(const Vec3&)>;

// A hull within a shape that is known by its support function.
struct SampledHull {
    Polyhedron shape;
    std::vector<Vec3> flats;  // the normals of the large faces that the true shape has too
    MassDistribution mass;    // of the true shape, to about 0.2%
    float excess;             // grown by this share about its centre, the hull holds the true shape; 0 if it is exact
};

SampledHull SampleHull(const SupportFunction& support);

}  // namespace cairn::detail
