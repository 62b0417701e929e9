#include <cairn/physics/check_collider.h>

#include "colliders/user_values.h"
#include "geometry/aabb.h"
#include "geometry/concave_geometry.h"
#include "geometry/hull_builder.h"
#include "geometry/hull_geometry.h"
#include "geometry/hull_sampling.h"
#include "geometry/separation.h"

#include <cairn/physics/compound_collider.h>
#include <cairn/physics/concave_collider.h>
#include <cairn/physics/convex_collider.h>

#include <algorithm>
#include <locale>
#include <random>
#include <sstream>
#include <stdexcept>

namespace cairn::detail {
namespace {

using Kind = ColliderProblem::Kind;

constexpr std::size_t kDirections = 1000;
constexpr float kSlack = 1e-4f;          // of a shape's length: what a sound function may be off by, in floats
constexpr float kOverrideSlack = 0.02f;  // of a value that the library knows only from a sampled hull
constexpr float kMeshSlack = 0.1f;       // of a shape's width, since a mesh may be coarse
constexpr float kWindowPerSize = 16;     // a concave shape may be too large to list, so it is seen through windows
constexpr int kRandomWindows = 48;
constexpr std::size_t kPartsPerWindow = 24;  // that are asked for again, one by one

std::ostream& operator<<(std::ostream& out, const Vec3& a) {
    return out << '(' << a.x << ", " << a.y << ", " << a.z << ')';
}
std::ostream& operator<<(std::ostream& out, const Aabb& box) { return out << box.low << " to " << box.high; }

class Findings {
public:
    // Only the first of a kind for one function is kept.
    template <class... Pieces>
    void Add(Kind kind, std::string_view function, const Pieces&... pieces) {
        const auto isSame = [&](const ColliderProblem& p) { return p.kind == kind && p.message.starts_with(function); };
        if (std::ranges::any_of(problems, isSame)) return;
        std::ostringstream message;
        message.imbue(std::locale::classic());
        ((message << function) << ... << pieces);
        problems.push_back({kind, message.str()});
    }

    std::vector<ColliderProblem> problems;
};

// The standard fixes this generator's numbers, though not those of its distributions.
class Samples {
public:
    Vec3 In(const Aabb& box) { return box.low + SidesOf(box) * Vec3{Share(), Share(), Share()}; }
    Vec3 Direction() { return Normalized(In({Vec3(-1), Vec3(1)})); }

    // The middle, the corners, and the middles of the faces and edges of the cube from -1 to 1.
    static std::vector<Vec3> Lattice() {
        std::vector<Vec3> points;
        for (const float x : {0.0f, 1.0f, -1.0f}) {
            for (const float y : {0.0f, 1.0f, -1.0f}) {
                for (const float z : {0.0f, 1.0f, -1.0f}) points.emplace_back(x, y, z);
            }
        }
        return points;
    }

private:
    float Share() { return static_cast<float>(m_Bits()) / static_cast<float>(std::minstd_rand::max()); }

    std::minstd_rand m_Bits;
};

class ConvexCheck {
public:
    ConvexCheck(const ConvexCollider& collider, Findings& findings) : m_Collider(collider), m_Findings(findings) {}

    void Run() {
        if (!CheckSupport()) return;
        const SampledHull sampled = SampleHull([this](const Vec3& unit) { return Support(unit); });
        const HullGeometry hull(sampled.shape);
        CheckMass(sampled.mass);
        CheckRays(hull);
        CheckMesh();
        CheckKnownShape(*ColliderAccess::GeometryOf(m_Collider));
    }

private:
    [[nodiscard]] Vec3 Support(const Vec3& unit) const { return FromGlm(m_Collider.Support(ToGlm(unit))); }
    [[nodiscard]] float Extent(const Vec3& unit) const { return Dot(Support(unit), unit); }

