#version 460
#extension GL_GOOGLE_include_directive : require
// Sorts a pair's patches into manifolds, one for each direction and pair of materials, and counts those after the
// first.
#include "step.glsl"

bool AreAlike(uint a, uint b) {
    return dot(piecePairs.at[a].found.normal, piecePairs.at[b].found.normal) > kMergeCosine &&
           piecePairs.at[a].materials == piecePairs.at[b].materials;
}

// Each manifold is a list of patches, with the best at its head. If there are too many, the worst is left out.
uint GroupPatches(uint pair) {
    uint heads[kMaxManifoldsPerPair];
    uint count = 0u;
    uint end = tally.launches[kEachPiecePair].count > 0u ? pieceOffsets.at[pair + 1u] : 0u;
    for (uint index = pieceOffsets.at[pair]; index < end; ++index) {
        uint rank = piecePairs.at[index].rank;
        uint alike = kNone;
        uint worst = 0u;
        for (uint i = 0u; i < count && alike == kNone && piecePairs.at[index].found.count > 0; ++i) {
            if (AreAlike(heads[i], index)) alike = i;
            if (piecePairs.at[heads[i]].rank > piecePairs.at[heads[worst]].rank) worst = i;
        }
        piecePairs.at[index].nextPoints = kNone;
        if (alike != kNone) {
            uint head = heads[alike];
            bool leads = rank < piecePairs.at[head].rank;
            piecePairs.at[index].nextPoints = leads ? head : piecePairs.at[head].nextPoints;
            if (leads) heads[alike] = index;
            if (!leads) piecePairs.at[head].nextPoints = index;
        } else if (piecePairs.at[index].found.count > 0) {
            if (count < kMaxManifoldsPerPair) {
                heads[count++] = index;
            } else if (rank < piecePairs.at[heads[worst]].rank) {
                heads[worst] = index;
            }
        }
    }
    uint next = kNone;
    for (uint i = count; i > 0u; --i) {
        piecePairs.at[heads[i - 1u]].nextManifold = next;
        next = heads[i - 1u];
    }
    pairPlans.at[pair].first = next;
    return count;
}

void main() {
    uint pair;
    if (!TakeItem(pair)) return;
    PairPlan plan = pairPlans.at[pair];
    uint count = GroupPatches(pair);
    for (uint old = plan.kept != 0u ? plan.old : kNone; old != kNone; old = oldContacts.at[old].next) ++count;
    furtherOffsets.at[pair] = max(count, 1u) - 1u;
}
