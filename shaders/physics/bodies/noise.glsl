// The gusts of effectors/fields.cpp, with each 64-bit number as its low and its high half.

const uvec2 kNoiseStride = uvec2(0x7F4A7C15u, 0x9E3779B9u);

uvec2 Plus(uvec2 a, uvec2 b) { return uvec2(a.x + b.x, a.y + b.y + uint(a.x + b.x < a.x)); }

uvec2 Times(uvec2 a, uvec2 b) {
    uint high, low;
    umulExtended(a.x, b.x, high, low);
    return uvec2(low, high + a.x * b.y + a.y * b.x);
}

uvec2 Folded(uvec2 a, uint shift) { return a ^ uvec2(a.x >> shift | a.y << (32u - shift), a.y >> shift); }

uvec2 Mixed(uvec2 bits) {
    bits = Times(Folded(bits, 30u), uvec2(0x1CE4E5B9u, 0xBF58476Du));
    return Folded(Times(Folded(bits, 27u), uvec2(0x133111EBu, 0x94D049BBu)), 31u);
}

// `place` is in gusts, and the time is the field's.
vec3 Noise(vec3 place, Field field) {
    place = clamp(place, -2e9, 2e9);
    vec4 shares = vec4(fract(place), field.values[3]);
    vec4 blends = shares * shares * (3.0 - 2.0 * shares);
    ivec3 cells = ivec3(floor(place));
    uvec2 start = Mixed(Plus(uvec2(field.seed, 0u), kNoiseStride));
    vec3 sum = vec3(0.0);
    [[dont_unroll]] for (uint corner = 0u; corner < 16u; ++corner) {
        uvec2 hash = start;
        float weight = 1.0;
        [[unroll]] for (uint axis = 0u; axis < 4u; ++axis) {
            uint later = corner >> axis & 1u;
            uvec2 cell =
                axis < 3u ? uvec2(cells[axis % 3u], cells[axis % 3u] >> 31) : uvec2(field.beatLow, field.beatHigh);
            hash = Mixed(Plus(hash, Times(Plus(cell, uvec2(later, 0u)), kNoiseStride)));
            weight *= later != 0u ? blends[axis] : 1.0 - blends[axis];
        }
        sum += (vec3(hash.x & 0xFFFFu, hash.x >> 16, hash.y & 0xFFFFu) / 32767.5 - 1.0) * weight;
    }
    return sum;
}
