#include "decomposition/cut_search.h"

#include "decomposition/surface_samples.h"
#include "geometry/mass_distribution.h"

#include <algorithm>
#include <numeric>

namespace cairn::detail {
namespace {

constexpr uint kSamples = 260;
constexpr uint kSliverSamples = 60;  // a sliver has no area to speak of, but can stretch a hull far
constexpr uint kFreeDirections = 40;
constexpr uint kRefinements = 40;
constexpr float kFirstTilt = 0.3f;  // radians, in refining a direction
constexpr float kTiltDecay = 0.93f;
constexpr std::size_t kLeastSamplesOnFace = 4;
constexpr uint kWaysAlongFace = 48;
constexpr float kFilletPerLength = 0.015f;  // a floor may curve up to its walls by this much
constexpr float kSteepSine = 0.5f;

// A plane that the shape itself suggests wins over one that only fits the samples a little better.
constexpr double kAxisBonus = 1.02;
constexpr double kFaceBonus = 1.1;
constexpr double kFloorBonus = 10;  // a floor must come off some time, and at first that takes one cut

struct Cut {
    HalfSpace plane;
    double merit = 0;
};

Cut Better(const Cut& best, const Cut& other, double bonus = 1) {
    return other.merit * bonus > best.merit ? Cut{other.plane, other.merit * bonus} : best;
}

// A triangle that has all the hull on one side is in no conflict.
std::vector<Triangle> HollowsOf(const Portion& portion, float tolerance) {
    std::vector<Triangle> hollows;
    for (const Triangle& triangle : portion.surface) {
        if (!triangle.HasArea()) continue;
        const auto hidesHull = [&](const Vec3& normal) {
            return Dot(portion.cover.hull->Support(normal) - triangle.a, normal) > tolerance;
        };
        const Vec3 normal = UnitOf(triangle.Span());
        if (hidesHull(normal) && hidesHull(-normal)) hollows.push_back(triangle);
    }
    return hollows;
}

class Conflicts {
public:
    Conflicts(std::span<const Triangle> hollows, const Solid& solid) : m_Nudge(Solid::kNudge * solid.Size()) {
        std::vector<SurfaceSample> samples = SampleSurface(hollows, kSamples);
        std::ranges::copy(SampleSurface(hollows, kSliverSamples, EvenBy::Perimeter), std::back_inserter(samples));
        for (const auto& [point, normal] : samples) {
            if (const std::optional<Vec3> outward = solid.Outward(point, normal))
                m_Samples.push_back({point, *outward});
        }
        ListPairs([](float overA, float overB) { return Min(overA, overB); });
        // A chip that an earlier cut has left apart may face nothing, and still stand in front of a face.
        if (m_Pairs.empty()) ListPairs([](float overA, float overB) { return Max(overA, overB); });
        m_Depth = DepthWithin(std::vector<std::uint8_t>(m_Samples.size()));
    }

    [[nodiscard]] bool IsEmpty() const { return m_Pairs.empty(); }

    // Of the planes that face this way, the one that parts most pairs.
    [[nodiscard]] Cut Across(const Vec3& direction) const {
        const std::vector<float> heights = HeightsAlong(direction);
        std::vector<double> changes(heights.size());  // of the merit, as the plane passes each sample
        for (const auto& [a, b, weight] : m_Pairs) {
            const float change = heights[a] < heights[b] ? weight : -weight;
            changes[a] += change;
            changes[b] -= change;
        }
        std::vector<uint> order(heights.size());
        std::iota(order.begin(), order.end(), 0U);
        std::ranges::sort(order, {}, [&](uint sample) { return std::pair(heights[sample], sample); });
        Cut best{};
        double merit = 0;
        for (std::size_t i = 0; i + 1 < order.size(); ++i) {
            merit += changes[order[i]];
            const float low = heights[order[i]];
            const float high = heights[order[i + 1]];
            if (merit > best.merit && high - low > m_Nudge / 2) best = {{Widened(direction), (low + high) / 2}, merit};
        }
        return best.merit > 0 ? Judge(best.plane, heights) : best;
    }

    [[nodiscard]] Cut Along(const SurfaceSample& face) const {
        return Judge({Widened(face.normal), Dot(face.point, face.normal)}, HeightsAlong(face.normal));
    }

    // The samples of each flat face that has several.
    [[nodiscard]] std::vector<std::vector<SurfaceSample>> Faces() const {
        std::vector<std::vector<SurfaceSample>> faces;
        for (const SurfaceSample& sample : m_Samples) {
            const auto found = std::ranges::find_if(faces, [&](const std::vector<SurfaceSample>& face) {
                return Dot(face[0].normal, sample.normal) > kFaceCosine &&
                       Abs(Dot(sample.point - face[0].point, face[0].normal)) < m_Nudge / 2;
            });
            (found != faces.end() ? *found : faces.emplace_back()).push_back(sample);
        }
        std::erase_if(faces, [](const auto& face) { return face.size() < kLeastSamplesOnFace; });
        return faces;
    }

private:
    struct Pair {
        uint a, b;
        float weight;
    };

