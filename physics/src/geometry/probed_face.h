#pragma once

#include "geometry/convex.h"

namespace cairn::detail {

// FindFace() for a core that has only its support function: what the support points of nearby directions span.
// `direction` is a unit vector, `center` the centre of mass, and `reach` the core's.
void ProbeFace(const ConvexCore& core, const Vec3& direction, const Vec3& center, float reach, Face& face);

}  // namespace cairn::detail
