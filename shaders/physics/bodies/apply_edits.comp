#version 460
#extension GL_GOOGLE_include_directive : require
// Puts each edited body in its slot. A step that has to run again may do so twice.
#include "step.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    BodyEdit edit = edits.at[index];
    states.at[edit.slot] = edit.state;
    dynamics.at[edit.slot] = edit.dynamics;
    surfaces.at[edit.slot] = edit.surface;
    scratch.at[edit.slot].marks = edit.marks;
}
