#version 460
#extension GL_GOOGLE_include_directive : require
// How often each digit occurs in each tile.
#include "parallel/sort.glsl"

shared uint counts[kRadix];

void main() {
    if (GroupIndex() >= TileCount()) return;
    uint lane = gl_LocalInvocationIndex;
    for (uint digit = lane; digit < kRadix; digit += kGroupSize) counts[digit] = 0u;
    barrier();
    for (uint i = lane; i < TileSize(); i += kGroupSize) atomicAdd(counts[DigitOf(sort.from.at[TileStart() + i])], 1u);
    barrier();
    for (uint digit = lane; digit < kRadix; digit += kGroupSize) {
        sort.digitOffsets.at[OffsetIndex(digit)] = counts[digit];
    }
}
