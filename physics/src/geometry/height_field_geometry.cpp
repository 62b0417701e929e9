#include "geometry/height_field_geometry.h"

#include "geometry/aabb.h"
#include "geometry/ray_span.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kFootPerSide = 0.05f;     // how far ground with no given thickness reaches below its lowest sample
constexpr float kBackingPerWidth = 0.5f;  // a wall or an underside pushes a body out of the near half of the ground

// Cells along one axis. `first` is never beyond `last`.
struct Cells {
    uint first, last;
};

// Those that a stretch overlaps, or else the nearest one.
Cells CellsOver(float low, float high, float spacing, uint count) {
    const auto cellAt = [&](float x) {
        return static_cast<uint>(Clamp(x / spacing, 0, static_cast<float>(count - 1)));
    };
    return {cellAt(low * (1 - kCoordinateRounding)), cellAt(high * (1 + kCoordinateRounding))};
}

// Calls visit(column, row) for the cells that have ground, in the order of their numbers.
template <class Visit>
void ForEachCell(const HeightGrid& grid, const Aabb& over, const Visit& visit) {
    const Cells columns = CellsOver(over.low.x, over.high.x, grid.spacingX, grid.columns);
    const Cells rows = CellsOver(over.low.z, over.high.z, grid.spacingZ, grid.rows);
    for (uint row = rows.first; row <= rows.last; ++row) {
        for (uint column = columns.first; column <= columns.last; ++column) {
            if (grid.HasGround(column, row)) visit(column, row);
        }
    }
}

// Calls visit(triangle) for the top of the ground.
template <class Visit>
void ForEachTop(const HeightGrid& grid, const Aabb& over, const Visit& visit) {
    ForEachCell(grid, over, [&](uint column, uint row) {
        for (const Triangle& triangle : grid.TrianglesOf(column, row)) visit(triangle);
    });
}

// The point of the underside below one of the top.
Vec3 Under(const HeightGrid& grid, float foot, const Vec3& top) {
    return {top.x, grid.thickness > 0 ? top.y - grid.thickness : foot, top.z};
}

enum class Side : std::uint8_t { Top, Wall, Underside };

// Calls visit(triangle, number, side) for the whole surface of the columns of ground that reach into a region. A wall
// or an underside has the number of the top that it hangs from, and all come in the order of their numbers.
template <class Visit>
void ForEachFace(const HeightGrid& grid, float foot, const Aabb& region, const Visit& visit) {
    const auto under = [&](const Vec3& top) { return Under(grid, foot, top); };
    ForEachCell(grid, region, [&](uint column, uint row) {
        const std::array<Triangle, 2> tops = grid.TrianglesOf(column, row);
        for (uint half = 0; half < 2; ++half) {
            const auto& [a, b, c] = tops[half];
            if (Max(a.y, Max(b.y, c.y)) < region.low.y) continue;
            const Triangle bottom{under(a), under(c), under(b)};
            const Aabb below = bottom.Bounds();
            if (below.low.y > region.high.y) continue;
            const uint number = 2 * grid.Cell(column, row) + half;
            visit(tops[half], number, Side::Top);
            if (below.high.y >= region.low.y) visit(bottom, number, Side::Underside);

            const auto addWall = [&](const Vec3& from, const Vec3& to) {
                visit({to, from, under(from)}, number, Side::Wall);
                visit({to, under(from), under(to)}, number, Side::Wall);
            };
            const uint step = half == 0 ? ~0U : 1;  // towards the cells beyond this half's two outer edges
            if (!grid.HasGround(column + step, row)) addWall(a, b);
            if (!grid.HasGround(column, row + step)) addWall(c, a);
        }
    });
}

bool Reaches(const Triangle& triangle, const Aabb& region) {
    return Overlap(triangle.Bounds(), region) && triangle.MayCross(region);
}

// How deep the ground is below a point of the surface.
float DepthBelow(const HeightGrid& grid, const Aabb& bounds, float height) {
    return grid.thickness > 0 ? grid.thickness : height - bounds.low.y;
}

