#pragma once

#include "geometry/geometry.h"

namespace cairn {
class Collider;
}

namespace cairn::detail {

// A body's collider, as the step and the queries see it. The system's ColliderTable keeps both pointers alive.
struct Form {
    const Geometry* geometry;  // null if the body has no collider
    const Collider* collider;
    Pose pose;  // of the geometry, in the frame of BodyState: at the centre of mass, along the principal axes
    Vec3 scale;

    // Takes the geometry to wherever the body's frame has this pose.
    [[nodiscard]] Affine PlaceAt(const Pose& body) const { return ToAffine(Compose(body, pose), scale); }

    // The same for the one piece of a convex geometry.
    [[nodiscard]] Convex PieceAt(const Pose& body) const {
        Convex piece = *geometry->AsConvex();
        piece.Transform(PlaceAt(body), StretchOf(scale));
        return piece;
    }
};

}  // namespace cairn::detail
