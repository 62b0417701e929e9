// What a sub-step does to a body, between the sweeps over its contacts.
//
// Travel() and FreeKick() tell a free body by exact equality, so the sums that feed them must not be rearranged.
#include "portable/integration.inl"

Twist Sum(Twist a, Twist b) {
    precise Twist sum = Twist(a.linear + b.linear, a.angular + b.angular);
    return sum;
}

Twist Difference(Twist a, Twist b) {
    precise Twist difference = Twist(a.linear - b.linear, a.angular - b.angular);
    return difference;
}

vec3 Travel(vec3 velocity, vec3 unconstrained, vec3 kick, float h) {
    return vec3(Travel(velocity.x, unconstrained.x, kick.x, h), Travel(velocity.y, unconstrained.y, kick.y, h),
                Travel(velocity.z, unconstrained.z, kick.z, h));
}

vec3 FreeKick(vec3 kick, vec3 reaction) {
    return vec3(FreeKick(kick.x, reaction.x), FreeKick(kick.y, reaction.y), FreeKick(kick.z, reaction.z));
}

Motion StartMotion(uint body, float h) {
    BodyState state = states.at[body];
    BodyDynamics response = dynamics.at[body];
    Twist velocity = Damped(VelocityOf(state), response.linearDamping, response.angularDamping, frame.params.timeStep);
    Twist kick = Kick(frame.params.gravity * response.gravityScale, response.force, response.torque,
                      response.inverseMass, response.inverseInertia, state.rotation, h);
    kick = DampedKick(kick, response.linearDamping, response.angularDamping, frame.params.timeStep);
    return Motion(velocity, ZeroTwist(), kick, ZeroTwist(), ZeroTwist());
}

Motion NoMotion() { return Motion(ZeroTwist(), ZeroTwist(), ZeroTwist(), ZeroTwist(), ZeroTwist()); }

void Accelerate(inout Motion motion) {
    motion.unconstrained = Sum(motion.velocity, motion.kick);
    motion.velocity = Sum(motion.unconstrained, motion.reaction);
}

void Displace(inout Motion motion, float h) {
    motion.displacement.linear += Travel(motion.velocity.linear, motion.unconstrained.linear, motion.kick.linear, h);
    motion.displacement.angular +=
        Travel(motion.velocity.angular, motion.unconstrained.angular, motion.kick.angular, h);
}

void RecordReaction(inout Motion motion) { motion.reaction = Difference(motion.velocity, motion.unconstrained); }

Twist FreeKickOf(Motion motion) {
    return Twist(FreeKick(motion.kick.linear, motion.reaction.linear),
                 FreeKick(motion.kick.angular, motion.reaction.angular));
}
