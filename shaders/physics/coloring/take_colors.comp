#version 460
#extension GL_GOOGLE_include_directive : require
// The second half of a round of colouring.
#include "step.glsl"

#include "coloring/palette.glsl"

// The highest bidder also clears the bid for the next round.
bool Wins(uint body, uint bid) { return !IsDynamic(body) || atomicCompSwap(scratch.at[body].bid, bid, 0u) == bid; }

void main() {
    uint index;
    if (!TakeItem(index) || colorings.at[index].key != kLeftOver) return;
    uint a = contacts.at[index].bodyA;
    uint b = contacts.at[index].bodyB;
    bool winsA = Wins(a, BidOf(index));
    bool winsB = Wins(b, BidOf(index));
    if (!winsA || !winsB) return;
    uint color = uint(findLSB(FreeColors(a, b)));
    colorings.at[index].key = color;
    Paint(a, color);
    Paint(b, color);
}
