#include "character/feeler.h"

#include "geometry/triangle.h"
#include "queries/scope.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kFigureSkin = 0.002f;       // well above the error of a distance, and too little to see
constexpr float kMostSkinPerRadius = 0.1f;  // far from the world's origin, the skin grows with rounding up to this
constexpr float kTouchPerSkin = 0.125f;     // a gap this small is closed
constexpr float kCrossedPerRadius = 0.99f;  // a triangle that is this deep in the capsule crosses its axis
constexpr int kMaxAdvances = 24;            // of a sweep; only a graze of something round comes near it
constexpr int kMaxRecoveries = 4;           // each finds what the last one ran into

}  // namespace

HalfSpaces Figure::Leeway() const {
    HalfSpaces leeway;
    for (const Vec3& axis : {Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)}) {
        if (Dot(freedom, axis) != 0) continue;
        leeway.Add(axis);
        leeway.Add(-axis);
    }
    return leeway;
}

struct Feeler::Overlaps {
    HalfSpaces waysOut;
    float deepest = 0;
    bool buried = false;  // the axis is within something, so there is no telling what lies between it and the air
};

Feeler::Feeler(World& world, uint self, const Figure& figure, const Vec3& origin, const Vec3& walk, Scratch& scratch)
    : m_World(world),
      m_Self(self),
      m_Figure(figure),
      m_Origin(origin),
      m_Walk(walk),
      m_Scratch(scratch),
      m_Capsule(Convex::Box({0, figure.height / 2 - figure.radius, 0}, figure.radius)),
      m_Skin(Clamp(2 * kCoordinateRounding * Largest(Abs(origin)), kFigureSkin * figure.radius,
                   kMostSkinPerRadius * figure.radius)) {
    const Vec3 side = Perpendicular(figure.up);
    m_Capsule.Transform({{side, figure.up, Cross(side, figure.up)}, figure.Middle(Vec3(0))}, kNoStretch);
}

Convex Feeler::CapsuleAt(const Vec3& feet) const {
    Convex capsule = m_Capsule;
    capsule.Translate(feet);
    return capsule;
}

PosedGeometry Feeler::Place(uint slot) const { return PlaceBody(m_World.bodies, slot, m_Origin); }

void Feeler::FindBodies(const Aabb& box) const {
    Array<uint>& slots = m_Scratch.slots;
    slots.Clear();
    for (const Bvh& tree : m_World.trees.Trees()) tree.FindOverlaps({m_Origin + box.low, m_Origin + box.high}, slots);
    std::ranges::sort(slots);
    slots.RemoveIf([&](uint slot) {
        return slot == m_Self || !m_World.CanCollide(m_Self, slot) || !m_World.hooks.Admits(m_Self, slot);
    });
}

// Whether the contact hook lets a touch stand. Its normal is out of the body.
bool Feeler::IsSolid(uint slot, const Touch& touch) const {
    if (!m_World.hooks.HasContactHook(slot, m_Self)) return true;
    const BodyState& other = m_World.bodies.states[slot];
    const Vec3 point = m_Origin + touch.point;
    const Vec3 velocity =
        m_World.bodies.states[m_Self].linearVelocity + m_Walk - PointMotion(VelocityOf(other), point - other.center);
    return m_World.hooks.Keeps(slot, m_Self, {point, touch.depth, touch.normal}, velocity);
}

std::optional<Bump> Feeler::Sweep(const Vec3& feet, const Vec3& move) const {
    // Of two touches at once, the one that is more nearly head on counts.
    const auto rank = [&](const Bump& bump) { return std::pair(bump.time, Dot(bump.normal, move)); };
    const Aabb path = Swept(Grown(CapsuleAt(feet).Bounds(), m_Skin), move);
    std::optional<Bump> first;
    FindBodies(path);
    for (const uint slot : m_Scratch.slots) {
        const PosedGeometry body = Place(slot);
        body.FindParts(body.LocalBox(path), m_Scratch.parts);
        for (const Convex& part : m_Scratch.parts) {
            std::optional<Bump> bump = SweepPart(part, feet, move, first ? first->time : 1);
            if (!bump || (first && rank(*bump) >= rank(*first))) continue;
            if (!IsSolid(slot, {bump->point, bump->depth, bump->normal})) continue;
            bump->slot = slot;
            first = bump;
        }
    }
    return first;
}

