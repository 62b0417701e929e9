// One joint, which an invocation opens and then works on. The CPU's form is BundleView, in joints/joint_bundle.inl.
#include "joints/bodies.glsl"
#include "solver/motion.glsl"

JointTerms terms;
JointWork work;

#define CAIRN_ROW(index) rowWork.at[terms.firstRow + (index)]
#define CAIRN_FOR_ROWS(index) [[dont_unroll]] for (uint index = 0u; index < terms.rowCount; ++index)

uint CoordinateOf(uint row) { return rows.at[terms.firstRow + row].coordinate; }
bool IsLocked(uint row) { return Holds(terms.locked, CoordinateOf(row)); }
JointPace PaceOf(float h) { return JointPace(h, 1.0 / h, kPushPerStep / frame.params.timeStep); }

float ReachOf(uint row) {
    if (CoordinateOf(row) == kDistance) return max(CAIRN_ROW(row).coordinate.value, terms.span);
    return Holds(kAngles, CoordinateOf(row)) ? kTurnReach : terms.span;
}

void Open(uint joint) {
    terms = joints.at[joint];
    work = jointWork.at[joint];
}

Twist VelocityOf(JointEnd end) {
    if (end.motion == kEndFixed) return ZeroTwist();
    return motions.at[end.body].velocity;
}

TwistPair Velocities() { return TwistPair(VelocityOf(work.ends[0]), VelocityOf(work.ends[1])); }

void SetVelocities(TwistPair velocities) {
    if (work.ends[0].motion == kEndFree) motions.at[work.ends[0].body].velocity = velocities.a;
    if (work.ends[1].motion == kEndFree) motions.at[work.ends[1].body].velocity = velocities.b;
}

// What an impulse and its moments do to the bodies' velocities.
TwistPair EffectOf(Gradient push) {
    return TwistPair(Response(work.mobilities[0], Twist(-push.linear, -push.angularA)),
                     Response(work.mobilities[1], Twist(push.linear, push.angularB)));
}

Gradient NoPush() { return Gradient(vec3(0.0), vec3(0.0), vec3(0.0)); }

void AddPush(inout Gradient sum, Gradient along, float impulse) {
    sum = Gradient(sum.linear + along.linear * impulse, sum.angularA + along.angularA * impulse,
                   sum.angularB + along.angularB * impulse);
}

// All that the joint gives in a sub-step.
Gradient WholePush() {
    Gradient sum = NoPush();
    CAIRN_FOR_ROWS(i) AddPush(sum, CAIRN_ROW(i).gradient, CAIRN_ROW(i).coordinate.impulse);
    return sum;
}

void Unload(uint row) {
    CAIRN_ROW(row).coordinate.impulse = 0.0;
    CAIRN_ROW(row).drive.spring.impulse = 0.0;
    CAIRN_ROW(row).drive.motor.impulse = 0.0;
    CAIRN_ROW(row).drive.limit.impulse = 0.0;
}

// The end's frame about its body's centre, and how far that centre has moved.
Pose FollowEnd(JointEnd end, Pace pace, out vec3 moved) {
    moved = vec3(0.0);
    if (end.motion == kEndFixed) return end.frame;
    Twist displacement = DisplacementOf(end.body, end.motion == kEndFree, pace);
    moved = displacement.linear;
    Quat rotation = jointedBodies.at[end.body].rotation;
    if (end.motion != kEndFree) rotation = Turned(states.at[end.body].rotation, displacement.angular);
    return Pose(Rotate(rotation, end.frame.position), Multiply(rotation, end.frame.rotation));
}

void Linearize(Pace pace) {
    vec3 movedA, movedB;
    Pose a = FollowEnd(work.ends[0], pace, movedA);
    Pose b = FollowEnd(work.ends[1], pace, movedB);
    JointChart chart =
        JointChart((terms.locked & kSlides) == kSlides, (terms.flags & kJointCrossed) != 0u,
                   (terms.flags & kJointRailed) != 0u && work.ends[1].motion == kEndFixed, terms.tilt, terms.oval);
    vec3 gap = work.offset + b.position - a.position + (movedB - movedA);
    Measures measures;
    MeasureJoint(chart, JointPosture(a.position, b.position, gap, a.rotation, b.rotation), terms.locked | terms.driven,
                 false, measures);
    CAIRN_FOR_ROWS(i) {
        uint coordinate = CoordinateOf(i);
        Measure measure = measures.of[coordinate];
        if (!IsLocked(i) && (coordinate == kTurnX || (coordinate == kTurnZ && chart.crossed)))
            measure.value = Unwrapped(measure.value, CAIRN_ROW(i).coordinate.value);
        CAIRN_ROW(i).coordinate.value = measure.value;
        CAIRN_ROW(i).gradient = measure.gradient;
    }
}

// What a row's diagonal entry counts as. What rounding leaves of a coordinate that axis locks hold would, if it were
// solved, seize one that is free, so such a row is made idle.
float PivotOf(uint row) {
    float diagonal = CAIRN_ROW(row).coupling[row];
    if (work.confined == 0u) return max(diagonal, CAIRN_ROW(row).least);
    Gradient g = CAIRN_ROW(row).gradient;
    float most = MostResponse(work.mobilities[0], Twist(g.linear, g.angularA)) +
                 MostResponse(work.mobilities[1], Twist(g.linear, g.angularB));
    if (diagonal >= most * kLeastFreedom + kTiny) return max(diagonal, most * kLeastLeverage);
    Unload(row);
    return kIdleResponse;
}

