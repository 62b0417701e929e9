// A pair of bodies in the roles that collision/part_pairs.h gives them: a probe, which looks for pieces of the ground.
#include "contacts/collision.glsl"
#include "pieces/convex.glsl"

struct Meeting {
    uint probe, ground;
    bool flipped;    // the probe is body B
    bool convex;     // both are
    Encounter pair;  // the probe is its body A
};

bool IsConvex(uint body) { return details.at[body].form.endNode - details.at[body].form.firstNode <= 1u; }
float OuterReach(uint body) { return OuterReach(surfaces.at[body].shape); }

Meeting Meet(Contact contact) {
    bool flipped =
        IsGrounded(contact) ? IsDynamic(contact.bodyB) : OuterReach(contact.bodyB) < OuterReach(contact.bodyA);
    uint probe = flipped ? contact.bodyB : contact.bodyA;
    uint ground = flipped ? contact.bodyA : contact.bodyB;
    Encounter pair =
        ProbeEncounter(states.at[probe], surfaces.at[probe], states.at[ground], surfaces.at[ground], frame.params);
    bool convex = IsConvex(probe) && IsConvex(ground);
    if (convex) WidenUnevenBerth(pair, surfaces.at[probe], surfaces.at[ground]);
    return Meeting(probe, ground, flipped, convex, pair);
}

// A plain shape is placed and scaled already.
BodyForm FormOf(uint body) {
    if (surfaces.at[body].shape.type == kShapeGeneral) return details.at[body].form;
    return BodyForm(Pose(vec3(0.0), Quat(vec3(0.0), 1.0)), vec3(1.0), 0u, 0u, 0u);
}

// Takes a body's geometry to the world's axes, with its centre at a point.
Affine PlaceOf(uint body, vec3 center) {
    BodyForm form = FormOf(body);
    Quat rotation = states.at[body].rotation;
    mat3 axes = ToMat3(ToMatrix(Multiply(rotation, form.pose.rotation)));
    return Affine(mat3(axes[0] * form.scale.x, axes[1] * form.scale.y, axes[2] * form.scale.z),
                  center + Rotate(rotation, form.pose.position));
}

// A plain shape is a tree of one leaf, whose piece is kNone.
PieceNode NodeOf(uint body, uint index) {
    if (surfaces.at[body].shape.type == kShapeGeneral) return pieceNodes.at[index];
    vec3 extents = surfaces.at[body].shape.halfExtents + surfaces.at[body].shape.radius;
    return PieceNode(Aabb(-extents, extents), index + 1u, kNone);
}

uint FirstNode(uint body) { return details.at[body].form.firstNode; }
uint EndNode(uint body) { return max(details.at[body].form.endNode, FirstNode(body) + 1u); }
