// The plane that keeps a particle out of one piece, by the method of particles/surface_search.cpp. The particle starts
// at the origin.
#include "pieces/separation.glsl"

struct Tangent {
    vec3 normal;  // out of the piece
    float gap;    // at the start of the path; kFinite for no plane
    float time;   // the share of the path at which it is the piece's nearest
};

bool IsSquare(mat3 axes) {
    return Largest(abs(vec3(dot(axes[0], axes[1]), dot(axes[1], axes[2]), dot(axes[2], axes[0])))) < 1e-5;
}

// The direction from a piece to a point, and the distance as W.
vec4 Clearance(Convex piece, vec3 point, vec3 hint, float radius) {
    mat3 m = piece.place.linear;
    if (IsTriangle(piece)) {
        vec3 nearest;
        NearestWeights(m - mat3(point, point, point), nearest);
        float height = dot(point - m[0], piece.front);
        bool over = IsOver(piece, point, piece.front) || length(nearest) < kTiny;
        return over ? vec4(piece.front * Sign(height), abs(height)) : vec4(-Normalized(nearest), length(nearest));
    }
    vec3 scales = vec3(length(m[0]), length(m[1]), length(m[2]));
    mat3 axes = mat3(m[0] / scales.x, m[1] / scales.y, m[2] / scales.z);
    if (piece.kind == kPieceBox && !piece.curved && IsSquare(axes)) {
        vec3 local = (point - piece.place.origin) * axes;
        vec3 below = piece.low * scales - local;
        vec3 above = local - piece.high * scales;
        vec3 excess = max(below, above);
        float least = Largest(excess);
        vec3 outward = least > 0.0 ? max(excess, 0.0) : UnitAxis(least == excess.y ? 1 : LargestAxis(excess));
        vec3 normal = UnitOf(axes * mix(outward, -outward, greaterThan(below, above)));
        return vec4(normal, (least > 0.0 ? length(outward) : least) - piece.radius);
    }
    Convex speck = Convex(Affine(mat3(1.0), point), vec3(0.0), vec3(0.0), point, vec3(0.0), vec3(0.0), radius, 0.0, 0.0,
                          0.0, kPieceBox, 0u, kBehindAir, 0u, false);
    Separation found = FindSeparation(piece, speck, hint, kFinite, 0.0);
    return vec4(found.normal, found.gap);
}

// The plane where the path first touches the piece; or else one that the whole path clears; or none, if it stays a
// margin away. `start` becomes the distance to the particle's centre.
Tangent FindTangent(Convex piece, vec3 travel, float radius, float margin, out float start) {
    Tangent closing =
        Tangent(LengthSquared(piece.center) > kTiny ? -normalize(piece.center) : vec3(0.0, 1.0, 0.0), 0.0, 0.0);
    start = 0.0;
    float time = 0.0;
    float latest = 1.0;
    bool near = true;
    bool goesOn = true;
    for (int taken = 0; goesOn && taken <= kMaxPathSamples; ++taken) {
        vec4 there = Clearance(piece, travel * time, closing.normal, radius);
        Tangent next = Tangent(there.xyz, there.w - radius - dot(travel, there.xyz) * time, time);
        if (taken == 0) start = there.w;
        if (taken == 0 || next.gap >= 0.0) {
            closing = next;
        } else {
            latest = time;  // it is past the nearest point, and the start lies behind that plane
        }
        float approach = max(-dot(travel, closing.normal), 0.0);
        bool clears = closing.gap >= approach;
        near = closing.gap - approach < margin;
        goesOn = near && closing.gap - approach * closing.time >= (clears ? 2.0 * margin : kLevelPerRadius * radius);
        time = (closing.gap - (clears ? margin : 0.0)) / max(approach, kTiny);
        if (time >= latest) time = 0.5 * (closing.time + latest);
    }
    if (!near || closing.gap + dot(travel, closing.normal) * closing.time >= 2.0 * margin) closing.gap = kFinite;
    return closing;
}
