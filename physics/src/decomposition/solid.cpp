#include "decomposition/solid.h"

#include "decomposition/surface_samples.h"
#include "geometry/separation.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kMostVoters = 9;
constexpr int kDecisiveLead = 2;  // votes; a line that enters by one hole and leaves by another is wrong alone
constexpr uint kOpennessLines = 500;

}  // namespace

Solid::Solid(std::vector<Triangle> triangles) : m_Triangles(std::move(triangles)) {
    std::vector<Bvh::Entry> entries;
    entries.reserve(m_Triangles.size());
    for (const Triangle& triangle : m_Triangles) {
        m_Bounds = Union(m_Bounds, triangle.Bounds());
        entries.push_back({triangle.Bounds(), static_cast<uint>(entries.size())});
    }
    m_Tree = Bvh(std::move(entries));
}

// If the turns do not cancel, some triangle faces the wrong way, and only their number means anything.
std::optional<bool> Solid::Crossings::IsInsideAfter(std::size_t count) const {
    if (all.size() % 2 != 0) return std::nullopt;
    int before = 0;
    int total = 0;
    for (std::size_t i = 0; i < all.size(); ++i) {
        total += all[i].turn;
        if (i < count) before = total;
    }
    return total == 0 ? before != 0 : count % 2 != 0;
}

Solid::Crossings Solid::CrossingsOf(const Ray& line) const {
    const float back = 2 * Size();
    const Ray ray{line.origin - line.direction * back, line.direction};
    const RayView view(ray);
    Crossings crossings;
    m_Tree.Raycast(ray.origin, ray.direction, 2 * back, [&](uint number) {
        const Triangle& triangle = m_Triangles[number];
        if (const std::optional<float> distance = view.DistanceTo(triangle))
            crossings.all.push_back({*distance - back, Dot(triangle.Span(), ray.direction) < 0 ? 1 : -1});
    });
    std::ranges::sort(crossings.all, {}, [](const Crossing& c) { return std::pair(c.distance, c.turn); });
    return crossings;
}

float Solid::Openness() const {
    uint index = 0;
    uint odd = 0;
    for (const SurfaceSample& sample : SampleSurface(m_Triangles, kOpennessLines))
        odd += static_cast<uint>(CrossingsOf({sample.point, SkewDirection(index++)}).all.size() % 2);
    return static_cast<float>(odd) / kOpennessLines;
}

bool Solid::Holds(const Vec3& point) const {
    int lead = 0;
    for (uint voter = 0; voter < kMostVoters && std::abs(lead) < kDecisiveLead; ++voter) {
        const Crossings crossings = CrossingsOf({point, SkewDirection(voter)});
        const auto behind = std::ranges::count_if(crossings.all, [](const Crossing& c) { return c.distance < 0; });
        if (const std::optional<bool> inside = crossings.IsInsideAfter(static_cast<std::size_t>(behind)))
            lead += *inside ? 1 : -1;
    }
    return lead > 0;
}

std::optional<Vec3> Solid::Outward(const Vec3& point, const Vec3& normal) const {
    const Vec3 nudge = normal * (kNudge * Size());
    if (!Holds(point + nudge)) return normal;
    return Holds(point - nudge) ? std::nullopt : std::optional(-normal);
}

std::optional<SurfaceHit> Solid::Raycast(const Ray& ray) const {
    NearestTriangle nearest(ray, 2 * Size());
    m_Tree.Raycast(ray.origin, ray.direction, nearest.Distance(),
                   [&](uint number) { nearest.Try(m_Triangles[number], number); });
    return nearest.Hit();
}

std::vector<Solid::Span> Solid::AirAlong(const Ray& ray, float length) const {
    const Crossings crossings = CrossingsOf(ray);
    std::vector<Span> air;
    for (std::size_t passed = 0; passed <= crossings.all.size(); ++passed) {
        const Span span{passed > 0 ? Max(crossings.all[passed - 1].distance, 0.0f) : 0,
                        passed < crossings.all.size() ? Min(crossings.all[passed].distance, length) : length};
        if (span.to <= span.from) continue;
        const std::optional<bool> inside = crossings.IsInsideAfter(passed);
        const bool isDoubtful = !inside || (crossings.all.empty() && !*inside);
        if (!(isDoubtful ? Holds(ray.origin + ray.direction * ((span.from + span.to) / 2)) : *inside))
            air.push_back(span);
    }
    return air;
}

// Most points are nearer than `least`, which the first triangle that is found will often show.
float Solid::Clearance(const Vec3& point, float least, float most) const {
    float nearest = most;
    for (float reach = Max(least, kNudge * Size()); nearest > least; reach *= 2) {
        float goesOn = 0;
        m_Tree.Sweep(point, Vec3(Min(reach, nearest)), Vec3(1, 0, 0), goesOn, [&](uint number) {
            const auto& [a, b, c] = m_Triangles[number];
            const Convex triangle = Convex::Triangle(a - point, b - point, c - point, number);
            nearest = Min(nearest, FindSeparation(triangle, Convex::Point(Vec3(0))).distance);
            if (nearest <= least) goesOn = -1;
        });
        if (nearest <= reach) break;
    }
    return Max(nearest, least);
}

}  // namespace cairn::detail
