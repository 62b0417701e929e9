#include "collision/patch_set.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <tuple>
#include <utility>

namespace cairn::detail {
namespace {

constexpr std::size_t kMaxHints = 4;

Vec3 BestHint(const Convex& probe, const Convex& ground, std::span<const Vec3> hints) {
    if (hints.size() == 1 || ground.kind == Convex::Kind::Triangle) return hints[0];
    return std::ranges::max(hints.first(std::min(hints.size(), kMaxHints)), {},
                            [&](const Vec3& axis) { return GapAlong(probe, ground, axis); });
}

bool Holds(const SweptPatch& swept, float size) { return swept.hits || swept.patch.separation < kMarginPerSize * size; }

// What holds the probe comes before what may; faces before edges and slivers; then the earliest and the deepest.
auto Rank(const SweptPatch& swept, float size) {
    return std::tuple(!Holds(swept, size), !swept.onFace, swept.share, swept.patch.count < 3, swept.patch.separation);
}

Footing FootingOf(const Convex& probe, const Convex& ground, const Vec3& normal) {
    const float level = -ground.Extent(-normal);
    return {normal, level, level - probe.Extent(normal)};
}

// Whether a probe's core lies wholly beyond an edge of a triangle, and if so an axis that separates them well.
struct Clearance {
    bool clear;
    Vec3 axis;
    float gap;
};

Clearance ClearanceOf(const Convex& probe, const Convex& triangle, const FaceGap& plane, float crack) {
    const auto& [p, q, r] = triangle.place.linear;
    Vec3 inward(0);
    float beyond = 0;
    for (const auto& [from, to] : {std::pair(p, q), std::pair(q, r), std::pair(r, p)}) {
        const Vec3 across = Cross(triangle.front, to - from);
        if (Dot(from - probe.center, across) <= 0) continue;
        const float scaled = Dot(from - probe.Support(across), across);
        if (scaled <= 0 || scaled * scaled <= beyond * beyond * LengthSquared(across)) continue;
        inward = Normalized(across);
        beyond = scaled / Length(across);
    }
    if (beyond <= crack) return {};
    const float radii = probe.radius + triangle.radius;
    const float height = Max(plane.gap + radii, 0.0f);
    const float distance = Sqrt(height * height + beyond * beyond);
    return {true, (plane.axis * height + inward * beyond) * (1 / distance), distance - radii};
}

// For a triangle beside the floor that the probe is on, and nearly level with it: whether the probe's slide along the
// floor stays above its plane, or it barely rises above that floor. A flat face needs less care than a round one, since
// clipping finds where it crosses the triangle's edges.
bool MeetsOnlyFace(const Convex& probe, const Convex& triangle, const FaceGap& plane, const Footing& floor,
                   const Encounter& pair) {
    if (Dot(plane.axis, floor.normal) < kFaceCosine) return false;
    const float tolerance = kSeamPerSize * pair.size;
    const float least = Min(floor.gap, 0.0f) - tolerance;
    const Vec3 slide = pair.travel - floor.normal * Dot(pair.travel, floor.normal);
    if (plane.gap + Min(Dot(slide, plane.axis), 0.0f) > least) return true;
    const Vec3 heights = Vec3(floor.level) - MultiplyTransposed(triangle.place.linear, floor.normal);
    const float rise = probe.Rolls() ? tolerance : kGentleRisePerSize * pair.size;
    return Smallest(heights) < tolerance && Largest(heights) < rise && floor.level - probe.Extent(floor.normal) > least;
}

}  // namespace

std::span<const PatchSet::Merged> PatchSet::Build(const PartPairs& parts, std::span<const PartPairs::Pair> pairs,
                                                  const Encounter& pair, std::span<const Vec3> hints,
                                                  std::span<const Footing> known) {
    FindCandidates(parts, pairs, pair, hints);
    AddBeside(parts, pair, hints);
    m_Order.Resize(m_Candidates.Size());
    std::iota(m_Order.begin(), m_Order.end(), 0U);
    std::ranges::sort(m_Order, {},
                      [&](uint index) { return std::pair(Rank(m_Candidates[index].swept, pair.size), index); });

    m_Footings.Clear();
    m_Merged.Clear();
    m_Members.Clear();
    for (const Footing& footing : known) m_Footings.Push(footing);
    for (const uint index : m_Order) {
        auto& [swept, pieces] = m_Candidates[index];
        Bury(swept, parts.Probe(pieces), parts.Ground(pieces), pair);
        if (swept.patch.count > 0) Merge(swept, parts.Probe(pieces), parts.Ground(pieces), pair);
    }

    for (uint index = 0; index < m_Merged.Size(); ++index) {
        m_Points.Clear();
        for (const Member& member : m_Members) {
            if (member.patch == index) m_Points.Push(member.point);
        }
        if (std::cmp_less(m_Merged[index].patch.count, m_Points.Size()))
            ChoosePoints(m_Merged[index].patch, m_Points, pair.size, pair.stride);
    }
    return m_Merged;
}

void PatchSet::AddCandidate(const PartPairs& parts, const PartPairs::Pair& pieces, const Encounter& pair,
                            std::span<const Vec3> hints) {
    const Convex& probe = parts.Probe(pieces);
    const Convex& ground = parts.Ground(pieces);
    const SeparationSearch search{BestHint(probe, ground, hints), pair.margin + pair.stride,
                                  kMarginPerSize * pair.size};
    const SweptPatch swept = SweepPieces(probe, ground, pair, search);
    if (swept.patch.count > 0) m_Candidates.Push({swept, pieces});
}

// Triangles that the probe is not squarely over are left for AddBeside().
void PatchSet::FindCandidates(const PartPairs& parts, std::span<const PartPairs::Pair> pairs, const Encounter& pair,
                              std::span<const Vec3> hints) {
    m_Candidates.Clear();
    m_Beside.Clear();
    for (const PartPairs::Pair& pieces : pairs) {
        if (parts.Ground(pieces).kind == Convex::Kind::Triangle) {
            const FaceGap plane = MeasureToTriangle(parts.Probe(pieces), parts.Ground(pieces));
            if (StaysApart(pair, plane.axis, plane.gap)) continue;
            if (!plane.covered) {
                const Clearance side =
                    ClearanceOf(parts.Probe(pieces), parts.Ground(pieces), plane, kCrackPerSize * pair.size);
                if (!side.clear || !StaysApart(pair, side.axis, side.gap)) m_Beside.Push({pieces, plane, side.clear});
                continue;
            }
        }
        AddCandidate(parts, pieces, pair, hints);
    }
}

// Once a triangle holds the probe, most of those beside it can only meet it with their faces, which spares the search
// for their nearest points.
void PatchSet::AddBeside(const PartPairs& parts, const Encounter& pair, std::span<const Vec3> hints) {
    std::optional<Footing> floor;
    uint tried = 0;
    for (const auto& [pieces, plane, clear] : m_Beside) {
        for (; !floor && tried < m_Candidates.Size(); ++tried) {
            const auto& [swept, held] = m_Candidates[tried];
            if (swept.share > 0 || swept.patch.separation > kTouchPerSize * pair.size) continue;
            floor = FootingOf(parts.Probe(held), parts.Ground(held), swept.patch.normal);
        }
        const Convex& probe = parts.Probe(pieces);
        const Convex& ground = parts.Ground(pieces);
        if (!floor || !MeetsOnlyFace(probe, ground, plane, *floor, pair)) {
            AddCandidate(parts, pieces, pair, hints);
        } else if (!clear) {
            SweptPatch swept{.patch = {}, .share = 0, .hits = false, .onFace = true, .firstAxis = plane.axis};
            CollideAlong(swept.patch, probe, ground, plane.axis,
                         {{.range = pair.margin + pair.stride}, pair.size, pair.stride}, kCrackPerSize * pair.size);
            if (swept.patch.count == 0) continue;
            swept.patch.separation = swept.patch.gaps[0];
            m_Candidates.Push({swept, pieces});
        }
    }
}

void PatchSet::Bury(SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair) const {
    const bool onTriangle = swept.onFace && ground.kind == Convex::Kind::Triangle;
    const float tolerance = kSeamPerSize * pair.size;
    for (const auto& [normal, level, gap] : m_Footings) {
        if (IsSameDirection(normal, swept.patch.normal)) continue;
        if (onTriangle && Dot(normal, swept.patch.normal) > kFaceCosine) continue;
        const Vec3 touched = ground.Support(-(swept.patch.normal + normal * kLean));
        if (Dot(touched, normal) - ground.radius < level - tolerance) continue;
        const float leastGap = Min(gap, 0.0f) - tolerance;
        if (level - probe.Extent(normal) < leastGap) continue;

        Face top;  // written before it is read
        ground.FindFace(-normal, top);
        if (top.count < 3) continue;  // a round piece has no seams
        Vec3 axis = normal;
        float overhang = 0;
        if (-ground.Extent(-normal) < level - tolerance) {
            if (GapAlong(probe, ground, -top.normal) < leastGap) continue;
            axis = -top.normal;
            overhang = swept.hits ? pair.stride : 0;  // the probe is not over the slope yet
        }
        CollideAlong(swept.patch, probe, ground, axis, {{.range = pair.margin + pair.stride}, pair.size, pair.stride},
                     overhang);
        swept.share = 0;
        return;
    }
}

void PatchSet::Merge(const SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair) {
    const Patch& patch = swept.patch;
    const PieceMaterials materials{probe.material, ground.material};
    const auto isAlike = [&](const Merged& merged) {
        return Dot(merged.patch.normal, patch.normal) > kMergeCosine && merged.materials == materials;
    };
    const auto index = static_cast<uint>(std::ranges::find_if(m_Merged, isAlike) - m_Merged.begin());
    if (index == kMaxPatches) return;
    if (index == m_Merged.Size()) m_Merged.Push({patch, swept.share, false, materials});

    const Footing footing = FootingOf(probe, ground, patch.normal);
    const auto isSame = [&](const Footing& known) { return IsSamePlane(known, footing, pair.size); };
    // A sweep can end on the far face of what it has passed through. A plane that the probe starts beyond holds
    // nothing.
    const bool beyond = swept.share > 0 && footing.gap < -kTrustedPerSize * pair.size;
    if (!beyond && m_Footings.Size() < kMaxPatches && std::ranges::none_of(m_Footings, isSame))
        m_Footings.Push(footing);

    Merged& merged = m_Merged[index];
    merged.rolls = merged.rolls || probe.Rolls() || ground.Rolls();
    const float early = swept.share - merged.share;
    for (int i = 0; i < patch.count; ++i) {
        const float closed = early == 0 ? 0 : Closing(pair, swept.share, patch.points[i], patch.normal) * early;
        m_Members.Push({{patch.points[i], patch.gaps[i] + closed}, index});
    }
}

}  // namespace cairn::detail
