#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup turns the sort by colour into a launch for each.
#include "step.glsl"

uint StartOf(uint color) { return digitOffsets.at[color * DivideRoundingUp(frame.room.contacts, kSortTile)]; }

void main() {
    uint color = gl_LocalInvocationIndex;
    if (color > kSolvedInGroup) return;
    tally.launches[color] = LaunchOver(StartOf(color), StartOf(color + 1u) - StartOf(color), kGroupSize);
    if (color < kSolvedInGroup) return;
    uint total = StartOf(kSolvedInGroup + 1u);
    tally.wanted.constraints = total;
    tally.wanted.landings = total - StartOf(kSolvedInGroup);
    tally.launches[kEachConstraint] = LaunchOver(0u, total, kGroupSize);
    tally.launches[kEachGroupIsland] = LaunchOver(0u, tally.groups, 1u);
}