    // The axes come first: they are where a function divides by 0.
    bool CheckSupport() {
        for (const Vec3& point : Samples::Lattice()) {
            if (LengthSquared(point) > 0) m_Directions.push_back(Normalized(point));
        }
        while (m_Directions.size() < kDirections) m_Directions.push_back(m_Samples.Direction());
        for (const Vec3& d : m_Directions) {
            m_Points.push_back(Support(d));
            if (IsIn(kOffsetRange, m_Points.back())) continue;
            m_Findings.Add(Kind::NotFinite, "Support", d, " gave ", m_Points.back(), ": ", kOffsetRange.rule);
            return false;
        }

        const Spread spread = SpreadOf(m_Points);
        m_Slack = kSlack * spread.extents.x + 4 * spread.rounding;
        if (!spread.Flatness().empty()) {
            m_Findings.Add(Kind::Flat, "Support", " has no width along ", spread.axes[2], ": ", spread.Flatness());
        }
        for (std::size_t i = kDirections; i-- > 0;) {
            const Vec3& d = m_Directions[i];
            if (const Vec3 again = Support(d); !(again == m_Points[i])) {
                m_Findings.Add(Kind::NotRepeatable, "Support", d, " gave ", m_Points[i], ", and later ", again);
            }
        }
        for (std::size_t i = 0; i < kDirections; ++i) {
            const Vec3& d = m_Directions[i];
            const Vec3& rival = *std::ranges::max_element(m_Points, {}, [&](const Vec3& p) { return Dot(p, d); });
            if (const float lead = Dot(rival - m_Points[i], d); lead > m_Slack) {
                m_Findings.Add(Kind::NotConvex, "Support", d, " gave ", m_Points[i], ", but its point ", rival,
                               " lies ", lead, " m farther that way");
            }
        }
        return m_Findings.problems.empty();
    }

    void CheckMass(const MassDistribution& found) {
        constexpr std::string_view kCall = "ComputeMassProperties";
        const std::optional<MassProperties> given = m_Collider.ComputeMassProperties();
        if (!given) return;
        const Symmetric3 inertia = InertiaOf(found.covariance);
        const Vec3 moments(inertia.xx, inertia.yy, inertia.zz);
        if (!(Abs(given->volume - found.volume) <= kOverrideSlack * found.volume)) {
            m_Findings.Add(Kind::WrongOverride, kCall, " gave a volume of ", given->volume, ", not about ",
                           found.volume);
        }
        if (!(Length(FromGlm(given->center) - found.center) <= kOverrideSlack * Sqrt(Largest(moments)))) {
            m_Findings.Add(Kind::WrongOverride, kCall, " gave the centre ", FromGlm(given->center), ", not about ",
                           found.center);
        }
        for (int axis = 0; axis < 3; ++axis) {
            const Vec3 column = FromGlm(given->unitInertia[axis]);
            const Vec3 expected = FromGlm(ToGlm(inertia)[axis]);
            if (Length(column - expected) <= kOverrideSlack * moments[axis]) continue;
            m_Findings.Add(Kind::WrongOverride, kCall, " gave ", column, " for column ", axis,
                           " of the inertia of 1 kg, not about ", expected);
        }
    }

    // The hull lies within the shape, so a ray that is aimed well into it must hit, and one from there must miss.
    void CheckRays(const HullGeometry& hull) {
        const Vec3& center = hull.Mass().center;
        for (const Vec3& d : m_Directions) {
            const Vec3 inside = center + (hull.Support(m_Samples.Direction()) - center) * 0.9f;
            const Vec3 outside = inside - d * (3 * hull.AsConvex()->reach);
            const Vec3 side = Perpendicular(d);
            CheckMiss({inside, d}, "starts inside");
            CheckMiss({outside, -d}, "points away");
            CheckMiss({outside + side * (Extent(side) - Dot(outside, side) + kOverrideSlack * hull.Size()), d},
                      "passes by");
            if (const auto hit = hull.Raycast({outside, d}, kFinite)) CheckHit({outside, d}, hit->distance);
        }
    }

    template <class... Pieces>
    void AddWrongRay(const Ray& ray, const Pieces&... pieces) {
        m_Findings.Add(Kind::WrongOverride, "ComputeRayEntry", " from ", ray.origin, " along ", ray.direction,
                       pieces...);
    }

    void CheckMiss(const Ray& ray, std::string_view why) {
        const auto entry = m_Collider.ComputeRayEntry(ToGlm(ray.origin), ToGlm(ray.direction));
        if (entry && !(entry->distance > kFinite)) AddWrongRay(ray, " gave ", entry->distance, " m, but the ray ", why);
    }

