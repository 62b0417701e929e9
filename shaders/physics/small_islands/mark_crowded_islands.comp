#version 460
#extension GL_GOOGLE_include_directive : require
// Marks the islands that have a left-over contact, which one workgroup cannot solve by colours.
#include "step.glsl"

void main() {
    uint index;
    if (!TakeItem(index) || colorings.at[index].key != kLeftOver) return;
    atomicOr(islands.at[IslandOf(contacts.at[index])].crowded, 1u);
}
