#include "geometry/hull_sampling.h"

#include "geometry/hull_builder.h"

namespace cairn::detail {
namespace {

// A face's gap is measured in its distance from the centre, so a stretched shape is sampled as well as a round one.
constexpr float kExactGap = 1e-5f;
constexpr float kCurvedGap = 4e-3f;             // about 1,500 vertices for a ball
constexpr std::size_t kPolytopeVertices = 200;  // up to this many, every gap is closed, in case the shape has no more
constexpr std::size_t kMaxSamples = 8000;       // these two end the search if the function is not a support function
constexpr int kMaxSamplingRounds = 32;
constexpr float kLeastFlatShare = 0.003f;  // of the surface
constexpr float kMeanGapShare = 0.7f;      // of the greatest: 3/4 where a ball spans a triangle, 2/3 for a cylinder

// Enough points to have volume, if the shape has any: a flat set is followed by the points farthest from its plane.
std::vector<Vec3> FirstSamples(const SupportFunction& support) {
    std::vector<Vec3> points;
    std::array<Vec3, 3> axes{Vec3(1, 0, 0), Vec3(0, 1, 0), Vec3(0, 0, 1)};
    for (int round = 0; round < 4; ++round) {
        for (const Vec3& axis : axes) points.insert(points.end(), {support(axis), support(-axis)});
        axes = SpreadOf(points).axes;
    }
    return points;
}

// A triangle is no sign of a flat, and a sliver may lie on a curved side to within rounding.
std::vector<Vec3> FindFlats(const SupportFunction& support, const Polyhedron& shape, const Vec3& center,
                            float rounding) {
    const std::vector<FacePlane> planes = PlanesOf(shape);
    float area = 0;
    for (const FacePlane& plane : planes) area += plane.area;
    std::vector<Vec3> normals;
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const FacePlane& plane = planes[i];
        if (shape.faces[i].size() == 3 || plane.area < kLeastFlatShare * area) continue;
        if (plane.Height(support(plane.normal)) <= rounding - kExactGap * plane.Height(center))
            normals.push_back(plane.normal);
    }
    return normals;
}

}  // namespace

SampledHull SampleHull(const SupportFunction& support) {
    std::vector<Vec3> points = FirstSamples(support);
    const float rounding = 2 * RequireVolume(points).rounding;
    for (int round = 1;; ++round) {
        const Polyhedron hull = ExactHull(points);
        const MassDistribution mass = MassOf(hull);
        const float allowed = hull.vertices.size() < kPolytopeVertices ? kExactGap : kCurvedGap;
        points = hull.vertices;
        float excess = 0;
        float missingVolume = 0;
        for (const FacePlane& plane : PlanesOf(hull)) {
            if (plane.area == 0) continue;
            const Vec3 point = support(plane.normal);
            const float gap = plane.Height(point);
            const float depth = -plane.Height(mass.center);
            if (gap > allowed * depth + rounding) points.push_back(point);
            if (gap > kExactGap * depth + rounding) excess = Max(excess, gap / Max(depth, rounding));
            missingVolume += kMeanGapShare * Max(gap, 0) * plane.area;
        }
        if (points.size() > hull.vertices.size() && points.size() < kMaxSamples && round < kMaxSamplingRounds) continue;

        const float growth = excess > 0 ? missingVolume / (3 * mass.volume) : 0;
        Polyhedron shape = BuildHull(hull.vertices);
        std::vector<Vec3> flats = FindFlats(support, shape, mass.center, rounding);
        return {std::move(shape), std::move(flats),
                Transformed(mass, {Diagonal(Vec3(1 + growth)), mass.center * -growth}), excess};
    }
}

}  // namespace cairn::detail
