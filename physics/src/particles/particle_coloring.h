#pragma once

#include "core/array.h"
#include "math/dialect.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>

namespace cairn::detail {

// Sorts springs, bends or contacts into colours, in each of which no particle appears twice. As with Coloring, the
// order within a colour cannot matter, so it can be cut up for any vector width and any number of threads.
class ParticleColoring {
public:
    // Items that are solved side by side, one in each lane of a vector.
    struct Group {
        uint first, count;
    };

    // Each item has an array of `particles`. Those that `isLeftOut` holds for get no colour.
    template <class Item, class Predicate>
    void Build(const Array<Item>& items, uint particleCount, uint lanes, const Predicate& isLeftOut) {
        std::array<uint, kLeftOut + 1> counts{};
        m_UsedColors.Assign(items.IsEmpty() ? 0 : particleCount, 0);
        m_Colors.Resize(items.Size());
        for (uint i = 0; i < items.Size(); ++i) {
            m_Colors[i] = static_cast<std::uint8_t>(isLeftOut(items[i]) ? kLeftOut : Claim(items[i].particles));
            ++counts[m_Colors[i]];
        }

        m_Groups.Clear();
        m_ColorEnds.Clear();
        uint end = 0;
        for (uint color = 0; color < kLeftOut; ++color) {
            const uint width = color == kLeftOver ? 1 : lanes;
            const uint start = std::exchange(end, end + counts[color]);
            for (uint first = start; first < end; first += width) m_Groups.Push({first, std::min(width, end - first)});
            if (color != kLeftOver && end > start) m_ColorEnds.Push(m_Groups.Size());
            counts[color] = start;
        }

        m_Order.Resize(end);
        for (uint i = 0; i < items.Size(); ++i) {
            if (m_Colors[i] != kLeftOut) m_Order[counts[m_Colors[i]]++] = i;
        }
    }

    [[nodiscard]] const Array<Group>& Groups() const { return m_Groups; }
    // Where each colour ends in Groups(). Any groups after the last hold one item each, and must go in order.
    [[nodiscard]] std::span<const uint> ColorEnds() const { return m_ColorEnds; }
    // The index of an item. Lanes past the end of the group repeat its last.
    [[nodiscard]] uint ItemAt(const Group& group, uint lane) const {
        return m_Order[group.first + std::min(lane, group.count - 1)];
    }

private:
    static constexpr uint kLeftOver = 64;  // one more than the colours that a mask can hold
    static constexpr uint kLeftOut = 65;

    uint Claim(std::span<const uint> particles) {
        std::uint64_t used = 0;
        for (const uint particle : particles) used |= m_UsedColors[particle];
        for (const uint particle : particles) m_UsedColors[particle] |= ~used & (used + 1);
        return static_cast<uint>(std::countr_one(used));
    }

    Array<std::uint64_t> m_UsedColors;  // by particle, one bit each
    Array<std::uint8_t> m_Colors;       // by item
    Array<uint> m_Order;
    Array<Group> m_Groups;
    Array<uint> m_ColorEnds;
};

}  // namespace cairn::detail
