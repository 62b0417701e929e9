#version 460
#extension GL_GOOGLE_include_directive : require
// Searches again, and writes each leaf's pairs where the scan of their counts says. If they do not all fit, the rest of
// the step sees no contacts.
#include "step.glsl"

#include "broad_phase/search.glsl"

void FoundPair(uint leaf, uint earlier, uint body, uint other) {
    uint index = pairOffsets.at[leaf] + earlier;
    contacts.at[index].bodyA = min(body, other);
    contacts.at[index].bodyB = max(body, other);
}

void main() {
    uint leaf;
    if (!TakeItem(leaf)) return;
    uint total = pairOffsets.at[frame.bodyCount];
    bool fits = total <= frame.room.contacts;
    if (leaf == 0u) {
        tally.wanted.contacts = total;
        Launch pairs = LaunchOver(0u, fits ? total : 0u, kGroupSize);
        tally.launches[kEachPair] = pairs;
        tally.launches[kEachContact] = pairs;
    }
    if (fits && pairOffsets.at[leaf + 1u] > pairOffsets.at[leaf]) SearchAfter(leaf);
}
