#pragma once

#include "decomposition/cover.h"
#include "geometry/polytope.h"

#include <vector>

namespace cairn::detail {

// What lies of a solid within one convex cell.
struct Portion {
    Polytope cell;
    std::vector<Triangle> surface;
    Cover cover;  // its hull is null if the portion has no volume
};

Portion WholeOf(const Solid& solid);

// The two sides, less one that has no volume.
std::vector<Portion> Split(const Portion& portion, const HalfSpace& plane, const Solid& solid);

}  // namespace cairn::detail
