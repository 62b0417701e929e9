#version 460
#extension GL_GOOGLE_include_directive : require
// Ends the colouring. An island that has a contact with no colour is crowded: one workgroup cannot solve it.
#include "step.glsl"

#include "islands/totals.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    uint color = colorings.at[index].key;
    if (color == kNone) return;
    contacts.at[index].color = color;
    if (color == kLeftOver) Flag(IslandOf(OwnerOf(contacts.at[index])), kIslandCrowded);
    if (color >= frame.colorLimit) colorings.at[index].key = kLeftOver;  // no dispatch was recorded for it
}
