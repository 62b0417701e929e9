#include "geometry/polyhedron.h"

#include "geometry/aabb.h"

#include <algorithm>
#include <cmath>

namespace cairn::detail {
namespace {

// How far a vertex may rise above a face, as a share of the shape's length. Merging faces leaves far less.
constexpr float kConvexitySlack = 1e-3f;

// These bound the time that it takes to find a width.
constexpr std::size_t kMaxPairedFaces = 64;  // and vertices
constexpr std::size_t kMaxMeasuredFaces = 256;

std::pair<uint, uint> Ends(const HalfEdge& edge) { return {edge.from, edge.to}; }

std::vector<HalfEdge> ListEdges(const Polyhedron& shape) {
    std::vector<HalfEdge> edges;
    edges.reserve(2 * (shape.vertices.size() + shape.faces.size()));
    for (uint face = 0; face < shape.faces.size(); ++face) {
        ForEachEdge(shape.faces[face], [&](uint from, uint to) { edges.push_back({from, to, face}); });
    }
    return edges;
}

bool IsClosed(const Polyhedron& shape, const HalfEdges& edges) {
    const auto all = edges.All();
    std::vector<bool> used(shape.vertices.size());
    for (const HalfEdge& edge : all) {
        const uint across = edges.FaceOf(edge.to, edge.from);
        if (across == kNone || across == edge.face) return false;
        used[edge.from] = true;
    }
    const bool eulerHolds = shape.vertices.size() + shape.faces.size() == all.size() / 2 + 2;
    return eulerHolds && std::ranges::adjacent_find(all, {}, Ends) == all.end() &&
           std::ranges::find(used, false) == used.end();
}

// Each face is flat, and folds away from each neighbour's middle.
bool IsConvex(const Polyhedron& shape, const HalfEdges& edges) {
    const Aabb bounds = BoundsOf(shape.vertices);
    const float slack =
        kConvexitySlack * Length(bounds.high - bounds.low) + 1e-6f * Largest(Max(Abs(bounds.low), Abs(bounds.high)));
    const std::vector<FacePlane> planes = PlanesOf(shape);
    return std::ranges::all_of(edges.All(), [&](const HalfEdge& edge) {
        const FacePlane& plane = planes[edge.face];
        return plane.area > 0 && Abs(plane.Height(shape.vertices[edge.from])) <= slack &&
               plane.Height(planes[edges.FaceOf(edge.to, edge.from)].point) <= slack;
    });
}

// For a small shape, calls visit(unit vector) for the pairs of edges that parallel planes can touch from either side.
// Each of the two must run in through one of the other's faces, and out through the second.
template <class Visit>
void ForEachOpposedPair(const Polyhedron& shape, std::span<const FacePlane> planes, const Visit& visit) {
    struct Edge {
        Vec3 along;
        std::uint64_t faces;   // a bit for each of its two
        std::uint64_t rising;  // and for each face of the shape that it points out of
    };
    if (planes.size() > kMaxPairedFaces || shape.vertices.size() > kMaxPairedFaces) return;
    std::array<std::uint64_t, kMaxPairedFaces> facesAt{};
    for (std::size_t face = 0; face < planes.size(); ++face) {
        for (const uint vertex : shape.faces[face]) facesAt[vertex] |= std::uint64_t{1} << face;
    }
    const auto straddles = [](const Edge& a, const Edge& b) {
        return ((a.faces & b.rising) != 0) & ((a.faces & ~b.rising) != 0);
    };
    std::vector<Edge> edges;
    edges.reserve(shape.vertices.size() + planes.size());
    for (const Polyhedron::Loop& face : shape.faces) {
        ForEachEdge(face, [&](uint from, uint to) {
            if (from > to) return;
            Edge edge{Normalized(shape.vertices[to] - shape.vertices[from]), facesAt[from] & facesAt[to], 0};
            for (std::size_t i = 0; i < planes.size(); ++i)
                edge.rising |= std::uint64_t{Dot(planes[i].normal, edge.along) > 0} << i;
            for (const Edge& other : edges) {
                if (!(straddles(edge, other) & straddles(other, edge))) continue;
                if (const Vec3 axis = Cross(edge.along, other.along); LengthSquared(axis) > kTiny)
                    visit(Normalized(axis));
            }
            edges.push_back(edge);
        });
    }
}

}  // namespace

FacePlane PlaneOf(const Polyhedron& shape, const Polyhedron::Loop& face) {
    const Vec3& first = shape.vertices[face[0]];
    const auto offset = [&](uint vertex, int axis) { return double{shape.vertices[vertex][axis]} - first[axis]; };
    std::array<double, 3> area{};
    Vec3 sum(0);
    ForEachEdge(face, [&](uint from, uint to) {
        for (int axis = 0; axis < 3; ++axis) {
            const int u = (axis + 1) % 3;
            const int v = (axis + 2) % 3;
            area[axis] += (offset(from, u) * offset(to, v) - offset(from, v) * offset(to, u)) / 2;
        }
        sum += shape.vertices[to] - first;
    });
    const double length = std::sqrt(area[0] * area[0] + area[1] * area[1] + area[2] * area[2]);
    const auto unit = [&](int axis) { return length > 0 ? static_cast<float>(area[axis] / length) : 0.0f; };
    return {{unit(0), unit(1), unit(2)}, first + sum / static_cast<float>(face.size()), static_cast<float>(length)};
}

std::vector<FacePlane> PlanesOf(const Polyhedron& shape) {
    std::vector<FacePlane> planes;
    planes.reserve(shape.faces.size());
    for (const Polyhedron::Loop& face : shape.faces) planes.push_back(PlaneOf(shape, face));
    return planes;
}

Triangles Triangulate(const Polyhedron& shape) {
    Triangles triangles{shape.vertices, {}};
    for (const Polyhedron::Loop& face : shape.faces) {
        for (std::size_t i = 2; i < face.size(); ++i) {
            triangles.indices.insert(triangles.indices.end(), {face[0], face[i - 1], face[i]});
        }
    }
    return triangles;
}

MassDistribution MassOf(const Polyhedron& shape) { return SolidMass(shape.vertices, Triangulate(shape).indices); }

Aabb BoundsOf(std::span<const Vec3> points) {
    Aabb bounds = EmptyBox();
    for (const Vec3& point : points) bounds = Union(bounds, {point, point});
    return bounds;
}

// A polyhedron is narrowest between a face and a vertex, or between two edges.
float LeastWidth(const Polyhedron& shape) {
    float least = kFinite;
    const auto measure = [&](const Vec3& axis) {
        float low = 0;
        float high = 0;
        for (const Vec3& vertex : shape.vertices) {
            const float height = Dot(vertex - shape.vertices[0], axis);
            low = Min(height, low);
            high = Max(height, high);
        }
        least = Min(high - low, least);
    };
    std::vector<FacePlane> planes = PlanesOf(shape);
    ForEachOpposedPair(shape, planes, measure);
    if (planes.size() > kMaxMeasuredFaces) {
        std::ranges::sort(planes, {},
                          [](const FacePlane& p) { return std::array{-p.area, p.normal.x, p.normal.y, p.normal.z}; });
        planes.resize(kMaxMeasuredFaces);
    }
    for (const FacePlane& plane : planes) measure(plane.normal);
    return least;
}

HalfEdges::HalfEdges(const Polyhedron& shape) : HalfEdges(ListEdges(shape)) {}

HalfEdges::HalfEdges(std::vector<HalfEdge> edges) : m_Edges(std::move(edges)) { std::ranges::sort(m_Edges, {}, Ends); }

const HalfEdge* HalfEdges::FirstFrom(uint from, uint to) const {
    const auto found = std::ranges::lower_bound(m_Edges, std::pair(from, to), {}, Ends);
    return found != m_Edges.end() && found->from == from ? &*found : nullptr;
}

uint HalfEdges::FaceOf(uint from, uint to) const {
    const HalfEdge* edge = FirstFrom(from, to);
    return edge && edge->to == to ? edge->face : kNone;
}

Polyhedron::Loop HalfEdges::Chain() const {
    Polyhedron::Loop loop;
    const HalfEdge* edge = m_Edges.empty() ? nullptr : m_Edges.data();
    while (edge && loop.size() < m_Edges.size()) {
        loop.push_back(edge->from);
        if (edge->to == loop[0]) return loop.size() == m_Edges.size() ? loop : Polyhedron::Loop{};
        edge = FirstFrom(edge->to, 0);
    }
    return {};
}

std::string_view FindFault(const Polyhedron& shape) {
    if (shape.faces.size() < 4) return "it has fewer than 4 faces";
    for (const Polyhedron::Loop& face : shape.faces) {
        if (face.size() < 3) return "a face has fewer than 3 corners";
        if (std::ranges::max(face) >= shape.vertices.size()) return "a vertex index is out of range";
    }
    const HalfEdges edges(shape);
    if (!IsClosed(shape, edges)) return "its faces do not make one closed surface";
    if (!IsConvex(shape, edges)) return "it is not convex";
    if (!(MassOf(shape).volume > 0)) return "it has no volume";
    return {};
}

}  // namespace cairn::detail
