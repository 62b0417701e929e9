#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each body its Motion. One that is not simulated gets zeros, for its contacts to read.
#include "step.glsl"

#include "solver/fixed_point.glsl"
#include "solver/motion.glsl"

void main() {
    uint body;
    if (!TakeItem(body)) return;
    if (scratch.at[body].splits > 0u) ClearSums(body);
    motions.at[body] = IsSimulated(body) ? StartMotion(body, SubStepTime()) : NoMotion();
}
