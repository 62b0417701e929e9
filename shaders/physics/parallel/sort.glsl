// One digit of a stable radix sort: count each tile's digits, scan the counts, and move the entries.
#include "parallel/pointers.glsl"

layout(push_constant, scalar) uniform Pass { SortConstants sort; };

uint TileCount() { return DivideRoundingUp(sort.count, kSortTile); }
uint TileStart() { return GroupIndex() * kSortTile; }
uint TileSize() { return min(kSortTile, sort.count - TileStart()); }
uint DigitOf(SortEntry entry) { return (entry.key >> sort.shift) % kRadix; }
uint OffsetIndex(uint digit) { return digit * TileCount() + GroupIndex(); }
