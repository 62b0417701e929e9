// How many sub-steps an island needs, from its state alone.
//
// With sub-steps of length h, a contact is a spring of stiffness mass / h^2. One that holds off an acceleration
// `load` sinks by load * h^2, which must be a small share of the bodies' size. A column of such springs buckles
// when that strain times the square of its depth is too large. "Effort" is the count that meets both needs. It sets
// the stiffness as a real number, and is rounded up only to choose the count, so a change of count does not show.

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

// `neededSquared` and `lastEffort` are the largest of the island's manifolds and bodies.
CAIRN_HOT_FN float IslandEffort(float neededSquared, float lastEffort, float contacts, CAIRN_IN(StepParameters) params) {
    float wanted = Max(Sqrt(neededSquared), lastEffort * kEffortDecay);
    return Clamp(wanted, params.minSubSteps, AffordableSubSteps(contacts, params));
}

CAIRN_HOT_FN float SubStepsFor(float effort, float lastSubSteps, float contacts, CAIRN_IN(StepParameters) params) {
    float count = params.minSubSteps;
    while (count < effort) count *= 2.0f;
    if (count < lastSubSteps && effort > kSubStepHysteresis * count && effort > params.minSubSteps) count *= 2.0f;
    return Min(count, AffordableSubSteps(contacts, params));
}
