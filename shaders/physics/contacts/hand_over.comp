#version 460
#extension GL_GOOGLE_include_directive : require
// Lists the old contacts that the CPU is to take over, and leaves their events to it. The host sorts the list.
#include "step.glsl"

bool StaysOnDevice(uint body) { return IsDynamic(body) && !HasVerdict(body, kBodyOnHost); }

void main() {
    uint old;
    if (!TakeItem(old)) return;
    Contact contact = oldContacts.at[old];
    if ((contact.flags & kContactOnHost) != 0u || StaysOnDevice(contact.bodyA) || StaysOnDevice(contact.bodyB)) return;
    bool hostHasIt = (contact.flags & kContactFromHost) != 0u;
    if (!hostHasIt && !EitherHas(contact, kBodyDynamic)) return;
    if (Uses(kUsesEvents)) eventOffsets.at[old] = 0u;
    if (hostHasIt || contact.cache.pointCount == 0u) return;
    uint place = atomicAdd(tally.wanted.handovers, 1u);
    if (place < frame.room.handovers) handovers.at[place] = Handover(old, contact, oldManifolds.at[old]);
}
