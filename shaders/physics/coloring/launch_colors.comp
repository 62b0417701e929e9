#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup turns the sort by colour into a launch for each. If the constraints do not fit, none is solved.
#include "step.glsl"

uint StartOf(uint color) { return digitOffsets.at[color * DivideRoundingUp(frame.room.contacts, kSortTile)]; }

void main() {
    uint color = gl_LocalInvocationIndex;
    if (color > kSolvedInGroup) return;
    uint total = StartOf(kSolvedInGroup + 1u);
    uint grouped = total - StartOf(kSolvedInGroup);
    bool fits = total <= frame.room.constraints && grouped <= frame.room.landings;
    tally.launches[color] = LaunchOver(StartOf(color), fits ? StartOf(color + 1u) - StartOf(color) : 0u, kGroupSize);
    if (color < kSolvedInGroup) return;
    tally.wanted.constraints = total;
    tally.wanted.landings = grouped;
    tally.launches[kEachConstraint] = LaunchOver(0u, fits ? total : 0u, kGroupSize);
    tally.launches[kEachGroupIsland] = LaunchOver(0u, fits ? tally.groups : 0u, 1u);
}
