// Colouring in rounds (Jones and Plassmann, 1993). Each contact that lacks a colour bids for its dynamic bodies, and
// one that wins them all takes the lowest colour that they have free. Other bodies are never written, and take none.

uint BidOf(uint index) { return Scramble(index + 1u); }

uint FreeColors(uint a, uint b) { return ~(scratch.at[a].colors | scratch.at[b].colors) & ((1u << kMaxColors) - 1u); }

void Paint(uint body, uint color) {
    if (IsDynamic(body)) atomicOr(scratch.at[body].colors, 1u << color);
}
