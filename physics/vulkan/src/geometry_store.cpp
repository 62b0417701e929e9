#include "geometry_store.h"

#include "effectors/displacement.h"
#include "geometry/aabb.h"
#include "geometry/hull_geometry.h"
#include "world/materials.h"

#include <algorithm>
#include <cstring>

namespace cairn::detail::vulkan {
namespace {

constexpr float kMostPieces = 1U << 22U;  // of one geometry; each takes some 120 bytes

// It reaches into the solid behind a triangle, so that a body which is buried there still finds it.
Aabb ReachOf(const Convex& part) {
    if (part.behind == Convex::Behind::Air) return part.Bounds();
    const Vec3 down = part.behind == Convex::Behind::Ground ? Vec3(0, -1 / Max(part.front.y, kTiny), 0) : -part.front;
    return Swept(part.Bounds(), down * part.backing);
}

// Splits at the median, along the longest side. Leaves are listed in the order of the tree.
void BuildTree(std::span<PieceNode> leaves, std::vector<PieceNode>& nodes) {
    const std::size_t index = nodes.size();
    nodes.push_back(leaves.front());
    if (leaves.size() > 1) {
        Aabb centers = EmptyBox();
        for (const PieceNode& leaf : leaves) centers = Union(centers, {CenterOf(leaf.box), CenterOf(leaf.box)});
        const int axis = LargestAxis(SidesOf(centers));
        const std::size_t half = leaves.size() / 2;
        std::ranges::nth_element(
            leaves, leaves.begin() + static_cast<std::ptrdiff_t>(half), {},
            [&](const PieceNode& leaf) { return std::pair(leaf.box.low[axis] + leaf.box.high[axis], leaf.piece); });
        BuildTree(leaves.first(half), nodes);
        const std::size_t second = nodes.size();
        BuildTree(leaves.subspan(half), nodes);
        nodes[index] = {Union(nodes[index + 1].box, nodes[second].box), 0, kNone};
    }
    nodes[index].after = static_cast<uint>(nodes.size());
}

}  // namespace

template <class T>
uint GeometryStore::Append(const std::vector<T>& records) {
    const uint first = NextIndex<T>();
    m_Bytes.resize((first + records.size()) * sizeof(T));
    if (!records.empty()) std::memcpy(&m_Bytes[first * sizeof(T)], records.data(), records.size() * sizeof(T));
    return first;
}

std::optional<BodyForm> GeometryStore::FormOf(const Form& form) {
    auto known = m_Entries.find(form.geometry->Stamp());
    if (known == m_Entries.end()) known = m_Entries.emplace(form.geometry->Stamp(), Add(*form.geometry)).first;
    const auto [firstNode, endNode, firstMaterial] = known->second;
    if (firstNode == endNode) return std::nullopt;
    return BodyForm{form.pose, form.scale, firstNode, endNode, firstMaterial};
}

std::optional<uint> GeometryStore::HulkOf(const Geometry& geometry) {
    const auto [known, isNew] = m_Hulks.try_emplace(geometry.Stamp());
    if (!isNew) return known->second;
    const Displacer displacer(geometry);
    const auto& [vertices, indices] = displacer.GetSurface();
    if (indices.size() / 3 > kMaxHulkTriangles) return std::nullopt;
    std::vector<Mat3> triangles;
    triangles.reserve(indices.size() / 3);
    for (std::size_t i = 0; i < indices.size(); i += 3)
        triangles.push_back({vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]]});
    const uint first = Append(triangles);
    return known->second =
               Append(std::vector{Hulk{geometry.Mass().center, geometry.Mass().volume, displacer.Radius(),
                                       displacer.Share(), first, first + static_cast<uint>(triangles.size())}});
}

bool GeometryStore::IsBloated() const {
    constexpr std::size_t kHarmlessBytes = 1U << 22U;
    return m_Bytes.size() > 2 * m_FilledSize + kHarmlessBytes;
}

void GeometryStore::Clear() {
    m_Bytes.clear();
    m_Entries.clear();
    m_Hulks.clear();
}

