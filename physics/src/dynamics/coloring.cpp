#include "dynamics/coloring.h"

#include <algorithm>
#include <bit>
#include <utility>

namespace cairn::detail {
namespace {

constexpr uint kColors = 63;  // the last bit of a mask stays free, for the contacts that are left over

// A key is a colour and a kind, which has these bits.
constexpr uint kSimple = 1;
constexpr uint kStrained = 2;
constexpr uint kKinds = 4;

uint KindOf(const BatchLink& contact) {
    return (contact.pointCount == 1 ? kSimple : 0) | (contact.strained ? kStrained : 0);
}
uint KindOf(const JointLink& joint) { return IsPlainBall(joint.locked, joint.driven) ? kSimple : 0; }

}  // namespace

template <class Link>
void Coloring::Build(std::span<const Link> links, uint places, uint lanes) {
    std::array<uint, std::size_t{kKinds} * (kColors + 1)> counts{};
    const auto linkCount = static_cast<uint>(links.size());
    m_UsedColors.Assign(places, 0);
    m_Keys.Resize(linkCount);
    for (uint i = 0; i < linkCount; ++i) {
        const auto [a, b] = links[i].places;
        const auto color = static_cast<uint>(std::countr_one(m_UsedColors[a] | m_UsedColors[b]));
        const std::uint64_t bit = color < kColors ? std::uint64_t{1} << color : 0;
        m_UsedColors[a] |= bit;
        m_UsedColors[b] |= bit;
        m_UsedColors[0] = 0;
        m_Keys[i] = static_cast<std::uint8_t>(kKinds * color + KindOf(links[i]));
        ++counts[m_Keys[i]];
    }

    m_Groups.Clear();
    m_ColorEnds.Clear();
    m_StrainedGroups.Clear();
    m_StrainedCount = 0;
    uint end = 0;
    for (uint key = 0; key < counts.size() && (end < linkCount || key % kKinds != 0); ++key) {
        const bool colored = key < kKinds * kColors;
        const bool strained = (key & kStrained) != 0;
        const uint width = colored ? lanes : 1;
        const uint start = std::exchange(end, end + counts[key]);
        for (uint first = start; first < end; first += width) {
            if (strained) m_StrainedGroups.Push(m_Groups.Size());
            m_Groups.Push({first, std::min(width, end - first), (key & kSimple) != 0, strained});
        }
        if (strained) m_StrainedCount += counts[key];
        if (colored && key % kKinds == kKinds - 1) m_ColorEnds.Push(m_Groups.Size());
        counts[key] = start;
    }

    m_Order.Resize(linkCount);
    for (uint i = 0; i < linkCount; ++i) m_Order[counts[m_Keys[i]]++] = i;
}

template void Coloring::Build(std::span<const BatchLink>, uint, uint);
template void Coloring::Build(std::span<const JointLink>, uint, uint);

}  // namespace cairn::detail
