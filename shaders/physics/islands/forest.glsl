// A union-find forest that many invocations change at once, with no lock. A body's parent always comes before it in a
// scrambled order, so trees stay shallow and the root of an island is the same whatever the timing. A stale read gives
// an earlier parent, which is still an ancestor.

CAIRN_POINTER_TO coherent buffer SharedParents { uint at[]; };

// Halves the path as it goes.
uint RootOf(uint body) {
    SharedParents forest = SharedParents(parents);
    for (uint parent = forest.at[body]; parent != body; parent = forest.at[body]) {
        uint grandparent = forest.at[parent];
        if (grandparent != parent) atomicCompSwap(forest.at[body], parent, grandparent);
        body = grandparent;
    }
    return body;
}

void Join(uint a, uint b) {
    while (true) {
        a = RootOf(a);
        b = RootOf(b);
        if (a == b) return;
        uint later = Scramble(a) > Scramble(b) ? a : b;
        b = later == a ? b : a;
        a = atomicCompSwap(SharedParents(parents).at[later], later, b);
        if (a == later) return;
    }
}
