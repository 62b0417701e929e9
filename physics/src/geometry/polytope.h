#pragma once

#include "geometry/aabb.h"
#include "math/double3.h"

#include <array>
#include <span>
#include <vector>

namespace cairn::detail {

// All points of no positive height.
struct HalfSpace {
    Double3 normal;  // a unit vector, pointing out
    double offset;

    // The normal may have any length but 0.
    static HalfSpace Through(const Double3& point, const Double3& normal) {
        const Double3 unit = normal / Length(normal);
        return {unit, Dot(unit, point)};
    }

    [[nodiscard]] double Height(const Double3& point) const { return Dot(normal, point) - offset; }
    [[nodiscard]] HalfSpace Opposite() const { return {-normal, -offset}; }
    [[nodiscard]] HalfSpace Grown(double distance) const { return {normal, offset + distance}; }
};

// A convex solid in the form that is quick and safe to cut.
//
// Exactly three edges meet at each vertex, and a cut links its new vertices by walking the faces, not by their
// positions. So rounding can leave an edge with no length, but never a broken surface (Powell and Abel, 2015).
class Polytope {
public:
    struct Face {
        uint label;                     // as given to Clip()
        std::span<const uint> corners;  // anticlockwise from outside
        Double3 span;                   // the outward normal times the area
    };

    struct Bulk {
        double volume = 0, area = 0;
        Double3 center;
    };

    // Its faces have the label kNone.
    explicit Polytope(const Aabb& box);

    // Keeps what lies in the half-space, which may be nothing. Returns whether anything was cut off.
    bool Clip(const HalfSpace& kept, uint label = kNone);

    // The map must keep it convex, and not mirror it.
    template <class Map>
    void Transform(const Map& map) {
        for (Double3& point : m_Points) point = map(point);
    }

    [[nodiscard]] bool IsEmpty() const { return m_Points.empty(); }
    [[nodiscard]] std::span<const Double3> Points() const { return m_Points; }
    [[nodiscard]] Aabb Bounds() const;
    [[nodiscard]] Bulk Measure() const;

    // Calls visit(Face).
    template <class Visit>
    void ForEachFace(const Visit& visit) const {
        std::vector<bool> seen(m_Edges.size());
        std::vector<uint> corners;
        corners.reserve(m_Points.size());
        for (uint first = 0; first < m_Edges.size(); ++first) {
            if (seen[first]) continue;
            corners.clear();
            Double3 span;
            const Double3& origin = m_Points[first / 3];
            for (uint edge = first; !seen[edge]; edge = Before(m_Edges[edge].twin)) {
                seen[edge] = true;
                corners.push_back(edge / 3);
                span += Cross(m_Points[edge / 3] - origin, m_Points[m_Edges[edge].twin / 3] - origin);
            }
            visit(Face{m_Edges[first].label, corners, span / 2});
        }
    }

private:
    // Edges 3v to 3v + 2 leave vertex v, anticlockwise from outside.
    struct Edge {
        uint twin;   // the same edge, from its other end
        uint label;  // of the face on its left
    };

    // Clockwise about its vertex. From an edge's twin, that is the next edge of its face.
    static uint Before(uint edge) { return edge % 3 == 0 ? edge + 2 : edge - 1; }

    void Link(uint edge, uint twin);
    void DropVerticesAbove(std::size_t oldCount);

    std::vector<Double3> m_Points;
    std::vector<Edge> m_Edges;
    std::vector<double> m_Heights;  // working memory
    double m_Tolerance;             // a vertex this near a plane is on it
};

}  // namespace cairn::detail