// See CouplingMatrix::Exchange().
void Exchange(uint pivot) {
    float inverse = 1.0 / PivotOf(pivot);
    float pivotRow[kCoordinateCount] = CAIRN_ROW(pivot).coupling;
    CAIRN_FOR_ROWS(row) {
        float entries[kCoordinateCount] = CAIRN_ROW(row).coupling;
        float factor = row == pivot ? inverse : CAIRN_ROW(row).coupling[pivot] * inverse;
        [[unroll]] for (uint i = 0u; i < kCoordinateCount; ++i)
            entries[i] = i == pivot ? factor : (row == pivot ? 0.0 : entries[i]) - factor * pivotRow[i];
        CAIRN_ROW(row).coupling = entries;
    }
}

// Reads where the bodies are now, and works out how the coordinates answer to impulses there.
void Follow(Pace pace) {
    [[unroll]] for (uint side = 0u; side < 2u; ++side) {
        if (work.ends[side].motion == kEndFree)
            work.mobilities[side].inverseInertia = jointedBodies.at[work.ends[side].body].tensor;
    }
    Linearize(pace);
    CAIRN_FOR_ROWS(i) {
        TwistPair effect = EffectOf(CAIRN_ROW(i).gradient);
        [[dont_unroll]] for (uint j = 0u; j <= i; ++j) {
            float rate = Rate(CAIRN_ROW(j).gradient, effect);
            CAIRN_ROW(i).coupling[j] = rate;
            CAIRN_ROW(j).coupling[i] = rate;
        }
        CAIRN_ROW(i).least = max(CAIRN_ROW(i).coupling[i] * kLeastPivot, kTiny);
    }
    CAIRN_FOR_ROWS(i) {
        if (IsLocked(i)) Exchange(i);
    }
    CAIRN_FOR_ROWS(i) {
        if (!IsLocked(i)) CAIRN_ROW(i).drive.response = PivotOf(i);
    }
}

// Sets a row's targets: for the next push, or for taking back the speed that the last one left.
void Aim(uint row, TwistPair velocities, JointPace pace, bool pushing) {
    JointCoordinate c = CAIRN_ROW(row).coordinate;
    float haste = float((terms.flags & kJointLeaf) != 0u && (terms.locked & kTurns) == kTurns);
    AxisState axis = AxisState(c.value, Rate(CAIRN_ROW(row).gradient, velocities), c.bend, c.load,
                               c.load * work.sagTime, ReachOf(row), haste);
    if (IsLocked(row)) {
        AimLock(c, axis, pace);
        CAIRN_ROW(row).coordinate.target = pushing ? c.target : 0.5 * c.bend;
        return;
    }
    JointDrive drive = CAIRN_ROW(row).drive;
    if (pushing) {
        AimSpring(drive, axis, pace);
        AimMotor(drive, axis, pace);
    }
    AimLimit(drive, axis, pace, pushing);
    CAIRN_ROW(row).drive = drive;
}

float RowTimes(uint row, float inputs[kCoordinateCount]) {
    float sum = 0.0;
    [[unroll]] for (uint i = 0u; i < kCoordinateCount; ++i)
        sum += CAIRN_ROW(row).coupling[i] * inputs[i];
    return sum;
}

// Returns the change of the velocities.
TwistPair Solve(TwistPair velocities) {
    Gradient push = NoPush();
    if (work.whole == 0u) return EffectOf(push);
    // For a lock, the change of speed; for the others, the impulse.
    float inputs[kCoordinateCount] = float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    CAIRN_FOR_ROWS(i) {
        if (IsLocked(i)) inputs[i] = CAIRN_ROW(i).coordinate.target - Rate(CAIRN_ROW(i).gradient, velocities);
    }
    [[dont_unroll]] for (uint left = terms.driven; left != 0u; left &= left - 1u) {
        uint i = uint(bitCount((terms.locked | terms.driven) & (left ^ (left - 1u)))) - 1u;
        JointDrive drive = CAIRN_ROW(i).drive;
        inputs[i] = SolveDrive(drive, Rate(CAIRN_ROW(i).gradient, velocities) + RowTimes(i, inputs), true);
        CAIRN_ROW(i).drive.spring.impulse = drive.spring.impulse;
        CAIRN_ROW(i).drive.motor.impulse = drive.motor.impulse;
        CAIRN_ROW(i).drive.limit.impulse = drive.limit.impulse;
    }
    CAIRN_FOR_ROWS(i) {
        float change = IsLocked(i) ? RowTimes(i, inputs) : inputs[i];
        CAIRN_ROW(i).coordinate.impulse += change;
        AddPush(push, CAIRN_ROW(i).gradient, change);
    }
    return EffectOf(push);
}

// As JointRecord::error.
float WorstError() {
    float worst = 0.0;
    CAIRN_FOR_ROWS(i) {
        float value = CAIRN_ROW(i).coordinate.value;
        float allowed = IsLocked(i) ? 0.0 : clamp(value, CAIRN_ROW(i).drive.low, CAIRN_ROW(i).drive.high);
        worst = max(worst, abs(value - allowed) / ReachOf(i));
    }
    return worst;
}
