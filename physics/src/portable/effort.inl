// How many sub-steps an island needs, from its state alone.
//
// With sub-steps of length h, a contact is a spring of stiffness mass / h^2. One that holds off an acceleration
// `load` sinks by load * h^2, which must be a small share of the bodies' size. A column of such springs buckles
// when that strain times the square of its depth is too large. "Effort" is the count that meets both needs. It sets
// the stiffness, and is rounded up to give the count. It falls smoothly, so a fall in the count does not show.

// The square of the effort that one manifold asks for.
CAIRN_HOT_FN float EffortSquared(float load, float size, float bodiesInIsland, CAIRN_IN(StepParameters) params) {
    float sink = load * params.timeStep * params.timeStep;
    float depth = Min(bodiesInIsland, 0.5f * sink / Max(params.fallDistance, 1e-9f));  // in like bodies carried
    return sink / size * Max(1.0f / kAllowedStrain, depth * depth / kAllowedSway);
}

// Counts are minSubSteps times a power of two. This is the largest that an island of so many contacts may take.
CAIRN_HOT_FN float AffordableSubSteps(float contacts, CAIRN_IN(StepParameters) params) {
    float count = params.minSubSteps;
    while (count < params.maxSubSteps && 2.0f * count * contacts <= kIslandWorkLimit) count *= 2.0f;
    return Min(count, params.maxSubSteps);
}

CAIRN_HOT_FN float RoundUpToCount(float effort, CAIRN_IN(StepParameters) params) {
    float count = params.minSubSteps;
    while (count < Min(effort, params.maxSubSteps)) count *= 2.0f;
    return count;
}

// `neededSquared` and `lastEffort` are the largest of the island's manifolds and bodies. Effort holds still unless
// it must rise or a lower count would do: stiffness that followed the load would pump energy into a swaying stack.
CAIRN_HOT_FN float IslandEffort(float neededSquared, float lastEffort, float contacts,
                                CAIRN_IN(StepParameters) params) {
    float needed = Sqrt(neededSquared);
    float effort = lastEffort;
    if (needed > lastEffort) {
        effort = RoundUpToCount(needed, params);
    } else if (needed < kEffortHysteresis * 0.5f * RoundUpToCount(lastEffort, params)) {
        effort = lastEffort * kEffortDecay;
    }
    return Clamp(effort, params.minSubSteps, AffordableSubSteps(contacts, params));
}

CAIRN_HOT_FN float SubStepsFor(float effort, CAIRN_IN(StepParameters) params) {
    return Min(RoundUpToCount(effort, params), params.maxSubSteps);
}
