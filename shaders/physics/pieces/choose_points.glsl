// The few points that best hold up what many would, by the rule of ChoosePoints() in collision/convex_patch.cpp.

// The includer's: the position and the gap of a point, and the point after it, or kNone.
vec4 OfferedPoint(uint point);
uint NextOfferedPoint(uint point);

float AreaOf(vec3 from, vec3 to, vec3 point, vec3 normal) { return dot(cross(to - from, point - from), normal); }

// What a point would add to those that have been chosen, or 0 if that is too little.
float Worth(Patch chosen, vec3 point, float size) {
    vec3 a = chosen.points[0];
    vec3 b = chosen.points[1];
    vec3 c = chosen.points[2];
    vec3 n = chosen.normal;
    float amount = length(cross(point - a, n));
    float threshold = kDistinctPerSize * size;
    if (chosen.count > 1) {
        threshold *= length(cross(b - a, n));
        amount = abs(AreaOf(a, b, point, n));
    }
    if (chosen.count > 2) {
        vec3 areas = vec3(AreaOf(a, b, point, n), AreaOf(b, c, point, n), AreaOf(c, a, point, n));
        amount = Largest(areas * -Sign(AreaOf(a, b, c, n)));
    }
    return amount > threshold ? amount : 0.0;
}

// The patch's normal is set, and there is at least one point.
void ChoosePoints(inout Patch chosen, uint first, float size, float stride) {
    float least = kFinite;
    for (uint i = first; i != kNone; i = NextOfferedPoint(i)) least = min(least, OfferedPoint(i).w);
    vec3 start = OfferedPoint(first).xyz;
    float level = kLevelPerSize * size + kDescentShare * stride;

    chosen.count = 0;
    [[dont_unroll]] for (int turn = 0; turn < kMaxManifoldPoints && chosen.count == turn; ++turn) {
        vec4 best = vec4(0.0);
        float bestScore = 0.0;
        for (uint i = first; i != kNone; i = NextOfferedPoint(i)) {
            vec4 point = OfferedPoint(i);
            // The first is, of the points that are all but deepest, one at the rim.
            float score =
                turn > 0 ? Worth(chosen, point.xyz, size) / (level + max(point.w, 0.0) - max(least, 0.0))
                         : float(point.w - least < 0.25 * kLevelPerSize * size) * (size + distance(point.xyz, start));
            best = score > bestScore ? point : best;
            bestScore = max(score, bestScore);
        }
        if (bestScore > 0.0) AddPoint(chosen, best.xyz, best.w, kFinite);
    }
}
