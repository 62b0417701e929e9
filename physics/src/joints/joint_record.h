// Every kind of joint is the same record, with different coordinates locked.
#pragma once

#include "portable/portable.h"

#include <cairn/physics/joint.h>

#include <array>
#include <cstdint>

namespace cairn::detail {

// One bit for each of the coordinates in portable/joint_rules.inl.
using CoordinateSet = std::uint8_t;

template <class... Members>
constexpr CoordinateSet SetOf(Members... members) {
    return static_cast<CoordinateSet>(((1U << members) | ...));
}

// What acts along a coordinate that the user can set.
struct AxisRecord {
    JointLimits limits;
    JointSpring spring;
    JointMotor motor;
    float position = 0;  // after the last step, so that whole turns can be counted
    float springForce = 0, motorForce = 0;
};

CAIRN_HOT_FN AxisTerms TermsOf(const AxisRecord& axis, uint coordinate) {
    const auto& [limits, spring, motor, position, springForce, motorForce] = axis;
    return {.low = coordinate == kDistance && limits.low <= 0 ? -kNoLimit : Bounded(limits.low),
            .high = Bounded(limits.high),
            .stiffness = spring.stiffness,
            .damping = spring.damping,
            .slackLow = Bounded(spring.rest + spring.play.low),
            .slackHigh = Bounded(spring.rest + spring.play.high),
            .maxSpringForce = Min(spring.maxForce, kFinite),
            .goal = motor.target,
            .maxForce = Min(motor.maxForce, kFinite),
            .maxSpeed = Bounded(motor.maxSpeed),
            .servo = motor.mode == JointMotor::Mode::Position ? 1U : 0U};
}

// What the solver learned of a coordinate in the last step.
struct CoordinateRecord {
    float force = 0;  // of its lock or limit
    float load = 0;   // the acceleration that the joint gave it
    float bend = 0;   // the acceleration that it has at steady velocities, because its gradient turns
};

// What every step reads comes first, and what a ball joint never reads comes last.
struct JointRecord {
    std::array<uint, 2> bodies{kNone, kNone};  // slots, or kNone for the world
    JointType type = JointType::Ball;
    CoordinateSet locked = 0;  // held at 0
    CoordinateSet driven = 0;  // not locked, and with a limit, a spring, a motor or turns to count
    std::uint8_t cycle = 0;    // the user's axis that is X here
    bool crossed = false;      // see JointChart
    bool railed = false;       // what it constrains lies along the axes of B as well as of A
    bool enabled = true;
    bool collides = false;
    bool broken = false;
    std::uint16_t minSubSteps = 0;
    // In the frames of the bodies' BodyStates, or in the world. Their axes are cycled by `cycle`.
    std::array<Pose, 2> frames{};
    JointBreakThresholds thresholds{};
    float tilt = 0;  // see JointChart

    // What the last steps found.
    bool motoring = false;   // a motor is moving it, however slowly
    bool hard = false;       // see ExactSolver
    bool unsolved = true;    // it is new, or has been enabled again
    float error = 0;         // of the lock or limit that is farthest out, as a share of its reach
    float strain = 0;        // the relative acceleration that it held off, over its length; in 1/s^2
    float steadyStrain = 0;  // the same, and the force, for two steps running: a weight and not a blow
    float steadyForce = 0;
    float lent = 0;            // the inertia that it lent its bodies, for each metre of arm
    float blow = 0;            // how fast one of its bodies is about to strike something, until it is listed
    Vec3 force{0}, torque{0};  // on B, as the mean over the step
    std::array<CoordinateRecord, kCoordinateCount> coordinates{};

    std::array<uint, kCoordinateCount> axes{};  // where each coordinate's AxisRecord is, or kNone
    float coneAboutZ = kUnlimited;              // the other angle is the limit of kCone
};

// A joint that this step is to solve.
struct JointLink {
    uint joint;
    std::array<uint, 2> bodies;  // slots
    std::array<uint, 2> places;  // as in BatchLink, once it is in a batch
    float length;         // that its stretch is judged against: of its smaller dynamic body, as a link of a chain
    float neededSquared;  // of its effort
    float sagSquared;     // the same, for its load alone
    float minSubSteps;
    float ratio;       // of the heavier mass to the lighter, if that passes the load on; otherwise 0
    float linkedMass;  // the sum of the larger mass over its island's joints; until islands are known, its own term
    std::array<bool, 2> moves;  // as in Link
    CoordinateSet locked, driven;
    bool motoring, breakable, torn, wasHard;
    bool flutters;  // its pull can make a body flutter, as it cannot if it pins one to something fixed
    bool leaf;      // it is the only joint of a dynamic body, and so in no contradiction
    bool slender;   // it locks a turn between two other joints, so its sag adds to theirs
};

}  // namespace cairn::detail
