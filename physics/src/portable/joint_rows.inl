// The rules by which a joint is solved, for one joint or one in each lane.
//
// A joint is solved in its own coordinates. The locked ones are solved together and exactly, and limits, springs and
// motors see the bodies as those locks leave them: a door's motor feels its inertia about the hinge. Unlike a
// contact's, the gradients are found again in every sub-step, because a taut chain is unstable without that.

const float kLeastPivot = 1e-6f;  // of a diagonal entry: what rounding may have left of it

const float kLeastFreedom = 1e-5f;  // likewise, of what a coordinate would have if it lay clear of all axis locks
const float kIdleResponse = 1e20f;  // given to a coordinate with less, so that it takes no impulse

const float kServoBraking = 0.5f;    // of its force, that a position motor counts on for stopping
const float kLeastImplicit = 1e-3f;  // see AimSpring()

// Errors are judged against a coordinate's reach, which is the joint's length or this angle. One that is farther out is
// drawn in no faster.
const float kTurnReach = 1.0f;
const float kLargestExactError = 0.1f;  // of the reach; an exact solve levers the speed of its recovery up
const float kLargestBend = 0.25f;       // likewise, in a sub-step; beyond it the estimate would feed on itself

// One bounded impulse along a coordinate, which makes speed + give * impulse equal to the target.
struct AxisRow {
    Real impulse;  // in one sub-step
    Real target;
    Real exact;  // the target without the sag, for ExactSolver
    Real give;
    Real low, high;
};

// A coordinate that a joint uses.
struct JointCoordinate {
    Real value;
    Real bend;     // how much its speed changes in a sub-step, only because the gradient turns and the bodies tumble
    Real load;     // how much the joint changed its speed in the last sub-step, weighted by CrowdingOf()
    Real impulse;  // of its lock, or of all its rows together
    Real target, exact;  // of its lock
    Mask locked;
};

// What acts on a coordinate that is not locked.
struct JointDrive {
    Real low, high;
    Real stiffness, damping;
    Real slackLow, slackHigh;  // the spring is slack between them
    Real springCap;            // as an impulse
    Real goal, maxForce, maxSpeed;
    Mask servo;     // the goal is a position
    Real response;  // speed for each unit of impulse, with the locks holding
    AxisRow spring, motor, limit;
};

// The spring that holds a lock or a limit is the contacts'.
struct JointPace {
    float h, inverseH;
    float pushRate;  // speed for each metre of error
};

// What aiming a coordinate's rows needs to know of it.
struct AxisState {
    Real value, speed, bend, load;  // as in JointCoordinate
    Real sag;                       // the error that the load accounts for
    Real reach;
    Real haste;  // 1 if any error may be drawn in at the full rate, or else 0
};

// The speed at which an error is drawn in. It never raises the load past what that speed would give a free body, so
// joints that contradict each other store little energy.
CAIRN_HOT_FN Real Recovery(Real error, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace) {
    Real most = Max(axis.reach, axis.haste * Abs(error)) * pace.pushRate;
    return Clamp(error * -pace.pushRate, Clamp(-most - axis.load, -most, 0.0f), Clamp(most - axis.load, 0.0f, most));
}

// The same for ExactSolver, which has no sag.
CAIRN_HOT_FN Real ExactRecovery(Real error, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace) {
    Real most = kLargestExactError * Max(axis.reach, Abs(error));
    return Clamp(error, -most, most) * -pace.pushRate;
}

// Bodies move along the chord of their arc, which takes minus half the bend before the move and leaves plus half after
// it. So a swing keeps its energy and its radius (Ryckaert, Ciccotti and Berendsen's SHAKE, 1977).
CAIRN_HOT_FN void AimLock(CAIRN_INOUT(JointCoordinate) lock, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace) {
    lock.target = Recovery(axis.value + axis.sag, axis, pace) - 0.5f * axis.bend;
    lock.exact = ExactRecovery(axis.value, axis, pace) - 0.5f * axis.bend;
}

// The end that bears load holds, or else the nearer. An open gap may close in this sub-step but no more.
CAIRN_HOT_FN void AimLimit(CAIRN_INOUT(JointDrive) drive, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace,
                           bool pushing) {
    Real ahead = axis.value + axis.speed * pace.h;
    Real side =
        Sign(Select(drive.limit.impulse == 0.0f, (drive.high - ahead) - (ahead - drive.low), drive.limit.impulse));
    Real error = axis.value - Select(side > 0.0f, drive.low, drive.high);
    Mask rigid = drive.low == drive.high;
    Mask open = !rigid && error * side > 0.0f;
    drive.limit.low = Select(rigid || side < 0.0f, -kFinite, 0.0f);
    drive.limit.high = Select(rigid || side > 0.0f, kFinite, 0.0f);
    Real closing = -error * pace.inverseH;
    if (!pushing) {
        drive.limit.target = Select(open, closing, 0.0f) + 0.5f * axis.bend;
        return;
    }
    drive.limit.target = Select(open, closing, Recovery(error + axis.sag, axis, pace)) - 0.5f * axis.bend;
    drive.limit.exact = Select(open, closing, ExactRecovery(error, axis, pace)) - 0.5f * axis.bend;
}

