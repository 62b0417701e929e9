// A joint's two passes in each sub-step. The CPU's forms are in joints/joint_passes.inl.
#include "joints/joint.glsl"

// The first sweep of a sub-step turns the warm start to the new gradients.
void PushJoint(uint joint, bool first) {
    Open(joint);
    TwistPair velocities = Velocities();
    if (first) velocities = Added(velocities, work.correction);
    SetVelocities(Added(velocities, Solve(velocities)));
}

vec3 TumbleOf(JointEnd end) { return end.motion == kEndFree ? jointedBodies.at[end.body].tumbled : vec3(0.0); }

// Adds this sub-step to the total, and returns the share of it that the joint could bear.
float Bear(Gradient load) {
    Twist given = Twist(load.linear, vec3(0.0));
    CAIRN_FOR_ROWS(i) {
        if (Holds(kAngles, CoordinateOf(i)))
            given.angular += CAIRN_ROW(i).gradient.angularB * CAIRN_ROW(i).coordinate.impulse;
    }
    float share = 1.0;
    if ((terms.flags & kJointBreakable) != 0u) {
        share = min(BearableShare(work.total.linear, given.linear, terms.maxImpulse),
                    BearableShare(work.total.angular, given.angular, terms.maxMoment));
    }
    work.total = Added(work.total, Scaled(given, share));
    return share;
}

// Whether it is torn, and its bodies spin faster than drawing it in would make them.
bool IsThrashing(TwistPair velocities, JointPace pace) {
    float spin = max(length(velocities.a.angular), length(velocities.b.angular));
    return (terms.flags & kJointLeaf) == 0u && spin > 2.0 * kTurnReach * pace.pushRate && WorstError() > kTornShare;
}

// Tells the bodies how hard they were pulled, if it is near to making them flutter.
void NotePull(float impulse, float h) {
    [[unroll]] for (uint side = 0u; side < 2u; ++side) {
        float pull = impulse * work.ends[side].arm;
        Symmetric3 tensor = work.mobilities[side].inverseInertia;
        if (pull * (tensor.xx + tensor.yy + tensor.zz) * h > kFaintFlutter)
            jointedBodies.at[work.ends[side].body].pull += pull;
    }
}

// Follows the bodies' move, takes back the speed that the push left, and readies the next push.
void RelaxJoint(uint joint, Pace sinceStart) {
    Open(joint);
    JointPace pace = PaceOf(sinceStart.h);
    TwistPair before = Velocities();
    TwistPair pushed = EffectOf(WholePush());
    TwistPair untumbled =
        Less(before, TwistPair(Twist(vec3(0.0), TumbleOf(work.ends[0])), Twist(vec3(0.0), TumbleOf(work.ends[1]))));
    CAIRN_FOR_ROWS(i) CAIRN_ROW(i).coordinate.bend = Rate(CAIRN_ROW(i).gradient, untumbled);
    Follow(sinceStart);
    CAIRN_FOR_ROWS(i) {
        float most = ReachOf(i) * (kLargestBend * pace.inverseH);
        CAIRN_ROW(i).coordinate.bend =
            clamp(Rate(CAIRN_ROW(i).gradient, before) - CAIRN_ROW(i).coordinate.bend, -most, most);
        Aim(i, before, pace, false);
    }
    TwistPair change = Solve(before);

    Gradient load = WholePush();
    TwistPair held = EffectOf(load);
    float borne = Bear(load);
    bool released = borne < 1.0 || IsThrashing(before, pace);
    if (released) {
        change = Added(change, Scaled(held, borne - 1.0));
        held = Scaled(held, 0.0);
    }
    TwistPair after = Added(before, change);
    SetVelocities(after);
    TwistPair given = Added(pushed, change);
    jointWork.at[joint].correction = Less(held, given);
    jointWork.at[joint].total = work.total;
    jointWork.at[joint].mobilities = work.mobilities;
    if (borne < 1.0) jointWork.at[joint].whole = 0u;

    given.a.angular *= work.ends[0].crowding;
    given.b.angular *= work.ends[1].crowding;
    CAIRN_FOR_ROWS(i) {
        CAIRN_ROW(i).coordinate.load = released ? 0.0 : Rate(CAIRN_ROW(i).gradient, given);
        if (released) {
            CAIRN_ROW(i).coordinate.bend = 0.0;
            Unload(i);
        }
        Aim(i, after, pace, true);
    }
    NotePull(length(load.linear), pace.h);
}
