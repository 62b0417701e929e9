#version 460
#extension GL_GOOGLE_include_directive : require
// Adds a sub-step's forces to each body, and then what its constraints gave it in the last.
#include "step.glsl"

#include "solver/motion.glsl"

void main() {
    uint body;
    if (TakeItem(body) && SharesSubSteps(body)) AccelerateBody(body, subStep == 0u);
}
