// What the passes that make contact events share.
#include "contacts/collision.glsl"

// A contact that has points, at the poses that the step started from.
Touch TouchOf(uint index) {
    Contact contact = contacts.at[index];
    return DescribeTouch(manifolds.at[index], int(contact.cache.pointCount), PoseOf(states.at[contact.bodyA]),
                         PoseOf(states.at[contact.bodyB]));
}

// Where a contact of this step counts its event.
uint EventIndex(uint index) { return frame.room.contacts + index; }
