#version 460
#extension GL_GOOGLE_include_directive : require
// Marks the bodies whose islands fit in a workgroup, and counts those islands that want more sub-steps than the rest
// of the world takes, or the many impact sweeps of a landing.
#include "step.glsl"

void main() {
    uint body;
    if (!TakeItem(body)) return;
    Verdict verdict = verdicts.at[body];
    Island island = islands.at[parents.at[body]];
    bool fits = IsSimulated(body) && IsDynamic(body) && island.contacts <= kGroupSize && island.crowded == 0u &&
                verdict.subSteps <= kMaxGroupSubSteps;
    if (fits) verdicts.at[body].flags = verdict.flags | kBodyFitsGroup;
    bool leads = (verdict.flags & kBodyLeadsIsland) != 0u;
    bool wantsMore = verdict.subSteps > frame.subSteps || MayLand(island);
    groupOffsets.at[body] = uint(fits && leads && island.contacts > 0u && wantsMore);
}
