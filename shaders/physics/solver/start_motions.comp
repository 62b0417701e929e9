#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each body its Motion. One that is not simulated gets zeros, for its contacts to read.
#include "step.glsl"

#include "small_islands/items.glsl"
#include "solver/motion.glsl"

// Every list that the solver needs has now been counted. A step that will run again solves no contact.
void LaunchSolver() {
    tally.launches[kEachSplitBody] = LaunchOver(0u, tally.wanted.splitBodies, kGroupSize);
    if (StepFits()) return;
    for (uint cancelled = 0u; cancelled <= kEachSplitBody; ++cancelled)
        tally.launches[cancelled] = LaunchOver(0u, 0u, kGroupSize);
    tally.launches[kEachGroupIsland] = LaunchOver(0u, 0u, 1u);
}

void main() {
    uint body;
    if (!TakeItem(body)) return;
    if (body == 0u) LaunchSolver();
    motions.at[body] = IsSimulated(body) ? StartMotion(body, frame.params.timeStep / SubStepsOf(body)) : NoMotion();
    if (HasVerdict(body, kBodyInGroup)) AddItem(body, kBodyPhase, body);
}
