// The two ways to cut a shape. What they are given has been checked.
#pragma once

#include "fracture/convex_parts.h"

#include <cairn/physics/fracture.h>

#include <span>
#include <vector>

namespace cairn::detail {

std::vector<Piece> CutIntoCells(std::span<const ConvexPart> parts, const FractureSettings& settings);

// Throws std::invalid_argument if there would be too many pieces.
std::vector<Piece> CutAlongPlanes(std::span<const ConvexPart> parts, std::span<const HalfSpace> planes);

}  // namespace cairn::detail
