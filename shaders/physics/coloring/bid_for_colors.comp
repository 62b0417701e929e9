#version 460
#extension GL_GOOGLE_include_directive : require
// The first half of a round of colouring.
#include "step.glsl"

#include "coloring/palette.glsl"

void main() {
    uint index;
    if (!TakeItem(index) || colorings.at[index].key != kLeftOver) return;
    uint a = contacts.at[index].bodyA;
    uint b = contacts.at[index].bodyB;
    if (FreeColors(a, b) == 0u) return;
    if (IsDynamic(a)) atomicMax(scratch.at[a].bid, BidOf(index));
    if (IsDynamic(b)) atomicMax(scratch.at[b].bid, BidOf(index));
}
