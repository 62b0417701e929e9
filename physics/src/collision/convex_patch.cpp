#include "collision/convex_patch.h"

#include <algorithm>

namespace cairn::detail {
namespace {

// A polygon with a line cut from it for each side of another.
struct Points {
    std::array<PatchPoint, 2 * Face::kMaxCorners + 1> list;
    std::size_t count = 0;

    void Add(const PatchPoint& point) {
        if (count < list.size()) list[count++] = point;
    }
    [[nodiscard]] std::span<PatchPoint> All() { return std::span(list).first(count); }
};

// Positive if the corners go anticlockwise about the axis.
float Winding(const Face& face, const Vec3& axis) {
    const std::span<const Vec3> corners = face.Corners();
    const std::size_t third = corners.size() / 3;
    return Sign(Dot(Cross(corners[third] - corners[0], corners[2 * corners.size() / 3] - corners[0]), axis));
}

bool Covers(const Face& face, const Vec3& point) {
    const Vec3 axis = face.normal * Winding(face, face.normal);
    Vec3 from = face.Corners().back();
    for (const Vec3& to : face.Corners()) {
        if (Dot(Cross(to - from, point - from), axis) < 0) return false;
        from = to;
    }
    return true;
}

// Keeps what lies where Dot(point, inward) >= level. `gap` holds each point's height meanwhile.
void CutPolygon(Points*& polygon, Points*& spare, const Vec3& inward, float level) {
    float lowest = 0;
    for (PatchPoint& point : polygon->All()) lowest = Min(lowest, point.gap = Dot(point.position, inward) - level);
    if (lowest == 0) return;
    spare->count = 0;
    PatchPoint from = polygon->list[polygon->count == 2 ? 0 : polygon->count - 1];  // a segment has one side
    for (const PatchPoint& to : polygon->All()) {
        if ((from.gap < 0) != (to.gap < 0)) {
            spare->Add({from.position + (to.position - from.position) * (from.gap / (from.gap - to.gap)), 0});
        }
        if (to.gap >= 0) spare->Add(to);
        from = to;
    }
    std::swap(polygon, spare);
}

// The part of `incident` that lies over `reference`, looking along an axis from the reference towards it, with each
// point's height above it.
Points& ClipFaces(std::array<Points, 2>& buffers, const Face& reference, const Face& incident, const Vec3& axis,
                  float overhang) {
    Points* polygon = buffers.data();
    Points* spare = &buffers[1];
    for (const Vec3& corner : incident.Corners()) polygon->Add({corner, 0});
    const Vec3 around = axis * Winding(reference, axis);
    Vec3 from = reference.Corners().back();
    for (const Vec3& to : reference.Corners()) {
        if (polygon->count == 0) break;
        const Vec3 inward = Cross(around, to - from);
        CutPolygon(polygon, spare, inward, Dot(from, inward) - (overhang > 0 ? overhang * Length(inward) : 0));
        from = to;
    }
    const Vec3 slope = reference.normal * (1 / Dot(reference.normal, axis));
    for (PatchPoint& point : polygon->All()) point.gap = Dot(point.position - reference.corners[0], slope);
    return *polygon;
}

// The side of a face that reaches farthest along an axis.
Segment LeadingEdge(const Face& face, const Vec3& axis) {
    const std::span<const Vec3> corners = face.Corners();
    const auto height = [&](const Vec3& corner) { return Dot(corner, axis); };
    const auto top = static_cast<std::size_t>(std::ranges::max_element(corners, {}, height) - corners.begin());
    const Vec3 next = corners[top + 1 == corners.size() ? 0 : top + 1] - corners[top];
    const Vec3 previous = corners[(top == 0 ? corners.size() : top) - 1] - corners[top];
    const bool nextIsFlatter = height(next) * height(next) * LengthSquared(previous) <
                               height(previous) * height(previous) * LengthSquared(next);
    const Vec3 edge = nextIsFlatter ? next : previous;
    const float length = Max(Length(edge), kTiny);
    return {corners[top] + edge * 0.5f, edge * (1 / length), 0.5f * length};
}

// Edges that lie side by side touch at both ends of their shared length.
void AddParallelEdges(Points& points, const Face& a, const Face& b, const Vec3& axis, float size) {
    if (a.count < 2 || b.count < 2) return;
    const Segment edgeA = LeadingEdge(a, axis);
    const Segment edgeB = LeadingEdge(b, -axis);
    if (Abs(Dot(edgeA.direction, edgeB.direction)) < kParallelCosine) return;
    for (const float end : {-edgeB.halfLength, edgeB.halfLength}) {
        const Vec3 onA = PointAt(edgeA, ClosestParameter(edgeA, PointAt(edgeB, end)));
        const Vec3 apart = PointAt(edgeB, ClosestParameter(edgeB, onA)) - onA;
        const float gap = Dot(apart, axis);
        points.Add({onA, gap + LengthSquared(apart - axis * gap) / size});  // as between round sides
    }
}

// The two faces that meet along an axis.
class Facing {
public:
    Facing(const Convex& a, const Convex& b, const Vec3& axis) : m_A(a), m_B(b), m_Axis(axis) {
        a.FindFace(axis, m_FaceA);
        b.FindFace(-axis, m_FaceB);
        const float cosineA = m_FaceA.count > 2 ? Dot(m_FaceA.normal, axis) : 0;
        const float cosineB = m_FaceB.count > 2 ? -Dot(m_FaceB.normal, axis) : 0;
        m_OnB = cosineB + kReferenceBias >= cosineA;
        m_Cosine = m_OnB ? cosineB : cosineA;
    }

