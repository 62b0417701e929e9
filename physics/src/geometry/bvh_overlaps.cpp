// Bvh::FindOverlaps(), compiled once for each vector width.
#include "geometry/bvh.h"

#include <bit>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "geometry/bvh_overlaps.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

// One bit for each lane whose box overlaps.
HWY_INLINE uint OverlappingLanes(const Bvh::Node& node, const Aabb& box) {
    const hn::CappedTag<float, Bvh::kWidth> d;
    uint lanes = 0;
    for (std::size_t i = 0; i < Bvh::kWidth; i += hn::Lanes(d)) {
        const auto x = hn::And(hn::Le(hn::Load(d, &node.lowX[i]), hn::Set(d, box.high.x)),
                               hn::Ge(hn::Load(d, &node.highX[i]), hn::Set(d, box.low.x)));
        const auto y = hn::And(hn::Le(hn::Load(d, &node.lowY[i]), hn::Set(d, box.high.y)),
                               hn::Ge(hn::Load(d, &node.highY[i]), hn::Set(d, box.low.y)));
        const auto z = hn::And(hn::Le(hn::Load(d, &node.lowZ[i]), hn::Set(d, box.high.z)),
                               hn::Ge(hn::Load(d, &node.highZ[i]), hn::Set(d, box.low.z)));
        std::array<std::uint8_t, 8> bits{};
        hn::StoreMaskBits(d, hn::And(hn::And(x, y), z), bits.data());
        lanes |= uint{bits[0]} << i;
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
            for (; lanes != 0; lanes &= lanes - 1)
                found->Push(node.children[static_cast<uint>(std::countr_zero(lanes))]);
        } else {
            for (; lanes != 0; lanes &= lanes - 1)
                stack[size++] = node.children[static_cast<uint>(std::countr_zero(lanes))];
        }
    }
}

}  // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

HWY_EXPORT(FindOverlapsFrom);

void Bvh::FindOverlaps(const Aabb& box, Array<uint>& found) const {
    if (m_Root != kNone) HWY_DYNAMIC_DISPATCH(FindOverlapsFrom)(m_Nodes.Data(), m_Root, &box, &found);
}

}  // namespace cairn::detail
#endif
