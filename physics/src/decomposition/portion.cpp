#include "decomposition/portion.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kOnPlanePerSize = 2e-5f;  // what floats leave of a flat face that has been turned

// Its corners are those of its triangles, and any where three cuts meet within the solid.
void FitCover(Portion& portion, const Solid& solid) {
    std::vector<Vec3> points;
    points.reserve(3 * portion.surface.size());
    for (const auto& [a, b, c] : portion.surface) points.insert(points.end(), {a, b, c});
    const Vec3 middle = Narrowed(portion.cell.Measure().center);
    for (const Double3& corner : portion.cell.Points()) {
        const Vec3 inward = UnitOf(middle - Narrowed(corner)) * (10 * Solid::kNudge * solid.Size());
        if (solid.Holds(Narrowed(corner) + inward) && solid.Holds(Narrowed(corner) + inward * 0.1f))
            points.push_back(Narrowed(corner));
    }
    if (const auto hull = HullAbout(std::move(points))) portion.cover = Measure(hull, solid);
}

// Appends what lies at no positive height, unless that is no more than an edge.
void AppendBelow(const Triangle& triangle, const std::array<double, 3>& heights, std::vector<Triangle>& surface) {
    if (std::ranges::min(heights) >= 0) return;
    const std::array corners{triangle.a, triangle.b, triangle.c};
    std::array<Vec3, 4> kept{};
    std::size_t count = 0;
    for (std::size_t from = 0; from < 3; ++from) {
        const std::size_t to = (from + 1) % 3;
        if (heights[from] <= 0) kept[count++] = corners[from];
        if (heights[from] * heights[to] >= 0) continue;
        // From the lower end, so that the triangle beside this one finds the same point.
        const auto [low, high] = heights[from] < 0 ? std::pair(from, to) : std::pair(to, from);
        const Double3 start = Widened(corners[low]);
        kept[count++] =
            Narrowed(start + (Widened(corners[high]) - start) * (heights[low] / (heights[low] - heights[high])));
    }
    for (std::size_t i = 2; i < count; ++i) surface.push_back({kept[0], kept[i - 1], kept[i]});
}

Portion Below(const Portion& portion, const HalfSpace& plane, const Solid& solid) {
    Portion below{portion.cell, {}, {}};
    below.cell.Clip(plane);
    const auto heightOf = [&](const Vec3& corner) {
        const double height = plane.Height(Widened(corner));
        return std::abs(height) < kOnPlanePerSize * solid.Size() ? 0 : height;
    };
    for (const Triangle& triangle : portion.surface) {
        const std::array heights{heightOf(triangle.a), heightOf(triangle.b), heightOf(triangle.c)};
        AppendBelow(triangle, heights, below.surface);
        // One that lies in the plane goes with the solid behind it.
        const Vec3 under =
            (triangle.a + triangle.b + triangle.c) / 3 - Narrowed(plane.normal) * (Solid::kNudge * solid.Size());
        if (heights == std::array<double, 3>{} && solid.Holds(under)) below.surface.push_back(triangle);
    }
    if (!below.cell.IsEmpty()) FitCover(below, solid);
    return below;
}

}  // namespace

Portion WholeOf(const Solid& solid) {
    Portion whole{
        Polytope(Grown(solid.Bounds(), solid.Size() / 10)), {solid.Surface().begin(), solid.Surface().end()}, {}};
    FitCover(whole, solid);
    return whole;
}

std::vector<Portion> Split(const Portion& portion, const HalfSpace& plane, const Solid& solid) {
    std::vector<Portion> sides;
    for (const HalfSpace& kept : {plane, plane.Opposite()}) {
        if (Portion side = Below(portion, kept, solid); side.cover.hull) sides.push_back(std::move(side));
    }
    return sides;
}

}  // namespace cairn::detail
