// What fracture accepts. Each throws std::invalid_argument, with the name of the value, unless it is in range.
#pragma once

#include "geometry/polytope.h"

#include <cairn/physics/fracture.h>

namespace cairn::detail {

void Check(const FractureSettings& settings);

// What lies behind each plane.
std::vector<HalfSpace> CheckedPlanes(std::span<const Plane> planes);

}  // namespace cairn::detail
