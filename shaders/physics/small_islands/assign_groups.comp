#version 460
#extension GL_GOOGLE_include_directive : require
// Takes the chosen islands' contacts out of the sweeps over the world.
#include "step.glsl"

void main() {
    uint index;
    if (!TakeItem(index) || colorings.at[index].key == kNone) return;
    if (HasVerdict(OwnerOf(contacts.at[index]), kBodyInGroup)) colorings.at[index].key = kSolvedInGroup;
}
