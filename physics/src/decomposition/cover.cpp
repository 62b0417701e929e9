#include "decomposition/cover.h"

#include "decomposition/surface_samples.h"
#include "geometry/hull_builder.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace cairn::detail {
namespace {

constexpr uint kLines = 600;  // the estimate of air is then within about 5%
constexpr std::size_t kFewPoints = 100;
constexpr float kSlackPerLength = 2e-4f;  // of a hull; finer detail costs time, here and in every collision

}  // namespace

std::shared_ptr<const HullGeometry> HullAbout(std::vector<Vec3> points) {
    std::ranges::sort(points, {}, [](const Vec3& point) { return std::tuple(point.x, point.y, point.z); });
    points.erase(std::ranges::unique(points).begin(), points.end());
    try {
        if (points.size() > kFewPoints)
            points = OutstandingPoints(points, kSlackPerLength * Largest(SidesOf(BoundsOf(points))));
        return points.size() < 4 ? nullptr : std::make_shared<const HullGeometry>(BuildHull(points));
    } catch (const std::invalid_argument&) {
        return nullptr;
    }
}

// Lines are as dense as any others once each is weighed by the cosine at which it enters.
Cover Measure(const std::shared_ptr<const HullGeometry>& hull, const Solid& solid) {
    const float beyond = 2 * solid.Size();
    const float noise = Solid::kNudge * solid.Size();
    double air = 0;
    double whole = 0;
    float gap = 0;
    uint index = 0;
    for (const auto& [point, normal] : SampleSurface(ListTriangles(hull->Triangulate()), kLines)) {
        const Vec3 skew = SkewDirection(7 * index++);
        const Vec3 direction = skew * -Sign(Dot(skew, normal));
        const std::optional<SurfaceHit> exit = hull->Raycast({point + direction * beyond, -direction}, beyond);
        if (!exit) continue;
        const float length = beyond - exit->distance;
        const double weight = Abs(Dot(direction, normal));
        whole += weight * length;
        for (const auto [from, to] : solid.AirAlong({point, direction}, length)) {
            if (to - from < noise) continue;
            air += weight * (to - from);
            const float most = from == 0 && to == length ? beyond : to - from;
            const float end = from == 0 ? 0 : length;
            const Vec3 farthest = point + direction * (from == 0 || to == length ? end : (from + to) / 2);
            if (most > gap && !solid.Holds(farthest)) gap = solid.Clearance(farthest, gap, most);
        }
    }
    const auto share = static_cast<float>(whole > 0 ? air / whole : 0);
    return {hull, share * hull->Mass().volume, gap};
}

}  // namespace cairn::detail
