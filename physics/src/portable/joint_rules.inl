// What both back ends know of joints before they solve them: their coordinates, and the effort that they ask for.

// The coordinates: the numbers that say where frame B is, as frame A sees it. See joint_geometry.inl.
const uint kSlideX = 0u, kSlideY = 1u, kSlideZ = 2u;
const uint kTurnX = 3u, kTurnY = 4u, kTurnZ = 5u;
const uint kDistance = 6u, kCone = 7u;
const uint kCoordinateCount = 8u;

// Sets of them, with a bit for each.
const uint kSlides = 7u << kSlideX;
const uint kTurns = 7u << kTurnX;
const uint kAngles = kTurns | 1u << kCone;

CAIRN_HOT_FN bool Holds(uint set, uint coordinate) { return (set >> coordinate & 1u) != 0u; }
CAIRN_HOT_FN bool IsPlainBall(uint locked, uint driven) { return locked == kSlides && driven == 0u; }

const float kTornShare = 0.05f;   // of a coordinate's reach; a joint that is farther out is overloaded or contradicted
const float kStillShare = 0.25f;  // of the speed for sleep, so that a pendulum does not stop at the top of a slow swing
const float kSlowestMotor = 1e-3f;  // m/s or rad/s; a position motor that asks for less has arrived
const float kStalled = 1e-5f;       // likewise, of its axis

const float kTurnPerSubStep = 0.25f;  // radians; beyond it a gradient goes stale within a sub-step
const float kBlowPerSubStep = 0.02f;  // of a joint's length; a blow opens it by about three times that
const float kMostBlowEffort = 32.0f;
const float kExpectedPull = 10.0f;    // m/s^2 that a slack chain is made ready to give its load
const float kLopsidedRatio = 100.0f;  // of masses, from which a jerk stretches a chain that is solved joint by joint
const float kStaysHard = 4.0f;        // times its sag, that a hard joint counts; one that changed often would tremble

// A pull T on an arm r is a spring of stiffness T r against turning. A light link would flutter on it faster than the
// sub-steps can follow, so it is lent the inertia that they need, which is far below that of its load (after Andrews,
// Teichmann and Kry, "Geometric Stiffness for Real-time Constrained Multibody Dynamics", 2017). It keeps its angular
// momentum as its inertia rises, and its spin as that falls, so it never gains energy.
const float kAllowedFlutter = 0.25f;  // the square of the radians that it may flutter through in a sub-step
const float kFaintFlutter = 0.1f;     // likewise; a lesser pull is not worth noting
const float kLentShare = 0.1f;    // of JointLink::linkedMass, at the arm; more could raise the pull that asks for it
const float kMostLent = 1e6f;     // times its own inertia
const float kStaleShare = 0.02f;  // of that inertia: the change at which its contacts are weighed again

const float kNoLimit = 1e12f;  // stands for infinity, and stays finite in every product

CAIRN_HOT_FN float Bounded(float limit) { return Clamp(limit, -kNoLimit, kNoLimit); }

// What acts along a coordinate, as in AxisRecord but with no infinity.
struct AxisTerms {
    float low, high;
    float stiffness, damping, slackLow, slackHigh, maxSpringForce;
    float goal, maxForce, maxSpeed;
    uint servo;  // 1 if the goal is a position
};

// A steady load rises at once and falls slowly, as effort does.
CAIRN_HOT_FN float Steadied(float steady, float now) { return Max(now, steady * kEffortDecay); }

// The speed above which a body with joints is not at rest.
CAIRN_HOT_FN float StillSpeed(CAIRN_IN(BodyDynamics) body, float meter) {
    return kStillShare * SleepSpeed(Max(body.size, body.extent), meter);
}

// The moments of inertia of a unit mass at the end of an arm.
CAIRN_HOT_FN Vec3 MomentsAt(CAIRN_IN(Vec3) arm) { return Vec3(LengthSquared(arm)) - arm * arm; }

// The inertia that a steady pull calls for, for each metre of arm.
CAIRN_HOT_FN float LoanFor(float pull, float h) { return pull * h * h / kAllowedFlutter; }

// The moments that such a loan gives a body, as a mass between `least` and `least` + `most` at its arm.
CAIRN_HOT_FN Vec3 LentMoments(float loan, CAIRN_IN(Vec3) arm, float least, float most) {
    return MomentsAt(arm) * (Min(loan * (1.0f / Sqrt(LengthSquared(arm) + kTiny)), most) + least);
}

// How many times softer a body's joints are against its turning. Many at full stiffness would shake it faster than two
// passes can damp. The sag is fed back a sub-step late, which bounds how soft they can be.
CAIRN_HOT_FN float CrowdingOf(float partners, float subSteps) {
    return Clamp(1.0f + 3.0f * (partners - 2.0f), 1.0f, 2.0f * subSteps);
}

// How fast a body turns a joint's gradients. A ball joint does not feel a spin about its arm.
CAIRN_HOT_FN float SpinSquared(bool ball, CAIRN_IN(Vec3) armInBody, CAIRN_IN(BodyState) state) {
    if (!ball) return LengthSquared(state.angularVelocity);
    Vec3 arm = Rotate(state.rotation, armInBody);
    return LengthSquared(Cross(state.angularVelocity, arm)) / Max(LengthSquared(arm), kTiny);
}

// What a joint has to bear in the coming step. See JointRecord and JointLink.
struct JointBurden {
    float span, ratio;  // the first is its length
    float steadyStrain, spinSquared, blow;
    bool fragile;  // it is new and can break; soft joints would take up their first load with a bounce
};

struct JointEffort {
    float neededSquared, sagSquared;
};

// A joint is a spring as a contact is, and asks for effort by the same rule; see effort.inl.
CAIRN_HOT_FN JointEffort EffortOfJoint(CAIRN_IN(JointBurden) joint, CAIRN_IN(StepParameters) params) {
    float slow = kTurnPerSubStep / params.timeStep;
    float forSag = Max(joint.steadyStrain, kExpectedPull * params.meter * joint.ratio / joint.span) *
                   (params.timeStep * params.timeStep / kAllowedStrain);
    float forLoad = joint.fragile ? Max(forSag, kFinite) : forSag;
    float forBlow = Min(joint.blow * params.timeStep / (kBlowPerSubStep * joint.span), kMostBlowEffort);
    return JointEffort(Max(forLoad, Max(joint.spinSquared / (slow * slow), forBlow * forBlow)),
                       joint.ratio < kLopsidedRatio ? forLoad : kFinite);
}
