// Sums of floats that do not depend on the order of their terms, from 32-bit integer atomics.

const float kFixedOne = 4294967296.0;

Fixed Negated(Fixed x) { return Fixed(0u - x.low, ~x.high + uint(x.low == 0u)); }

Fixed ToFixed(float x) {
    Fixed size = Fixed(uint(fract(abs(x)) * kFixedOne), uint(abs(x)));
    return x < 0.0 ? Negated(size) : size;
}

float ToFloat(Fixed x) {
    bool negative = int(x.high) < 0;
    Fixed size = negative ? Negated(x) : x;
    return (float(size.high) + float(size.low) / kFixedOne) * (negative ? -1.0 : 1.0);
}

// The carry is exact, whichever addition causes it.
void AddToSum(uint index, uint component, float value) {
    Fixed term = ToFixed(value);
    uint low = atomicAdd(motionSums.at[index].components[component].low, term.low) + term.low;
    atomicAdd(motionSums.at[index].components[component].high, term.high + uint(low < term.low));
}

// Leaves the sum at 0 for the next sweep.
float TakeSum(uint index, uint component) {
    Fixed sum = motionSums.at[index].components[component];
    motionSums.at[index].components[component] = Fixed(0u, 0u);
    return ToFloat(sum);
}