// A soft spring is taken explicitly, which keeps its energy, and a stiff one implicitly, which keeps it stable. Within
// its play it is as a limit is: the gap to the nearer end may close in this sub-step before it pushes.
CAIRN_HOT_FN void AimSpring(CAIRN_INOUT(JointDrive) drive, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace) {
    Real implicit = Clamp(drive.stiffness * drive.response * (pace.h * pace.h), kLeastImplicit, 1.0f);
    Real resistance = drive.damping + implicit * drive.stiffness * pace.h;
    Real yielding = 1.0f / Max(resistance, 1e-20f);
    Mask stop = drive.slackLow < drive.slackHigh;
    Mask lower = axis.value - drive.slackLow < drive.slackHigh - axis.value;
    Real error = Select(lower, drive.slackLow, drive.slackHigh) - axis.value;
    Mask open = axis.value > drive.slackLow && axis.value < drive.slackHigh;
    drive.spring.target = drive.spring.exact = Select(open, pace.inverseH, drive.stiffness * yielding) * error;
    drive.spring.give = yielding * pace.inverseH;
    Real cap = Select(resistance > 0.0f, drive.springCap, 0.0f);
    drive.spring.low = Select(stop && lower, 0.0f, -cap);
    drive.spring.high = Select(stop && !lower, 0.0f, cap);
}

// A position motor goes no faster than it can stop from. No motor strains against its own joint's limit.
CAIRN_HOT_FN Real MotorSpeed(CAIRN_IN(JointDrive) drive, Real value, CAIRN_IN(JointPace) pace) {
    Real error = Clamp(drive.goal, drive.low, drive.high) - value;
    Real stoppable = Sqrt(2.0f * kServoBraking * Min(drive.maxForce * drive.response, kNoLimit) * Abs(error));
    Real homing = Clamp(error * pace.pushRate, -stoppable, stoppable);
    Real running =
        Clamp(drive.goal, Min(drive.low - value, 0.0f) * pace.inverseH, Max(drive.high - value, 0.0f) * pace.inverseH);
    return Clamp(Select(drive.servo, homing, running), -drive.maxSpeed, drive.maxSpeed);
}

CAIRN_HOT_FN void AimMotor(CAIRN_INOUT(JointDrive) drive, CAIRN_IN(AxisState) axis, CAIRN_IN(JointPace) pace) {
    drive.motor.exact = MotorSpeed(drive, axis.value, pace);
    drive.motor.target = Select(drive.servo, MotorSpeed(drive, axis.value + axis.sag, pace), drive.motor.exact);
}

// Returns the impulse that it adds. `response` is as in JointDrive.
CAIRN_HOT_FN Real SolveRow(CAIRN_INOUT(AxisRow) row, Real speed, Real response, Mask acts) {
    Real excess = speed - row.target + row.give * row.impulse;
    Real impulse = Clamp(row.impulse - excess / (response + row.give), row.low, row.high);
    Real change = Select(acts, impulse - row.impulse, 0.0f);
    row.impulse = Select(acts, impulse, row.impulse);
    return change;
}

// Solves the three rows in turn, the limit last so that it wins. Returns the impulse that they add.
CAIRN_HOT_FN Real SolveDrive(CAIRN_INOUT(JointDrive) drive, Real speed, Mask acts) {
    Real added = SolveRow(drive.spring, speed, drive.response, acts);
    added = added + SolveRow(drive.motor, speed + added * drive.response, drive.response, acts);
    return added + SolveRow(drive.limit, speed + added * drive.response, drive.response, acts);
}

// The share of a sub-step's impulse that a joint can add to the step's without breaking.
CAIRN_HOT_FN Real BearableShare(CAIRN_IN(Vec3) before, CAIRN_IN(Vec3) added, Real limit) {
    Real left = Clamp((limit - Length(before)) / Max(Length(added), kTiny), 0.0f, 0.999f);
    return Select(Length(before + added) > limit, left, 1.0f);
}

// A bound on the speed that a push gives along itself, however it is turned.
CAIRN_HOT_FN Real MostResponse(CAIRN_IN(Mobility) mobility, CAIRN_IN(Twist) push) {
    return LengthSquared(push.linear) * Dot(mobility.inverseMass, Vec3(1.0f)) +
           LengthSquared(push.angular) *
               (mobility.inverseInertia.xx + mobility.inverseInertia.yy + mobility.inverseInertia.zz);
}
