// What the passes that make contact events share.
#include "contacts/collision.glsl"

// A contact that has points, at the poses that the step started from.
Touch TouchOf(uint index) {
    Contact contact = contacts.at[index];
    return DescribeTouch(manifolds.at[index], int(contact.cache.pointCount), PoseOf(states.at[contact.bodyA]),
                         PoseOf(states.at[contact.bodyB]));
}

// Of a pair's manifolds that touch, the one that bore most speaks for it. It is kNone if none does.
struct Spokesman {
    uint contact;
    Touch touch;
    float impulse;  // of them all
};

// For a pair that has points.
Spokesman SpokesmanOf(uint first, bool wasTouching) {
    Spokesman best = Spokesman(kNone, Touch(vec3(0.0), 0.0, vec3(0.0)), 0.0);
    float most = -1.0;
    for (uint index = first; index != kNone; index = contacts.at[index].next) {
        Touch touch = TouchOf(index);
        float impulse = manifolds.at[index].impulse;
        best.impulse += impulse;
        if (impulse > most && IsTouching(manifolds.at[index], touch, wasTouching)) {
            best = Spokesman(index, touch, best.impulse);
            most = impulse;
        }
    }
    return best;
}

// Where a pair of this step counts its event.
uint EventIndex(uint index) { return frame.room.contacts + index; }
