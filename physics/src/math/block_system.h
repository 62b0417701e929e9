#pragma once

#include "core/adjacency.h"

#include <array>
#include <optional>
#include <span>

namespace cairn::detail {

// Sparse linear systems of the form (I + sum of weight * row * row^T) x = sum of target * weight * row, with six
// unknowns for each node and rows that span two nodes. They are solved by Gaussian elimination, in double precision.
//
// Nodes with the fewest neighbours go first (Tinney and Walker, 1967). That takes linear time for a tree, a ring or a
// ladder. It does not for a wide mesh, which Order() refuses.
class BlockSystem {
public:
    using Vector = std::array<double, 6>;

    // One system: a run of nodes in the order of their elimination.
    struct Part {
        uint first, end;
        uint work;  // products of blocks, in a solve
    };

    void Reset(uint nodeCount);
    // Lets rows span these two.
    void Couple(uint a, uint b);
    // Plans the elimination of nodes that are coupled to no others, unless that is too much work.
    std::optional<Part> Order(std::span<const uint> nodes, uint mostWork);
    // The same whatever the work.
    Part OrderAll(std::span<const uint> nodes);

    void Clear(const Part& part);
    // Either node may be kNone.
    void AddRow(const std::array<uint, 2>& nodes, const std::array<Vector, 2>& row, double weight, double target);
    // Adds to the right side.
    void AddLoad(uint node, const Vector& load);
    void Solve(const Part& part);
    [[nodiscard]] const Vector& SolutionAt(uint node) const { return m_Pivots[m_Nodes[node].pivot].values; }

private:
    using Block = std::array<Vector, 6>;

    struct Node {
        uint degree = 0;  // its neighbours that have no pivot yet
        uint pivot = kNone;
    };

    // A node's rows of the matrix, from the diagonal on.
    struct Pivot {
        Block diagonal;
        Vector inverses;  // of its entries, after elimination
        Vector values;    // the right side, and then the solution
        uint firstLater, endLater;
    };

    struct Later {
        uint node;
        Block block;
    };

    Part Plan(std::span<const uint> nodes, uint mostNeighbors, uint mostWork);
    void Pluck(uint node);
    std::span<Later> LaterThan(const Pivot& pivot) {
        return m_Later.Slice(pivot.firstLater, pivot.endLater - pivot.firstLater);
    }
    // The first node must not come after the second.
    Block& BlockOf(uint node, uint later);
    void Triangulate(Pivot& pivot);
    void PassOn(const Pivot& pivot);
    void Substitute(Pivot& pivot);

    Array<Node> m_Nodes;
    Array<std::array<uint, 2>> m_Couples;
    Adjacency m_Lists;
    Array<uint> m_Ready;
    Array<Pivot> m_Pivots;
    Array<Later> m_Later;
};

inline double Dot(const BlockSystem::Vector& a, const BlockSystem::Vector& b) {
    return (a[0] * b[0] + a[2] * b[2] + a[4] * b[4]) + (a[1] * b[1] + a[3] * b[3] + a[5] * b[5]);
}

inline void AddScaled(BlockSystem::Vector& sum, const BlockSystem::Vector& term, double scale) {
    sum = {sum[0] + term[0] * scale, sum[1] + term[1] * scale, sum[2] + term[2] * scale,
           sum[3] + term[3] * scale, sum[4] + term[4] * scale, sum[5] + term[5] * scale};
}

}  // namespace cairn::detail
