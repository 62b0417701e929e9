#include "world/body_locks.h"

namespace cairn::detail {

Twist LockedChange(const Bodies& bodies, uint slot, const Twist& change) {
    return LockedChange(change, FreedomOf(bodies, slot), bodies.states[slot].rotation,
                        bodies.dynamics[slot].inverseInertia);
}

void FinishLockedTurn(const Bodies& bodies, uint slot, Quat& rotation, Vec3& spin, const Vec3& turn) {
    FinishLockedTurn(rotation, spin, turn, FreedomOf(bodies, slot).angular, bodies.dynamics[slot].inverseInertia,
                     bodies.locks[slot].axle);
}

Pose LockedPose(const Bodies& bodies, uint slot, const Pose& pose) {
    const auto [moves, turns] = FreedomOf(bodies, slot);
    const BodyState& state = bodies.states[slot];
    Pose locked{pose.position * moves + state.center * (Vec3(1) - moves), pose.rotation};
    if (turns == Vec3(0)) locked.rotation = state.rotation;
    if (LengthSquared(turns) == 1) locked.rotation = OnAxle(pose.rotation, bodies.locks[slot].axle, turns);
    return locked;
}

}  // namespace cairn::detail
