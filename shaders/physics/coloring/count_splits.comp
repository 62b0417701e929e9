#version 460
#extension GL_GOOGLE_include_directive : require
// Counts each dynamic body's left-over contacts.
#include "step.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[solveOrder.at[index].value];
    if (IsDynamic(contact.bodyA)) atomicAdd(scratch.at[contact.bodyA].splits, 1u);
    if (IsDynamic(contact.bodyB)) atomicAdd(scratch.at[contact.bodyB].splits, 1u);
}
