#include "destruction/statics.h"

#include "math/block_system.h"
#include "math/double3.h"

#include <algorithm>
#include <numeric>

namespace cairn::detail {
namespace {

constexpr std::size_t kMostBlocks = 96;
constexpr int kRounds = 3;
constexpr double kWorstShare = 0.7;  // of the worst stress; what is under less may be relieved when that cracks
constexpr double kStiffness = 1e12;  // beside which the solver's own tie of each block to its place is nothing

// The area between each pair of blocks.
std::vector<std::pair<std::pair<uint, uint>, float>> BordersOf(const Cluster& cluster, DisjointSets& blocks) {
    std::vector<std::pair<std::pair<uint, uint>, float>> borders;
    for (const Bond& bond : cluster.bonds) {
        if (bond.IsAnchor()) continue;
        const auto ends = std::minmax({blocks.Find(bond.members[0]), blocks.Find(bond.members[1])});
        if (ends.first != ends.second) borders.emplace_back(ends, bond.area);
    }
    std::ranges::sort(borders);
    std::size_t count = 0;
    for (const auto& border : borders) {
        if (count > 0 && borders[count - 1].first == border.first) {
            borders[count - 1].second += border.second;
        } else {
            borders[count++] = border;
        }
    }
    borders.resize(count);
    return borders;
}

// In each round, the blocks that are held most firmly for their size join a neighbour. So a neck is kept to the last.
std::vector<std::vector<uint>> FindBlocks(const Cluster& cluster) {
    DisjointSets blocks(cluster.members.size());
    std::vector<float> volumes;
    volumes.reserve(cluster.members.size());
    for (const Member& member : cluster.members) volumes.push_back(member.mass.volume);
    for (std::size_t count = volumes.size(), before = 0; count > kMostBlocks && count != before;) {
        before = count;
        auto borders = BordersOf(cluster, blocks);
        for (auto& [ends, firmness] : borders) firmness /= Min(volumes[ends.first], volumes[ends.second]);
        std::ranges::sort(borders, {}, [](const auto& border) { return std::pair(-border.second, border.first); });
        borders.resize((borders.size() + 1) / 2);
        std::vector<bool> changed(volumes.size());
        for (const auto& [ends, firmness] : borders) {
            const auto [a, b] = ends;
            const uint smaller = volumes[a] < volumes[b] ? a : b;
            if (count == kMostBlocks || changed[smaller]) continue;
            const float volume = volumes[blocks.Find(a)] + volumes[blocks.Find(b)];
            blocks.Join(a, b);
            volumes[blocks.Find(a)] = volume;
            changed[a] = changed[b] = true;
            --count;
        }
    }
    return blocks.List();
}

class Frame {
public:
    Frame(const Cluster& cluster, bool held) : m_Held(held), m_BlockOf(cluster.members.size()) {
        for (const std::vector<uint>& block : FindBlocks(cluster)) {
            for (const uint member : block) m_BlockOf[member] = static_cast<uint>(m_Centers.size());
            m_Centers.push_back(cluster.members[block[0]].mass.center);
        }
        m_Length = Sqrt(cluster.bonds[0].area);
    }

    // For each bond: its stress over what it bears.
    std::vector<double> Strain(const Cluster& cluster, std::span<const Twist> loads) {
        const auto count = static_cast<uint>(m_Centers.size());
        m_System.Reset(count);
        for (const Bond& bond : cluster.bonds) {
            if (const auto [a, b] = BlocksOf(bond); a != b && b != kNone) m_System.Couple(a, b);
        }
        std::vector<uint> blocks(count);
        std::iota(blocks.begin(), blocks.end(), 0U);
        const BlockSystem::Part part = m_System.OrderAll(blocks);
        m_System.Clear(part);
        for (const Bond& bond : cluster.bonds) {
            if (!Bears(bond)) continue;
            const double stiffness = kStiffness * bond.area / (double{m_Length} * m_Length);
            const std::array<Row, 6> rows = RowsOf(bond);
            for (std::size_t i = 0; i < rows.size(); ++i)
                m_System.AddRow(BlocksOf(bond), rows[i], i < 3 ? stiffness : stiffness / 3, 0);
        }
        for (uint member = 0; member < loads.size(); ++member) {
            const uint block = m_BlockOf[member];
            m_System.AddLoad(block, LoadAt(block, cluster.members[member].mass.center, loads[member]));
        }
        m_System.Solve(part);

        std::vector<double> strains;
        strains.reserve(cluster.bonds.size());
        for (const Bond& bond : cluster.bonds)
            strains.push_back(Bears(bond) ? StressOf(bond) / cluster.glue.strength : 0);
        return strains;
    }

private:
    using Row = std::array<BlockSystem::Vector, 2>;

