#version 460
#extension GL_GOOGLE_include_directive : require
// The first half of a scan: the sum of each tile.
#include "parallel/scan.glsl"

void main() {
    uint total;
    SumSoFar(SumOfRun(), total);
    if (gl_LocalInvocationIndex == 0u && RunStart() <= scan.count) scan.tileSums.at[GroupIndex()] = total;
}
