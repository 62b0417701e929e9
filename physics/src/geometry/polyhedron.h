// A convex solid as vertices and polygons, in the form that is easy to build and check.
#pragma once

#include "geometry/geometry.h"

#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace cairn::detail {

struct Polyhedron {
    using Loop = std::vector<uint>;  // a face's vertices, anticlockwise from outside

    std::vector<Vec3> vertices;
    std::vector<Loop> faces;
};

struct FacePlane {
    Vec3 normal;  // outward; 0 for a face with no area
    Vec3 point;
    float area;

    [[nodiscard]] float Height(const Vec3& other) const { return Dot(normal, other - point); }
};

// Exact enough for slivers, whose normals single precision would lose.
FacePlane PlaneOf(const Polyhedron& shape, const Polyhedron::Loop& face);
std::vector<FacePlane> PlanesOf(const Polyhedron& shape);

Triangles Triangulate(const Polyhedron& shape);
MassDistribution MassOf(const Polyhedron& shape);
Aabb BoundsOf(std::span<const Vec3> points);

// Exact for a small shape; for a large one, the least width across one of its larger faces.
float LeastWidth(const Polyhedron& shape);

// One face's side of an edge.
struct HalfEdge {
    uint from, to, face;
};

// Calls visit(from, to) for each edge.
template <class Visit>
void ForEachEdge(const Polyhedron::Loop& face, const Visit& visit) {
    uint from = face.back();
    for (const uint to : face) visit(std::exchange(from, to), to);
}

class HalfEdges {
public:
    explicit HalfEdges(const Polyhedron& shape);
    explicit HalfEdges(std::vector<HalfEdge> edges);

    // In order of `from`, then of `to`.
    [[nodiscard]] std::span<const HalfEdge> All() const { return m_Edges; }
    // The face that runs from one vertex to the other, or kNone.
    [[nodiscard]] uint FaceOf(uint from, uint to) const;
    // The one loop that all the edges make, or an empty one if they make anything else.
    [[nodiscard]] Polyhedron::Loop Chain() const;

private:
    [[nodiscard]] const HalfEdge* FirstFrom(uint from, uint to) const;

    std::vector<HalfEdge> m_Edges;
};

// Why any such arrays are not a closed convex solid, or nothing if they are. The vertices must be finite.
std::string_view FindFault(const Polyhedron& shape);

}  // namespace cairn::detail
