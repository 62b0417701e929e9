// A convex piece, placed in some frame. The CPU's form is Convex, in geometry/convex.h.

struct Affine {
    mat3 linear;
    vec3 origin;
};

mat3 ToMat3(Mat3 m) { return mat3(m.x, m.y, m.z); }
vec3 Apply(Affine map, vec3 point) { return map.origin + map.linear * point; }

struct Convex {
    Affine place;  // a triangle keeps its corners in the columns, and as its origin a fourth; see Thicken()
    vec3 low, high;
    vec3 center, front;
    vec3 column;  // of a triangle: the way that the solid behind it runs, reversed
    float reach, radius, innerRadius, backing;
    uint kind, hull, behind, material;
    bool curved;
};

const int kMaxCorners = 16;

// The part of a piece that would lie against a plane: a point, an edge, or a polygon.
struct Face {
    vec3 corners[kMaxCorners];
    int count;
    vec3 normal;
};

bool Rolls(Convex piece) { return piece.curved || piece.radius > 0.0; }
bool IsTriangle(Convex piece) { return piece.kind == kPieceTriangle; }

// Climbs the hull's edges to the farthest vertex.
uint Farthest(uint hull, vec3 direction) {
    uvec3 rough = uvec3(clamp(1.5 + 1.2 * direction / max(Largest(abs(direction)), kTiny), 0.0, 2.0));
    uint best = hulls.at[hull].starts[9u * rough.x + 3u * rough.y + rough.z];
    float height = dot(hullVertices.at[best].position, direction);
    uint from = best;
    uint edge = hullVertices.at[best].firstEdge;
    uint end = hullVertices.at[best].endEdge;
    while (edge < end) {
        uint next = hullEdges.at[edge++].to;
        float there = dot(hullVertices.at[next].position, direction);
        best = there > height ? next : best;
        height = max(height, there);
        if (edge == end && best != from) {
            from = best;
            edge = hullVertices.at[best].firstEdge;
            end = hullVertices.at[best].endEdge;
        }
    }
    return best;
}

// The unit vector away from the Y axis that is nearest to a unit vector.
vec3 Outward(vec3 unit) { return dot(unit.xz, unit.xz) > 1e-20 ? normalize(unit * vec3(1, 0, 1)) : vec3(1, 0, 0); }

// The farthest point along a unit vector of one end of a round piece.
vec3 OnEnd(Convex piece, vec3 end, vec3 unit) {
    return vec3(0.0, end.y, 0.0) + (piece.kind == kPieceBalls ? unit : Outward(unit)) * end.x;
}

// It leaves out the radius.
vec3 Support(Convex piece, vec3 direction) {
    vec3 local = direction * piece.place.linear;
    if (IsTriangle(piece)) {
        float apex = dot(piece.place.origin, direction);
        vec3 first = local.y > local.x ? piece.place.linear[1] : piece.place.linear[0];
        vec3 second = apex > local.z ? piece.place.origin : piece.place.linear[2];
        return max(apex, local.z) > max(local.x, local.y) ? second : first;
    }
    vec3 unit = Normalized(local);
    vec3 point = mix(piece.low, piece.high, greaterThanEqual(local, vec3(0.0)));
    if (piece.kind == kPieceHull) point = hullVertices.at[Farthest(piece.hull, unit)].position;
    if (piece.kind >= kPieceRings) {
        vec3 low = OnEnd(piece, piece.low, unit);
        vec3 high = OnEnd(piece, piece.high, unit);
        point = dot(high - low, unit) >= 0.0 ? high : low;
    }
    return Apply(piece.place, point + unit * piece.innerRadius);
}

float Extent(Convex piece, vec3 unit) { return dot(Support(piece, unit), unit) + piece.radius; }

// `axis` is a unit vector from a to b.
float GapAlong(Convex a, Convex b, vec3 axis) { return -Extent(b, -axis) - Extent(a, axis); }

// These three work in the piece's own frame.

void FindBoxFace(Convex box, vec3 unit, inout Face face) {
    vec3 middle = 0.5 * (box.low + box.high);
    vec3 extents = 0.5 * (box.high - box.low);
    mat3 m = box.place.linear;
    int axis = LargestAxis(unit * unit / vec3(dot(m[0], m[0]), dot(m[1], m[1]), dot(m[2], m[2])));
    face.normal = UnitAxis(axis) * Sign(dot(UnitAxis(axis), unit));
    vec3 u = UnitAxis((axis + 1) % 3);
    vec3 v = UnitAxis((axis + 2) % 3);
    face.corners[0] = middle + (face.normal + u + v) * extents;
    face.corners[1] = middle + (face.normal - u + v) * extents;
    face.corners[2] = middle + (face.normal - u - v) * extents;
    face.corners[3] = middle + (face.normal + u - v) * extents;
    face.count = 4;
    if (extents.xz != vec2(0.0)) return;
    face.corners[0] = box.low;
    face.corners[1] = box.high;
    face.count = extents.y > 0.0 ? 2 : 1;
}

