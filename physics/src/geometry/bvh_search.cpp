// The searches of a Bvh, compiled once for each vector width.
#include "core/prefetch.h"
#include "geometry/bvh.h"
#include "geometry/ray_span.h"

#include <bit>
#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/bvh_search.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Tag = hn::CappedTag<float, Bvh::kWidth>;
using Lanes = std::array<float, Bvh::kWidth>;

HWY_INLINE uint BitsOf(hn::Mask<Tag> mask) {
    std::array<std::uint8_t, 8> bits{};
    hn::StoreMaskBits(Tag(), mask, bits.data());
    return bits[0];
}

HWY_INLINE uint FirstLane(uint lanes) { return static_cast<uint>(std::countr_zero(lanes)); }

// One bit for each lane whose box overlaps.
HWY_INLINE uint OverlappingLanes(const Bvh::Node& node, const Aabb& box) {
    const Tag d;
    uint lanes = 0;
    for (std::size_t i = 0; i < Bvh::kWidth; i += hn::Lanes(d)) {
        const auto x = hn::And(hn::Le(hn::Load(d, &node.lowX[i]), hn::Set(d, box.high.x)),
                               hn::Ge(hn::Load(d, &node.highX[i]), hn::Set(d, box.low.x)));
        const auto y = hn::And(hn::Le(hn::Load(d, &node.lowY[i]), hn::Set(d, box.high.y)),
                               hn::Ge(hn::Load(d, &node.highY[i]), hn::Set(d, box.low.y)));
        const auto z = hn::And(hn::Le(hn::Load(d, &node.lowZ[i]), hn::Set(d, box.high.z)),
                               hn::Ge(hn::Load(d, &node.highZ[i]), hn::Set(d, box.low.z)));
        lanes |= BitsOf(hn::And(hn::And(x, y), z)) << i;
    }
    return lanes;
}

void FindOverlapsFrom(const Bvh::Node* nodes, uint root, const Aabb* query, Array<uint>* found) {
    const Aabb box = *query;
    std::array<uint, Bvh::kMaxStack> stack;  // written before it is read
    stack[0] = root;
    for (uint size = 1; size > 0;) {
        const Bvh::Node& node = nodes[stack[--size]];
        uint lanes = OverlappingLanes(node, box);
        if (node.isLeaf) {
            for (; lanes != 0; lanes &= lanes - 1) found->Push(node.children[FirstLane(lanes)]);
        } else {
            for (; lanes != 0; lanes &= lanes - 1) stack[size++] = node.children[FirstLane(lanes)];
        }
    }
}

// A path that grazes a box or ends on it must not be lost to rounding, so boxes are padded and distances stretched.
constexpr float kStretch = 1.00001f;

// How a path crosses the two planes of a box that face along one axis.
class Slab {
public:
    using Planes = Lanes Bvh::Node::*;

    // It has no branch, because the signs of rays cannot be foreseen.
    HWY_INLINE Slab(float start, float half, float speed, Planes low, Planes high)
        : m_Near(std::array{low, high}[std::signbit(speed) ? 1 : 0]),
          m_Far(std::array{high, low}[std::signbit(speed) ? 1 : 0]),
          m_Front(start + std::copysign(half, speed)),
          m_Back(start - std::copysign(half, speed)),
          m_Slowness(std::copysign(1 / (Abs(speed) + kLeastRaySpeed), speed)) {}

    [[nodiscard]] HWY_INLINE hn::Vec<Tag> Entry(const Bvh::Node& node, std::size_t lane) const {
        return Reach((node.*m_Near)[lane], m_Front);
    }
    [[nodiscard]] HWY_INLINE hn::Vec<Tag> Exit(const Bvh::Node& node, std::size_t lane) const {
        return Reach((node.*m_Far)[lane], m_Back);
    }

private:
    [[nodiscard]] HWY_INLINE hn::Vec<Tag> Reach(const float& planes, float from) const {
        const Tag d;
        return hn::Mul(hn::Sub(hn::Load(d, &planes), hn::Set(d, from)), hn::Set(d, m_Slowness));
    }

    Planes m_Near, m_Far;
    float m_Front, m_Back, m_Slowness;
};

