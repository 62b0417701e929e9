#include "collision/patch_set.h"

#include <algorithm>
#include <tuple>

namespace cairn::detail {
namespace {

constexpr float kMergeCosine = 0.9995f;  // patches whose normals are this near share a manifold
constexpr float kLean = 0.05f;           // tips a normal just enough to pick the highest end of what it touches
constexpr std::size_t kMaxHints = 4;

Vec3 BestHint(const Convex& probe, const Convex& ground, std::span<const Vec3> hints) {
    if (hints.size() == 1 || ground.kind == Convex::Kind::Triangle) return hints[0];
    return std::ranges::max(hints.first(std::min(hints.size(), kMaxHints)), {},
                            [&](const Vec3& axis) { return GapAlong(probe, ground, axis); });
}

}  // namespace

std::span<const PatchSet::Merged> PatchSet::Build(const PartPairs& parts, std::span<const PartPairs::Pair> pairs,
                                                  const Encounter& pair, std::span<const Vec3> hints,
                                                  std::span<const Footing> known) {
    m_Candidates.Clear();
    m_Order.Clear();
    for (const PartPairs::Pair& pieces : pairs) {
        const Convex& probe = parts.Probe(pieces);
        const Convex& ground = parts.Ground(pieces);
        const SeparationSearch search{BestHint(probe, ground, hints), pair.margin + pair.stride,
                                      kMarginPerSize * pair.size};
        const SweptPatch swept = SweepPieces(probe, ground, pair, search);
        if (swept.patch.count == 0) continue;
        m_Order.Push(m_Candidates.Size());
        m_Candidates.Push({swept, pieces});
    }

    // What holds the probe comes before what may; faces before edges; then the earliest and the deepest.
    std::ranges::sort(m_Order, {}, [&](uint index) {
        const SweptPatch& swept = m_Candidates[index].swept;
        const bool holds = swept.hits || swept.patch.separation < kTouchPerSize * pair.size;
        return std::tuple(!holds, !swept.onFace, swept.share, swept.patch.separation, index);
    });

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
        ChoosePoints(m_Merged[index].patch, m_Points, pair.size);
    }
    return m_Merged;
}

void PatchSet::Bury(SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair) const {
    if (swept.onFace && ground.kind == Convex::Kind::Triangle && probe.kind != Convex::Kind::Triangle) return;
    const float tolerance = kSeamPerSize * pair.size;
    for (const auto& [normal, level, gap] : m_Footings) {
        if (IsSameDirection(normal, swept.patch.normal)) return;
        const Vec3 touched = ground.Support(-(swept.patch.normal + normal * kLean));
        if (Dot(touched, normal) - ground.radius < level - tolerance) continue;
        const float leastGap = Min(gap, 0.0f) - tolerance;
        if (level - probe.Extent(normal) < leastGap) continue;

        Vec3 axis = normal;
        float overhang = 0;
        if (-ground.Extent(-normal) < level - tolerance) {
            Face slope;  // written before it is read
            ground.FindFace(-normal, slope);
            if (slope.count < 3 || GapAlong(probe, ground, -slope.normal) < leastGap) continue;
            axis = -slope.normal;
            overhang = swept.hits ? pair.stride : 0;  // the probe is not over the slope yet
        }
        CollideAlong(swept.patch, probe, ground, axis, {{.range = pair.margin + pair.stride}, pair.size}, overhang);
        swept.share = 0;
        return;
    }
}

void PatchSet::Merge(const SweptPatch& swept, const Convex& probe, const Convex& ground, const Encounter& pair) {
    const Patch& patch = swept.patch;
    const auto isAlike = [&](const Merged& merged) { return Dot(merged.patch.normal, patch.normal) > kMergeCosine; };
    const auto index = static_cast<uint>(std::ranges::find_if(m_Merged, isAlike) - m_Merged.begin());
    if (index == kMaxPatches) return;
    if (index == m_Merged.Size()) m_Merged.Push({patch, swept.share, false});

    const float level = -ground.Extent(-patch.normal);
    const Footing footing{patch.normal, level, level - probe.Extent(patch.normal)};
    const auto isSame = [&](const Footing& known) { return IsSamePlane(known, footing, pair.size); };
    if (m_Footings.Size() < kMaxPatches && std::ranges::none_of(m_Footings, isSame)) m_Footings.Push(footing);

    Merged& merged = m_Merged[index];
    merged.rolls = merged.rolls || probe.Rolls() || ground.Rolls();
    const float early = swept.share - merged.share;
    for (int i = 0; i < patch.count; ++i) {
        const float closed = early == 0 ? 0 : Closing(pair, swept.share, patch.points[i], patch.normal) * early;
        m_Members.Push({{patch.points[i], patch.gaps[i] + closed}, index});
    }
}

}  // namespace cairn::detail