    // A true entry lies on the tangent plane of its normal, and no deeper than the hull or higher than a little above.
    void CheckHit(const Ray& ray, float hullDistance) {
        const auto entry = m_Collider.ComputeRayEntry(ToGlm(ray.origin), ToGlm(ray.direction));
        if (!entry) return;
        const Vec3 point = ray.origin + ray.direction * entry->distance;
        const Vec3 normal = FromGlm(entry->normal);
        const float slack = 10 * m_Slack;
        const auto isBeyond = [&](const Vec3& d, const Vec3& support) { return Dot(point - support, d) <= slack; };
        if (!(entry->distance <= hullDistance + slack) || !std::ranges::equal(m_Directions, m_Points, isBeyond)) {
            AddWrongRay(ray, " gave ", entry->distance, " m, not about ", hullDistance);
        } else if (!(Abs(Length(normal) - 1) < kOverrideSlack && Dot(normal, ray.direction) < 0 &&
                     Abs(Extent(Normalized(normal)) - Dot(point, Normalized(normal))) <= slack)) {
            AddWrongRay(ray, " gave ", normal, ", which is not the outward unit normal at ", point);
        }
    }

    void CheckMesh() {
        constexpr std::string_view kCall = "ComputeMesh";
        const std::optional<TriangleMesh> given = m_Collider.ComputeMesh();
        if (!given) return;
        const auto [vertices, indices] = CheckedTriangles(*given);
        if (indices.empty()) {
            return m_Findings.Add(Kind::WrongOverride, kCall,
                                  " must give whole triangles, whose vertices exist and are finite");
        }
        if (!(SolidMass(vertices, indices).volume > 0)) {
            m_Findings.Add(Kind::WrongOverride, kCall, " gave triangles that face inward");
        }
        for (const Vec3& d : m_Directions) {
            float reached = -kFinite;
            for (const uint index : indices) reached = Max(reached, Dot(vertices[index], d));
            if (Abs(reached - Extent(d)) <= kMeshSlack * (Extent(d) + Extent(-d))) continue;
            m_Findings.Add(Kind::WrongOverride, kCall, " reaches ", reached, " m along ", d, ", not about ", Extent(d));
        }
    }

    // A margin takes a little off the corners, and an unknown amount off sharp ones.
    void CheckKnownShape(const Geometry& geometry) {
        const Aabb bounds = BoundsOf(m_Points);
        const Aabb& known = geometry.Bounds();
        if (Contains(Grown(bounds, m_Slack), known) &&
            (m_Collider.GetMargin() > 0 || Contains(Grown(known, m_Slack), bounds)))
            return;
        m_Findings.Add(Kind::NotRepeatable, "Support", " spans ", bounds, ", but it spanned ", known,
                       " before; call NotifyChanged() after a change");
    }

    const ConvexCollider& m_Collider;
    Findings& m_Findings;
    Samples m_Samples;
    std::vector<Vec3> m_Directions;
    std::vector<Vec3> m_Points;  // their support points
    float m_Slack = 0;           // in metres
};

class ConcaveCheck {
public:
    ConcaveCheck(const ConcaveCollider& collider, Findings& findings)
        : m_Geometry(std::static_pointer_cast<const ConcaveGeometry>(ColliderAccess::GeometryOf(collider))),
          m_Bounds(m_Geometry->Bounds()),
          m_Findings(findings) {
        const auto [low, high] = collider.GetLocalBounds();
        if (FromGlm(low) == m_Bounds.low && FromGlm(high) == m_Bounds.high) return;
        m_Findings.Add(Kind::NotRepeatable, "GetLocalBounds", " gave ", m_Bounds, ", and later ",
                       Aabb{FromGlm(low), FromGlm(high)}, "; call NotifyChanged() after a change");
    }

    // Each window runs right across the bounds the shortest way, so that it meets a landscape's surface.
    void Run() {
        if (!m_Findings.problems.empty()) return;
        const Vec3 sides = SidesOf(m_Bounds);
        Vec3 half(kWindowPerSize / 2 * m_Geometry->Size());
        const int shortest = sides.y == Smallest(sides) ? 1 : (sides.x < sides.z ? 0 : 2);
        half[shortest] *= kWindowPerSize;

        std::vector<Vec3> centers = Samples::Lattice();
        for (Vec3& center : centers) center = CenterOf(m_Bounds) + center * sides / 2;
        centers.push_back(Clamp(Vec3(0), m_Bounds.low, m_Bounds.high));
        for (int i = 0; i < kRandomWindows; ++i) centers.push_back(m_Samples.In(m_Bounds));
        for (const Vec3& center : centers) CheckWindow(Intersection({center - half, center + half}, m_Bounds));
    }

private:
    static constexpr std::string_view kCall = "FindParts";