// Newton's method on the gap, which is convex in time, so no advance goes too far. It goes on past the touch, to see
// whether that is more than a graze.
std::optional<Bump> Feeler::SweepPart(const Convex& part, const Vec3& feet, const Vec3& move, float latest) const {
    const float closed = kTouchPerSkin * m_Skin;
    Separation apart = FindSeparation(part, CapsuleAt(feet), {.hint = m_Figure.up, .range = Length(move)});
    const float grazed = Min(apart.distance, 0.0f) - m_Skin;
    std::optional<Bump> touch;
    float time = 0;
    const auto here = [&] { return Bump{time, apart.point, apart.normal, kNone, part.material, -apart.distance}; };
    for (int advance = 0; advance < kMaxAdvances; ++advance) {
        const float closing = -Dot(apart.normal, move);
        if (apart.distance - grazed >= closing * (1 - time)) return std::nullopt;
        if (!touch && apart.distance <= closed) touch = here();
        if (touch && apart.distance <= grazed + closed) return touch;
        time += (apart.distance - (touch ? grazed : 0)) / closing;
        if (!touch && time > latest) return std::nullopt;
        apart = FindSeparation(part, CapsuleAt(feet + move * time), {.hint = apart.normal, .trustedDepth = kFinite});
    }
    return touch ? touch : here();
}

std::optional<SurfaceHit> Feeler::Raycast(const Ray& ray, float maxDistance) const {
    std::optional<SurfaceHit> first;
    FindBodies(Swept({ray.origin, ray.origin}, ray.direction * maxDistance));
    for (const uint slot : m_Scratch.slots) {
        const PosedGeometry body = Place(slot);
        const Ray local{body.LocalPoint(ray.origin), body.LocalVector(ray.direction)};
        if (const auto hit = body.geometry->Raycast(local, first ? first->distance : maxDistance)) {
            first = {hit->distance, body.PlacedNormal(hit->normal), hit->id};
        }
    }
    return first;
}

Vec3 Feeler::Freed(Vec3 feet, float tolerance) const {
    for (int recovery = 0; recovery < kMaxRecoveries; ++recovery) {
        const Overlaps overlaps = FindOverlaps(feet);
        if (overlaps.deepest <= tolerance) break;
        const std::optional<Vec3> wayOut = overlaps.waysOut.Nearest(Vec3(0));
        // Squeezed between two bodies, it has no way out, or one so long that their planes say nothing of it.
        if (!wayOut || Length(*wayOut) > overlaps.deepest + m_Figure.height) break;
        const std::optional<Bump> bump = overlaps.buried ? std::nullopt : Sweep(feet, *wayOut);
        feet += *wayOut * (bump && !IsDynamicBody(bump->slot) ? bump->time : 1);
    }
    return feet;
}

Feeler::Overlaps Feeler::FindOverlaps(const Vec3& feet) const {
    const Convex capsule = CapsuleAt(feet);
    const Aabb region = Grown(capsule.Bounds(), m_Skin);
    Overlaps overlaps{m_Figure.Leeway()};
    const auto add = [&](uint slot, const Separation& apart) {
        if (!IsSolid(slot, {apart.point, -apart.distance, apart.normal})) return false;
        overlaps.waysOut.Add(apart.normal, -apart.distance);
        overlaps.deepest = Max(overlaps.deepest, -apart.distance);
        return true;
    };
    FindBodies(region);
    for (const uint slot : m_Scratch.slots) {
        if (IsDynamicBody(slot)) continue;
        const PosedGeometry body = Place(slot);
        body.FindParts(body.LocalBox(region), m_Scratch.parts);
        if (const std::optional<Separation> wayUp = FindWayUp(body, feet)) {
            if (add(slot, *wayUp)) overlaps.buried = true;
            continue;
        }
        for (const Convex& part : m_Scratch.parts) {
            const Separation apart = FindSeparation(part, capsule, {.hint = m_Figure.up, .range = m_Skin});
            if (apart.distance <= m_Skin) add(slot, apart);
        }
    }
    return overlaps;
}

// The nearest way off a triangle that the axis has reached may be sideways into the next one, or deeper into the solid
// behind it. So the figure leaves by the face of the one that is nearest to its middle. The parts are the body's.
std::optional<Separation> Feeler::FindWayUp(const PosedGeometry& body, const Vec3& feet) const {
    const auto isBacked = [](const Convex& part) { return part.behind != Convex::Behind::Air; };
    const Convex capsule = CapsuleAt(feet);
    const bool sunken = std::ranges::any_of(m_Scratch.parts, isBacked) && body.Locate(capsule.center);
    const float crossed = -kCrossedPerRadius * m_Figure.radius;
    std::optional<Separation> way;
    float nearest = kFinite;
    for (const Convex& part : m_Scratch.parts) {
        if (part.kind != Convex::Kind::Triangle) continue;
        if (!sunken && FindSeparation(part, capsule, {.hint = m_Figure.up, .range = 0}).distance > crossed) continue;
        const float distance = FindSeparation(part, Convex::Point(capsule.center)).distance;
        if (distance >= nearest) continue;
        nearest = distance;
        const Vec3 normal = part.front * (sunken ? 1 : Sign(Dot(capsule.center - part.center, part.front)));
        way = {normal, GapAlong(part, capsule, normal), part.center};
    }
    return way;
}

}  // namespace cairn::detail
