#include "geometry/separation.h"
#include "queries/queries.h"

namespace cairn::detail {
namespace {

// Searches start small and widen, so that their cost follows the distance found and not the distance allowed.
constexpr float kFirstRadius = 0.25f;         // m, among bodies
constexpr float kFirstDepthPerGrain = 0.25f;  // among pieces, beyond the distance to their body's bounds
constexpr float kWidening = 2;

// The query's frame is about its point.
Aabb CubeAboutPoint(float half) { return {Vec3(-half), Vec3(half)}; }

std::optional<Hit> FindInside(const PosedGeometry& body, uint slot) {
    const std::optional<PartId> id = body.Locate(Vec3(0));
    if (!id) return std::nullopt;
    return Hit{slot, 0, Vec3(0), Vec3(0), *id};
}

// Offers `nearest` the point of a body's surface that is nearest to the frame's origin.
void Approach(const PosedGeometry& body, uint slot, Array<Convex>& parts, Hit& nearest) {
    const Vec3 point = body.LocalPoint(Vec3(0));
    const Aabb& bounds = body.geometry->Bounds();
    const Vec3 gap = (point - Clamp(point, bounds.low, bounds.high)) * body.scale;
    const float least = Length(gap);
    if (least > nearest.distance) return;

    float depth = body.IsConvex() ? kWorldDiameter : kFirstDepthPerGrain * body.Grain();
    for (;; depth *= kWidening) {
        // The box round what a ball of radius least + depth cuts from the bounds. From high above a terrain, that is
        // far smaller than the box round the ball.
        const Vec3 squares = gap * gap + Vec3(depth * (2 * least + depth));
        const Vec3 half = Vec3(Sqrt(squares.x), Sqrt(squares.y), Sqrt(squares.z)) / Abs(body.scale);
        const Aabb region{point - half, point + half};
        body.FindParts(region, parts);
        for (const Convex& part : parts) {
            if (Length(part.center) - part.reach > nearest.distance) continue;
            const Separation apart = FindSeparation(part, Convex::Point(Vec3(0)), {.range = nearest.distance});
            nearest.KeepNearer({slot, Max(apart.distance, 0.0f), apart.point, apart.normal, part.id});
        }
        if (nearest.distance <= least + depth || Contains(region, bounds)) return;
    }
}

}  // namespace

void FindHolders(const Scope& scope, const Vec3& point, std::vector<QueryHit>& hits) {
    Array<uint> slots;
    scope.FindBodies(CubeAboutPoint(0), point, slots);
    for (const uint slot : slots) {
        if (const auto inside = FindInside(scope.Place(slot, point), slot))
            hits.push_back(scope.Report(*inside, point));
    }
}

std::optional<QueryHit> FindNearest(const Scope& scope, const Vec3& point, float maxDistance) {
    Array<uint> slots;
    scope.FindBodies(CubeAboutPoint(0), point, slots);
    for (const uint slot : slots) {
        if (const auto inside = FindInside(scope.Place(slot, point), slot)) return scope.Report(*inside, point);
    }

    Array<Convex> parts;
    const float limit = Min(maxDistance, kWorldDiameter);
    for (float radius = kFirstRadius;; radius *= kWidening) {
        Hit nearest = Hit::NoneWithin(Min(radius, limit));
        scope.FindBodies(CubeAboutPoint(nearest.distance), point, slots);
        for (const uint slot : slots) Approach(scope.Place(slot, point), slot, parts, nearest);
        if (nearest.Exists()) return scope.Report(nearest, point);
        if (radius >= limit) return std::nullopt;
    }
}

}  // namespace cairn::detail
