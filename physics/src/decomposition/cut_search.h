#pragma once

#include "decomposition/portion.h"

#include <optional>

namespace cairn::detail {

// Where to cut a portion, or nothing if it seems convex.
//
// Two points of the surface that face each other cannot lie in one tight hull: each rises over the other's plane. The
// best cut leaves the least such rises on its two sides. Judging by the volume of the hulls would not do, since the
// first cut through a ring or a cup saves none.
std::optional<HalfSpace> FindCut(const Portion& portion, const Solid& solid);

}  // namespace cairn::detail
