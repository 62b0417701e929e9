// How bodies with axis locks move. The rest of the step asks only if kBodyLocked is set.
#pragma once

#include "world/bodies.h"

namespace cairn::detail {

// 1 for each motion that the body is allowed, and 0 for each that is locked.
inline Twist FreedomOf(const Bodies& bodies, uint slot) {
    return FreedomOf(static_cast<uint>(bodies.locks[slot].axes));
}

// When the body has this rotation. It serves for a body with no locks too, and for one that is not dynamic.
inline Mobility MobilityOf(const Bodies& bodies, uint slot, const Quat& rotation) {
    const BodyDynamics& dynamics = bodies.dynamics[slot];
    const Twist freedom = FreedomOf(bodies, slot);
    return {freedom.linear * dynamics.inverseMass,
            LockedInertia(RotateDiagonal(ToMatrix(rotation), dynamics.inverseInertia), freedom.angular)};
}

// What the body makes of a push that would change a free body's velocity by so much. It must be dynamic.
Twist LockedChange(const Bodies& bodies, uint slot, const Twist& change);

// Ends a step's turning for a body with a locked rotation, in place of FinishMotion(). `turn` is its displacement.
void FinishLockedTurn(const Bodies& bodies, uint slot, Quat& rotation, Vec3& spin, const Vec3& turn);

// A pose that is within the body's reach but for rounding or a small shift, with those taken out.
Pose LockedPose(const Bodies& bodies, uint slot, const Pose& pose);

}  // namespace cairn::detail
