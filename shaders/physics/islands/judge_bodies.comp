#version 460
#extension GL_GOOGLE_include_directive : require
// Decides whether each body is simulated, and with how much effort.
#include "step.glsl"

#include "portable/effort.inl"

Verdict Judge(uint body) {
    if (!IsDynamic(body)) return Verdict(IsAwake(body) ? kBodySimulated : 0u, 0.0, 0.0);
    uint root = parents.at[body];
    Island island = islands.at[root];
    if (island.awake == 0u) return Verdict(IsAwake(body) ? kBodyFellAsleep : 0u, 0.0, 0.0);

    float effort = IslandEffort(uintBitsToFloat(island.neededSquaredBits), uintBitsToFloat(island.lastEffortBits),
                                float(island.contacts), frame.params);
    float subSteps = SubStepsFor(effort, frame.params);
    return Verdict(kBodySimulated | (body == root ? kBodyLeadsIsland : 0u), effort, subSteps);
}

void main() {
    uint body;
    if (TakeItem(body)) verdicts.at[body] = Judge(body);
}