    Array<Convex> List(const Aabb& region) {
        Array<Convex> parts;
        PartAudit audit;
        PartList list{.region = region, .parts = parts, .audit = &audit};
        m_Geometry->List(list);
        if (audit.outOfRange) {
            m_Findings.Add(Kind::NotFinite, kCall, " in ", region,
                           " gave a part that is not finite, or is out of range");
        }
        if (audit.notConvex) {
            m_Findings.Add(Kind::NotConvex, kCall, " in ", region,
                           " gave AddConvex() a collider that is not a sound convex one");
        }
        if (!Contains(Grown(m_Bounds, SlackIn(m_Bounds)), audit.bounds)) {
            m_Findings.Add(Kind::BoundsTooSmall, "GetLocalBounds", " gave ", m_Bounds, ", but parts span ",
                           audit.bounds);
        }
        return parts;
    }

    [[nodiscard]] float SlackIn(const Aabb& box) const {
        return 10 * kSlack * m_Geometry->Size() + 1e-6f * Largest(Max(Abs(box.low), Abs(box.high)));
    }

    void CheckWindow(const Aabb& window) {
        const Array<Convex> parts = List(window);
        const auto isSame = [](const Convex& a, const Convex& b) {
            return a.center == b.center && a.reach == b.reach && a.id.child == b.id.child &&
                   a.id.triangle == b.id.triangle;
        };
        if (!std::ranges::equal(parts, List(window), isSame)) {
            m_Findings.Add(Kind::NotRepeatable, kCall, " in ", window,
                           " gave other parts, or another order, the second time");
        }
        const std::span all(parts.begin(), parts.end());
        for (std::size_t i = 0; i < all.size(); i += 1 + all.size() / kPartsPerWindow) {
            // Just inside a corner, where a range of cells that is rounded the wrong way loses it.
            const Convex& part = all[i];
            const Vec3 d = m_Samples.Direction();
            for (const Vec3& way : {d, -d}) {
                CheckFound(part.center + (part.Support(way) + way * part.radius - part.center) * 0.95f);
            }
        }
    }

    // Any part that holds the point will do, since a shape may be cut up differently for each region.
    void CheckFound(const Vec3& point) {
        if (!Contains(m_Bounds, {point, point})) return;
        const float slack = SlackIn({point, point});
        const Aabb region = Intersection(Grown({point, point}, slack), m_Bounds);
        const auto holds = [&](const Convex& part) {
            return FindSeparation(part, Convex::Point(point)).distance <= slack;
        };
        if (std::ranges::any_of(List(region), holds)) return;
        m_Findings.Add(Kind::MissedPart, kCall, " in ", region,
                       " left out a part that a larger region shows to reach into it");
    }

    std::shared_ptr<const ConcaveGeometry> m_Geometry;
    Aabb m_Bounds;
    Findings& m_Findings;
    Samples m_Samples;
};

void CheckChildren(const CompoundCollider& compound, Findings& findings) {
    std::vector<const Collider*> checked;
    const auto children = compound.GetChildren();
    for (std::size_t i = 0; i < children.size(); ++i) {
        const Collider* child = children[i].collider.get();
        if (std::ranges::find(checked, child) != checked.end()) continue;
        checked.push_back(child);
        for (const auto& [kind, message] : CheckCollider(*child)) {
            findings.problems.push_back({kind, "Child " + std::to_string(i) + ": " + message});
        }
    }
}

}  // namespace
}  // namespace cairn::detail

namespace cairn {

std::vector<ColliderProblem> CheckCollider(const Collider& collider) {
    using detail::ColliderFamily;
    detail::Findings findings;
    try {
        switch (detail::ColliderAccess::FamilyOf(collider)) {
            case ColliderFamily::Convex:
                detail::ConvexCheck(static_cast<const ConvexCollider&>(collider), findings).Run();
                break;
            case ColliderFamily::Concave:
                detail::ConcaveCheck(static_cast<const ConcaveCollider&>(collider), findings).Run();
                break;
            case ColliderFamily::Compound:
                detail::CheckChildren(static_cast<const CompoundCollider&>(collider), findings);
                break;
            case ColliderFamily::Other: break;
        }
        if (findings.problems.empty()) detail::ColliderAccess::GeometryOf(collider);
    } catch (const std::invalid_argument& error) {
        if (findings.problems.empty()) findings.Add(ColliderProblem::Kind::Unusable, error.what());
    }
    return std::move(findings.problems);
}

}  // namespace cairn
