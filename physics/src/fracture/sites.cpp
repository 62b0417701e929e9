#include "fracture/sites.h"

#include "core/random.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <set>

namespace cairn::detail {
namespace {

constexpr float kImpactRadiusPerLength = 0.25f;
constexpr double kInnermostShare = 0.25;  // of the impact's radius; points are no denser within it
constexpr int kTriesNearImpact = 200;     // enough for a thin pane that lies aslant

// Draws points evenly from some parts, by way of their tetrahedra.
class Interior {
public:
    explicit Interior(std::span<const ConvexPart> parts) {
        for (const ConvexPart& part : parts) {
            const Polytope shape = part.Shape();
            shape.ForEachFace([&](const Polytope::Face& face) {
                const auto corner = [&](std::size_t i) { return shape.Points()[face.corners[i]]; };
                for (std::size_t i = 2; i < face.corners.size(); ++i)
                    Add({shape.Points()[0], corner(0), corner(i - 1), corner(i)});
            });
        }
    }

    // The gaps between sorted random numbers are even barycentric weights.
    Double3 Draw(Random& random) const {
        const auto found = std::ranges::lower_bound(m_VolumesSoFar, random.Share() * m_VolumesSoFar.back());
        const auto& [a, b, c, d] = m_Tetrahedra[static_cast<std::size_t>(found - m_VolumesSoFar.begin())];
        std::array cuts{random.Share(), random.Share(), random.Share()};
        std::ranges::sort(cuts);
        return a * cuts[0] + b * (cuts[1] - cuts[0]) + c * (cuts[2] - cuts[1]) + d * (1 - cuts[2]);
    }

private:
    using Tetrahedron = std::array<Double3, 4>;

    void Add(const Tetrahedron& corners) {
        const auto& [a, b, c, d] = corners;
        const double volume = std::abs(Dot(b - a, Cross(c - a, d - a)));
        m_VolumesSoFar.push_back((m_Tetrahedra.empty() ? 0 : m_VolumesSoFar.back()) + volume);
        m_Tetrahedra.push_back(corners);
    }

    std::vector<Tetrahedron> m_Tetrahedra;
    std::vector<double> m_VolumesSoFar;
};

// An even draw from a ball about the impact, whose radius is random and has `radius` as its median.
std::optional<Double3> DrawNear(std::span<const ConvexPart> parts, const Aabb& bounds, const Vec3& impact, float radius,
                                Random& random) {
    const Double3 center = Widened(Clamp(impact, bounds.low, bounds.high));
    const double share = random.Share();
    const double reach = radius * (kInnermostShare + (1 - kInnermostShare) * share / (1 - share));
    for (int tries = 0; tries < kTriesNearImpact; ++tries) {
        Double3 point;
        for (int axis = 0; axis < 3; ++axis) {
            point[axis] = random.Between(std::max(center[axis] - reach, double{bounds.low[axis]}),
                                         std::min(center[axis] + reach, double{bounds.high[axis]}));
        }
        const auto holds = [&](const ConvexPart& part) { return part.Holds(point); };
        if (Length(point - center) <= reach && std::ranges::any_of(parts, holds)) return point;
    }
    return std::nullopt;
}

}  // namespace

std::vector<Double3> ChooseSites(std::span<const ConvexPart> parts, const FractureSettings& settings) {
    std::vector<Double3> sites;
    std::set<std::array<double, 3>> taken;
    const auto add = [&](const Double3& site) {
        if (taken.insert({site.x, site.y, site.z}).second) sites.push_back(site);
    };
    for (const glm::vec3& point : settings.points) add(Widened(FromGlm(point)));
    if (!sites.empty()) return sites;

    const Interior interior(parts);
    const Aabb bounds = BoundsOf(parts);
    const float radius =
        settings.impactRadius > 0 ? settings.impactRadius : kImpactRadiusPerLength * Largest(SidesOf(bounds));
    Random random(settings.seed);
    for (std::size_t i = 0; i < settings.count; ++i) {
        const std::optional<Double3> near =
            settings.impact ? DrawNear(parts, bounds, FromGlm(*settings.impact), radius, random) : std::nullopt;
        add(near ? *near : interior.Draw(random));
    }
    return sites;
}

}  // namespace cairn::detail
