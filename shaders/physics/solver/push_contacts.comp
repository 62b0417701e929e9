#version 460
#extension GL_GOOGLE_include_directive : require
// The sweep before bodies move, which corrects overlap, over one colour.
#include "step.glsl"

#include "solver/sweep.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Constraint c = constraints.at[index];
    Motion beforeA = motions.at[c.bodyA];
    Motion beforeB = motions.at[c.bodyB];
    Twist a = beforeA.velocity;
    Twist b = beforeB.velocity;
    Push(c, SubStepTime(), beforeA.displacement, beforeB.displacement, a, b);

    StoreNormalImpulses(index, c);
    SetVelocity(c.bodyA, c.rows.a, beforeA.velocity, a);
    SetVelocity(c.bodyB, c.rows.b, beforeB.velocity, b);
}
