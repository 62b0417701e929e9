// Adding to an island's totals. A heap may have a million contacts, so each looks first, and most then need no atomic.

CAIRN_POINTER_TO coherent buffer SharedIslands { Island at[]; };

// No rule tells larger counts apart, so whatever reads one caps it here.
const uint kMostCounted = uint(kIslandWorkLimit);

#define CAIRN_COUNT(root, field) \
    if (SharedIslands(islands).at[root].field < kMostCounted) atomicAdd(SharedIslands(islands).at[root].field, 1u)

#define CAIRN_RAISE(root, field, value) \
    if (SharedIslands(islands).at[root].field < (value)) atomicMax(SharedIslands(islands).at[root].field, value)

void Flag(uint root, uint flag) {
    if ((SharedIslands(islands).at[root].flags & flag) == 0u) atomicOr(SharedIslands(islands).at[root].flags, flag);
}

float Counted(uint count) { return float(min(count, kMostCounted)); }
