#version 460
#extension GL_GOOGLE_include_directive : require
// Gives a workgroup to each island that fits in one and wants more than the rest of the world takes: more sub-steps,
// the many sweeps of a landing or of an impact along a row, or those that hold heavily loaded joints.
#include "step.glsl"

#include "small_islands/items.glsl"

void main() {
    uint body;
    if (!TakeItem(body) || !IsDynamic(body) || !IsSimulated(body)) return;
    Verdict verdict = verdicts.at[body];
    uint root = IslandOf(body);
    uint flags = islands.at[root].flags;
    uint contactCount = islands.at[root].contacts;
    uint jointCount = islands.at[root].joints;
    uint work = contactCount + kGroupWorkPerJoint * jointCount;
    if (work > kMaxGroupWork || (flags & (kIslandCrowded | kIslandHasParticles)) != 0u ||
        verdict.subSteps > kMaxGroupSubSteps)
        return;

    bool hard =
        jointCount > 1u && uintBitsToFloat(islands.at[root].sagSquaredBits) > verdict.subSteps * verdict.subSteps;
    bool struck = MayLand(islands.at[root].blows) || ((flags & kIslandStruck) != 0u && contactCount > 1u);
    bool chosen = work > 0u && (verdict.subSteps > frame.subSteps || hard || struck);
    verdicts.at[body].flags =
        verdict.flags | kBodyFitsGroup | (chosen ? kBodyInGroup : 0u) | (hard ? kBodyHeldHard : 0u);
    if (!chosen || body != root) return;
    groupRoots.at[atomicAdd(tally.groups, 1u)] = root;
    atomicAdd(tally.groupWork, work * uint(verdict.subSteps));
    islands.at[root].endItem = atomicAdd(tally.groupItems, ItemCount(islands.at[root]));
}
