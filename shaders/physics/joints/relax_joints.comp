#version 460
#extension GL_GOOGLE_include_directive : require
// The sweep after bodies move, over one colour of joints.
#include "step.glsl"

#include "joints/passes.glsl"

void main() {
    uint index;
    if (TakeItem(index) && SharesSubSteps(OwnerOfJoint(index))) RelaxJoint(index, SharedPace(subStep + 1u));
}