// Sums upright columns. Over a triangle every moment is a cubic at most, which a rule of four points gets exactly.
MassDistribution MassOf(const HeightGrid& grid, const Aabb& bounds) {
    const Vec3 middle = CenterOf(bounds);
    std::array<double, 10> sums{};
    const auto addColumn = [&](const Vec3& top, double weight) {
        const double depth = DepthBelow(grid, bounds, top.y);
        const double x = top.x - middle.x;
        const double y = top.y - middle.y - depth / 2;
        const double z = top.z - middle.z;
        const std::array moments{1.0, x, y, z, x * x, y * y + depth * depth / 12, z * z, x * y, x * z, y * z};
        for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += weight * depth * moments[i];
    };
    ForEachTop(grid, bounds, [&](const Triangle& triangle) {
        const Vec3 center = (triangle.a + triangle.b + triangle.c) / 3;
        addColumn(center, -27.0 / 48);
        for (const Vec3& corner : {triangle.a, triangle.b, triangle.c}) {
            addColumn(center + (corner - center) * 0.4f, 25.0 / 48);
        }
    });
    const auto mean = [&](std::size_t i) { return sums[i] / sums[0]; };
    const auto spread = [&](std::size_t product, std::size_t i, std::size_t j) {
        return static_cast<float>(mean(product) - mean(i) * mean(j));
    };
    return {static_cast<float>(sums[0] * grid.spacingX * grid.spacingZ / 2),
            middle + Vec3(static_cast<float>(mean(1)), static_cast<float>(mean(2)), static_cast<float>(mean(3))),
            {spread(4, 1, 1), spread(5, 2, 2), spread(6, 3, 3), spread(7, 1, 2), spread(8, 1, 3), spread(9, 2, 3)}};
}

Geometry::Summary Summarize(const HeightGrid& grid) {
    Aabb bounds = EmptyBox();
    ForEachTop(grid, {Vec3(0), Vec3(kFinite)},
               [&](const Triangle& triangle) { bounds = Union(bounds, triangle.Bounds()); });
    const float side = Min(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z);
    const float foot =
        grid.thickness > 0 ? grid.thickness : Max(kFootPerSide * side, Max(grid.spacingX, grid.spacingZ));
    bounds.low.y -= Max(foot, kCoordinateRounding * Abs(bounds.low.y));
    return {bounds, MassOf(grid, bounds), Min(foot, side)};
}

}  // namespace

HeightFieldGeometry::HeightFieldGeometry(HeightGrid grid) : Geometry(Summarize(grid)), m_Grid(std::move(grid)) {}

// A top stands for the ground below it, so a region that is wholly buried finds it too.
void HeightFieldGeometry::FindParts(const Aabb& region, Array<Convex>& parts) const {
    if (!Overlap(region, Bounds())) return;
    const float wallBacking = kBackingPerWidth * Min(m_Grid.spacingX, m_Grid.spacingZ);
    ForEachFace(m_Grid, Bounds().low.y, region, [&](const Triangle& triangle, uint number, Side side) {
        const float depth = side == Side::Top ? DepthBelow(m_Grid, Bounds(), triangle.Bounds().high.y) : 0;
        if (!Reaches(triangle, Swept(region, {0, depth, 0}))) return;
        Convex part = Convex::Triangle(triangle.a, triangle.b, triangle.c, number);
        part.behind = side == Side::Top ? Convex::Behind::Ground : Convex::Behind::Solid;
        part.backing = side == Side::Top    ? depth * part.front.y
                       : side == Side::Wall ? wallBacking
                                            : kBackingPerWidth * Size();
        parts.Push(part);
    });
}

Surface HeightFieldGeometry::FindSurface(const Aabb& region, Array<NumberedTriangle>& triangles) const {
    triangles.Clear();
    if (!Overlap(region, Bounds())) return Surface::Solid;
    bool broken = false;
    ForEachFace(m_Grid, Bounds().low.y, region, [&](const Triangle& triangle, uint number, Side side) {
        if (side == Side::Top) triangles.Push({triangle, number});
        broken = broken || (side == Side::Wall && Overlap(triangle.Bounds(), region));
    });
    return broken ? Surface::Broken : Surface::Solid;
}

