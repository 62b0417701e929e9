#version 460
#extension GL_GOOGLE_include_directive : require
// The sweep after bodies move, which takes the correction back and applies friction, over one colour.
#include "step.glsl"

#include "solver/contact_passes.glsl"

void main() {
    uint index;
    if (TakeItem(index)) RelaxConstraint(index, SharedPace(subStep + 1u));
}
