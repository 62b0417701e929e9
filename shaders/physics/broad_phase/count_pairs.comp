#version 460
#extension GL_GOOGLE_include_directive : require
// Counts each leaf's pairs.
#include "step.glsl"

#include "broad_phase/search.glsl"

void FoundPair(uint leaf, uint earlier, uint body, uint other) {}

void main() {
    uint leaf;
    if (TakeItem(leaf)) pairOffsets.at[leaf] = SearchAfter(leaf);
}