// Goes from near to far through the strips of cells that lie across the ray, and tries the cells that it passes over.
std::optional<SurfaceHit> HeightFieldGeometry::Raycast(const Ray& ray, float maxDistance) const {
    const float rounding = RoundingAlong(ray, Bounds());
    const RaySpan span = RaySpan{0, maxDistance}.Within(ray, Grown(Bounds(), rounding));
    if (span.IsEmpty()) return std::nullopt;

    const bool alongX = Abs(ray.direction.x) * m_Grid.spacingZ > Abs(ray.direction.z) * m_Grid.spacingX;
    float Vec3::* const axis = alongX ? &Vec3::x : &Vec3::z;
    const float spacing = alongX ? m_Grid.spacingX : m_Grid.spacingZ;
    const Aabb path = Grown(span.Bounds(ray), rounding);
    const Cells strips = CellsOver(path.low.*axis, path.high.*axis, spacing, alongX ? m_Grid.columns : m_Grid.rows);

    NearestTriangle nearest(ray, maxDistance);
    for (uint i = 0; i <= strips.last - strips.first; ++i) {
        const auto strip = static_cast<float>(ray.direction.*axis < 0 ? strips.last - i : strips.first + i);
        const RaySpan within = span.Within(ray.origin.*axis, ray.direction.*axis, strip * spacing - rounding,
                                           (strip + 1) * spacing + rounding);
        if (within.IsEmpty()) continue;
        if (within.begin > nearest.Distance()) break;
        Aabb over = Grown(within.Bounds(ray), rounding);
        over.low.*axis = over.high.*axis = (strip + 0.5f) * spacing;
        ForEachFace(m_Grid, Bounds().low.y, over, [&](const Triangle& triangle, uint number, Side /*side*/) {
            if (triangle.Bounds().low.y <= over.high.y) nearest.Try(triangle, number);
        });
    }
    return nearest.Hit();
}

std::optional<PartId> HeightFieldGeometry::Locate(const Vec3& point) const {
    if (!Contains(Bounds(), {point, point})) return std::nullopt;
    // From the top of the bounds, so that a point of the surface itself is not lost to rounding.
    const float top = Bounds().high.y;
    const std::optional<SurfaceHit> hit = Raycast({{point.x, top, point.z}, {0, -1, 0}}, top - point.y);
    if (!hit) return std::nullopt;
    const float height = top - hit->distance;
    return m_Grid.thickness == 0 || height - point.y <= m_Grid.thickness ? std::optional(hit->id) : std::nullopt;
}

// The tops come first. Each sample has a vertex on top, and one below it after all of those.
Triangles HeightFieldGeometry::Triangulate() const {
    const uint stride = m_Grid.columns + 1;
    const uint samples = stride * (m_Grid.rows + 1);
    Triangles mesh{std::vector<Vec3>(2 * std::size_t{samples}), {}};
    for (uint i = 0; i < samples; ++i) {
        mesh.vertices[i] = m_Grid.Sample(i % stride, i / stride);
        mesh.vertices[samples + i] = Under(m_Grid, Bounds().low.y, mesh.vertices[i]);
    }
    std::vector<uint> rest;
    ForEachCell(m_Grid, Bounds(), [&](uint column, uint row) {
        const uint i = row * stride + column;
        for (const auto& [a, b, c, step] :
             {std::array{i, i + stride, i + 1, ~0U}, {i + stride + 1, i + 1, i + stride, 1U}}) {
            mesh.indices.insert(mesh.indices.end(), {a, b, c});
            rest.insert(rest.end(), {samples + a, samples + c, samples + b});
            const auto addWall = [&](uint from, uint to) {
                rest.insert(rest.end(), {to, from, samples + from, to, samples + from, samples + to});
            };
            if (!m_Grid.HasGround(column + step, row)) addWall(a, b);
            if (!m_Grid.HasGround(column, row + step)) addWall(c, a);
        }
    });
    mesh.indices.insert(mesh.indices.end(), rest.begin(), rest.end());
    return mesh;
}

}  // namespace cairn::detail
