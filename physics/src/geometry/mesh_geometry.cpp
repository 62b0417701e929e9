#include "geometry/mesh_geometry.h"

#include "api/limits.h"
#include "core/bytes.h"

#include <algorithm>
#include <stdexcept>

namespace cairn::detail {
namespace {

constexpr ByteFormat kFormat{"CMSH", 1, "mesh"};

constexpr float kBackingPerSize = 0.1f;  // a wall's size is three times its thickness, so this stays in its near half
constexpr float kSheetPerSide = 0.1f;    // a sheet's size for each length of its side, and its thickness for each size

std::vector<Bvh::Entry> EntriesOf(const Triangles& mesh) {
    std::vector<Bvh::Entry> entries;
    entries.reserve(mesh.indices.size() / 3);
    for (uint number = 0; number < mesh.indices.size() / 3; ++number) {
        const Triangle triangle = Triangle::At(mesh.vertices, mesh.indices, number);
        if (triangle.HasArea()) entries.push_back({triangle.Bounds(), number});
    }
    return entries;
}

Geometry::Summary Summarize(const RepairedMesh& mesh, std::span<const Bvh::Entry> entries) {
    const auto& [vertices, indices] = mesh.triangles;
    Aabb bounds = EmptyBox();
    double area = 0;
    for (const Bvh::Entry& entry : entries) {
        bounds = Union(bounds, entry.box);
        area += Length(Triangle::At(vertices, indices, entry.child).Span()) / 2;
    }
    if (mesh.closed) {
        const MassDistribution mass = SolidMass(vertices, indices);
        return {bounds, mass, Min(Smallest(SidesOf(bounds)), static_cast<float>(6 * mass.volume / area))};
    }
    const Sheet sheet = SheetOf(static_cast<float>(area), bounds);
    return {bounds, ShellMass(vertices, indices, sheet.thickness), sheet.size};
}

// Triangles that only claim to be a solid, or one that passes through itself, may give any volume and spread.
bool IsPlausible(const Geometry::Summary& summary) {
    const auto& [volume, center, covariance] = summary.mass;
    const float longest = Largest(SidesOf(summary.bounds));
    if (!(volume > 0 && summary.size > 0 && Contains(Grown(summary.bounds, longest), {center, center}))) return false;
    const Vec3 spread = Diagonalize(covariance).values;
    return Smallest(spread) > -1e-4f * Largest(spread) && Largest(spread) < longest * longest;
}

bool IsTooSmall(const Geometry::Summary& summary) { return Largest(SidesOf(summary.bounds)) < kLengthRange.low; }

// Valid until this thread's next call.
const Array<NumberedTriangle>& Overlapping(const TriangleTree& tree, const Aabb& box) {
    thread_local Array<NumberedTriangle> found;
    tree.FindOverlaps(box, found);
    return found;
}

// Which side of an edge a point is on, seen along X. One that is on the edge counts as if it lay a little aside, in the
// same way for both of the edge's triangles.
int SideOf(const Vec3& from, const Vec3& to, const Vec3& point, double& weight) {
    const double y = point.y;
    const double z = point.z;
    weight = (from.y - y) * (to.z - z) - (from.z - z) * (to.y - y);
    if (weight != 0) return weight > 0 ? 1 : -1;
    if (from.z != to.z) return from.z > to.z ? 1 : -1;
    return static_cast<int>(to.y > from.y) - static_cast<int>(to.y < from.y);
}

// 1 if a ray from the point along X leaves through the triangle, -1 if it enters, and 0 if it misses.
int Crossing(const Triangle& triangle, const Vec3& point) {
    const auto& [a, b, c] = triangle;
    double u = 0;
    double v = 0;
    double w = 0;
    const int side = SideOf(b, c, point, u);
    if (SideOf(c, a, point, v) != side || SideOf(a, b, point, w) != side) return 0;
    const double x = point.x;
    return (u * (a.x - x) + v * (b.x - x) + w * (c.x - x)) * side > 0 ? side : 0;
}

}  // namespace

Sheet SheetOf(float area, const Aabb& bounds) {
    const Vec3 sides = SidesOf(bounds);
    const float width = Max(Min(sides.x, sides.y), Min(Max(sides.x, sides.y), sides.z));  // the middle one
    const float size = Max(Min(kSheetPerSide * Sqrt(area), width), kLengthRange.low);
    return {size, kSheetPerSide * size};
}

MeshGeometry::MeshGeometry(const Summary& summary, RepairedMesh mesh, std::span<const uint> order)
    : Geometry(summary), m_Mesh(std::move(mesh)), m_Tree(m_Mesh.triangles, order) {}

std::shared_ptr<const MeshGeometry> MeshGeometry::Create(std::span<const Vec3> vertices,
                                                         std::span<const uint> indices) {
    RepairedMesh mesh = Repair(vertices, indices);
    std::vector<Bvh::Entry> entries = EntriesOf(mesh.triangles);
    if (entries.empty()) throw std::invalid_argument("MeshCollider: no triangle has any area");
    Summary summary = Summarize(mesh, entries);
    if (mesh.closed && !IsPlausible(summary)) {
        mesh.closed = false;
        summary = Summarize(mesh, entries);
    }
    if (IsTooSmall(summary)) {
        throw std::invalid_argument("MeshCollider: the mesh is too small: " + std::string(kLengthRange.rule));
    }
    const std::vector<uint> order = Bvh(std::move(entries)).SortedIds();
    return std::make_shared<MeshGeometry>(summary, std::move(mesh), order);
}

std::vector<std::byte> MeshGeometry::Save() const {
    ByteWriter writer(kFormat);
    writer.Write(m_Mesh.closed ? 1 + uint{m_Mesh.room} : 0);
    writer.WriteArray(m_Mesh.triangles.vertices);
    writer.WriteArray(m_Mesh.triangles.indices);
    writer.WriteArray(m_Tree.Order());
    return writer.Finish();
}

// Boxes and mass are summed afresh, which takes one pass, so no bytes can make them disagree with the triangles.
std::shared_ptr<const MeshGeometry> MeshGeometry::Load(std::span<const std::byte> bytes) {
    ByteReader reader(kFormat, bytes);
    const auto closed = reader.Read<uint>();
    RepairedMesh mesh{{reader.ReadArray<Vec3>(), reader.ReadArray<uint>()}, closed > 0, closed == 2};
    const std::vector<uint> order = reader.ReadArray<uint>();
    reader.Finish();

    const auto& [vertices, indices] = mesh.triangles;
    reader.Require(closed <= 2, "it is neither open nor closed");
    for (const Vec3& v : vertices) reader.Require(kOffsetRange.Holds({v.x, v.y, v.z}), kOffsetRange.rule);
    reader.Require(indices.size() % 3 == 0, "the number of indices is not a multiple of 3");
    for (const uint index : indices) reader.Require(index < vertices.size(), "an index is out of range");

    const std::vector<Bvh::Entry> entries = EntriesOf(mesh.triangles);
    reader.Require(!entries.empty(), "no triangle has any area");
    const Summary summary = Summarize(mesh, entries);
    reader.Require(!IsTooSmall(summary), kLengthRange.rule);
    reader.Require(!mesh.closed || IsPlausible(summary), "its triangles do not make a solid");

    constexpr std::string_view kBadTree = "the tree does not hold each triangle once";
    reader.Require(order.size() == entries.size(), kBadTree);
    std::vector<bool> awaited(indices.size() / 3);
    for (const Bvh::Entry& entry : entries) awaited[entry.child] = true;
    for (const uint number : order) {
        reader.Require(number < awaited.size() && awaited[number], kBadTree);
        awaited[number] = false;
    }
    return std::make_shared<MeshGeometry>(summary, std::move(mesh), order);
}

void MeshGeometry::FindParts(const Aabb& region, Array<Convex>& parts) const {
    const float backing = m_Mesh.closed ? kBackingPerSize * Size() : 0;
    for (const auto& [triangle, number] : Overlapping(m_Tree, region)) {
        if (!triangle.MayCross(region)) continue;
        Convex part = Convex::Triangle(triangle.a, triangle.b, triangle.c, number, backing);
        if (m_Mesh.closed && !m_Mesh.room) part.behind = Convex::Behind::Solid;
        parts.Push(part);
    }
}

Surface MeshGeometry::FindSurface(const Aabb& region, Array<NumberedTriangle>& triangles) const {
    if (m_Tree.FindOverlaps(region, triangles) == TriangleTree::Rim::Near) return Surface::Broken;
    return m_Mesh.closed && !m_Mesh.room ? Surface::Solid : Surface::Sheet;
}

std::optional<SurfaceHit> MeshGeometry::Raycast(const Ray& ray, float maxDistance) const {
    return m_Tree.Raycast(ray, maxDistance);
}

// Counting crossings by their sign is right for shells that overlap, too.
std::optional<PartId> MeshGeometry::Locate(const Vec3& point) const {
    if (!m_Mesh.closed || !Contains(Bounds(), {point, point})) return std::nullopt;
    int winding = 0;
    for (const NumberedTriangle& ahead : Overlapping(m_Tree, {point, {kFinite, point.y, point.z}})) {
        winding += Crossing(ahead.triangle, point);
    }
    return winding > 0 ? std::optional(PartId{}) : std::nullopt;
}

Triangles MeshGeometry::Triangulate() const {
    const auto& [vertices, indices] = m_Mesh.triangles;
    Triangles kept{vertices, {}};
    for (uint i = 0; i < indices.size(); ++i) {
        if (const uint first = i - i % 3; indices[first] != indices[first + 1]) kept.indices.push_back(indices[i]);
    }
    return kept;
}

}  // namespace cairn::detail
