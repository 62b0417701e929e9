// Finds the bodies that a leaf can collide with, among the leaves after it.
#include "broad_phase/walk.glsl"

// A longer search fails the step, where lavapipe would silently end it and a GPU's watchdog might reset the device.
const uint kMaxVisits = 60000u;

// The includer's. `earlier` counts the pairs that this leaf has found so far.
void FoundPair(uint leaf, uint earlier, uint body, uint other);

bool AreKeptApart(uint bodyA, uint bodyB) {
    uint low = 0u;
    uint high = frame.apartPairCount;
    bool found = false;
    while (low < high && !found) {
        uint middle = (low + high) / 2u;
        SortEntry pair = apartPairs.at[middle];
        found = pair.key == bodyA && pair.value == bodyB;
        bool earlier = pair.key < bodyA || (pair.key == bodyA && pair.value < bodyB);
        low = earlier ? middle + 1u : low;
        high = earlier ? high : middle;
    }
    return found;
}

uint SearchAfter(uint leaf) {
    uint body = leaves.at[leaf].value;
    BodySurface surface = surfaces.at[body];
    Aabb box = bounds.at[body];
    uint found = 0u;
    uint next = HasShape(surface) ? NodeAfter(leaf) : kNone;
    for (uint visits = 0u; next != kNone && visits < kMaxVisits; ++visits) {
        TreeNode node = nodes.at[next];
        bool overlaps = Overlap(box, node.box);
        next = NextNode(node, overlaps);
        if (overlaps && node.split == kNone) {
            uint other = leaves.at[node.lastLeaf].value;
            BodySurface near = surfaces.at[other];
            bool apart = (surface.flags & near.flags & kBodyKeptApart) != 0u &&
                         AreKeptApart(min(body, other), max(body, other));
            if (CanCollide(surface, near) && !apart) FoundPair(leaf, found++, body, other);
        }
    }
    if (next != kNone) atomicOr(tally.searchCutShort, 1u);
    return found;
}
