#include "math/block_system.h"

#include <gtest/gtest.h>

#include <numeric>
#include <random>
#include <vector>

namespace cairn::detail {
namespace {

using Nodes = std::array<uint, 2>;

std::vector<Nodes> Grid(uint width, uint height) {
    std::vector<Nodes> edges;
    for (uint node = 0; node < width * height; ++node) {
        if (node % width > 0) edges.push_back({node, node - 1});
        if (node >= width) edges.push_back({node - width, node});
    }
    return edges;
}

std::optional<BlockSystem::Part> Plan(BlockSystem& system, uint count, const std::vector<Nodes>& edges) {
    std::vector<uint> nodes(count);
    std::iota(nodes.begin(), nodes.end(), 0U);
    system.Reset(count);
    for (const auto [a, b] : edges) system.Couple(a, b);
    return system.Order(nodes, kNone);
}

struct Row {
    Nodes nodes;
    std::array<BlockSystem::Vector, 2> entries;
    double weight, target;
};

TEST(BlockSystem, ItsSolutionMeetsTheEquationsOfAChainALadderAndASmallMesh) {
    std::minstd_rand engine(1);
    std::uniform_real_distribution<double> random(-1, 1);
    for (const uint width : {1U, 2U, 5U}) {
        BlockSystem system;
        const std::vector<Nodes> edges = Grid(width, 6);
        const BlockSystem::Part part = Plan(system, 6 * width, edges).value_or(BlockSystem::Part());
        ASSERT_EQ(part.end, 6 * width);
        system.Clear(part);
        std::vector<Row> rows;
        for (std::size_t i = 0; i < 5 * edges.size(); ++i) {
            Row row{edges[i / 5], {}, 1e3 * (1.1 + random(engine)), random(engine)};
            for (std::size_t k = 0; k < 12; ++k) row.entries[k / 6][k % 6] = random(engine);
            system.AddRow(row.nodes, row.entries, row.weight, row.target);
            rows.push_back(row);
        }
        system.Solve(part);

        std::vector<BlockSystem::Vector> residuals(part.end);
        for (uint node = 0; node < part.end; ++node) residuals[node] = system.SolutionAt(node);
        for (const Row& row : rows) {
            const double excess = Dot(row.entries[0], system.SolutionAt(row.nodes[0])) +
                                  Dot(row.entries[1], system.SolutionAt(row.nodes[1])) - row.target;
            for (std::size_t side = 0; side < 2; ++side)
                AddScaled(residuals[row.nodes[side]], row.entries[side], row.weight * excess);
        }
        for (const BlockSystem::Vector& residual : residuals) EXPECT_LT(Dot(residual, residual), 1e-16) << width;
    }
}

TEST(BlockSystem, ALadderIsLinearWorkAndAWideMeshIsRefused) {
    BlockSystem system;
    const BlockSystem::Part ladder = Plan(system, 1000, Grid(2, 500)).value_or(BlockSystem::Part());
    EXPECT_EQ(ladder.end, 1000U);
    EXPECT_LE(ladder.work, 3000U);
    EXPECT_FALSE(Plan(system, 900, Grid(30, 30)));
}

}  // namespace
}  // namespace cairn::detail
