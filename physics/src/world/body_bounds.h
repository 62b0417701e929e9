#pragma once

#include "geometry/aabb.h"
#include "world/bodies.h"

namespace cairn::detail {

// StepBounds(), but tight round a convex shape. That halves the pairs in a heap of rocks.
inline Aabb BoundsOf(const Bodies& bodies, uint slot, const StepParameters& parameters) {
    const BodyState& state = bodies.states[slot];
    const BodySurface& body = bodies.surfaces[slot];
    const Aabb loose = StepBounds(state, body, parameters);
    if (body.shape.type != kShapeGeneral || bodies.forms[slot].geometry->AsConvex() == nullptr) return loose;
    const Aabb tight = bodies.forms[slot].PieceAt(PoseOf(state)).Bounds();
    const float slack = SwingOf(state, body, parameters) + MarginOf(body, parameters);
    return Intersection(Swept(Grown(tight, slack), state.linearVelocity * parameters.timeStep), loose);
}

}  // namespace cairn::detail
