#version 460
#extension GL_GOOGLE_include_directive : require
// Keeps bodies from catching on seams. The edge of a box that does not rise above one of a body's footings cannot be
// struck, so its manifold takes that footing's normal, or vanishes. The CPU's form of the rule is in PatchSet.
#include "step.glsl"

#include "contacts/collision.glsl"
#include "contacts/footings.glsl"

Pose PoseAt(uint body, float share) {
    return Advanced(PoseOf(states.at[body]), Scaled(VelocityOf(states.at[body]), frame.params.timeStep), share);
}

// How far a box stands above a footing, at this share of the step.
float Rise(uint box, Footing footing, float share) {
    Pose pose = RelativePose(PoseAt(footing.ground, share), PoseAt(box, share));
    return dot(pose.position, footing.outward) + ExtentAlong(surfaces.at[box].shape, pose.rotation, footing.outward) -
           footing.level;
}

// A bit for each of the body's footings that the ground stays under, and whose normal is not the foothold's own.
uint FootingsOver(Foothold hold) {
    float tolerance = kSeamPerSize * surfaces.at[hold.body].shape.size;
    uint over = 0u;
    for (uint direction = 0u; direction < kFootingsPerBody; ++direction) {
        uint ballot = scratch.at[hold.body].footings[direction];
        Footing footing = FootingOf(ballot);
        if (ballot != 0u && footing.ground != hold.ground && !IsSameDirection(UpOf(footing), hold.up) &&
            max(Rise(hold.ground, footing, 0.0), Rise(hold.ground, footing, 1.0)) < tolerance) {
            over |= 1u << direction;
        }
    }
    return over;
}

// Finds the normal of a footing that hides a foothold. One that another hides is itself a seam, and hides nothing.
bool FindCover(Foothold hold, out vec3 up) {
    bool found = false;
    up = hold.up;
    for (uint over = FootingsOver(hold); over != 0u && !found; over &= over - 1u) {
        Footing footing = FootingOf(scratch.at[hold.body].footings[findLSB(over)]);
        up = UpOf(footing);
        found = FootingsOver(Foothold(hold.body, footing.ground, up)) == 0u;
    }
    return found;
}

// Whether a point, given from the centre of a box, is within `tolerance` of it.
bool IsOn(uint box, vec3 point, float tolerance) {
    vec3 outside = abs(InverseRotate(states.at[box].rotation, point)) - surfaces.at[box].shape.halfExtents;
    return length(max(outside, 0.0)) < tolerance;
}

// A manifold's points, turned to bear on the top of the ground along `up`. Those that are over it at neither end of
// the step are left out. The rest may be all that holds one end of the body.
Patch TurnedPatch(Manifold manifold, int count, Foothold hold, bool bodyIsA, vec3 up, Encounter pair) {
    Shape shape = surfaces.at[hold.body].shape;
    Quat rotation = states.at[hold.body].rotation;
    vec3 center = states.at[hold.body].center - states.at[hold.ground].center;
    vec3 toCore = InverseRotate(rotation, hold.up) * shape.radius;
    vec3 slide = (pair.travel - up * dot(pair.travel, up)) * (bodyIsA ? -1.0 : 1.0);
    float top = ExtentOf(hold.ground, up);
    float tolerance = kSeamPerSize * pair.size;

    Patch turned;
    BeginPatch(turned, bodyIsA ? -up : up, 0.0);
    for (int i = 0; i < count; ++i) {
        vec3 anchor = bodyIsA ? manifold.points[i].anchorA : manifold.points[i].anchorB;
        vec3 arm = Rotate(rotation, clamp(anchor + toCore, -shape.halfExtents, shape.halfExtents)) - up * shape.radius;
        float gap = dot(center + arm, up) - top;
        vec3 foot = center + arm - up * gap;
        if (IsOn(hold.ground, foot, tolerance) || IsOn(hold.ground, foot + slide, tolerance)) {
            AddPoint(turned, bodyIsA ? arm : foot, gap, kFinite);
        }
    }
    return turned;
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if (!IsOnFixedBox(contact)) return;
    Foothold hold = FootholdOf(contact, manifolds.at[index].normal);
    vec3 up;
    if (!FindCover(hold, up)) return;

    uint a = contact.bodyA;
    uint b = contact.bodyB;
    // A footing holds the whole of a ball.
    int count = surfaces.at[hold.body].shape.type == kShapeSphere ? 0 : int(contact.cache.pointCount);
    Manifold manifold = manifolds.at[index];
    Encounter pair = EncounterInStep(states.at[a], surfaces.at[a], states.at[b], surfaces.at[b], frame.params);
    Patch turned = TurnedPatch(manifold, count, hold, hold.body == a, up, pair);
    contacts.at[index].cache.pointCount = uint(turned.count);
    if (turned.count == 0) {
        contacts.at[index].color = kLeftOver;
        return;
    }
    RenewManifold(manifold, count, turned, 0.0, pair, false, surfaces.at[a], surfaces.at[b], frame.params);
    manifold.builtAt = NoPose();
    manifolds.at[index] = manifold;
}
