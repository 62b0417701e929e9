#version 460
#extension GL_GOOGLE_include_directive : require
// Lists the contacts that are to be solved, with the colours that they had. Those cannot clash: the contacts of a
// dynamic body are all solved, or all asleep.
#include "step.glsl"

#include "coloring/palette.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if (HasVerdict(OwnerOf(contact), kBodyOnHost)) contacts.at[index].flags = contact.flags | kContactOnHost;
    if (contact.cache.pointCount == 0u || !IsSimulated(OwnerOf(contact))) return;
    colorings.at[index] = SortEntry(contact.color, index);
    if (contact.color == kLeftOver) return;
    Paint(contact.bodyA, contact.color);
    Paint(contact.bodyB, contact.color);
}
