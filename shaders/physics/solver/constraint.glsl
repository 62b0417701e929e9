// A contact's constraint as it is stored, and as a pass works on it.
#include "solver/motion.glsl"

struct Constraint {
    uint bodyA, bodyB;
    uint pointCount;
    uint locks;  // A's, and above those B's
    bool split;  // it has no colour, and takes a share of each body's mass
    ContactConstraint rows;
};

// StoredConstraint::traits has a byte for each of these, from the lowest: count of points, split, A's locks, B's.
const uint kTraitBits = 8u;

bool HasLocks(Constraint c) { return kRich && c.locks != 0u; }
ContactFreedom FreedomOf(Constraint c) { return ContactFreedom(FreedomOf(c.locks), FreedomOf(c.locks >> kTraitBits)); }

// The number of contacts among which a body's mass is split.
float SharesOf(uint body, bool split) { return split ? float(max(scratch.at[body].splits, 1u)) : 1.0; }

bool FollowsTurns(uint body, bool split) { return IsJointed(body) && !split; }

ConstraintBody SideOf(uint body, vec3 arm, bool split) {
    float shares = SharesOf(body, split);
    Symmetric3 tensor = motions.at[body].inverseInertia;
    if (FollowsTurns(body, split)) tensor = jointedBodies.at[body].weighed;
    return ConstraintBody(arm, motions.at[body].inverseMass * shares, Scaled(tensor, shares));
}

void StoreConstraint(uint index, Constraint c) {
    StoredConstraint stored;
    stored.bodyA = c.bodyA;
    stored.bodyB = c.bodyB;
    stored.traits = (c.locks << kTraitBits | uint(c.split)) << kTraitBits | c.pointCount;
    stored.normal = c.rows.normal;
    stored.tangentU = c.rows.tangentU;
    stored.armA = c.rows.a.arm;
    stored.armB = c.rows.b.arm;
    stored.pushRate = c.rows.pushRate;
    stored.leak = c.rows.leak;
    stored.friction = c.rows.friction;
    stored.restitution = c.rows.restitution;
    stored.bounceSpeed = c.rows.bounceSpeed;
    stored.firstArm = c.rows.points[0].arm;
    [[unroll]] for (int i = 0; i < kMaxManifoldPoints; ++i) {
        ConstraintPoint point = c.rows.points[i];
        vec2 tilts = c.pointCount > 1u ? vec2(point.tiltU, point.tiltV) : vec2(0.0);
        bool used = i == 0 || c.pointCount > 1u;
        stored.points[i] = StoredPoint(tilts.x, tilts.y, used ? point.startGap : 0.0, used ? point.slack : 0.0);
        stored.impulses[i] = used ? point.impulse : 0.0;
    }
    stored.frictionImpulse = c.rows.frictionImpulse;
    stored.totalImpulse = c.rows.totalImpulse;
    constraints.at[index] = stored;
}

// It has all but the effective masses, which Weigh() adds.
Constraint LoadConstraint(uint index) {
    StoredConstraint stored = constraints.at[index];
    Constraint c;
    c.bodyA = stored.bodyA;
    c.bodyB = stored.bodyB;
    c.pointCount = stored.traits % (1u << kTraitBits);
    c.split = (stored.traits >> kTraitBits & 1u) != 0u;
    c.locks = stored.traits >> 2u * kTraitBits;
    c.rows.normal = stored.normal;
    c.rows.tangentU = stored.tangentU;
    c.rows.tangentV = cross(stored.normal, stored.tangentU);
    c.rows.a = SideOf(c.bodyA, stored.armA, c.split);
    c.rows.b = SideOf(c.bodyB, stored.armB, c.split);
    c.rows.pushRate = stored.pushRate;
    c.rows.leak = stored.leak;
    c.rows.friction = stored.friction;
    c.rows.restitution = stored.restitution;
    c.rows.bounceSpeed = stored.bounceSpeed;
    [[unroll]] for (int i = 0; i < kMaxManifoldPoints; ++i) {
        StoredPoint point = stored.points[i];
        float arm = i == 0 ? stored.firstArm : length(vec2(point.tiltU, point.tiltV));
        c.rows.points[i] = ConstraintPoint(point.tiltU, point.tiltV, 0.0, 0.0, point.startGap, point.startGap,
                                           point.slack, stored.impulses[i], arm);
    }
    c.rows.frictionImpulse = stored.frictionImpulse;
    c.rows.totalImpulse = stored.totalImpulse;
    return c;
}

// A lone point has no tilts, so the form for four serves it too.
void Weigh(inout Constraint c) {
    if (kRich) {
        ComputeLockedMasses(c.rows, FreedomOf(c), float(c.pointCount), kMaxManifoldPoints);
    } else {
        ComputeMasses(c.rows, vec3(1.0), vec3(1.0), float(c.pointCount), kMaxManifoldPoints);
    }
    SetGives(c.rows, kMaxManifoldPoints);
}
