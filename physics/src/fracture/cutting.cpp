#include "fracture/cutting.h"

#include "api/limits.h"
#include "core/disjoint_sets.h"
#include "fracture/shards.h"
#include "fracture/sites.h"
#include "fracture/voronoi.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>
#include <tuple>

namespace cairn::detail {
namespace {

constexpr float kShavingPerLength = 1e-5f;  // a thinner shard is lost in the rounding of its place
constexpr float kSliverPerLength = 2e-5f;   // a thinner piece is of no use beside the others

using Cell = std::vector<Clump>;  // the largest first

float ShavingOf(const Aabb& bounds) { return Max(kShavingPerLength * Largest(SidesOf(bounds)), kLengthRange.low / 2); }

float ThicknessOf(const Cell& cell) {
    float thickness = 0;
    for (const Shard& shard : cell.front()) thickness = Max(thickness, shard.hull->Size());
    return thickness;
}

// Takes away the sites of slivers, so that their neighbours grow over them. No two neighbours go at once, since one
// may be cured by the other's going. Returns whether any went.
bool DropSlivers(const Voronoi& voronoi, std::span<const ConvexPart> parts, std::span<const Cell> cells, float least,
                 std::vector<Double3>& sites) {
    std::vector<bool> spared(sites.size());
    std::vector<Double3> kept;
    for (uint site = 0; site < sites.size(); ++site) {
        const bool isLast = kept.empty() && site + 1 == sites.size();
        if (spared[site] || isLast || (!cells[site].empty() && ThicknessOf(cells[site]) >= least)) {
            kept.push_back(sites[site]);
            continue;
        }
        Polytope cell = voronoi.CellOf(site);
        if (parts.size() == 1) parts[0].Trim(cell);
        cell.ForEachFace([&](const Polytope::Face& face) {
            if (face.label != kNone) spared[face.label] = true;
        });
    }
    return std::exchange(sites, kept).size() > kept.size();
}

// Minus the area and the two clumps, with the widest first. `firsts` says where each site's clumps begin.
std::vector<std::tuple<float, uint, uint>> BordersOfStrays(std::span<const Clump> clumps, std::span<const uint> firsts,
                                                           const std::vector<bool>& hasSite) {
    std::vector<std::tuple<float, uint, uint>> borders;
    const auto listBorders = [&](uint stray, const Shard& shard, const Shard::Cut& cut) {
        for (uint other = firsts[cut.label]; other < firsts[cut.label + 1]; ++other) {
            if (std::ranges::count(clumps[other], shard.part, &Shard::part) > 0)
                borders.emplace_back(-cut.area, stray, other);
        }
    };
    for (uint stray = 0; stray < clumps.size(); ++stray) {
        for (const Shard& shard : hasSite[stray] ? std::span<const Shard>() : clumps[stray]) {
            for (const Shard::Cut& cut : shard.faces) {
                if (cut.label != kNone) listBorders(stray, shard, cut);
            }
        }
    }
    std::ranges::sort(borders);
    return borders;
}

// A cell may cross a concave shape in several places. All but the largest of its clumps go to the neighbour that they
// share most with, so each site has one piece, unless the shape is itself in more bits.
std::vector<Clump> AdoptStrays(std::vector<Cell> cells) {
    std::vector<Clump> clumps;
    std::vector<uint> firsts;  // by site
    std::vector<bool> hasSite;
    for (Cell& cell : cells) {
        firsts.push_back(static_cast<uint>(clumps.size()));
        for (Clump& clump : cell) {
            hasSite.push_back(&clump == cell.data());
            clumps.push_back(std::move(clump));
        }
    }
    firsts.push_back(static_cast<uint>(clumps.size()));

    DisjointSets sets(clumps.size());
    for (const auto& [area, a, b] : BordersOfStrays(clumps, firsts, hasSite)) {
        const std::array<bool, 2> have{hasSite[sets.Find(a)], hasSite[sets.Find(b)]};
        if (!(have[0] && have[1]) && sets.Join(a, b)) hasSite[sets.Find(a)] = have[0] || have[1];
    }

    // A piece takes the place of its site's clump.
    std::vector<uint> heads(clumps.size(), kNone);
    for (std::size_t site = 0; site < cells.size(); ++site) {
        if (firsts[site] < firsts[site + 1]) heads[sets.Find(firsts[site])] = firsts[site];
    }
    for (uint index = 0; index < clumps.size(); ++index) {
        const uint head = heads[sets.Find(index)] != kNone ? heads[sets.Find(index)] : sets.Find(index);
        if (head != index) std::ranges::move(std::exchange(clumps[index], {}), std::back_inserter(clumps[head]));
    }
    std::erase_if(clumps, [](const Clump& clump) { return clump.empty(); });
    return clumps;
}

std::vector<Piece> MakePieces(std::span<const Clump> clumps, std::span<const ConvexPart> parts) {
    if (clumps.empty()) throw std::invalid_argument("the shape is too thin to cut: under 1/100,000 of its length");
    std::vector<Piece> pieces;
    pieces.reserve(clumps.size());
    for (const Clump& clump : clumps) pieces.push_back(MakePiece(clump, parts));
    return pieces;
}

}  // namespace

std::vector<Piece> CutIntoCells(std::span<const ConvexPart> parts, const FractureSettings& settings) {
    const Aabb bounds = BoundsOf(parts);
    const float sliver = Max(settings.minThickness, kSliverPerLength * Largest(SidesOf(bounds)));
    for (std::vector<Double3> sites = ChooseSites(parts, settings);;) {
        const Voronoi voronoi(sites, bounds, FromGlm(settings.grain));
        std::vector<Cell> cells;
        cells.reserve(sites.size());
        for (uint site = 0; site < sites.size(); ++site) {
            Cell& cell = cells.emplace_back(CutClumps(voronoi.CellOf(site), parts, ShavingOf(bounds)));
            if (!cell.empty()) std::swap(cell.front(), *std::ranges::max_element(cell, {}, VolumeOf));
        }
        if (!DropSlivers(voronoi, parts, cells, sliver, sites)) return MakePieces(AdoptStrays(std::move(cells)), parts);
    }
}

std::vector<Piece> CutAlongPlanes(std::span<const ConvexPart> parts, std::span<const HalfSpace> planes) {
    const Aabb bounds = BoundsOf(parts);
    std::vector<Polytope> cells{parts.size() == 1 ? parts[0].Shape() : Polytope(bounds)};
    const double shaving = ShavingOf(bounds);
    for (const HalfSpace& plane : planes) {
        for (std::size_t i = 0, count = cells.size(); i < count; ++i) {
            const auto height = [&](const Double3& point) { return plane.Height(point); };
            const auto [lowest, highest] = std::ranges::minmax(cells[i].Points(), {}, height);
            if (height(lowest) >= -shaving || height(highest) <= shaving) continue;
            cells.push_back(cells[i]);
            cells.back().Clip(plane.Opposite(), 0);
            cells[i].Clip(plane, 0);
        }
        if (cells.size() > kMaxPieces) throw std::invalid_argument("there would be over 100,000 pieces");
    }
    std::vector<Clump> clumps;
    for (const Polytope& cell : cells)
        std::ranges::move(CutClumps(cell, parts, ShavingOf(bounds)), std::back_inserter(clumps));
    return MakePieces(clumps, parts);
}

}  // namespace cairn::detail
