#version 460
#extension GL_GOOGLE_include_directive : require
// Marks each contact that has begun or ceased to touch. A sleeping one stays as it is.
#include "step.glsl"

#include "contacts/touch.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    bool reports = ((surfaces.at[contact.bodyA].flags | surfaces.at[contact.bodyB].flags) & kBodyReportsContacts) != 0u;
    bool wasTouching = contact.touching != 0u;
    bool touching = (reports || wasTouching) && contact.cache.pointCount > 0u;
    if (touching) {
        bool solved = colorings.at[index].key != kNone;
        touching = solved ? IsTouching(manifolds.at[index], TouchOf(index), wasTouching) : wasTouching;
    }
    contacts.at[index].touching = uint(touching);
    eventOffsets.at[EventIndex(index)] = uint(touching != wasTouching);
}
