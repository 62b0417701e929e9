// The materials that meet at a manifold. The CPU's forms are in world/materials.h and collision/link_materials.cpp.

// `mark` is as in MaterialMarks(). The surface velocity is in the world's frame.
Material MaterialOf(uint body, float mark) {
    BodyForm form = details.at[body].form;
    Material material = details.at[body].material;
    if (mark > 0.0) {
        material = pieceMaterials.at[form.firstMaterial + uint(mark)];
        vec3 way = Rotate(form.pose.rotation, material.surfaceVelocity * form.scale);
        material.surfaceVelocity = way * (length(material.surfaceVelocity) / max(length(way), kTiny));
    }
    material.surfaceVelocity = Rotate(states.at[body].rotation, material.surfaceVelocity);
    return material;
}

PairMaterial PairMaterialOf(Contact contact, Manifold manifold) {
    bool marked = HasPieces(contact);
    return Combine(MaterialOf(contact.bodyA, marked ? manifold.points[kMarkOfA].lands : 0.0),
                   MaterialOf(contact.bodyB, marked ? manifold.points[kMarkOfB].lands : 0.0));
}

// How far its centre is from the surface that it rolls on, or kFinite for a body that cannot roll.
float RollingRadius(uint body, vec3 anchor, vec3 normal) {
    BodyForm form = details.at[body].form;
    bool rolls = form.endNode != form.firstNode || surfaces.at[body].shape.radius > 0.0;
    uint solid = form.endNode == form.firstNode + 1u ? pieces.at[pieceNodes.at[form.firstNode].piece].solid : kNone;
    if (solid != kNone) rolls = Rolls(solids.at[solid]);
    return IsDynamic(body) && rolls ? abs(dot(Rotate(states.at[body].rotation, anchor), normal)) : kFinite;
}

float RollingRadius(Contact contact, Manifold manifold) {
    vec3 normal = Rotate(states.at[contact.bodyA].rotation, manifold.normal);
    return FiniteOrZero(min(RollingRadius(contact.bodyA, manifold.points[0].anchorA, normal),
                            RollingRadius(contact.bodyB, manifold.points[0].anchorB, normal)));
}
