#version 460
#extension GL_GOOGLE_include_directive : require
// Notes what each body's contacts gave it in this sub-step, to start the next from.
#include "step.glsl"

#include "solver/motion.glsl"

void main() {
    uint body;
    if (!TakeItem(body) || !IsSimulated(body)) return;
    Motion motion = motions.at[body];
    RecordReaction(motion);
    motions.at[body].reaction = motion.reaction;
}
