#include "geometry/separation.h"
#include "queries/queries.h"

namespace cairn::detail {
namespace {

// A cast goes in legs, because the box round the whole of a long, slanting path holds far more than the path meets.
// Among bodies the legs lengthen, so that an endless cast ends; among the pieces of one body they are equal.
constexpr float kLeastLegPerDiameter = 2;   // of what moves; the boxes of shorter legs would mostly coincide
constexpr float kLegPerDistance = 0.25f;    // of the distance gone
constexpr float kMostLegs = 65536;          // for one piece through one body
constexpr float kLegOverrun = 1.001f;       // so that rounding loses no touch between one leg and the next
constexpr float kSlackPerDiameter = 1e-3f;  // boxes are grown by this, so that they lose no graze

// Distances along a path.
struct Leg {
    float from, to;
};

// The part of a leg over which a moving box overlaps a still one.
std::optional<Leg> Clip(Leg leg, const Aabb& moving, const Vec3& velocity, const Aabb& still) {
    for (int axis = 0; axis < 3; ++axis) {
        const float low = still.low[axis] - moving.high[axis];
        const float high = still.high[axis] - moving.low[axis];
        if (Abs(velocity[axis]) < 1e-20f) {
            if (low > 0 || high < 0) return std::nullopt;
            continue;
        }
        const float toLow = low / velocity[axis];
        const float toHigh = high / velocity[axis];
        leg = {Max(leg.from, Min(toLow, toHigh)), Min(leg.to, Max(toLow, toHigh))};
    }
    if (leg.from > leg.to) return std::nullopt;
    return leg;
}

Aabb SweptOver(const Leg& leg, const Aabb& box, const Vec3& velocity) {
    const Vec3 start = velocity * leg.from;
    return Swept({box.low + start, box.high + start}, velocity * (leg.to - leg.from));
}

float Diameter(const Aabb& box) { return Length(box.high - box.low); }
Aabb WithSlack(const Aabb& box) { return Grown(box, kSlackPerDiameter * Diameter(box)); }

Convex Translated(Convex convex, const Vec3& shift) {
    convex.Translate(shift);
    return convex;
}

// A query's shape, set against one body after another. Its "pieces" meet the body's "parts".
class Probe {
public:
    explicit Probe(const PosedGeometry& shape) : m_Shape(shape), m_Bounds(WithSlack(shape.Bounds())) {}

    [[nodiscard]] const Aabb& Bounds() const { return m_Bounds; }

    // The deepest overlap of a piece and a part. Failing that, one solid may hold the other.
    std::optional<Hit> FindOverlap(const PosedGeometry& body, uint slot);

    // Offers `nearest` the first touch within a leg.
    void Cast(const PosedGeometry& body, uint slot, const Vec3& direction, const Leg& leg, Hit& nearest);

private:
    std::optional<Hit> FindEnclosure(const PosedGeometry& body, uint slot);
    void CastPiece(const Convex& piece, const PosedGeometry& body, uint slot, const Vec3& direction, const Leg& leg,
                   Hit& nearest);

