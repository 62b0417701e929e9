#include "math/block_system.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kMostNeighbors = 8;  // of a node when it is eliminated; the work goes with the square

template <class Block, class Vector>
void AddOuter(Block& block, const Vector& column, const Vector& row, double scale) {
    const Vector copy = row;  // which the compiler can keep in registers
    for (std::size_t i = 0; i < 6; ++i) AddScaled(block[i], copy, column[i] * scale);
}

}  // namespace

void BlockSystem::Reset(uint nodeCount) {
    m_Nodes.Assign(nodeCount, {});
    m_Couples.Clear();
    m_Lists.Clear();
    m_Lists.ReserveBodies(nodeCount);
    m_Pivots.Clear();
    m_Later.Clear();
}

void BlockSystem::Couple(uint a, uint b) {
    if (m_Nodes[a].degree > m_Nodes[b].degree) std::swap(a, b);
    bool known = false;
    m_Lists.ForEachOf(a, [&](uint couple, uint side) { known = known || m_Couples[couple][1 - side] == b; });
    if (known) return;
    m_Lists.Add(m_Couples.Size(), {a, b});
    m_Couples.Push({a, b});
    ++m_Nodes[a].degree;
    ++m_Nodes[b].degree;
}

std::optional<BlockSystem::Part> BlockSystem::Order(std::span<const uint> nodes, uint mostWork) {
    const uint firstLater = m_Later.Size();
    const Part part = Plan(nodes, kMostNeighbors, mostWork);
    if (m_Pivots.Size() == part.end && part.work <= mostWork) return part;
    m_Pivots.Resize(part.first);
    m_Later.Resize(firstLater);
    return std::nullopt;
}

BlockSystem::Part BlockSystem::OrderAll(std::span<const uint> nodes) { return Plan(nodes, kNone, kNone); }

// It stops short at either limit.
BlockSystem::Part BlockSystem::Plan(std::span<const uint> nodes, uint mostNeighbors, uint mostWork) {
    Part part{m_Pivots.Size(), m_Pivots.Size() + static_cast<uint>(nodes.size()), 0};
    for (uint most = 1; most <= mostNeighbors && m_Pivots.Size() < part.end; ++most) {
        m_Ready.Clear();
        for (const uint node : nodes) m_Ready.Push(node);
        for (uint next = 0; next < m_Ready.Size() && part.work <= mostWork; ++next) {
            const uint node = m_Ready[next];
            const auto [degree, pivot] = m_Nodes[node];
            if (pivot != kNone || degree > most) continue;
            part.work += degree * (degree + 1) / 2;
            Pluck(node);
        }
    }
    return part;
}

// Gives the node the next pivot. Eliminating it couples its neighbours to each other.
void BlockSystem::Pluck(uint node) {
    const uint first = m_Later.Size();
    m_Lists.ForEachOf(node, [&](uint couple, uint side) {
        const uint other = m_Couples[couple][1 - side];
        m_Lists.Remove(couple, m_Couples[couple]);
        --m_Nodes[other].degree;
        m_Later.Push({other, {}});
        m_Ready.Push(other);
    });
    m_Nodes[node].pivot = m_Pivots.Size();
    m_Pivots.Push({{}, {}, {}, first, m_Later.Size()});
    for (uint i = first; i < m_Later.Size(); ++i) {
        for (uint j = first; j < i; ++j) Couple(m_Later[i].node, m_Later[j].node);
    }
}

BlockSystem::Block& BlockSystem::BlockOf(uint node, uint later) {
    Pivot& pivot = m_Pivots[m_Nodes[node].pivot];
    return node == later ? pivot.diagonal : std::ranges::find(LaterThan(pivot), later, &Later::node)->block;
}

void BlockSystem::Clear(const Part& part) {
    for (Pivot& pivot : m_Pivots.Slice(part.first, part.end - part.first)) {
        pivot.diagonal = {};
        for (std::size_t i = 0; i < 6; ++i) pivot.diagonal[i][i] = 1;
        pivot.values = {};
        for (Later& later : LaterThan(pivot)) later.block = {};
    }
}

void BlockSystem::AddRow(const std::array<uint, 2>& nodes, const std::array<Vector, 2>& row, double weight,
                         double target) {
    for (std::size_t side = 0; side < 2; ++side) {
        if (nodes[side] == kNone) continue;
        Pivot& pivot = m_Pivots[m_Nodes[nodes[side]].pivot];
        AddOuter(pivot.diagonal, row[side], row[side], weight);
        AddScaled(pivot.values, row[side], weight * target);
    }
    if (nodes[0] == kNone || nodes[1] == kNone) return;
    const std::size_t first = m_Nodes[nodes[0]].pivot < m_Nodes[nodes[1]].pivot ? 0 : 1;
    AddOuter(BlockOf(nodes[first], nodes[1 - first]), row[first], row[1 - first], weight);
}

void BlockSystem::AddLoad(uint node, const Vector& load) { AddScaled(m_Pivots[m_Nodes[node].pivot].values, load, 1); }

void BlockSystem::Solve(const Part& part) {
    for (uint index = part.first; index < part.end; ++index) {
        Triangulate(m_Pivots[index]);
        PassOn(m_Pivots[index]);
    }
    for (uint index = part.end; index-- > part.first;) Substitute(m_Pivots[index]);
}

void BlockSystem::Triangulate(Pivot& pivot) {
    for (std::size_t k = 0; k < 6; ++k) {
        pivot.inverses[k] = 1 / std::max(pivot.diagonal[k][k], 1.0);  // only rounding can take it lower
        for (std::size_t i = k + 1; i < 6; ++i) {
            const double share = -pivot.diagonal[k][i] * pivot.inverses[k];
            AddScaled(pivot.diagonal[i], pivot.diagonal[k], share);
            pivot.values[i] += pivot.values[k] * share;
            for (Later& later : LaterThan(pivot)) AddScaled(later.block[i], later.block[k], share);
        }
    }
}

// Takes the node's unknowns out of its neighbours' rows.
void BlockSystem::PassOn(const Pivot& pivot) {
    for (const Later& a : LaterThan(pivot)) {
        Vector& values = m_Pivots[m_Nodes[a.node].pivot].values;
        for (std::size_t k = 0; k < 6; ++k) AddScaled(values, a.block[k], -pivot.values[k] * pivot.inverses[k]);
        for (const Later& b : LaterThan(pivot)) {
            if (m_Nodes[b.node].pivot < m_Nodes[a.node].pivot) continue;
            Block& block = BlockOf(a.node, b.node);
            for (std::size_t k = 0; k < 6; ++k) AddOuter(block, a.block[k], b.block[k], -pivot.inverses[k]);
        }
    }
}

void BlockSystem::Substitute(Pivot& pivot) {
    for (const Later& later : LaterThan(pivot)) {
        for (std::size_t k = 0; k < 6; ++k) pivot.values[k] -= Dot(later.block[k], SolutionAt(later.node));
    }
    for (std::size_t k = 6; k-- > 0;) {
        for (std::size_t i = k + 1; i < 6; ++i) pivot.values[k] -= pivot.diagonal[k][i] * pivot.values[i];
        pivot.values[k] *= pivot.inverses[k];
    }
}

}  // namespace cairn::detail
