#version 460
#extension GL_GOOGLE_include_directive : require
// The narrow phase: each pair takes over what the last step knew of it, and brings its manifold up to date.
// One that has pieces is left to the passes in pieces/.
#include "step.glsl"

#include "contacts/collision.glsl"
#include "contacts/contact_table.glsl"
#include "contacts/edited.glsl"
#include "contacts/footings.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    uint a = contacts.at[index].bodyA;
    uint b = contacts.at[index].bodyB;
    Contact contact = NewContact(a, b, 0u);
    uint old = FindOldContact(a, b);
    if (old != kNone) {
        contact = oldContacts.at[old];
        if (Uses(kUsesEvents)) eventOffsets.at[old] = 0u;
    }
    contact.flags = EitherHas(contact, kBodyNeedsHost) ? kContactNeedsHost : 0u;
    contact.next = kNone;
    if (Uses(kUsesPieces)) pairPlans.at[index] = PairPlan(old, 0u, kNone, kAnyWay);
    if (contact.flags != 0u || HasPieces(contact)) {
        contact.cache.pointCount = 0u;
        contacts.at[index] = contact;
        return;
    }

    Manifold manifold;
    if (contact.cache.pointCount > 0u) manifold = oldManifolds.at[old];
    bool edited = IsEdited(contact);
    if (edited || IsAwake(a) || IsAwake(b)) {
        UpdateManifold(contact.cache, manifold, edited, states.at[a], surfaces.at[a], states.at[b], surfaces.at[b],
                       frame.params);
        if (IsOnFixedBox(contact)) ProposeFooting(contact, manifold);
    }
    FollowEdits(contact, edited);
    contacts.at[index] = contact;
    if (contact.cache.pointCount > 0u) manifolds.at[index] = manifold;
}
