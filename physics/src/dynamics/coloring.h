#pragma once

#include "core/array.h"
#include "dynamics/batch.h"

#include <cstdint>
#include <span>

namespace cairn::detail {

// Contacts or joints that are solved side by side, one in each lane of a vector.
struct LinkGroup {
    uint first, count;  // in Coloring::Order()
    bool simple;        // all are contacts of one point, or all are ball joints
    bool strained;      // all are, or none
};

// Sorts a batch's contacts, or its joints, into colours, in each of which no body appears twice.
//
// The order within a colour cannot matter, so it can be cut up for any vector width and any number of threads. The
// colours themselves depend only on the order of the batch's contacts.
class Coloring {
public:
    // For BatchLink or JointLink.
    template <class Link>
    void Build(std::span<const Link> links, uint places, uint lanes);

    // Indices of the batch's links, colour by colour.
    [[nodiscard]] const Array<uint>& Order() const { return m_Order; }
    [[nodiscard]] const Array<LinkGroup>& Groups() const { return m_Groups; }
    // Where each colour ends in Groups(). Any groups after the last hold one contact each, and must go in order.
    [[nodiscard]] std::span<const uint> ColorEnds() const { return m_ColorEnds; }
    // The indices in Groups() of the strained ones, and the links in them.
    [[nodiscard]] const Array<uint>& StrainedGroups() const { return m_StrainedGroups; }
    [[nodiscard]] uint StrainedCount() const { return m_StrainedCount; }

private:
    Array<std::uint64_t> m_UsedColors;  // by place, one bit each
    Array<std::uint8_t> m_Keys;
    Array<uint> m_Order;
    Array<LinkGroup> m_Groups;
    Array<uint> m_ColorEnds, m_StrainedGroups;
    uint m_StrainedCount = 0;
};

}  // namespace cairn::detail