// One with too many corners keeps the farthest, and others evenly from there.
void FindHullFace(uint hull, vec3 unit, inout Face face) {
    HullVertex vertex = hullVertices.at[Farthest(hull, unit)];
    uint best = vertex.firstEdge;
    float most = -2.0;
    for (uint edge = vertex.firstEdge; edge < vertex.endEdge; ++edge) {
        float cosine = dot(hullFaces.at[hullEdges.at[edge].face].normal, unit);
        best = cosine > most ? edge : best;
        most = max(most, cosine);
    }
    HullFace whole = hullFaces.at[hullEdges.at[best].face];
    uint count = min(whole.cornerCount, uint(kMaxCorners));
    uint first =
        count < whole.cornerCount && most < 1.0 - 0.5 * kLevelSine * kLevelSine ? hullEdges.at[best].corner : 0u;
    for (uint i = 0u; i < count; ++i)
        face.corners[i] =
            hullCorners.at[whole.firstCorner + (first + i * whole.cornerCount / count) % whole.cornerCount];
    face.count = int(count);
    face.normal = whole.normal;
}

void FindRoundFace(Convex piece, vec3 unit, inout Face face) {
    vec3 outward = Outward(unit);
    vec2 taper = vec2(piece.high.y - piece.low.y, piece.low.x - piece.high.x);
    face.corners[0] = OnEnd(piece, piece.low, unit);
    face.corners[1] = OnEnd(piece, piece.high, unit);
    face.count = 2;
    if (piece.kind == kPieceBalls) {
        float rise = clamp(taper.y / max(taper.x, kTiny), -1.0, 1.0);
        if (abs(rise) < 1.0 && dot(outward, unit) * sqrt(1.0 - rise * rise) + unit.y * rise > kSideCosine) return;
        if (dot(face.corners[1] - face.corners[0], unit) >= 0.0) face.corners[0] = face.corners[1];
        face.count = 1;
        return;
    }
    vec3 cap = unit.y > 0.0 ? piece.high : piece.low;
    if (cap.x == 0.0 || abs(unit.y) < max(kCapCosine, dot(normalize(taper), vec2(dot(outward, unit), unit.y)))) return;
    const vec2 kTurn = vec2(0.9238795325, 0.3826834324);  // a sixteenth of a circle
    vec2 spoke = dot(unit, outward) < kLevelSine ? vec2(1.0, 0.0) : outward.xz;
    for (int i = 0; i < kMaxCorners; ++i) {
        face.corners[i] = vec3(spoke.x * cap.x, cap.y, spoke.y * cap.x);
        spoke = spoke * kTurn.x + vec2(-spoke.y, spoke.x) * kTurn.y;
    }
    face.count = kMaxCorners;
    face.normal = vec3(0.0, Sign(unit.y), 0.0);
}

// Of the faces that hold the support point, the one that looks most nearly along the direction.
void FindFace(Convex piece, vec3 direction, inout Face face) {
    mat3 m = piece.place.linear;
    if (IsTriangle(piece)) {
        face.corners[0] = m[0];
        face.corners[1] = m[1];
        face.corners[2] = m[2];
        face.count = 3;
        face.normal = piece.front * Sign(dot(piece.front, direction));
        return;
    }
    vec3 unit = Normalized(direction * m);
    face.normal = unit;
    if (piece.kind == kPieceBox) {
        FindBoxFace(piece, unit, face);
    } else if (piece.kind == kPieceHull) {
        FindHullFace(piece.hull, unit, face);
    } else {
        FindRoundFace(piece, unit, face);
    }
    for (int i = 0; i < face.count; ++i)
        face.corners[i] = Apply(piece.place, face.corners[i] + unit * piece.innerRadius);
    face.normal = Normalized(face.normal * inverse(m));
}

// Turns the piece about a pivot, and then shifts it.
Convex Moved(Convex piece, vec3 pivot, vec3 turn, vec3 shift) {
    mat3 axes = ToMat3(ToMatrix(FromRotationVector(turn)));
    Affine map = Affine(axes, pivot - axes * pivot + shift);
    piece.place = Affine(axes * piece.place.linear, Apply(map, piece.place.origin));
    if (IsTriangle(piece)) piece.place.linear += mat3(map.origin, map.origin, map.origin);
    piece.center = Apply(map, piece.center);
    piece.front = axes * piece.front;
    piece.column = axes * piece.column;
    return piece;
}

// Whether a point is within a triangle, as seen along a direction on the side of its front.
bool IsOver(Convex triangle, vec3 point, vec3 along) {
    mat3 m = triangle.place.linear;
    return Smallest(along * mat3(cross(m[1] - m[0], point - m[0]), cross(m[2] - m[1], point - m[1]),
                                 cross(m[0] - m[2], point - m[2]))) >= 0.0;
}

// Whether a point is in the solid that a triangle pushes things out of.
bool IsWithinSolid(Convex triangle, vec3 point) {
    float depth = dot(triangle.center - point, triangle.front);
    return triangle.behind != kBehindAir && depth > 0.0 && depth < triangle.backing &&
           IsOver(triangle, point, triangle.column);
}
