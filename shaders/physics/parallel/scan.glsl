// An exclusive prefix sum in two passes, in which no workgroup waits for another.
#include "parallel/pointers.glsl"

layout(push_constant, scalar) uniform Pass { ScanConstants scan; };

const uint kRun = kScanTile / kGroupSize;  // neighbouring words that one invocation takes

shared uint partialSums[kGroupSize];

uint RunStart() { return GroupIndex() * kScanTile + gl_LocalInvocationIndex * kRun; }

uint SumOfRun() {
    uint sum = 0u;
    for (uint i = RunStart(); i < min(RunStart() + kRun, scan.count); ++i) sum += scan.values.at[i];
    return sum;
}

// The sum of `value` over this invocation and those before it. The whole workgroup must call it.
uint SumSoFar(uint value, out uint total) {
    uint lane = gl_LocalInvocationIndex;
    partialSums[lane] = value;
    barrier();
    for (uint stride = 1u; stride < kGroupSize; stride *= 2u) {
        if (lane >= stride) value += partialSums[lane - stride];
        barrier();
        partialSums[lane] = value;
        barrier();
    }
    total = partialSums[kGroupSize - 1u];
    barrier();
    return value;
}