    template <class Rise>
    void ListPairs(const Rise& riseOf) {
        for (uint a = 0; a < m_Samples.size(); ++a) {
            for (uint b = 0; b < a; ++b) {
                const Vec3 way = m_Samples[b].point - m_Samples[a].point;
                const float rise = riseOf(Dot(way, m_Samples[a].normal), -Dot(way, m_Samples[b].normal));
                if (rise > m_Nudge) m_Pairs.push_back({a, b, rise});
            }
        }
    }

    // The sum over the samples of the greatest rise to any other on the same side, which goes with the air in a hull.
    [[nodiscard]] double DepthWithin(std::span<const std::uint8_t> sides) const {
        std::vector<float> depths(m_Samples.size());
        for (const auto& [a, b, weight] : m_Pairs) {
            const float rise = weight * static_cast<float>(sides[a] == sides[b]);
            depths[a] = Max(rise, depths[a]);
            depths[b] = Max(rise, depths[b]);
        }
        return std::accumulate(depths.begin(), depths.end(), 0.0);
    }

    [[nodiscard]] Cut Judge(const HalfSpace& plane, std::span<const float> heights) const {
        std::vector<std::uint8_t> sides(heights.size());
        std::ranges::transform(heights, sides.begin(), [&](float height) { return height < plane.offset; });
        return {plane, m_Depth - DepthWithin(sides)};
    }

    // Just under the surface, so that a face is on the side of its solid.
    [[nodiscard]] std::vector<float> HeightsAlong(const Vec3& direction) const {
        std::vector<float> heights;
        heights.reserve(m_Samples.size());
        for (const auto& [point, normal] : m_Samples) heights.push_back(Dot(point - normal * m_Nudge, direction));
        return heights;
    }

    float m_Nudge;
    std::vector<SurfaceSample> m_Samples;
    std::vector<Pair> m_Pairs;
    double m_Depth = 0;
};

// The share of the ways along a face that end at a steep wall: 1 for the floor of a cup, and 0 for a facet of a curve.
double EnclosureOf(std::span<const SurfaceSample> face, const Portion& portion, const Solid& solid) {
    const HullGeometry& hull = *portion.cover.hull;
    const float height = kFilletPerLength * Largest(SidesOf(hull.Bounds()));
    uint walled = 0;
    for (uint way = 0; way < kWaysAlongFace; ++way) {
        const auto& [point, normal] = face[way * face.size() / kWaysAlongFace];
        const Ray ray{point + normal * height, Normalized(Cross(normal, SkewDirection(way)))};
        const std::optional<SurfaceHit> hit = solid.Raycast(ray);
        if (hit && -Dot(hit->normal, ray.direction) > kSteepSine &&
            hull.Locate(ray.origin + ray.direction * (hit->distance - Solid::kNudge * solid.Size())))
            ++walled;
    }
    return static_cast<double>(walled) / kWaysAlongFace;
}

Cut SearchFreely(const Conflicts& conflicts) {
    Cut best{};
    for (uint i = 0; i < kFreeDirections; ++i) best = Better(best, conflicts.Across(SkewDirection(i)));
    float tilt = kFirstTilt;
    for (uint i = 0; i < kRefinements && best.merit > 0; ++i, tilt *= kTiltDecay)
        best = Better(best, conflicts.Across(Normalized(Narrowed(best.plane.normal) + SkewDirection(i) * tilt)));
    return best;
}

}  // namespace

std::optional<HalfSpace> FindCut(const Portion& portion, const Solid& solid) {
    const Conflicts conflicts(HollowsOf(portion, Solid::kNudge * solid.Size()), solid);
    if (conflicts.IsEmpty()) return std::nullopt;

    Cut best = SearchFreely(conflicts);
    for (const std::vector<SurfaceSample>& face : conflicts.Faces()) {
        if (const double enclosure = EnclosureOf(face, portion, solid); enclosure > 0)
            best = Better(best, conflicts.Along(face[0]), kFaceBonus + kFloorBonus * enclosure * enclosure);
    }
    for (const Quat& frame : {Identity(), Diagonalize(portion.cover.hull->Mass().covariance).rotation}) {
        const auto [x, y, z] = ToMatrix(frame);
        for (const Vec3& axis : {x, y, z}) best = Better(best, conflicts.Across(axis), kAxisBonus);
    }
    return best.merit > 0 ? std::optional(best.plane) : std::nullopt;
}

}  // namespace cairn::detail
