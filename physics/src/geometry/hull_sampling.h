#pragma once

#include "geometry/polyhedron.h"

#include <functional>

namespace cairn::detail {

// Takes a unit vector, and gives a finite point.
using SupportFunction = std::function<Vec3(const Vec3&)>;

// A hull within a shape that is known by its support function.
struct SampledHull {
    Polyhedron shape;
    std::vector<Vec3> flats;  // the normals of the large faces that the true shape has too
    MassDistribution mass;    // of the true shape, to about 0.2%
    float excess;             // grown by this share about its centre, the hull holds the true shape; 0 if it is exact
};

// Throws std::invalid_argument if the shape has no volume.
SampledHull SampleHull(const SupportFunction& support);

}  // namespace cairn::detail
