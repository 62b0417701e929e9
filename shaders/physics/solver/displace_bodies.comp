#version 460
#extension GL_GOOGLE_include_directive : require
// Carries each body through a sub-step.
#include "step.glsl"

#include "solver/motion.glsl"

void main() {
    uint body;
    if (TakeItem(body) && SharesSubSteps(body)) DisplaceBody(body, SharedSubStepTime());
}
