#version 460
#extension GL_GOOGLE_include_directive : require
// Readies the joints of one colour, and adds the impulses that the last step ended with to each body's reaction.
#include "step.glsl"

#include "joints/joint.glsl"
#include "small_islands/items.glsl"

// An end that does not move is put in the world, about the joint itself. Returns its centre.
vec3 PrepareEnd(uint joint, uint side, float subSteps) {
    JointEndTerms given = terms.ends[side];
    uint body = given.body;
    uint motion = EndHas(body, kBodyDynamic) ? kEndFree : EndHas(body, kBodyAwake) ? kEndLed : kEndFixed;
    Pose pose = body == kNone ? Pose(vec3(0.0), Quat(vec3(0.0), 1.0)) : PoseOf(states.at[body]);
    if (motion == kEndFixed) {
        pose.position += Rotate(pose.rotation, given.frame.position);
        given.frame = Pose(vec3(0.0), Multiply(pose.rotation, given.frame.rotation));
    }
    work.ends[side] = JointEnd(body, motion, given.frame, Lends(joint) ? length(given.frame.position) : 0.0,
                               CrowdingOf(given.partners, subSteps));
    work.mobilities[side] = Mobility(vec3(0.0), ZeroTensor());
    if (motion == kEndFree) {
        work.mobilities[side].inverseMass = FreedomOf(LocksOf(body)).linear * dynamics.at[body].inverseMass;
        work.confined |= LocksOf(body);
    }
    return pose.position;
}

void PrepareRow(uint row, float h) {
    AxisTerms axis = rows.at[terms.firstRow + row].axis;
    RowState last = rowStates.at[terms.firstRow + row];
    float impulse = (last.force + last.springForce + last.motorForce) * h;
    CAIRN_ROW(row).coordinate =
        JointCoordinate(last.position, last.bend * h, last.load * h, impulse, 0.0, 0.0, IsLocked(row));
    CAIRN_ROW(row).coupling = float[](0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0);
    if (IsLocked(row)) return;
    float cap = axis.maxForce * h;
    CAIRN_ROW(row).drive = JointDrive(axis.low, axis.high, axis.stiffness, axis.damping, axis.slackLow, axis.slackHigh,
                                      axis.maxSpringForce * h, axis.goal, axis.maxForce, axis.maxSpeed,
                                      axis.servo != 0u, 0.0, AxisRow(last.springForce * h, 0.0, 0.0, 0.0, 0.0, 0.0),
                                      AxisRow(last.motorForce * h, 0.0, 0.0, 0.0, -cap, cap),
                                      AxisRow(last.force * h, 0.0, 0.0, 0.0, 0.0, 0.0));
}

void main() {
    uint joint;
    if (!TakeItem(joint)) return;
    uint owner = OwnerOfJoint(joint);
    if (!IsSimulated(owner)) return;
    terms = joints.at[joint];
    float subSteps = SubStepsOf(owner);
    float h = frame.params.timeStep / subSteps;
    // A spring is stable at a stiffness in proportion to the sweeps that it gets.
    float radians = kSpringRadiansPerSubStep * min(verdicts.at[owner].effort / subSteps, 1.0);
    work.sagTime = h / (radians * radians * float(HasVerdict(owner, kBodyHeldHard) ? kHardSweeps : 1u));
    work.whole = 1u;
    work.confined = 0u;
    work.correction = TwistPair(ZeroTwist(), ZeroTwist());
    work.total = ZeroTwist();
    vec3 centerA = PrepareEnd(joint, 0u, subSteps);
    work.offset = PrepareEnd(joint, 1u, subSteps) - centerA;
    CAIRN_FOR_ROWS(i) PrepareRow(i, h);
    Follow(Pace(h, 0.0));
    jointWork.at[joint] = work;

    TwistPair effect = EffectOf(WholePush());
    [[unroll]] for (uint side = 0u; side < 2u; ++side) {
        uint body = work.ends[side].body;
        if (work.ends[side].motion == kEndFree)
            motions.at[body].reaction = Added(motions.at[body].reaction, side == 0u ? effect.a : effect.b);
    }
    TwistPair velocities = Velocities();
    CAIRN_FOR_ROWS(i) Aim(i, velocities, PaceOf(h), true);
    if (HasVerdict(owner, kBodyInGroup)) AddItem(owner, kFirstJointPhase + terms.color, joint);
}
