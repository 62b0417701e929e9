#version 460
#extension GL_GOOGLE_include_directive : require
// Turns the contacts of one colour into constraints, and starts their bodies' reactions from the last step's forces.
#include "step.glsl"

#include "solver/sweep.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Constraint c = Prepare(solveOrder.at[index].value, frame.subSteps);
    constraints.at[index] = c;

    Twist beforeA = motions.at[c.bodyA].reaction;
    Twist beforeB = motions.at[c.bodyB].reaction;
    Twist a = beforeA;
    Twist b = beforeB;
    WarmStart(c, a, b);
    SetReaction(c.bodyA, c.rows.a, beforeA, a);
    SetReaction(c.bodyB, c.rows.b, beforeB, b);
}
