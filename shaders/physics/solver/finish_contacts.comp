#version 460
#extension GL_GOOGLE_include_directive : require
// Stores each constraint's forces in its manifold, for the next step to start from.
#include "step.glsl"

#include "solver/contact_passes.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Constraint c = LoadConstraint(index);
    uint contact = solveOrder.at[index].value;
    float inverseH = SubStepsOf(Yields(c.rows.a) ? c.bodyA : c.bodyB) / frame.params.timeStep;
    ContactOutcome outcome = FinishContact(c.rows, manifolds.at[contact].impulse, inverseH, frame.params.timeStep);
    manifolds.at[contact].frictionForce = outcome.frictionForce;
    manifolds.at[contact].twistTorque = outcome.twistTorque;
    manifolds.at[contact].impulse = outcome.impulse;
    manifolds.at[contact].load = outcome.load;
    for (int i = 0; i < kMaxManifoldPoints; ++i)
        manifolds.at[contact].points[i].force = i < c.pointCount ? FiniteOrZero(c.rows.points[i].impulse * inverseH) : 0.0;
    if (!HasTraction()) return;
    vec3 couple = tractions.at[index].rolling.impulse;
    contacts.at[contact].rollingTorque = LengthSquared(couple) < kFinite ? couple * inverseH : vec3(0.0);
}
