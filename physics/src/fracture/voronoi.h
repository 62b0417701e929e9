#pragma once

#include "geometry/polytope.h"

#include <span>
#include <vector>

namespace cairn::detail {

// The cells of some sites, each cut from a box by the planes halfway to its neighbours.
//
// A grain is a change of measure: space is squeezed along it, and the cells are stretched back.
class Voronoi {
public:
    // No two sites may be equal. `grain` is as in FractureSettings.
    Voronoi(std::span<const Double3> sites, const Aabb& bounds, const Vec3& grain);

    // It covers what is the site's within the bounds, and perhaps more. A face's label is the site beyond it.
    [[nodiscard]] Polytope CellOf(uint site) const;

private:
    // Of a k-d tree. Its first child follows it.
    struct Node {
        Double3 low, high;
        uint begin, end;  // in m_Order
        uint second;      // kNone in a leaf

        [[nodiscard]] double DistanceSquared(const Double3& point) const;
    };

    [[nodiscard]] Double3 Scaled(const Double3& point, double factor) const;
    uint Build(uint begin, uint end);
    void Carve(Polytope& cell, uint site, uint index) const;

    Double3 m_Grain;  // a unit vector, or 0
    double m_Stretch = 1;
    Aabb m_Bounds = EmptyBox();    // squeezed
    std::vector<Double3> m_Sites;  // likewise
    std::vector<uint> m_Order;
    std::vector<Node> m_Nodes;
};

}  // namespace cairn::detail
