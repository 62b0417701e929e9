#include <cairn/physics/convex_collider.h>

#include "colliders/user_calls.h"
#include "colliders/user_values.h"
#include "core/log.h"
#include "geometry/hull_geometry.h"
#include "geometry/hull_sampling.h"
#include "geometry/probed_face.h"
#include "geometry/round_geometry.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace cairn {
namespace detail {
namespace {

constexpr float kLevelCosine = 0.9999f;  // nothing but the flat itself can face a direction this near its normal
constexpr float kOnFlatPerSize = 0.002f;

Vec3 CheckedSupport(const ConvexCollider& collider, const Vec3& unit) {
    const Vec3 point = FromGlm(collider.Support(ToGlm(unit)));
    if (IsIn(kOffsetRange, point)) return point;
    throw std::invalid_argument(
        DescribeBadCall("Support", {unit.x, unit.y, unit.z},
                        DescribeBadCall("it gave ", {point.x, point.y, point.z}, kOffsetRange.rule)));
}

// A curved shape, which asks the collider for every support point.
class SupportGeometry final : public ConvexCore, public ConvexGeometry {
public:
    SupportGeometry(const ConvexCollider& collider, const SampledHull& hull)
        : ConvexGeometry(Summarize(collider, hull), Convex::Of(*this, hull.mass.center, ReachOf(hull), true)),
          m_Collider(collider),
          m_Hull(hull.shape) {
        for (const Vec3& normal : hull.flats) m_Hull.FindFace(normal, m_Flats.emplace_back());
    }

    [[nodiscard]] Vec3 Support(const Vec3& direction) const override {
        const Vec3 unit = UnitOf(direction);
        Vec3 point(kFinite);
        m_Calls.Try(m_Collider, "ConvexCollider::Support", [&] { point = FromGlm(m_Collider.Support(ToGlm(unit))); });
        // A fault that only a rare direction shows must not spread through the step.
        return LengthSquared(point - AsConvex()->center) < 4 * AsConvex()->reach * AsConvex()->reach
                   ? point
                   : m_Hull.Support(unit);
    }

    // Probes see only a sliver of a flat that is tilted, so one that the hull knows is given whole.
    void FindFace(const Vec3& direction, Face& face) const override {
        const Vec3 unit = UnitOf(direction);
        const auto facing = [&](const Face& flat) { return Dot(flat.normal, unit); };
        const auto flat = std::ranges::max_element(m_Flats, {}, facing);
        const float cosine = flat == m_Flats.end() ? 0 : facing(*flat);
        if (cosine < kLevelCosine) {
            ProbeFace(*this, unit, AsConvex()->center, AsConvex()->reach, face);
            if (cosine < kCapCosine) return;
            const auto isOnFlat = [&](const Vec3& corner) {
                return Dot(flat->corners[0] - corner, flat->normal) < kOnFlatPerSize * Size();
            };
            if (!std::ranges::all_of(face.Corners(), isOnFlat)) return;
        }
        face = *flat;
    }

    [[nodiscard]] std::variant<const HullGeometry*, RingPair> AsData() const override { return &m_Hull; }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override {
        const float speed = Length(ray.direction);
        std::optional<ConvexCollider::Entry> entry;
        m_Calls.Try(m_Collider, "ConvexCollider::ComputeRayEntry",
                    [&] { entry = m_Collider.ComputeRayEntry(ToGlm(ray.origin), ToGlm(ray.direction / speed)); });
        if (!entry) return m_Hull.Locate(ray.origin) ? std::nullopt : ConvexGeometry::Raycast(ray, maxDistance);
        const float distance = entry->distance / speed;
        const Vec3 normal = FromGlm(entry->normal);
        if (!(distance >= 0 && distance <= Min(maxDistance, kFinite) && IsIn(kOffsetRange, normal)))
            return std::nullopt;
        return SurfaceHit{distance, Normalized(normal), {}};
    }

    // The hull lies within the shape, and is far quicker to ask than a deep overlap is to measure.
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override {
        return m_Hull.Locate(point) ? PartId{} : ConvexGeometry::Locate(point);
    }

    [[nodiscard]] Triangles Triangulate() const override {
        Triangles given;
        m_Calls.Try(m_Collider, "ConvexCollider::ComputeMesh",
                    [&] { given = CheckedTriangles(m_Collider.ComputeMesh().value_or(TriangleMesh{})); });
        return given.indices.empty() ? m_Hull.Triangulate() : given;
    }

private:
    static Summary Summarize(const ConvexCollider& collider, const SampledHull& hull) {
        Aabb bounds{};
        for (int axis = 0; axis < 3; ++axis) {
            Vec3 unit(0);
            unit[axis] = 1;
            bounds.low[axis] = CheckedSupport(collider, -unit)[axis];
            bounds.high[axis] = CheckedSupport(collider, unit)[axis];
        }
        const std::optional<MassProperties> given = collider.ComputeMassProperties();
        return {Union(bounds, BoundsOf(hull.shape.vertices)),
                given ? CheckedMass("ComputeMassProperties", *given) : hull.mass, LeastWidth(hull.shape)};
    }

    static float ReachOf(const SampledHull& hull) {
        float reach = 0;
        for (const Vec3& vertex : hull.shape.vertices) reach = Max(reach, Length(vertex - hull.mass.center));
        return reach * (1 + hull.excess);
    }

    const ConvexCollider& m_Collider;
    UserCalls m_Calls;
    HullGeometry m_Hull;
    std::vector<Face> m_Flats;
};

}  // namespace
}  // namespace detail

// A support function cannot be inset, so a margin rounds the hull.
std::shared_ptr<const detail::Geometry> ConvexCollider::Build() const {
    return detail::BuildOrReject("ConvexCollider: ", [&]() -> std::shared_ptr<const detail::Geometry> {
        const detail::SampledHull hull =
            detail::SampleHull([&](const detail::Vec3& unit) { return detail::CheckedSupport(*this, unit); });
        if (hull.excess > 0 && GetMargin() == 0) return std::make_shared<detail::SupportGeometry>(*this, hull);
        return WithMargin(std::make_shared<detail::HullGeometry>(hull.shape), GetMargin());
    });
}

}  // namespace cairn
