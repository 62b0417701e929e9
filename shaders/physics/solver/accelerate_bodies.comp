#version 460
#extension GL_GOOGLE_include_directive : require
// Adds a sub-step's forces to each body, and then what its contacts gave it in the last.
#include "step.glsl"

#include "solver/motion.glsl"

void main() {
    uint body;
    if (!TakeItem(body) || !IsSimulated(body)) return;
    Motion motion = motions.at[body];
    Accelerate(motion);
    motions.at[body].unconstrained = motion.unconstrained;
    motions.at[body].velocity = motion.velocity;
}
