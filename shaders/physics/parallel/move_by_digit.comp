#version 460
#extension GL_GOOGLE_include_directive : require
// Moves each entry to its digit's place, behind the earlier entries of the tile that have the same digit.
#include "parallel/sort.glsl"

const uint kWords = kSortTile / 32u;

shared uint holders[kRadix * kWords];  // for each digit, a bit for each entry of the tile that has it

void main() {
    if (GroupIndex() >= TileCount()) return;
    uint lane = gl_LocalInvocationIndex;
    for (uint word = lane; word < kRadix * kWords; word += kGroupSize) holders[word] = 0u;
    barrier();
    for (uint i = lane; i < TileSize(); i += kGroupSize) {
        atomicOr(holders[DigitOf(sort.from.at[TileStart() + i]) * kWords + i / 32u], 1u << (i % 32u));
    }
    barrier();
    for (uint i = lane; i < TileSize(); i += kGroupSize) {
        SortEntry entry = sort.from.at[TileStart() + i];
        uint digit = DigitOf(entry);
        int earlier = bitCount(holders[digit * kWords + i / 32u] & ((1u << (i % 32u)) - 1u));
        for (uint word = 0u; word < i / 32u; ++word) earlier += bitCount(holders[digit * kWords + word]);
        sort.to.at[sort.digitOffsets.at[OffsetIndex(digit)] + uint(earlier)] = entry;
    }
}
