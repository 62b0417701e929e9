#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each body its Motion. One that is not simulated gets zeros, for its contacts to read.
#include "step.glsl"

#include "small_islands/items.glsl"
#include "solver/motion.glsl"

// If their sums do not fit, the left-over contacts are not solved.
void LaunchSplitBodies() {
    bool fits = tally.wanted.splitBodies <= frame.room.splitBodies;
    tally.launches[kEachSplitBody] = LaunchOver(0u, fits ? tally.wanted.splitBodies : 0u, kGroupSize);
    if (fits) return;
    tally.launches[kLeftOver] = LaunchOver(0u, 0u, kGroupSize);
    tally.launches[kEachConstraint] = LaunchOver(0u, 0u, kGroupSize);
}

void main() {
    uint body;
    if (!TakeItem(body)) return;
    if (body == 0u) LaunchSplitBodies();
    motions.at[body] = IsSimulated(body) ? StartMotion(body, frame.params.timeStep / SubStepsOf(body)) : NoMotion();
    if (HasVerdict(body, kBodyInGroup)) AddItem(body, kBodyPhase, body);
}