    PosedGeometry m_Shape;
    Aabb m_Bounds;
    Array<Convex> m_Pieces;
    Array<Convex> m_Parts;
};

std::optional<Hit> Probe::FindOverlap(const PosedGeometry& body, uint slot) {
    Hit deepest = Hit::NoneWithin(0);
    m_Shape.FindParts(m_Shape.LocalBox(WithSlack(body.Bounds())), m_Pieces);
    for (const Convex& piece : m_Pieces) {
        body.FindParts(body.LocalBox(WithSlack(piece.Bounds())), m_Parts);
        for (const Convex& part : m_Parts) {
            const Vec3 focus = (part.reach < piece.reach ? part : piece).center;
            // Deep overlap is dear to measure, and the way out of the deepest so far shows most to be shallower.
            SeparationSearch search{.range = deepest.distance};
            if (deepest.Exists()) search.hint = deepest.normal;
            const Separation apart = FindSeparation(Translated(part, -focus), Translated(piece, -focus), search);
            deepest.KeepNearer({slot, apart.distance, focus + apart.point, apart.normal, part.id});
        }
    }
    if (deepest.Exists()) return deepest;
    return FindEnclosure(body, slot);
}

// No surfaces cross, so each piece is wholly in the other solid or wholly out. A convex solid is one piece, which
// would have overlapped whatever it holds.
std::optional<Hit> Probe::FindEnclosure(const PosedGeometry& body, uint slot) {
    if (!body.IsConvex()) {
        for (const Convex& piece : m_Pieces) {
            if (const auto id = body.Locate(piece.center)) return Hit{slot, 0, piece.center, Vec3(0), *id};
        }
    }
    if (!m_Shape.IsConvex()) {
        body.FindParts(body.LocalBox(m_Bounds), m_Parts);
        for (const Convex& part : m_Parts) {
            if (m_Shape.Locate(part.center)) return Hit{slot, 0, part.center, Vec3(0), part.id};
        }
    }
    return std::nullopt;
}

void Probe::Cast(const PosedGeometry& body, uint slot, const Vec3& direction, const Leg& leg, Hit& nearest) {
    const Aabb bounds = WithSlack(body.Bounds());
    const std::optional<Leg> within = Clip(leg, m_Bounds, direction, bounds);
    if (!within || within->from > nearest.distance) return;
    m_Shape.FindParts(m_Shape.LocalBox(SweptOver(*within, bounds, -direction)), m_Pieces);
    for (const Convex& piece : m_Pieces) CastPiece(piece, body, slot, direction, *within, nearest);
}

void Probe::CastPiece(const Convex& piece, const PosedGeometry& body, uint slot, const Vec3& direction, const Leg& leg,
                      Hit& nearest) {
    const Aabb bounds = WithSlack(piece.Bounds());
    const Aabb localBounds = body.LocalBox(bounds);
    const Vec3 localVelocity = body.LocalVector(direction);
    const std::optional<Leg> within = Clip(leg, localBounds, localVelocity, body.geometry->Bounds());
    if (!within) return;

    const float length = within->to - within->from;
    const float wanted = length / Max(kLeastLegPerDiameter * Diameter(bounds), body.Grain());
    const int count = body.IsConvex() ? 1 : 1 + static_cast<int>(Min(wanted, kMostLegs));
    const float stride = length / static_cast<float>(count);
    const float reach = stride * kLegOverrun;
    const Convex centered = Translated(piece, -piece.center);
    for (int i = 0; i < count; ++i) {
        const float from = within->from + stride * static_cast<float>(i);
        if (from > nearest.distance) return;
        const Vec3 focus = piece.center + direction * from;
        body.FindParts(SweptOver({from, from + reach}, localBounds, localVelocity), m_Parts);
        for (const Convex& part : m_Parts) {
            if (!Clip({from, Min(from + reach, nearest.distance)}, bounds, direction, part.Bounds())) continue;
            if (const auto hit = CastConvex(centered, direction, reach, Translated(part, -focus))) {
                nearest.KeepNearer({slot, from + hit->time, focus + hit->point, hit->normal, part.id});
            }
        }
    }
}

}  // namespace

void FindOverlaps(const Scope& scope, const PosedGeometry& shape, const Vec3& origin, std::vector<QueryHit>& hits) {
    Probe probe(shape);
    Array<uint> slots;
    scope.FindBodies(probe.Bounds(), origin, slots);
    for (const uint slot : slots) {
        if (const auto hit = probe.FindOverlap(scope.Place(slot, origin), slot))
            hits.push_back(scope.Report(*hit, origin));
    }
}

std::optional<QueryHit> CastShape(const Scope& scope, const PosedGeometry& shape, const Vec3& origin,
                                  const Vec3& direction, float maxDistance) {
    Probe probe(shape);
    Array<uint> slots;
    scope.FindBodies(probe.Bounds(), origin, slots);
    for (const uint slot : slots) {
        if (std::optional<Hit> hit = probe.FindOverlap(scope.Place(slot, origin), slot)) {
            hit->distance = 0;
            return scope.Report(*hit, origin);
        }
    }

    const float limit = Min(maxDistance, kWorldDiameter);
    const float leastLeg = kLeastLegPerDiameter * Diameter(probe.Bounds());
    Hit nearest = Hit::NoneWithin(limit);
    for (Leg leg{0, 0}; leg.to < nearest.distance;) {
        leg = {leg.to, Min(leg.to + Max(leastLeg, kLegPerDistance * leg.to), limit)};
        scope.FindBodies(SweptOver(leg, probe.Bounds(), direction), origin, slots);
        for (const uint slot : slots) probe.Cast(scope.Place(slot, origin), slot, direction, leg, nearest);
    }
    if (!nearest.Exists()) return std::nullopt;
    return scope.Report(nearest, origin);
}

}  // namespace cairn::detail
