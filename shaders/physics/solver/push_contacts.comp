#version 460
#extension GL_GOOGLE_include_directive : require
// The sweep before bodies move, which corrects overlap, over one colour.
#include "step.glsl"

#include "solver/contact_passes.glsl"

void main() {
    uint index;
    if (TakeItem(index)) PushConstraint(index, SharedPace(subStep));
}
