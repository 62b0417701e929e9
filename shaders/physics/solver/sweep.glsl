// What the passes that run colour by colour share: how a contact hands its results back.
//
// A coloured contact has its dynamic bodies to itself, and writes them. Left-over contacts all run at once, each on its
// own share of a body's mass (Tonge, Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body
// Simulation", 2012). They only add up what they would change, and merge_splits.comp gives the body the mean.
#include "solver/constraint.glsl"
#include "solver/fixed_point.glsl"

void AddShare(uint body, uint which, Twist before, Twist after) {
    Twist share = Scaled(Difference(after, before), 1.0 / float(scratch.at[body].splits));
    [[dont_unroll]] for (uint i = 0u; i < 6u; ++i) {
        AddToSum(body, which + i, i < 3u ? share.linear[i % 3u] : share.angular[i % 3u]);
    }
}

bool Owns(ConstraintBody side) { return Yields(side) && launch != kLeftOver; }
bool Shares(ConstraintBody side) { return Yields(side) && launch == kLeftOver; }

void SetVelocity(uint body, ConstraintBody side, Twist before, Twist after) {
    if (Owns(side)) motions.at[body].velocity = after;
    if (Shares(side)) AddShare(body, kVelocitySum, before, after);
}

void SetDisplacement(uint body, ConstraintBody side, Twist before, Twist after) {
    if (Owns(side)) motions.at[body].displacement = after;
    if (Shares(side)) AddShare(body, kDisplacementSum, before, after);
}

void SetReaction(uint body, ConstraintBody side, Twist before, Twist after) {
    if (Owns(side)) motions.at[body].reaction = after;
    if (Shares(side)) AddShare(body, kReactionSum, before, after);
}

// A sweep stores only the fields that it changes: these, and what its own pass names.
void StoreNormalImpulses(uint index, Constraint c) {
    for (int i = 0; i < kMaxManifoldPoints; ++i) {
        constraints.at[index].rows.points[i].impulse = c.rows.points[i].impulse;
    }
}
