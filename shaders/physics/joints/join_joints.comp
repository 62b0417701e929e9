#version 460
#extension GL_GOOGLE_include_directive : require
// Joins the dynamic bodies of each joint, and wakes what an edited body is tied to.
#include "step.glsl"

#include "islands/forest.glsl"
#include "joints/bodies.glsl"

void main() {
    uint joint;
    if (!TakeItem(joint)) return;
    jointStates.at[joint].flags &= ~kJointSolved;
    uint a = BodyOf(joint, 0u);
    uint b = BodyOf(joint, 1u);
    if (EndHas(a, kBodyDynamic) && EndHas(b, kBodyDynamic)) Join(a, b);
    if (b != kNone && (MarksOf(a) & kBodyReshaped) != 0u) atomicOr(scratch.at[b].marks, kBodyDisturbed);
    if (a != kNone && (MarksOf(b) & kBodyReshaped) != 0u) atomicOr(scratch.at[a].marks, kBodyDisturbed);
}
