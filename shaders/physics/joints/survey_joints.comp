#version 460
#extension GL_GOOGLE_include_directive : require
// Adds each joint to its island's totals. A motor or a moving kinematic body keeps the island awake.
#include "step.glsl"

#include "islands/totals.glsl"
#include "joints/bodies.glsl"

void main() {
    uint joint;
    if (!TakeItem(joint)) return;
    JointTerms terms = joints.at[joint];
    uint root = IslandOf(OwnerOfJoint(joint));
    bool fragile = JointIs(joint, kJointBreakable) && JointWas(joint, kJointUnsolved);
    JointBurden burden = JointBurden(terms.span, terms.ratio, jointStates.at[joint].steadyStrain, 0.0, 0.0, fragile);
    bool pushed = JointWas(joint, kJointUnsolved);
    vec3 opening = vec3(0.0);
    [[unroll]] for (uint side = 0u; side < 2u; ++side) {
        uint body = terms.ends[side].body;
        if (body == kNone) continue;
        BodyState state = states.at[body];
        vec3 arm = terms.ends[side].frame.position;
        burden.spinSquared = max(burden.spinSquared, SpinSquared(IsPlainBall(terms.locked, terms.driven), arm, state));
        burden.blow = max(burden.blow, uintBitsToFloat(scratch.at[body].blowBits));
        opening = PointMotion(VelocityOf(state), Rotate(state.rotation, arm)) - opening;
        pushed = pushed || (MarksOf(body) & kBodyDisturbed) != 0u;
        if (IsMovingKinematic(body)) Flag(root, kIslandAwake);
        if (HasFlag(body, kBodyNeedsHost)) Flag(root, kIslandOnHost);
    }
    if (pushed && (terms.locked & kSlides) == kSlides) burden.blow = max(burden.blow, length(opening));

    JointEffort effort = EffortOfJoint(burden, frame.params);
    float sagSquared = effort.sagSquared * (JointWas(joint, kJointHard) ? kStaysHard : 1.0);
    CAIRN_COUNT(root, joints);
    if (jointStates.at[joint].error > kMostSweptError || JointWas(joint, kJointFromHost)) Flag(root, kIslandYields);
    if (JointIs(joint, kJointRigid)) CAIRN_COUNT(root, rigidJoints);
    CAIRN_RAISE(root, neededSquaredBits, floatBitsToUint(effort.neededSquared));
    CAIRN_RAISE(root, sagSquaredBits, floatBitsToUint(sagSquared));
    CAIRN_RAISE(root, minSubSteps, terms.minSubSteps);
    if (JointWas(joint, kJointMotoring)) Flag(root, kIslandAwake);
}
