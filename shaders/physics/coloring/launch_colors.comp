#version 460
#extension GL_GOOGLE_include_directive : require
// One workgroup turns the sort by colour into a launch for each. If the constraints do not fit, none is solved.
#include "step.glsl"

uint StartOf(uint color) { return digitOffsets.at[color * DivideRoundingUp(frame.room.contacts, kSortTile)]; }

void main() {
    uint color = gl_LocalInvocationIndex;
    if (color > kLeftOver) return;
    uint total = StartOf(kLeftOver + 1u);
    bool fits = total <= frame.room.constraints;
    uint count = fits ? StartOf(color + 1u) - StartOf(color) : 0u;
    tally.launches[color] = LaunchOver(StartOf(color), count, kGroupSize);
    if (color < kLeftOver) return;
    tally.constraints = total;
    tally.solvedContacts = StartOf(kSolvedInGroup + 1u);
    tally.launches[kEachConstraint] = LaunchOver(0u, fits ? total : 0u, kGroupSize);
    tally.launches[kEachSplitBody] = LaunchOver(0u, count > 0u ? frame.bodyCount : 0u, kGroupSize);
}
