// How far apart two convex pieces are, from their support functions alone.
#pragma once

#include "geometry/convex.h"

#include <optional>

namespace cairn::detail {

struct Separation {
    Vec3 normal;     // a unit vector from the first piece to the second
    float distance;  // along it; negative for overlap
    Vec3 point;      // on the first one's surface; the second's lies `distance` along the normal
};

// The gap between the pieces along a unit vector. No gap is greater than their distance.
inline float GapAlong(const Convex& a, const Convex& b, const Vec3& axis) { return -a.Extent(axis) - b.Extent(-axis); }

struct SeparationSearch {
    Vec3 hint{0, 1, 0};      // a unit vector near the normal, if one is known
    float range = kFinite;   // once the pieces are known to be farther apart, any axis that shows it will do
    float trustedDepth = 0;  // an overlap this shallow near the hint is taken without looking for a shallower one
};

// Precision is best when the frame's origin is near the smaller piece.
Separation FindSeparation(const Convex& a, const Convex& b, const SeparationSearch& options = {});

// Where `moving` first touches `target`, as it goes up to `maxTime` times `velocity`.
struct ConvexHit {
    float time;   // 0 if they overlap already
    Vec3 point;   // on the target
    Vec3 normal;  // out of the target
    bool startsInside;
};

std::optional<ConvexHit> CastConvex(const Convex& moving, const Vec3& velocity, float maxTime, const Convex& target);

}  // namespace cairn::detail
