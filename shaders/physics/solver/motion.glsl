// What a sub-step does to a body, between the sweeps over its contacts.
//
// Travel() and FreeKick() tell a free body by exact equality, so the sums that feed them must not be rearranged.
#ifndef CAIRN_MOTION_GLSL
#define CAIRN_MOTION_GLSL

// Each pass that includes this is built for what the world has, so plain contacts pay for nothing else.
layout(constant_id = 0) const uint kVariant = kPlainSolver;
const bool kRich = kVariant >= kRichSolver;
const bool kJointed = kVariant >= kJointedSolver;

struct Pace {
    float h;     // the length of a sub-step
    float time;  // for which the bodies have moved in this step
};

Pace SharedPace(uint subStepsDone) { return Pace(SharedSubStepTime(), SharedSubStepTime() * float(subStepsDone)); }

// Whether the passes over the whole world take a body through its sub-steps. A kinematic one needs none.
bool SharesSubSteps(uint body) {
    return (verdicts.at[body].flags & (kBodySimulated | kBodyInGroup)) == kBodySimulated && IsDynamic(body);
}

uint LocksOf(uint body) { return kRich && HasFlag(body, kBodyLocked) ? details.at[body].locks : 0u; }
bool IsJointed(uint body) { return kJointed && HasFlag(body, kBodyJointed); }

// Islands with different counts of sub-steps may share a kinematic body, so each works out where it is.
Twist DisplacementOf(uint body, bool dynamic, Pace pace) {
    if (dynamic) return motions.at[body].displacement;
    return Scaled(motions.at[body].velocity, pace.time);
}

Twist Sum(Twist a, Twist b) {
    precise Twist sum = Twist(a.linear + b.linear, a.angular + b.angular);
    return sum;
}

Twist Difference(Twist a, Twist b) {
    precise Twist difference = Twist(a.linear - b.linear, a.angular - b.angular);
    return difference;
}

Symmetric3 Scaled(Symmetric3 m, float by) {
    return Symmetric3(m.xx * by, m.yy * by, m.zz * by, m.xy * by, m.xz * by, m.yz * by);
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
    uint locks = LocksOf(body);
    if (locks != 0u) kick = LockedChange(kick, FreedomOf(locks), state.rotation, response.inverseInertia);
    Symmetric3 tensor = RotateDiagonal(ToMatrix(state.rotation), response.inverseInertia);
    if (locks != 0u) tensor = LockedInertia(tensor, FreedomOf(locks).angular);
    return Motion(response.inverseMass, tensor, velocity, ZeroTwist(), kick, ZeroTwist(), ZeroTwist());
}

Motion NoMotion() {
    return Motion(0.0, ZeroTensor(), ZeroTwist(), ZeroTwist(), ZeroTwist(), ZeroTwist(), ZeroTwist());
}

// Moves and turns a body, and lets it tumble as far as its locks allow.
void FinishMotionOf(uint body, inout Pose pose, inout Twist velocity, Twist displacement, vec3 inverseInertia) {
    Quat rotation = pose.rotation;
    vec3 spin = velocity.angular;
    FinishMotion(pose, velocity, displacement, inverseInertia);
    vec3 freedom = FreedomOf(LocksOf(body)).angular;
    if (freedom == vec3(1.0)) return;
    bool finite = LengthSquared(spin) + LengthSquared(displacement.angular) < kFinite;
    if (finite) {
        FinishLockedTurn(rotation, spin, displacement.angular, freedom, dynamics.at[body].inverseInertia,
                         details.at[body].axle);
    }
    pose.rotation = rotation;
    velocity.angular = finite ? LimitLength(spin, kMaxAngularSpeed) : vec3(0.0);
}

void OrientJointedBody(uint body, Quat rotation, vec3 inverseInertia) {
    jointedBodies.at[body].rotation = rotation;
    jointedBodies.at[body].inverseInertia = inverseInertia;
    jointedBodies.at[body].tensor = LockedInertiaAt(rotation, inverseInertia, FreedomOf(LocksOf(body)).angular);
}

void RenewWeighedTensor(uint body) {
    Symmetric3 now = jointedBodies.at[body].tensor;
    Symmetric3 change = Difference(jointedBodies.at[body].weighed, now);
    bool stale = IsStale(jointedBodies.at[body].weighed, now);
    jointedBodies.at[body].shed = Scaled(change, stale ? 1.0 : 0.0);
    if (stale) jointedBodies.at[body].weighed = now;
}

// A body with joints turns in every sub-step, and is lent inertia against a sudden pull; see TurnBodies().
void TurnJointedBody(uint body, vec3 displacement, float h) {
    JointedBody now = jointedBodies.at[body];
    vec3 spin = motions.at[body].velocity.angular;
    Pose pose = Pose(vec3(0.0), now.rotation);
    Twist velocity = Twist(vec3(0.0), spin);
    FinishMotionOf(body, pose, velocity, Twist(vec3(0.0), displacement - now.turned), now.inverseInertia);
    jointedBodies.at[body].tumbled = velocity.angular - spin;

    vec3 needed = now.across * min(FiniteOrZero(now.pull) * (h / kAllowedFlutter), now.mostInertia);
    vec3 lent = now.stepInverseInertia / clamp(needed * now.stepInverseInertia, 1.0, kMostLent);
    vec3 lost = max(now.inverseInertia - lent, 0.0) / max(now.inverseInertia, kTiny);
    velocity.angular -= Rotate(pose.rotation, InverseRotate(pose.rotation, velocity.angular) * lost);
    velocity.angular *= FreedomOf(LocksOf(body)).angular;

    // No constraint made this change, so it must stay out of the reaction.
    vec3 change = velocity.angular - spin;
    motions.at[body].velocity.angular = spin + change;
    motions.at[body].unconstrained.angular += change;
    jointedBodies.at[body].turned = displacement;
    jointedBodies.at[body].pull = 0.0;
    OrientJointedBody(body, pose.rotation, lent);
    RenewWeighedTensor(body);
}

void AccelerateBody(uint body, bool startsStep) {
    if (startsStep) {
        Motion m = motions.at[body];
        float timeStep = frame.params.timeStep;
        motions.at[body].kick =
            Twist(WithHeldPart(m.kick.linear, m.reaction.linear, dynamics.at[body].linearDamping, timeStep),
                  WithHeldPart(m.kick.angular, m.reaction.angular, dynamics.at[body].angularDamping, timeStep));
    }
    Twist unconstrained = Sum(motions.at[body].velocity, motions.at[body].kick);
    motions.at[body].unconstrained = unconstrained;
    motions.at[body].velocity = Sum(unconstrained, motions.at[body].reaction);
}

void DisplaceBody(uint body, float h) {
    Motion m = motions.at[body];
    Twist moved = Added(m.displacement, Twist(Travel(m.velocity.linear, m.unconstrained.linear, m.kick.linear, h),
                                              Travel(m.velocity.angular, m.unconstrained.angular, m.kick.angular, h)));
    motions.at[body].displacement = moved;
    if (IsJointed(body)) TurnJointedBody(body, moved.angular, h);
}

void RecordReaction(uint body) {
    motions.at[body].reaction = Difference(motions.at[body].velocity, motions.at[body].unconstrained);
}

Twist FreeKickOf(uint body) {
    Twist kick = motions.at[body].kick;
    Twist reaction = motions.at[body].reaction;
    return Twist(FreeKick(kick.linear, reaction.linear), FreeKick(kick.angular, reaction.angular));
}

#endif
