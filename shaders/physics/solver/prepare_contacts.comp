#version 460
#extension GL_GOOGLE_include_directive : require
// Turns the contacts of one colour into constraints, and starts their bodies' reactions from the last step's forces.
// Those of an island with a workgroup come all at once, and leave their reactions to it.
#include "step.glsl"

#include "contacts/collision.glsl"
#include "contacts/materials.glsl"
#include "small_islands/items.glsl"
#include "solver/contact_passes.glsl"

// A body that is split among several contacts gives each an equal share of its mass.
ContactBody ShareOf(uint body) {
    float scale = SharesOf(body, IsSplit());
    vec3 inverseInertia = IsJointed(body) ? jointedBodies.at[body].inverseInertia : dynamics.at[body].inverseInertia;
    return ContactBody(PoseOf(states.at[body]), inverseInertia * scale, dynamics.at[body].inverseMass * scale);
}

ContactGeometry GeometryOf(Manifold manifold, uint pointCount) {
    ContactGeometry geometry;
    geometry.normal = manifold.normal;
    for (int i = 0; i < kMaxManifoldPoints; ++i) {
        geometry.anchorsA[i] = manifold.points[i].anchorA;
        geometry.anchorsB[i] = manifold.points[i].anchorB;
        geometry.forces[i] = manifold.points[i].force;
    }
    geometry.pointCount = float(pointCount);
    geometry.frictionForce = manifold.frictionForce;
    geometry.twistTorque = manifold.twistTorque;
    geometry.friction = manifold.friction;
    geometry.restitution = manifold.restitution;
    geometry.size = manifold.size;
    geometry.meter = frame.params.meter;
    return geometry;
}

void Prepare(uint index, inout Constraint c, Contact contact, Manifold manifold, int points) {
    uint owner = OwnerOf(contact);
    float subSteps = SubStepsOf(owner);
    float h = frame.params.timeStep / subSteps;
    ContactGeometry geometry = GeometryOf(manifold, c.pointCount);
    PrepareContact(c.rows, geometry, ShareOf(c.bodyA), ShareOf(c.bodyB), verdicts.at[owner].effort, subSteps, h,
                   points);
    if (HasLocks(c)) LockContact(c.rows, FreedomOf(c), geometry, points);
    if (!HasTraction()) return;

    Traction traction = Traction(vec3(0.0), Rolling(0.0, 0.0, vec3(0.0)));
    if (EitherHas(contact, kBodyHasMaterial)) {
        PairMaterial pair = PairMaterialOf(contact, manifold);
        float arm = pair.rollingResistance * RollingRadius(contact, manifold);
        traction = Traction(
            VelocityAlongSurface(pair, c.rows.normal),
            Rolling(arm, RollingMass(c.rows), WithinRollingLimit(c.rows, arm, contact.rollingTorque * h, points)));
    }
    tractions.at[index] = traction;
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[solveOrder.at[index].value];
    Manifold manifold = manifolds.at[solveOrder.at[index].value];
    Constraint c;
    c.bodyA = contact.bodyA;
    c.bodyB = contact.bodyB;
    c.pointCount = contact.cache.pointCount;
    c.locks = LocksOf(c.bodyA) | LocksOf(c.bodyB) << kTraitBits;
    c.split = IsSplit();
    CAIRN_FOR_POINTS(c, Prepare(index, c, contact, manifold, points));

    if (launch == kSolvedInGroup) {
        uint root = IslandOf(OwnerOf(contact));
        bool lands = MayLand(islands.at[root].blows) && IsGrounded(contact) &&
                     MayShareLanding(c.rows.restitution, islands.at[root].bodies == 1u);
        AwaitLanding(c.rows, lands, manifold.size, frame.params.meter);
        landings.at[index - tally.launches[launch].first].lands = uint(lands);
        AddItem(OwnerOf(contact), contact.color, index);
    } else {
        WarmStartConstraint(index, c);
    }
    StoreConstraint(index, c);
}
