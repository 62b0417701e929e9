#version 460
#extension GL_GOOGLE_include_directive : require
// Ends a sweep: gives each split body what its left-over contacts have added up.
#include "step.glsl"

#include "solver/fixed_point.glsl"

Twist WithSum(Twist twist, uint body, uint which) {
    [[dont_unroll]] for (uint axis = 0u; axis < 3u; ++axis) {
        twist.linear[axis] += TakeSum(body, which + axis);
        twist.angular[axis] += TakeSum(body, which + 3u + axis);
    }
    return twist;
}

void main() {
    uint body;
    if (!TakeItem(body) || scratch.at[body].splits == 0u) return;
    motions.at[body].velocity = WithSum(motions.at[body].velocity, body, kVelocitySum);
    motions.at[body].displacement = WithSum(motions.at[body].displacement, body, kDisplacementSum);
    motions.at[body].reaction = WithSum(motions.at[body].reaction, body, kReactionSum);
}
