#version 460
#extension GL_GOOGLE_include_directive : require
// Decides whether each body is simulated, and with how much effort.
#include "step.glsl"

#include "islands/totals.glsl"
#include "portable/effort.inl"

Verdict Judge(uint body) {
    if (!IsDynamic(body)) return Verdict(IsAwake(body) ? kBodySimulated : 0u, 0.0, 0.0);
    uint root = IslandOf(body);
    Island island = islands.at[root];
    float effort = IslandEffort(uintBitsToFloat(island.neededSquaredBits), uintBitsToFloat(island.lastEffortBits),
                                Counted(island.contacts) + kContactsPerJoint * Counted(island.joints), frame.params);
    effort = max(effort, min(float(island.minSubSteps), frame.params.maxSubSteps));
    float subSteps = SubStepsFor(effort, frame.params);

    // The CPU solves such joints exactly, unless they are very many.
    bool bends = (island.flags & (kIslandAwake | kIslandHasParticles)) == kIslandAwake &&
                 (island.rigidJoints >= kRigidJointsOfBeam || (island.flags & kIslandYields) != 0u) &&
                 island.joints > 1u && island.joints <= kMaxGroupWork / kGroupWorkPerJoint &&
                 uintBitsToFloat(island.sagSquaredBits) > subSteps * subSteps;
    if ((island.flags & kIslandOnHost) != 0u || bends) {
        bool stirred = (scratch.at[body].marks & kBodyDisturbed) != 0u && !IsDormant(body);
        return Verdict(kBodyOnHost | (stirred ? kBodyStirred : 0u) | (bends ? kBodyBends : 0u), 0.0, 0.0);
    }
    if ((island.flags & kIslandAwake) == 0u) return Verdict(IsAwake(body) ? kBodyFellAsleep : 0u, 0.0, 0.0);
    return Verdict(kBodySimulated | (body == root ? kBodyLeadsIsland : 0u), effort, subSteps);
}

void main() {
    uint body;
    if (TakeItem(body)) verdicts.at[body] = Judge(body);
}
