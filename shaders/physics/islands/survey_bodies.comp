#version 460
#extension GL_GOOGLE_include_directive : require
// Adds each dynamic body to its island's totals, and makes the root its parent.
#include "step.glsl"

#include "islands/forest.glsl"
#include "islands/totals.glsl"

void main() {
    uint body;
    if (!TakeItem(body) || !IsDynamic(body)) return;
    uint root = RootOf(body);
    atomicExchange(SharedParents(parents).at[body], root);

    BodyState state = states.at[body];
    bool disturbed = (scratch.at[body].marks & kBodyDisturbed) != 0u;
    bool rested = IsDormant(body) || (state.restTime >= kTimeToSleep && !disturbed);
    if (!rested || frame.sleepingEnabled == 0u) Flag(root, kIslandAwake);
    if (HasFlag(body, kBodyNeedsHost)) Flag(root, kIslandOnHost);
    CAIRN_COUNT(root, bodies);
    CAIRN_RAISE(root, lastEffortBits, floatBitsToUint(state.effort));
}
