#version 460
#extension GL_GOOGLE_include_directive : require
// Marks each pair that has begun or ceased to touch, or began to in the last step. A sleeping one stays as it is.
#include "step.glsl"

#include "contacts/touch.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if ((contact.flags & kContactOnHost) != 0u) return;
    bool reports = EitherHas(contact, kBodyReportsContacts);
    bool wasTouching = contact.touching != kApart;
    bool touching = (reports || wasTouching) && contact.cache.pointCount > 0u;
    bool solved = colorings.at[index].key != kNone;
    if (touching) {
        // A body that has just been put to sleep is not solved, yet its contacts may be new.
        bool examined = solved || EitherHas(contact, kBodyDormant);
        touching = examined ? SpokesmanOf(index, wasTouching).contact != kNone : wasTouching;
    }
    uint stage = touching ? kTouching : kApart;
    if (touching && !wasTouching) stage = kFirstStepOfTouch;
    if (touching && solved && contact.touching == kFirstStepOfTouch) stage = kSecondStepOfTouch;
    contacts.at[index].touching = stage;
    eventOffsets.at[EventIndex(index)] = uint(touching != wasTouching || stage == kSecondStepOfTouch);
}
