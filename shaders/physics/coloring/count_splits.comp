#version 460
#extension GL_GOOGLE_include_directive : require
// Counts each dynamic body's left-over contacts, and gives it a sum for what they do.
#include "step.glsl"

void Count(uint body) {
    if (!IsDynamic(body) || atomicAdd(scratch.at[body].splits, 1u) > 0u) return;
    uint sum = atomicAdd(tally.wanted.splitBodies, 1u);
    scratch.at[body].sum = sum;
    if (sum >= frame.room.splitBodies) return;
    motionSums.at[sum].body = body;
    [[dont_unroll]] for (uint i = 0u; i < kMotionSumSize; ++i) motionSums.at[sum].components[i] = Fixed(0u, 0u);
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[solveOrder.at[index].value];
    Count(contact.bodyA);
    Count(contact.bodyB);
}
