#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each manifold the friction and restitution of its materials. A belt keeps its load awake.
#include "step.glsl"

#include "contacts/edited.glsl"
#include "contacts/materials.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if (contact.cache.pointCount == 0u || !EitherHas(contact, kBodyHasMaterial)) return;
    Manifold manifold = manifolds.at[index];
    PairMaterial pair = PairMaterialOf(contact, manifold);
    manifolds.at[index].friction = FrictionOf(pair, manifold, int(contact.cache.pointCount), states.at[contact.bodyA],
                                              states.at[contact.bodyB], frame.params);
    manifolds.at[index].restitution = pair.restitution;
    if (pair.surfaceVelocity != vec3(0.0) && EitherHas(contact, kBodyAwake)) Disturb(contact);
}
