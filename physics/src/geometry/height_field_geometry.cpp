#include "geometry/height_field_geometry.h"

#include "geometry/aabb.h"
#include "geometry/ray_span.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr float kFootPerSide = 0.05f;  // how far ground with no given thickness reaches below its lowest sample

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

// Calls visit(triangle, number) in the order of the numbers.
template <class Visit>
void ForEachTriangle(const HeightGrid& grid, const Aabb& over, const Visit& visit) {
    const Cells columns = CellsOver(over.low.x, over.high.x, grid.spacingX, grid.columns);
    const Cells rows = CellsOver(over.low.z, over.high.z, grid.spacingZ, grid.rows);
    for (uint row = rows.first; row <= rows.last; ++row) {
        for (uint column = columns.first; column <= columns.last; ++column) {
            const uint cell = grid.Cell(column, row);
            if (grid.holes[cell]) continue;
            const std::array<Triangle, 2> triangles = grid.TrianglesOf(column, row);
            visit(triangles[0], 2 * cell);
            visit(triangles[1], 2 * cell + 1);
        }
    }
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
    ForEachTriangle(grid, bounds, [&](const Triangle& triangle, uint /*number*/) {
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
    ForEachTriangle(grid, {Vec3(0), Vec3(kFinite)},
                    [&](const Triangle& triangle, uint /*number*/) { bounds = Union(bounds, triangle.Bounds()); });
    const float side = Min(bounds.high.x - bounds.low.x, bounds.high.z - bounds.low.z);
    const float foot =
        grid.thickness > 0 ? grid.thickness : Max(kFootPerSide * side, Max(grid.spacingX, grid.spacingZ));
    bounds.low.y -= Max(foot, kCoordinateRounding * Abs(bounds.low.y));
    return {bounds, MassOf(grid, bounds), Min(foot, side)};
}

}  // namespace

HeightFieldGeometry::HeightFieldGeometry(HeightGrid grid) : Geometry(Summarize(grid)), m_Grid(std::move(grid)) {}

// A triangle stands for the ground below it, so a region that is wholly buried finds it too.
void HeightFieldGeometry::FindParts(const Aabb& region, Array<Convex>& parts) const {
    if (!Overlap(region, Bounds())) return;
    ForEachTriangle(m_Grid, region, [&](const Triangle& triangle, uint number) {
        const Aabb box = triangle.Bounds();
        if (box.high.y < region.low.y) return;
        const float depth = DepthBelow(m_Grid, Bounds(), box.high.y);
        const Aabb raised = Swept(region, {0, depth, 0});
        if (!Overlap(box, raised) || !triangle.MayCross(raised)) return;
        Convex part =
            Convex::Triangle(triangle.a, triangle.b, triangle.c, number, depth * Normalized(triangle.Span()).y);
        part.behind = Convex::Behind::Ground;
        parts.Push(part);
    });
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
        ForEachTriangle(m_Grid, over, [&](const Triangle& triangle, uint number) {
            const Aabb box = triangle.Bounds();
            if (box.high.y >= over.low.y && box.low.y <= over.high.y) nearest.Try(triangle, number);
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

Triangles HeightFieldGeometry::Triangulate() const {
    Triangles mesh;
    const uint stride = m_Grid.columns + 1;
    for (uint row = 0; row <= m_Grid.rows; ++row) {
        for (uint column = 0; column <= m_Grid.columns; ++column) {
            const uint i = row * stride + column;
            mesh.vertices.push_back(m_Grid.Sample(column, row));
            if (column == m_Grid.columns || row == m_Grid.rows || m_Grid.holes[m_Grid.Cell(column, row)]) continue;
            mesh.indices.insert(mesh.indices.end(), {i, i + stride, i + 1, i + stride + 1, i + 1, i + stride});
        }
    }
    return mesh;
}

}  // namespace cairn::detail
