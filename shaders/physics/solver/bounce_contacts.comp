#version 460
#extension GL_GOOGLE_include_directive : require
// Resolves the impacts of one colour, at the start of a sub-step.
#include "step.glsl"

#include "solver/sweep.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Constraint c = constraints.at[index];
    Motion beforeA = motions.at[c.bodyA];
    Motion beforeB = motions.at[c.bodyB];
    ImpactBody a = ImpactBodyOf(beforeA);
    ImpactBody b = ImpactBodyOf(beforeB);
    if (!Bounce(c, SubStepTime(), a, b)) return;

    constraints.at[index].rows.totalImpulse = c.rows.totalImpulse;
    SetVelocity(c.bodyA, c.rows.a, beforeA.velocity, a.velocity);
    SetVelocity(c.bodyB, c.rows.b, beforeB.velocity, b.velocity);
    SetDisplacement(c.bodyA, c.rows.a, beforeA.displacement, a.displacement);
    SetDisplacement(c.bodyB, c.rows.b, beforeB.displacement, b.displacement);
}
