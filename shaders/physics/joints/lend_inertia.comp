#version 460
#extension GL_GOOGLE_include_directive : require
// Readies each body that has joints, and lends it the inertia that the pulls of the last steps call for. The CPU's form
// is in joints/jointed_bodies.inl.
#include "step.glsl"

#include "joints/bodies.glsl"
#include "solver/motion.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    JointList list = jointLists.at[index];
    uint body = list.body;
    if (!IsSimulated(body)) return;
    float h = frame.params.timeStep / SubStepsOf(body);
    vec3 inertia = vec3(0.0);
    vec3 lastInertia = vec3(0.0);
    float mostInertia = 0.0;
    for (uint i = list.firstEnd; i < list.endEnd; ++i) {
        uint joint = jointEnds.at[i] / 2u;
        JointEndTerms end = joints.at[joint].ends[jointEnds.at[i] % 2u];
        vec3 arm = end.frame.position;
        float most = kLentShare * joints.at[joint].linkedMass;
        inertia += LentMoments(InertiaLentBy(joint, h), arm, end.leastMass, most);
        lastInertia += LentMoments(jointStates.at[joint].lent, arm, end.leastMass, most);
        mostInertia += most * dot(arm, arm);
    }

    Quat rotation = states.at[body].rotation;
    vec3 own = dynamics.at[body].inverseInertia;
    vec3 times = clamp(inertia * own, 1.0, kMostLent);
    vec3 kept = clamp(lastInertia * own, vec3(1.0), times) / times;
    if (kept != vec3(1.0)) {
        vec3 spin = Rotate(rotation, InverseRotate(rotation, motions.at[body].velocity.angular) * kept);
        motions.at[body].velocity.angular = spin * FreedomOf(LocksOf(body)).angular;
    }
    jointedBodies.at[body].stepInverseInertia = own / times;
    jointedBodies.at[body].turned = vec3(0.0);
    jointedBodies.at[body].across = inertia / max(Largest(inertia), kTiny);
    jointedBodies.at[body].tumbled = vec3(0.0);
    jointedBodies.at[body].pull = 0.0;
    jointedBodies.at[body].mostInertia = mostInertia;
    OrientJointedBody(body, rotation, own / times);
    jointedBodies.at[body].weighed = motions.at[body].inverseInertia = jointedBodies.at[body].tensor;
}
