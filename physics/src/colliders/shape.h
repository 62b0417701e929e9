// From a collider's Geometry to the Shape that a body's packed record holds.
#pragma once

#include "world/form.h"

namespace cairn::detail {

// `type` is one of the kShape constants; the other arguments are as in Shape.
Shape MakeShape(uint type, const Vec3& halfExtents, float radius);

// Stands in for a missing collider. It touches nothing, and has the size of a ball 1 m across.
Shape NoShape();

// A box, capsule or sphere if the form is exactly one, centred and aligned; otherwise a general shape.
Shape ShapeOf(const Form& form);

// Holds the geometry once it is scaled and posed. It is tight if that is one convex piece.
Aabb MappedBounds(const Geometry& geometry, const Pose& pose, const Vec3& scale);

}  // namespace cairn::detail