GeometryStore::Entry GeometryStore::Add(const Geometry& geometry) {
    if (geometry.PieceCount() > kMostPieces) return {};
    Array<Convex> parts;
    geometry.FindParts(Grown(geometry.Bounds(), kMarginPerSize * geometry.Size()), parts);

    HullIndices hulls;
    std::vector<Piece> pieces;
    pieces.reserve(parts.Size());
    for (const Convex& part : parts) {
        pieces.push_back({part.place.linear, part.backing, static_cast<uint>(part.behind), part.material,
                          part.kind == Convex::Kind::Triangle ? kNone : AddSolid(part, hulls)});
    }
    const uint firstPiece = Append(pieces);

    std::vector<PieceNode> leaves;
    leaves.reserve(parts.Size() + 1);
    for (uint i = 0; i < parts.Size(); ++i) leaves.push_back({ReachOf(parts[i]), 0, firstPiece + i});
    // A user's shape may have no part, and then has a leaf that nothing reaches.
    if (leaves.empty())
        leaves.push_back({{Vec3(kFinite), Vec3(kFinite)}, 0, Append(std::vector{Piece{.solid = kNone}})});
    std::vector<PieceNode> nodes;
    nodes.reserve(2 * leaves.size());
    BuildTree(leaves, nodes);
    const uint firstNode = NextIndex<PieceNode>();
    for (PieceNode& node : nodes) node.after += firstNode;
    Append(nodes);

    std::vector<Material> materials(geometry.Materials().size());
    std::ranges::transform(geometry.Materials(), materials.begin(), ToMaterial);
    return {firstNode, firstNode + static_cast<uint>(nodes.size()), Append(materials) - 1};
}

uint GeometryStore::AddSolid(const Convex& part, HullIndices& hulls) {
    Solid solid{part.place.origin,    part.center, -part.halfExtents,
                part.halfExtents,     part.reach,  part.radius,
                part.innerRadius,     kPieceBox,   0,
                part.curved ? 1U : 0U};
    if (part.kind == Convex::Kind::Box) {
        // The top of a plane's vast box is then exactly 0.
        const Mat3& m = part.place.linear;
        if (m.x == Vec3(1, 0, 0) && m.y == Vec3(0, 1, 0) && m.z == Vec3(0, 0, 1)) {
            solid.low += solid.origin;
            solid.high += std::exchange(solid.origin, Vec3(0));
        }
    } else if (const auto data = part.core->AsData(); const auto* rings = std::get_if<RingPair>(&data)) {
        solid.kind = rings->balls ? kPieceBalls : kPieceRings;
        solid.low = {rings->bottom.radius, rings->bottom.y, 0};
        solid.high = {rings->top.radius, rings->top.y, 0};
    } else {
        const auto [known, isNew] = hulls.try_emplace(std::get<const HullGeometry*>(data));
        if (isNew) known->second = AddHull(*known->first);
        solid.kind = kPieceHull;
        solid.hull = known->second;
        solid.curved = part.innerRadius > 0 ? 1 : 0;
    }
    return Append(std::vector{solid});
}

uint GeometryStore::AddHull(const HullGeometry& hull) {
    const Polyhedron shape = hull.Shape();
    std::vector<Vec3> corners;
    std::vector<HullFace> faces;
    std::vector<std::vector<HullEdge>> edgesFrom(shape.vertices.size());
    faces.reserve(shape.faces.size());
    for (const Polyhedron::Loop& loop : shape.faces) {
        const auto count = static_cast<uint>(loop.size());
        const uint firstCorner = NextIndex<Vec3>() + static_cast<uint>(corners.size());
        for (uint corner = 0; corner < count; ++corner) {
            edgesFrom[loop[corner]].push_back({loop[(corner + 1) % count], static_cast<uint>(faces.size()), corner});
            corners.push_back(shape.vertices[loop[corner]]);
        }
        faces.push_back({PlaneOf(shape, loop).normal, firstCorner, count});
    }
    Append(corners);
    const uint firstFace = Append(faces);

    // Vertices and edges name each other, so the place of the edges is worked out before either is stored.
    const uint firstVertex = NextIndex<HullVertex>();
    const std::size_t endOfVertices = (firstVertex + shape.vertices.size()) * sizeof(HullVertex);
    const auto firstEdge = static_cast<uint>((endOfVertices + sizeof(HullEdge) - 1) / sizeof(HullEdge));
    std::vector<HullVertex> vertices;
    std::vector<HullEdge> edges;
    vertices.reserve(shape.vertices.size());
    for (std::size_t vertex = 0; vertex < shape.vertices.size(); ++vertex) {
        const uint first = firstEdge + static_cast<uint>(edges.size());
        for (const HullEdge& edge : edgesFrom[vertex])
            edges.push_back({firstVertex + edge.to, firstFace + edge.face, edge.corner});
        vertices.push_back({shape.vertices[vertex], first, firstEdge + static_cast<uint>(edges.size())});
    }
    Append(vertices);
    Append(edges);

    Hull starts{};
    for (uint rough = 0; rough < kRoughDirections; ++rough) {
        const auto along = [&](uint stride) { return static_cast<float>(rough / stride % 3) - 1; };
        const auto height = [&](const Vec3& point) { return Dot(point, {along(9), along(3), along(1)}); };
        starts.starts[rough] = firstVertex + static_cast<uint>(std::ranges::max_element(shape.vertices, {}, height) -
                                                               shape.vertices.begin());
    }
    return Append(std::vector{starts});
}

}  // namespace cairn::detail::vulkan
