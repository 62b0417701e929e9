#pragma once

#include "geometry/triangle.h"

#include <span>
#include <vector>

namespace cairn::detail {

struct SurfaceSample {
    Vec3 point;
    Vec3 normal;  // a unit vector
};

enum class EvenBy : bool { Area, Perimeter };

// Points that are spread over triangles, each of which has an area, with their normals.
std::vector<SurfaceSample> SampleSurface(std::span<const Triangle> triangles, uint count,
                                         EvenBy measure = EvenBy::Area);

std::vector<Triangle> ListTriangles(const Triangles& mesh);

// The nth of a series of unit vectors that fill the sphere evenly, and lie along nothing that an artist would.
Vec3 SkewDirection(uint index);

}  // namespace cairn::detail
