// Colouring in rounds (Jones and Plassmann, 1993). Each contact that lacks a colour bids for its dynamic bodies, and
// one that wins them all takes the lowest colour that they have free. Other bodies are never written, and take none.

uint BidOf(uint index) { return Scramble(index + 1u); }

// The last is kept for the ground. With only a share of its mass, a body that carries many would sink into that.
uint FreeColors(uint a, uint b) {
    uint count = IsDynamic(a) && IsDynamic(b) ? kMaxColors - 1u : kMaxColors;
    return ~(scratch.at[a].colors | scratch.at[b].colors) & ((1u << count) - 1u);
}

void Paint(uint body, uint color) {
    if (IsDynamic(body)) atomicOr(scratch.at[body].colors, 1u << color);
}
