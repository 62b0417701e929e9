#include "fracture/voronoi.h"

#include <algorithm>
#include <numeric>

namespace cairn::detail {
namespace {

constexpr uint kLeafSize = 12;

}  // namespace

double Voronoi::Node::DistanceSquared(const Double3& point) const {
    const auto beyond = [](double value, double from, double to) { return value - std::clamp(value, from, to); };
    return LengthSquared(
        Double3{beyond(point.x, low.x, high.x), beyond(point.y, low.y, high.y), beyond(point.z, low.z, high.z)});
}

Voronoi::Voronoi(std::span<const Double3> sites, const Aabb& bounds, const Vec3& grain) : m_Order(sites.size()) {
    if (grain != Vec3(0)) {
        m_Stretch = Length(Widened(grain));
        m_Grain = Widened(grain) / m_Stretch;
    }
    Polytope box(bounds);
    box.Transform([&](const Double3& point) { return Scaled(point, 1 / m_Stretch); });
    m_Bounds = box.Bounds();
    m_Sites.reserve(sites.size());
    for (const Double3& site : sites) m_Sites.push_back(Scaled(site, 1 / m_Stretch));
    std::iota(m_Order.begin(), m_Order.end(), 0U);
    Build(0, static_cast<uint>(sites.size()));
}

Double3 Voronoi::Scaled(const Double3& point, double factor) const {
    return point + m_Grain * (Dot(point, m_Grain) * (factor - 1));
}

uint Voronoi::Build(uint begin, uint end) {
    const std::span<uint> members = std::span(m_Order).subspan(begin, end - begin);
    Node node{m_Sites[members[0]], m_Sites[members[0]], begin, end, kNone};
    std::size_t longest = 0;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const uint site : members) {
            node.low[axis] = std::min(node.low[axis], m_Sites[site][axis]);
            node.high[axis] = std::max(node.high[axis], m_Sites[site][axis]);
        }
        if (node.high[axis] - node.low[axis] > node.high[longest] - node.low[longest]) longest = axis;
    }
    const auto index = static_cast<uint>(m_Nodes.size());
    m_Nodes.push_back(node);
    if (members.size() <= kLeafSize) return index;

    const uint half = (end - begin) / 2;
    std::ranges::nth_element(members, members.begin() + half, {},
                             [&](uint site) { return std::pair(m_Sites[site][longest], site); });
    Build(begin, begin + half);
    const uint second = Build(begin + half, end);
    m_Nodes[index].second = second;
    return index;
}

Polytope Voronoi::CellOf(uint site) const {
    Polytope cell(m_Bounds);
    Carve(cell, site, 0);
    cell.Transform([&](const Double3& point) { return Scaled(point, m_Stretch); });
    return cell;
}

// Near sites go first, since they leave least for the others to cut. A site cuts only if it is nearer to some vertex.
void Voronoi::Carve(Polytope& cell, uint site, uint index) const {
    const Node& node = m_Nodes[index];
    const Double3& own = m_Sites[site];
    const auto isAtRisk = [&](const Double3& vertex) {
        return node.DistanceSquared(vertex) < LengthSquared(vertex - own);
    };
    if (std::ranges::none_of(cell.Points(), isAtRisk)) return;

    if (node.second != kNone) {
        const bool firstIsNearer = m_Nodes[index + 1].DistanceSquared(own) <= m_Nodes[node.second].DistanceSquared(own);
        Carve(cell, site, firstIsNearer ? index + 1 : node.second);
        Carve(cell, site, firstIsNearer ? node.second : index + 1);
        return;
    }
    std::array<std::pair<double, uint>, kLeafSize> storage;
    const std::span others = std::span(storage).first(node.end - node.begin);
    for (std::size_t i = 0; i < others.size(); ++i)
        others[i] = {LengthSquared(m_Sites[m_Order[node.begin + i]] - own), m_Order[node.begin + i]};
    std::ranges::sort(others);
    for (const auto& [distanceSquared, other] : others) {
        if (distanceSquared > 0) cell.Clip(HalfSpace::Through((own + m_Sites[other]) / 2, m_Sites[other] - own), other);
    }
}

}  // namespace cairn::detail
