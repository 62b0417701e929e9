#pragma once

#include "portable/portable.h"

namespace cairn::detail {

// `type` is one of the kShape constants; the other arguments are as in Shape.
Shape MakeShape(uint type, const Vec3& halfExtents, float radius);

// Stands in for a missing collider. It touches nothing, and has the size and inertia of a ball 1 m across.
Shape NoShape();

// The principal moments of inertia of 1 kg spread evenly through the shape, in m^2.
Vec3 UnitInertia(const Shape& shape);

}  // namespace cairn::detail
