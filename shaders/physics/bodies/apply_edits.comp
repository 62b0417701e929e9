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
    if (Uses(kUsesFields)) ownDynamics.at[edit.slot] = edit.dynamics;
    if (Uses(kUsesDetails)) details.at[edit.slot] = editedDetails.at[index];
    scratch.at[edit.slot].marks = edit.marks;
}