// One bit for each lane whose box the path enters within the distance.
HWY_INLINE uint EnteredLanes(const Bvh::Node& node, const std::array<Slab, 3>& slabs, float distance, Lanes& entries) {
    const Tag d;
    const auto& [x, y, z] = slabs;
    uint lanes = 0;
    for (std::size_t i = 0; i < Bvh::kWidth; i += hn::Lanes(d)) {
        const auto entry = hn::Max(hn::Max(x.Entry(node, i), y.Entry(node, i)), hn::Max(z.Entry(node, i), hn::Zero(d)));
        const auto exit =
            hn::Min(hn::Min(x.Exit(node, i), y.Exit(node, i)), hn::Min(z.Exit(node, i), hn::Set(d, distance)));
        hn::StoreU(hn::Abs(entry), d, &entries[i]);  // never -0
        lanes |= BitsOf(hn::Le(entry, hn::Mul(exit, hn::Set(d, kStretch)))) << i;
    }
    return lanes;
}

HWY_INLINE void Prefetch(const Bvh::Node& node) {
    for (std::size_t line = 0; line < sizeof node; line += kCacheLine) {
        PrefetchLine(reinterpret_cast<const std::byte*>(&node) + line);
    }
}

// A child that the path enters. It is one word, so that it is stored and loaded whole.
class Waiting {
public:
    Waiting() = default;
    HWY_INLINE Waiting(float entry, uint child) : m_Bits(std::uint64_t{std::bit_cast<uint>(entry)} << 32U | child) {}

    [[nodiscard]] HWY_INLINE uint Child() const { return static_cast<uint>(m_Bits); }
    [[nodiscard]] HWY_INLINE bool IsWithin(float distance) const {
        return std::bit_cast<float>(static_cast<uint>(m_Bits >> 32U)) <= kStretch * distance;
    }
    // Floats that are not negative sort as their bits do.
    [[nodiscard]] HWY_INLINE bool IsBefore(const Waiting& other) const { return m_Bits < other.m_Bits; }

private:
    std::uint64_t m_Bits;
};

void WalkFrom(const Bvh::Node* nodes, uint root, const Bvh::Path* path) {
    const Vec3 half = path->halfExtents + Vec3(kRayRounding * Largest(Abs(path->center)) + 1e-9f);
    const std::array slabs{Slab(path->center.x, half.x, path->direction.x, &Bvh::Node::lowX, &Bvh::Node::highX),
                           Slab(path->center.y, half.y, path->direction.y, &Bvh::Node::lowY, &Bvh::Node::highY),
                           Slab(path->center.z, half.z, path->direction.z, &Bvh::Node::lowZ, &Bvh::Node::highZ)};
    std::array<Waiting, Bvh::kMaxStack> stack;  // written before it is read
    stack[0] = {0, root};
    for (uint size = 1; size > 0;) {
        const Waiting next = stack[--size];
        if (!next.IsWithin(*path->distance)) continue;
        const Bvh::Node& node = nodes[next.Child()];
        Lanes entries;
        const uint first = size;
        // The nearest child ends on top.
        for (uint lanes = EnteredLanes(node, slabs, *path->distance, entries); lanes != 0; lanes &= lanes - 1) {
            const Waiting child{entries[FirstLane(lanes)], node.children[FirstLane(lanes)]};
            if (!node.isLeaf) Prefetch(nodes[child.Child()]);
            uint at = size++;
            for (; at > first && stack[at - 1].IsBefore(child); --at) stack[at] = stack[at - 1];
            stack[at] = child;
        }
        if (!node.isLeaf) continue;
        while (size > first) {
            const Waiting leaf = stack[--size];
            if (leaf.IsWithin(*path->distance)) path->call(path->visitor, leaf.Child());
        }
    }
}

}  // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

HWY_EXPORT(FindOverlapsFrom);
HWY_EXPORT(WalkFrom);

void Bvh::FindOverlaps(const Aabb& box, Array<uint>& found) const {
    if (m_Root != kNone) HWY_DYNAMIC_DISPATCH(FindOverlapsFrom)(m_Nodes.Data(), m_Root, &box, &found);
}

void Bvh::Walk(const Path& path) const { HWY_DYNAMIC_DISPATCH(WalkFrom)(m_Nodes.Data(), m_Root, &path); }

}  // namespace cairn::detail
#endif