    [[nodiscard]] std::array<uint, 2> BlocksOf(const Bond& bond) const {
        return {m_BlockOf[bond.members[0]], bond.IsAnchor() ? kNone : m_BlockOf[bond.members[1]]};
    }
    [[nodiscard]] bool Bears(const Bond& bond) const {
        return bond.IsAnchor() ? m_Held : BlocksOf(bond)[0] != BlocksOf(bond)[1];
    }

    // Moments are divided by a length, so that both halves are alike in size.
    [[nodiscard]] BlockSystem::Vector LoadAt(uint block, const Vec3& point, const Twist& load) const {
        const Double3 force = Widened(load.linear);
        const Double3 moment =
            (Cross(Widened(point) - Widened(m_Centers[block]), force) + Widened(load.angular)) / m_Length;
        return {force.x, force.y, force.z, moment.x, moment.y, moment.z};
    }

    // How far the bond opens and slides at its centre, and how far twisting and bending move its edges.
    [[nodiscard]] std::array<Row, 6> RowsOf(const Bond& bond) const {
        const auto [a, b] = BlocksOf(bond);
        const auto row = [&, a = a, b = b](const Vec3& push, const Vec3& couple) {
            return Row{LoadAt(a, bond.center, {-push, -couple}),
                       b != kNone ? LoadAt(b, bond.center, {push, couple}) : BlockSystem::Vector{}};
        };
        const Vec3 across = Cross(bond.normal, bond.along);
        const float radius = Length(Vec3(bond.halfLength, bond.halfWidth, 0));
        const Vec3 none(0);
        return {row(bond.normal, none),
                row(bond.along, none),
                row(across, none),
                row(none, bond.normal * radius),
                row(none, bond.along * bond.halfWidth),
                row(none, across * bond.halfLength)};
    }

    // The pull that would be as near to breaking it.
    [[nodiscard]] double StressOf(const Bond& bond) const {
        const auto [a, b] = BlocksOf(bond);
        std::array<double, 6> stresses{};
        std::ranges::transform(RowsOf(bond), stresses.begin(), [&, a = a, b = b](const Row& row) {
            const double stretch =
                Dot(row[0], m_System.SolutionAt(a)) + (b != kNone ? Dot(row[1], m_System.SolutionAt(b)) : 0);
            return stretch * kStiffness / (double{m_Length} * m_Length);
        });
        const auto [pull, slideAlong, slideAcross, twist, bendAlong, bendAcross] = stresses;
        const double bending = std::abs(bendAlong) + std::abs(bendAcross);
        const double shear = Length(Double3{slideAlong, slideAcross, 0}) + std::abs(twist);
        return std::max(
            {pull + bending, (bending - pull) / kCrushPerPull, shear + kGlueFriction * std::min(pull, 0.0)});
    }

    bool m_Held;
    std::vector<uint> m_BlockOf;
    std::vector<Vec3> m_Centers;  // about which each block's moments are taken
    float m_Length;
    BlockSystem m_System;
};

}  // namespace

std::optional<Cluster> CrackUnder(const Cluster& cluster, bool held, std::span<const Twist> loads) {
    if (cluster.bonds.empty()) return std::nullopt;
    Frame frame(cluster, held);
    std::optional<Cluster> cracked;
    for (int round = 0; round < kRounds && (!cracked || Cohesion(*cracked, held).IsWhole()); ++round) {
        const Cluster& now = cracked ? *cracked : cluster;
        const std::vector<double> strains = frame.Strain(now, loads);
        const double worst = std::ranges::max(strains);
        if (!(worst > 1)) break;
        std::vector<bool> broken;
        broken.reserve(strains.size());
        for (const double strain : strains) broken.push_back(strain > std::max(kWorstShare * worst, 1.0));
        cracked = now.Without(broken);
    }
    return cracked;
}

}  // namespace cairn::detail