    [[nodiscard]] const Vec3& Axis() const { return m_Axis; }
    [[nodiscard]] bool IsOnFaceOfB() const { return m_OnB && m_Cosine > kSnapCosine; }

    void SnapToFace() {
        if (m_Cosine <= kSnapCosine) return;
        m_Axis = m_OnB ? -m_FaceB.normal : m_FaceA.normal;
        if (m_OnB && m_A.curved) m_A.FindFace(m_Axis, m_FaceA);
        if (!m_OnB && m_B.curved) m_B.FindFace(-m_Axis, m_FaceB);
    }

    // The points within range, on A's surface. They last as long as this does.
    Points& FindPoints(const PatchSearch& search, float overhang) {
        Points* points = m_Buffers.data();
        const bool clipped = m_Cosine > kFaceCosine;
        if (!clipped) {
            AddParallelEdges(*points, m_FaceA, m_FaceB, m_Axis, search.size);
        } else if (m_OnB) {
            points = &ClipFaces(m_Buffers, m_FaceB, m_FaceA, -m_Axis, overhang);
        } else {
            points = &ClipFaces(m_Buffers, m_FaceA, m_FaceB, m_Axis, overhang);
        }
        std::size_t kept = 0;
        for (const auto& [position, gap] : points->All()) {
            const PatchPoint point{position + m_Axis * (m_A.radius - (clipped && !m_OnB ? gap : 0)),
                                   gap - m_A.radius - m_B.radius};
            points->list[kept] = point;
            kept += point.gap <= search.separation.range ? 1 : 0;
        }
        points->count = kept;
        return *points;
    }

private:
    const Convex& m_A;
    const Convex& m_B;
    Vec3 m_Axis;
    Face m_FaceA, m_FaceB;
    bool m_OnB;
    float m_Cosine;
    std::array<Points, 2> m_Buffers;
};

FaceGap MeasureToFace(const Convex& a, const Convex& b, const Face& face) {
    const Vec3 axis = -face.normal;
    const Vec3 lowest = a.Support(axis);
    return {axis, lowest + axis * a.radius, Dot(face.corners[0] - lowest, axis) - a.radius - b.radius,
            Covers(face, lowest)};
}

bool IsOver(const Convex& triangle, const Vec3& point) {
    const auto& [p, q, r] = triangle.place.linear;
    const auto side = [&](const Vec3& from, const Vec3& to) {
        return Dot(Cross(to - from, point - from), triangle.front);
    };
    return Smallest({side(p, q), side(q, r), side(r, p)}) >= 0;
}

// These three return what CollideConvex() does.

bool CollideOnFace(Patch& result, const Convex& a, const Convex& b, const FaceGap& plane, const PatchSearch& search) {
    BeginPatch(result, plane.axis, plane.gap);
    if (!a.IsBall() && plane.gap <= search.separation.range) CollideAlong(result, a, b, plane.axis, search);
    if (result.count == 0) AddPoint(result, plane.lowest, plane.gap, search.separation.range);
    return true;
}

bool CollideAt(Patch& result, const Convex& a, const Convex& b, const Separation& nearest, const PatchSearch& search) {
    BeginPatch(result, nearest.normal, nearest.distance);
    if (!(nearest.distance <= search.separation.range)) return false;
    const PatchPoint witness{nearest.point, nearest.distance};
    if (!a.IsBall() && !b.IsBall()) {
        Facing facing(a, b, nearest.normal);
        facing.SnapToFace();
        Points& points = facing.FindPoints(search, 0);
        if (points.count > 0) {
            const float least = std::ranges::min(points.All(), {}, &PatchPoint::gap).gap;
            if (least > witness.gap + kLevelPerSize * search.size) points.Add(witness);
            result.normal = facing.Axis();
            ChoosePoints(result, points.All(), search.size, search.stride);
            return facing.IsOnFaceOfB();
        }
    }
    AddPoint(result, witness.position, witness.gap, kFinite);
    return false;
}

bool CollideTriangle(Patch& result, const Convex& a, const Convex& b, const PatchSearch& search) {
    const FaceGap plane = MeasureToTriangle(a, b);
    const auto& [hint, range, trustedDepth] = search.separation;
    const bool inside = Dot(a.center - b.center, b.front) < 0 && IsWithinSolid(b, a.center);
    if (plane.gap > range || inside || (plane.covered && (plane.gap > -trustedDepth || b.Expels(a.center)))) {
        return CollideOnFace(result, a, b, plane, search);
    }
    // A piece that is driven well into a triangle leaves by the face, since the way round the edge is another's.
    const Separation nearest = FindSeparation(a, b, {plane.axis, range, trustedDepth});
    if (plane.covered && nearest.distance < -trustedDepth) return CollideOnFace(result, a, b, plane, search);
    if (Dot(nearest.normal, plane.axis) >= 0 || !b.Expels(a.center)) return CollideAt(result, a, b, nearest, search);
    CollideAlong(result, a, b, plane.axis, search);
    return true;
}

}  // namespace

bool IsWithinSolid(const Convex& triangle, const Vec3& point) {
    return triangle.behind == Convex::Behind::Solid &&
           Dot(triangle.center - point, triangle.front) < triangle.backing && IsOver(triangle, point);
}

FaceGap MeasureToTriangle(const Convex& a, const Convex& triangle) {
    const Vec3& corner = triangle.place.linear.x;
    const bool inFront =
        Dot(a.center - corner, triangle.front) >= 0 || triangle.Expels(a.center) || IsWithinSolid(triangle, a.center);
    const Vec3 axis = inFront ? -triangle.front : triangle.front;
    const Vec3 lowest = a.IsBall() ? a.place.origin : a.Support(axis);
    return {axis, lowest + axis * a.radius, Dot(corner - lowest, axis) - a.radius - triangle.radius,
            IsOver(triangle, lowest)};
}

bool CollideConvex(Patch& result, const Convex& a, const Convex& b, const PatchSearch& search) {
    if (b.kind == Convex::Kind::Triangle) {
        const bool onFace = CollideTriangle(result, a, b, search);
        if (b.behind == Convex::Behind::Solid && Dot(result.normal, b.front) > kInwardCosine) result.count = 0;
        return onFace;
    }
    // Most contacts with the ground are with the inside of a flat face, which takes one support point to show.
    if (b.kind == Convex::Kind::Box && !b.Rolls()) {
        Face face;  // written before it is read
        b.FindFace(-search.separation.hint, face);
        const FaceGap plane = MeasureToFace(a, b, face);
        if (plane.gap > search.separation.range || (plane.covered && plane.gap > -search.separation.trustedDepth)) {
            return CollideOnFace(result, a, b, plane, search);
        }
    }
    return CollideAt(result, a, b, FindSeparation(a, b, search.separation), search);
}

void CollideAlong(Patch& result, const Convex& a, const Convex& b, const Vec3& axis, const PatchSearch& search,
                  float overhang) {
    BeginPatch(result, axis, GapAlong(a, b, axis));
    if (!(result.separation <= search.separation.range)) return;
    Facing facing(a, b, axis);
    ChoosePoints(result, facing.FindPoints(search, overhang).All(), search.size, search.stride);
}

// The deepest, the farthest from it, and then the two that add most area. A point that is still well apart counts for
// less, unless the pieces move enough to bring it down, or it would take the place of one that bears load.
void ChoosePoints(Patch& result, std::span<const PatchPoint> points, float size, float stride) {
    result.count = 0;
    if (points.size() == 1) AddPoint(result, points[0].position, points[0].gap, kFinite);
    if (points.size() <= 1) return;
    const float least = std::ranges::min(points, {}, &PatchPoint::gap).gap;
    const float level = kLevelPerSize * size + kDescentShare * stride;
    const auto addBest = [&](float threshold, const auto& measure) {
        const PatchPoint* best = nullptr;
        float bestScore = 0;
        for (const PatchPoint& point : points) {
            const float amount = measure(point.position);
            const float score =
                Select(amount > threshold, amount, 0) / (level + (Max(point.gap, 0.0f) - Max(least, 0.0f)));
            best = score > bestScore ? &point : best;
            bestScore = Max(score, bestScore);
        }
        if (best != nullptr) AddPoint(result, best->position, best->gap, kFinite);
        return best != nullptr;
    };
    const auto area = [&](const Vec3& from, const Vec3& to, const Vec3& point) {
        return Dot(Cross(to - from, point - from), result.normal);
    };

    // Of the points that are all but deepest, one at the rim.
    const PatchPoint first = std::ranges::max(points, {}, [&](const PatchPoint& point) {
        return point.gap - least < 0.25f * kLevelPerSize * size ? LengthSquared(point.position - points[0].position)
                                                                : -1;
    });
    AddPoint(result, first.position, first.gap, kFinite);

    const Vec3* chosen = result.points;
    const float distinct = kDistinctPerSize * size;
    const auto across = [&](const Vec3& p) { return Length(Cross(p - chosen[0], result.normal)); };
    if (!addBest(distinct, across) || points.size() == 2) return;
    const float sliver = distinct * across(chosen[1]);
    if (!addBest(sliver, [&](const Vec3& p) { return Abs(area(chosen[0], chosen[1], p)); }) || points.size() == 3)
        return;
    const float outward = -Sign(area(chosen[0], chosen[1], chosen[2]));
    addBest(sliver, [&](const Vec3& p) {
        const Vec3 areas(area(chosen[0], chosen[1], p), area(chosen[1], chosen[2], p), area(chosen[2], chosen[0], p));
        return Largest(areas * outward);
    });
}

}  // namespace cairn::detail
