#version 460
#extension GL_GOOGLE_include_directive : require
// Resolves the impacts of one colour, at the start of a sub-step.
#include "step.glsl"

#include "solver/contact_passes.glsl"

void main() {
    uint index;
    if (TakeItem(index)) StrikeConstraint(index, SharedPace(subStep), ImpactSweep(0, 0u, false));
}
