#version 460
#extension GL_GOOGLE_include_directive : require
// Writes the events where the scan of their marks says: first for the pairs that were lost, then for the others.
#include "step.glsl"

#include "contacts/touch.glsl"

void main() {
    uint item;
    if (!TakeItem(item)) return;
    bool lost = launch == kEachOldContact;
    uint total = eventOffsets.at[2u * frame.room.contacts];
    if (item == 0u) tally.wanted.events = total;

    uint mark = lost ? item : EventIndex(item);
    uint place = eventOffsets.at[mark];
    if (eventOffsets.at[mark + 1u] == place || total > frame.room.events) return;

    Contact contact;
    if (lost) {
        contact = oldContacts.at[item];
    } else {
        contact = contacts.at[item];
    }
    EventRecord event = EventRecord(contact.bodyA, contact.bodyB, kApart, 0.0, Touch(vec3(0.0), 0.0, vec3(0.0)),
                                    vec3(0.0), vec3(0.0));
    if (!lost && contact.touching != kApart) {
        Spokesman spokesman = SpokesmanOf(item, true);
        event.touching = contact.touching;
        event.impulse = spokesman.impulse;
        event.touch = spokesman.touch;
        ManifoldPoint deepest = manifolds.at[spokesman.contact != kNone ? spokesman.contact : item].points[0];
        vec3 inward = spokesman.touch.normal * (kTouchPerSize * manifolds.at[item].size);
        event.insideA = deepest.anchorA - InverseRotate(states.at[contact.bodyA].rotation, inward);
        event.insideB = deepest.anchorB + InverseRotate(states.at[contact.bodyB].rotation, inward);
    }
    events.at[place] = event;
}
