#version 460
#extension GL_GOOGLE_include_directive : require
// Notes what each body's constraints gave it in this sub-step, to start the next from.
#include "step.glsl"

#include "solver/motion.glsl"

void main() {
    uint body;
    if (TakeItem(body) && SharesSubSteps(body)) RecordReaction(body);
}
