#version 460
#extension GL_GOOGLE_include_directive : require
// Ends a sweep: gives each split body what its left-over contacts have added up.
#include "step.glsl"

#include "solver/fixed_point.glsl"

Twist WithSum(Twist twist, uint sum, uint which) {
    [[dont_unroll]] for (uint axis = 0u; axis < 3u; ++axis) {
        twist.linear[axis] += TakeSum(sum, which + axis);
        twist.angular[axis] += TakeSum(sum, which + 3u + axis);
    }
    return twist;
}

void main() {
    uint sum;
    if (!TakeItem(sum)) return;
    uint body = motionSums.at[sum].body;
    motions.at[body].velocity = WithSum(motions.at[body].velocity, sum, kVelocitySum);
    motions.at[body].displacement = WithSum(motions.at[body].displacement, sum, kDisplacementSum);
    motions.at[body].reaction = WithSum(motions.at[body].reaction, sum, kReactionSum);
}
