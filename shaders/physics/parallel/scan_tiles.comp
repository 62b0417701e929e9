#version 460
#extension GL_GOOGLE_include_directive : require
// The second half of a scan: replaces each value by the sum of those before it, and appends the total.
#include "parallel/scan.glsl"

void main() {
    uint earlierTiles = min(GroupIndex(), scan.count / kScanTile);
    uint share = 0u;
    for (uint tile = gl_LocalInvocationIndex; tile < earlierTiles; tile += kGroupSize) share += scan.tileSums.at[tile];
    uint beforeTile;
    SumSoFar(share, beforeTile);

    uint run = SumOfRun();
    uint wholeTile;
    uint sum = beforeTile + SumSoFar(run, wholeTile) - run;
    for (uint i = RunStart(); i < min(RunStart() + kRun, scan.count + 1u); ++i) {
        uint value = scan.values.at[i];
        scan.values.at[i] = sum;
        sum += value;
    }
}
