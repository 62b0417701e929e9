// The axis along which two pieces are farthest apart, by the method of geometry/separation.cpp: pieces that overlap are
// lifted apart along the best axis so far, and GJK (Gilbert, Johnson and Keerthi, 1988) then gives a better one.
//
// The simplex is always a triangle, whose corners may repeat. Floats are enough, because a large box has been trimmed.

const float kStandoff = 0.01;       // of the smaller reach: how far apart a lift leaves the cores
const float kGapTolerance = 1e-5;   // of the smaller reach: how well a distance is known
const float kGapRounding = 4e-7;    // of the larger reach: what its floats can resolve
const int kMaxSearchIterations = 48;
const int kSeeds = 15;

struct Separation {
    vec3 normal;  // from the first piece to the second
    float gap;
    vec3 point;  // on the first
};

// The weights of the point of a triangle that is nearest the origin.
vec3 NearestWeights(mat3 m, out vec3 point) {
    vec3 weights = vec3(1.0, 0.0, 0.0);
    point = m[0];
    [[unroll]] for (int i = 0; i < 3; ++i) {
        vec3 edge = m[(i + 1) % 3] - m[i];
        float share = clamp(-dot(m[i], edge) / max(dot(edge, edge), kTiny), 0.0, 1.0);
        vec3 onEdge = m[i] + edge * share;
        if (share > 0.0 && share < 1.0) onEdge -= edge * (dot(onEdge, edge) / dot(edge, edge));  // what rounding left
        if (dot(onEdge, onEdge) < dot(point, point)) {
            point = onEdge;
            weights = UnitAxis(i) * (1.0 - share) + UnitAxis((i + 1) % 3) * share;
        }
    }
    vec3 u = m[1] - m[0];
    vec3 v = m[2] - m[0];
    vec3 normal = cross(u, v);
    float total = dot(normal, normal);
    vec3 across = cross(m[0], normal);
    vec3 inner = vec3(total - dot(across, v - u), dot(across, v), -dot(across, u));
    if (!(total > 1e-10 * dot(u, u) * dot(v, v) + kTiny) || Smallest(inner) < 0.0) return weights;
    point = normal * (dot(normal, m[0]) / total);
    return inner / total;
}

// Overlap has several ways out. These are the hint, the line of the centres, and the axes of either piece.
vec3 SeedAxis(Convex a, Convex b, vec3 hint, int seed) {
    if (seed < 3) return seed == 0 ? hint : Normalized(b.center - a.center) * (seed == 1 ? 1.0 : -1.0);
    bool ofA = seed < 9;
    vec3 axis = (ofA ? a.place.linear : b.place.linear) * UnitAxis(seed % 3);
    if (ofA ? IsTriangle(a) : IsTriangle(b)) axis = ofA ? a.front : b.front;
    return Normalized(axis) * (seed % 2 == 0 ? 1.0 : -1.0);
}

// Overlap along the hint that is shallower than `trusted` is left that way. Beyond `range` the gap is only a bound.
Separation FindSeparation(Convex a, Convex b, vec3 hint, float range, float trusted) {
    float radii = a.radius + b.radius;
    float tolerance = kGapTolerance * min(a.reach, b.reach) + kGapRounding * max(a.reach, b.reach);
    float standoff = kStandoff * min(a.reach, b.reach) + 20.0 * tolerance;

    // Gaps are between the cores until the end.
    vec3 axis = hint;
    float gap = -kFinite;
    vec3 witness = vec3(0.0);
    vec3 corner = vec3(0.0);
    for (int seed = 0; seed < kSeeds && gap <= min(radii - trusted, 0.0); ++seed) {
        vec3 tried = SeedAxis(a, b, hint, seed);
        vec3 onA = Support(a, tried);
        vec3 apart = Support(b, -tried) - onA;
        if (dot(tried, tried) > 0.5 && dot(apart, tried) > gap) {
            axis = tried;
            gap = dot(apart, tried);
            witness = onA;
            corner = apart;
        }
    }

    mat3 corners = mat3(corner, corner, corner);
    mat3 sources = mat3(witness, witness, witness);
    vec3 source = witness;
    // A doubtful overlap is first searched with no lift, in case the pieces are apart after all.
    bool doubtful = gap <= min(radii - trusted, 0.0);
    float height = doubtful ? 0.0 : max(standoff - gap, 0.0);
    vec3 lift = axis * height;
    float before = gap;
    float upper = kFinite;
    bool goesOn = true;
    for (int iteration = 0; goesOn && gap <= range + radii && iteration < kMaxSearchIterations; ++iteration) {
        // The newest corner takes the place of whichever other leaves the nearest triangle, or of none.
        vec3 nearest = vec3(0.0);
        vec3 weights = vec3(0.0);
        vec3 replaced = vec3(0.0);
        float least = kFinite;
        [[dont_unroll]] for (int i = 3; i >= 0; --i) {
            vec3 place = UnitAxis(i);
            vec3 point;
            vec3 found = NearestWeights(mat3(place.x > 0.0 ? corner : corners[0], place.y > 0.0 ? corner : corners[1],
                                             place.z > 0.0 ? corner : corners[2]) + mat3(lift, lift, lift), point);
            if (dot(point, point) < least) {
                least = dot(point, point);
                nearest = point;
                weights = found;
                replaced = place;
            }
        }
        [[unroll]] for (int i = 0; i < 3; ++i) {
            corners[i] = replaced[i] > 0.0 ? corner : corners[i];
            sources[i] = replaced[i] > 0.0 ? source : sources[i];
        }
        witness = sources * weights;

        float span = sqrt(least);
        vec3 direction = span > 0.01 * tolerance ? nearest / span : axis;
        source = Support(a, direction);
        corner = Support(b, -direction) - source;
        float lower = gap + dot(lift, axis);
        float lifted = dot(corner + lift, direction);
        if (lifted > lower) {
            gap = dot(corner, direction);
            axis = direction;
        }
        bool settled = span - max(lifted, lower) < tolerance || span >= upper || span <= 0.01 * tolerance;
        upper = span;
        if (settled) {
            goesOn = doubtful ? gap < standoff : height > 0.0 && gap >= before + tolerance;
            doubtful = false;
            height = max(standoff - gap, 0.0);
            lift = axis * height;
            before = gap;
            upper = kFinite;
        }
    }
    return Separation(axis, gap - radii, witness + axis * a.radius);
}
