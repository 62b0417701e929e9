#version 460
#extension GL_GOOGLE_include_directive : require
// Joins the dynamic bodies of each manifold.
#include "step.glsl"

#include "islands/forest.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    bool touches = contact.cache.pointCount > 0u || (contact.flags & kContactNeedsHost) != 0u;
    if (touches && !IsGrounded(contact)) Join(contact.bodyA, contact.bodyB);
}
