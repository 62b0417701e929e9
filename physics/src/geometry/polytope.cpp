#include "geometry/polytope.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr double kOnPlanePerLength = 1e-12;  // far above a double's rounding, and far below a float's
constexpr std::size_t kUsualVertices = 64;

}  // namespace

// Bit k of a vertex's number says which end of axis k it is at. Each step along an axis mirrors the order of the edges.
Polytope::Polytope(const Aabb& box) : m_Tolerance(kOnPlanePerLength * Largest(Max(Abs(box.low), Abs(box.high)))) {
    m_Points.reserve(kUsualVertices);
    m_Edges.reserve(3 * kUsualVertices);
    m_Heights.reserve(kUsualVertices);
    for (uint vertex = 0; vertex < 8; ++vertex) {
        const auto end = [&](int axis) { return (vertex >> axis & 1U) != 0 ? box.high[axis] : box.low[axis]; };
        m_Points.push_back({end(0), end(1), end(2)});
        const bool odd = ((vertex ^ vertex >> 1U ^ vertex >> 2U) & 1U) != 0;
        for (uint place = 0; place < 3; ++place) {
            const uint axis = odd ? place : 2 - place;
            m_Edges.push_back({3 * (vertex ^ 1U << axis) + 2 - place, kNone});
        }
    }
}

bool Polytope::Clip(const HalfSpace& kept, uint label) {
    const auto oldCount = static_cast<uint>(m_Points.size());
    m_Heights.resize(oldCount);
    double highest = 0;
    for (uint vertex = 0; vertex < oldCount; ++vertex) {
        m_Heights[vertex] = kept.Height(m_Points[vertex]);
        highest = std::max(highest, m_Heights[vertex]);
    }
    if (highest <= m_Tolerance) return false;
    if (std::ranges::min(m_Heights) >= -m_Tolerance) {
        m_Points.clear();
        m_Edges.clear();
        return true;
    }

    // Each new vertex has its first edge back to what is kept. For now, its last one names the end that is lost.
    for (uint lost = 0; lost < oldCount; ++lost) {
        if (m_Heights[lost] <= m_Tolerance) continue;
        for (uint inward = 3 * lost; inward < 3 * lost + 3; ++inward) {
            const uint outward = m_Edges[inward].twin;
            const uint stays = outward / 3;
            if (m_Heights[stays] > m_Tolerance) continue;
            const double share = std::max(m_Heights[stays] / (m_Heights[stays] - m_Heights[lost]), 0.0);
            m_Points.push_back(m_Points[stays] + (m_Points[lost] - m_Points[stays]) * share);
            const auto back = static_cast<uint>(m_Edges.size());
            m_Edges.push_back({outward, m_Edges[inward].label});
            m_Edges.push_back({kNone, label});
            m_Edges.push_back({inward, m_Edges[outward].label});
            m_Edges[outward].twin = m_Edges[inward].twin = back;
        }
    }
    for (uint vertex = oldCount; vertex < m_Points.size(); ++vertex) {
        uint arrival = m_Edges[3 * vertex + 2].twin;
        while (arrival < 3 * oldCount) arrival = m_Edges[Before(arrival)].twin;
        Link(3 * vertex + 2, arrival + 1);
    }
    DropVerticesAbove(oldCount);
    return true;
}

void Polytope::Link(uint edge, uint twin) {
    m_Edges[edge].twin = twin;
    m_Edges[twin].twin = edge;
}

// From the end, so that the vertex which fills a gap is always one that stays.
void Polytope::DropVerticesAbove(std::size_t oldCount) {
    for (auto gap = static_cast<uint>(oldCount); gap-- > 0;) {
        if (m_Heights[gap] <= m_Tolerance) continue;
        const auto last = static_cast<uint>(m_Points.size() - 1);
        m_Points[gap] = m_Points[last];
        for (uint place = 0; place < 3 && gap != last; ++place) {
            m_Edges[3 * gap + place].label = m_Edges[3 * last + place].label;
            Link(3 * gap + place, m_Edges[3 * last + place].twin);
        }
        m_Points.pop_back();
    }
    m_Edges.resize(3 * m_Points.size());
}

Aabb Polytope::Bounds() const {
    Aabb bounds = EmptyBox();
    for (const Double3& point : m_Points) bounds = Union(bounds, {Narrowed(point), Narrowed(point)});
    return bounds;
}

Polytope::Bulk Polytope::Measure() const {
    Bulk bulk;
    Double3 moment;
    ForEachFace([&](const Face& face) {
        const auto corner = [&](std::size_t i) { return m_Points[face.corners[i]] - m_Points[0]; };
        bulk.area += Length(face.span);
        for (std::size_t i = 2; i < face.corners.size(); ++i) {
            const double volume = Dot(corner(0), Cross(corner(i - 1), corner(i))) / 6;
            bulk.volume += volume;
            moment += (corner(0) + corner(i - 1) + corner(i)) * (volume / 4);
        }
    });
    if (bulk.volume > 0) bulk.center = m_Points[0] + moment / bulk.volume;
    return bulk;
}

}  // namespace cairn::detail
