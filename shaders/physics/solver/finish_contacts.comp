#version 460
#extension GL_GOOGLE_include_directive : require
// Stores each constraint's forces in its manifold, for the next step to start from.
#include "step.glsl"

#include "solver/constraint.glsl"

void main() {
    uint index;
    if (TakeItem(index)) Finish(constraints.at[index], solveOrder.at[index].value, SubStepTime());
}
