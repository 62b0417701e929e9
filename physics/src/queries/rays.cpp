#include "queries/queries.h"

namespace cairn::detail {
namespace {

// Whether the ray's line is clear of the ball round a body. The trees' boxes have slack, so it often is.
bool PassesBy(const Ray& ray, const Bodies& bodies, uint slot) {
    constexpr float kRounding = 1e-5f;
    const Shape& shape = bodies.surfaces[slot].shape;
    const Vec3 offset = bodies.states[slot].center - ray.origin;
    const float radius = 1.01f * OuterReach(shape) + kRounding * Largest(Abs(offset));
    return LengthSquared(Cross(offset, ray.direction)) > radius * radius;
}

// Calls take(hit) for the first hit on each body within `range`, which that function may shorten. Hits are left as
// the geometry gave them, with no point and a local normal, because most are thrown away.
template <class Take>
void Trace(const Scope& scope, const Ray& ray, const float& range, const Take& take) {
    const auto visit = [&](uint slot) {
        if (PassesBy(ray, scope.world.bodies, slot) || !scope.Sees(slot)) return;
        const PosedGeometry body = scope.Place(slot, ray.origin);
        const Ray local{body.LocalVector(-body.pose.position), body.LocalVector(ray.direction)};
        if (const std::optional<SurfaceHit> hit = body.geometry->Raycast(local, range)) {
            take(Hit{slot, hit->distance, Vec3(0), hit->normal, hit->id});
        }
    };
    for (const Bvh& tree : scope.world.trees.Trees()) tree.Raycast(ray.origin, ray.direction, range, visit);
}

QueryHit Finish(const Scope& scope, const Ray& ray, Hit hit) {
    hit.point = ray.direction * hit.distance;
    hit.normal = scope.Place(hit.slot, ray.origin).PlacedNormal(hit.normal);
    return scope.Report(hit, ray.origin);
}

}  // namespace

std::optional<QueryHit> CastRay(const Scope& scope, const Ray& ray, float maxDistance) {
    Hit nearest = Hit::NoneWithin(maxDistance);
    Trace(scope, ray, nearest.distance, [&](const Hit& hit) { nearest.KeepNearer(hit); });
    if (!nearest.Exists()) return std::nullopt;
    return Finish(scope, ray, nearest);
}

bool IsRayBlocked(const Scope& scope, const Ray& ray, float maxDistance) {
    float range = maxDistance;
    Trace(scope, ray, range, [&](const Hit& /*hit*/) { range = -1; });
    return range < 0;
}

void CastRayThrough(const Scope& scope, const Ray& ray, float maxDistance, std::vector<QueryHit>& hits) {
    Trace(scope, ray, maxDistance, [&](const Hit& hit) { hits.push_back(Finish(scope, ray, hit)); });
    std::ranges::sort(hits, {}, [](const QueryHit& hit) { return std::pair(hit.distance, SlotOf(hit.body)); });
}

}  // namespace cairn::detail
