#version 460
#extension GL_GOOGLE_include_directive : require
// Takes the chosen islands' contacts out of the sweeps over the world, and keys each by the workgroup that gets it.
#include "step.glsl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    if (index == 0u) tally.launches[kEachGroupIsland] = LaunchOver(0u, groupOffsets.at[frame.bodyCount], 1u);
    if (colorings.at[index].key == kNone) return;
    uint root = IslandOf(contacts.at[index]);
    uint group = groupOffsets.at[root];
    if (groupOffsets.at[root + 1u] == group) return;
    colorings.at[index].key = kSolvedInGroup;
    groupContacts.at[index] = SortEntry(group, index);
}
