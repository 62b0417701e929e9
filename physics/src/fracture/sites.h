#pragma once

#include "fracture/convex_parts.h"

#include <cairn/physics/fracture.h>

namespace cairn::detail {

// The points of the Voronoi cells, no two of which are equal. The settings have been checked.
std::vector<Double3> ChooseSites(std::span<const ConvexPart> parts, const FractureSettings& settings);

}  // namespace cairn::detail
