// The points at which two pieces face each other along an axis. The CPU's form is in collision/convex_patch.cpp.
#include "pieces/choose_points.glsl"

const uint kMaxOffered = 2u * uint(kMaxCorners) + 1u;

vec4 offered[kMaxOffered];
uint offeredCount;

vec4 OfferedPoint(uint point) { return offered[point]; }
uint NextOfferedPoint(uint point) { return point + 1u < offeredCount ? point + 1u : kNone; }

void Offer(vec3 onA, float gap, float range) {
    if (gap <= range && offeredCount < kMaxOffered) offered[offeredCount++] = vec4(onA, gap);
}

// Of the first piece, and of the second.
Face faces[2];

vec3 CornerOf(int face, int corner) { return faces[face].corners[corner < faces[face].count ? corner : 0]; }

// The axis, or its opposite, so that the corners go anticlockwise about it.
vec3 Around(int face, vec3 axis) {
    int count = faces[face].count;
    vec3 first = CornerOf(face, 0);
    return axis * Sign(dot(cross(CornerOf(face, count / 3) - first, CornerOf(face, 2 * count / 3) - first), axis));
}

// The shares of a segment between which it is over a face. The first is the greater if it never is.
vec2 SpanOver(int face, vec3 around, vec3 from, vec3 to, float overhang) {
    vec2 span = vec2(0.0, 1.0);
    for (int i = 0; i < faces[face].count; ++i) {
        vec3 corner = CornerOf(face, i);
        vec3 inward = Normalized(cross(around, CornerOf(face, i + 1) - corner));
        float start = dot(from - corner, inward);
        float end = dot(to - corner, inward);
        float crossing = clamp(start / (start == end ? kTiny : start - end), 0.0, 1.0);
        if (start < -overhang) span.x = max(span.x, end < -overhang ? 2.0 : crossing);
        if (end < -overhang) span.y = min(span.y, crossing);
    }
    return span;
}

// Offers the corners of what two faces share, as seen along the axis: the ends of the incident face's edges as far as
// they are over the reference, and the reference's own corners that are under the incident face.
void ClipFaces(int reference, vec3 axis, float radiusA, float radii, float range, float overhang) {
    int incident = 1 - reference;
    vec3 origin = CornerOf(reference, 0);
    vec3 slope = faces[reference].normal / dot(faces[reference].normal, axis);
    vec3 incidentSlope = faces[incident].normal / dot(faces[incident].normal, axis);
    bool polygon = faces[incident].count > 2 && abs(dot(faces[incident].normal, axis)) > 0.1;
    int edges = faces[incident].count == 2 ? 1 : faces[incident].count;
    vec3 aroundReference = Around(reference, axis);
    vec3 aroundIncident = Around(incident, axis);
    [[dont_unroll]] for (int i = 0; i < edges + (polygon ? faces[reference].count : 0); ++i) {
        bool isEdge = i < edges;
        vec3 from = isEdge ? CornerOf(incident, i) : CornerOf(reference, i - edges);
        if (!isEdge) from += axis * dot(CornerOf(incident, 0) - from, incidentSlope);
        vec3 to = isEdge ? CornerOf(incident, i + 1) : from;
        vec2 span = SpanOver(isEdge ? reference : incident, isEdge ? aroundReference : aroundIncident, from, to,
                             isEdge ? overhang : 0.0);
        int ends = span.x > span.y ? 0 : span.y < 1.0 || faces[incident].count == 2 ? 2 : 1;
        for (int end = 0; end < (isEdge ? ends : min(ends, 1)); ++end) {
            vec3 point = mix(from, to, end == 0 ? span.x : span.y);
            float gap = dot(point - origin, slope) * (reference == 0 ? 1.0 : -1.0);
            Offer(point + axis * (radiusA - (reference == 0 ? gap : 0.0)), gap - radii, range);
        }
    }
}

// The side of a face that reaches farthest along an axis.
Segment LeadingEdge(int face, vec3 axis) {
    int count = faces[face].count;
    int top = 0;
    for (int i = 1; i < count; ++i) top = dot(CornerOf(face, i) - CornerOf(face, top), axis) > 0.0 ? i : top;
    vec3 next = CornerOf(face, top + 1) - CornerOf(face, top);
    vec3 previous = CornerOf(face, (top == 0 ? count : top) - 1) - CornerOf(face, top);
    vec3 edge = abs(dot(next, axis)) * length(previous) < abs(dot(previous, axis)) * length(next) ? next : previous;
    return Segment(CornerOf(face, top) + 0.5 * edge, Normalized(edge), 0.5 * length(edge));
}

// Edges that lie side by side touch at both ends of their shared length.
void OfferParallelEdges(vec3 axis, float radiusA, float radii, float range, float size) {
    if (faces[0].count < 2 || faces[1].count < 2) return;
    Segment a = LeadingEdge(0, axis);
    Segment b = LeadingEdge(1, -axis);
    if (abs(dot(a.direction, b.direction)) < kParallelCosine) return;
    for (float end = -1.0; end < 2.0; end += 2.0) {
        vec3 onA = PointAt(a, ClosestParameter(a, PointAt(b, end * b.halfLength)));
        vec3 apart = PointAt(b, ClosestParameter(b, onA)) - onA;
        float gap = dot(apart, axis);
        Offer(onA + axis * radiusA, gap + LengthSquared(apart - axis * gap) / size - radii, range);
    }
}

// Replaces what is offered. With `snaps`, an axis that is nearly a face's becomes it. Returns whether that is b's.
bool OfferFacingPoints(Convex a, Convex b, inout vec3 axis, bool snaps, float range, float size, float overhang) {
    bool onB = true;
    float cosine = 0.0;
    // A round piece is asked again once the axis has snapped.
    int rounds = snaps && (a.curved || b.curved) ? 2 : 1;
    [[dont_unroll]] for (int i = 0; i < 2 * rounds; ++i) {
        int side = i % 2;
        Face face;
        FindFace(side == 0 ? a : b, side == 0 ? axis : -axis, face);
        faces[side] = face;
        if (i == 1) {
            float cosineA = faces[0].count > 2 ? dot(faces[0].normal, axis) : 0.0;
            float cosineB = faces[1].count > 2 ? -dot(faces[1].normal, axis) : 0.0;
            onB = cosineB + kReferenceBias >= cosineA;
            cosine = onB ? cosineB : cosineA;
            if (snaps && cosine > kSnapCosine) axis = onB ? -faces[1].normal : faces[0].normal;
        }
    }
    offeredCount = 0u;
    if (cosine > kFaceCosine) {
        ClipFaces(onB ? 1 : 0, axis, a.radius, a.radius + b.radius, range, overhang + kCrackPerSize * size);
    } else {
        OfferParallelEdges(axis, a.radius, a.radius + b.radius, range, size);
    }
    return onB && cosine > kSnapCosine;
}
