#version 460
#extension GL_GOOGLE_include_directive : require
// Leaves what the step found in the joints of one colour, and turns the velocities from the last chord to the tangent.
#include "step.glsl"

#include "joints/joint.glsl"

bool IsMotoring(uint row, TwistPair velocities) {
    AxisRow motor = CAIRN_ROW(row).drive.motor;
    float unit = Holds(kAngles, CoordinateOf(row)) ? 1.0 : frame.params.meter;
    return CAIRN_ROW(row).drive.maxForce > 0.0 && min(abs(motor.exact), abs(motor.target)) > kSlowestMotor * unit &&
           Rate(CAIRN_ROW(row).gradient, velocities) * Sign(motor.exact) > kStalled * unit;
}

// Returns the row's strain.
float StoreRow(uint row, float inverseH) {
    JointCoordinate c = CAIRN_ROW(row).coordinate;
    vec3 impulses = vec3(c.impulse, 0.0, 0.0);
    if (!IsLocked(row)) {
        JointDrive drive = CAIRN_ROW(row).drive;
        impulses = vec3(drive.limit.impulse, drive.spring.impulse, drive.motor.impulse);
        // The last impulse is not recorded, or every step would start by repeating it.
        drive.spring.low = drive.spring.high = drive.spring.impulse;
        drive.motor.low = drive.motor.high = drive.motor.impulse;
        CAIRN_ROW(row).drive = drive;
    }
    vec3 forces = impulses * inverseH;
    rowStates.at[terms.firstRow + row] =
        RowState(FiniteOrZero(forces.x), FiniteOrZero(c.load * inverseH), FiniteOrZero(c.bend * inverseH),
                 IsLocked(row) ? 0.0 : FiniteOrZero(c.value), FiniteOrZero(forces.y), FiniteOrZero(forces.z));
    CAIRN_ROW(row).coordinate.bend = 0.0;
    return IsLocked(row) || impulses.x != 0.0 ? FiniteOrZero(abs(c.load) * inverseH / ReachOf(row)) : 0.0;
}

void main() {
    uint joint;
    if (!TakeItem(joint) || !StepFits()) return;
    uint owner = OwnerOfJoint(joint);
    if (!IsSimulated(owner)) return;
    Open(joint);
    JointPace pace = PaceOf(frame.params.timeStep / SubStepsOf(owner));
    TwistPair velocities = Velocities();
    bool hard = HasVerdict(owner, kBodyHeldHard);
    uint flags = kJointSolved | (hard ? kJointHard : 0u) | (work.whole == 0u ? kJointBroken : 0u);
    float strain = 0.0;
    CAIRN_FOR_ROWS(i) {
        if (!IsLocked(i) && IsMotoring(i, velocities)) flags |= kJointMotoring;
        strain = max(strain, StoreRow(i, pace.inverseH));
        Aim(i, velocities, pace, false);
    }

    Twist mean = Scaled(work.total, 1.0 / frame.params.timeStep);
    if (!(SurfaceMotion(mean, 1.0) < kFinite)) mean = ZeroTwist();
    JointState last = jointStates.at[joint];
    float force = min(hard ? kFinite : length(last.force), length(mean.linear));
    jointStates.at[joint] =
        JointState(flags, FiniteOrZero(WorstError()), strain, Steadied(last.steadyStrain, min(last.strain, strain)),
                   Steadied(last.steadyForce, force), InertiaLentBy(joint, pace.h), mean.linear, mean.angular);
    SetVelocities(Added(velocities, Solve(velocities)));
}
