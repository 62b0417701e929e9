#pragma once

#include "core/adjacency.h"

namespace cairn::detail {

// Ordered pairs of bodies, each with an index that it keeps. Finding one takes time in proportion to the pairs of
// whichever of its bodies has fewer.
class PairSet {
public:
    using Pair = std::array<uint, 2>;  // slots

    [[nodiscard]] uint Count() const { return m_Pairs.Size() - m_Free.Size(); }
    [[nodiscard]] const Pair& operator[](uint index) const { return m_Pairs[index]; }

    [[nodiscard]] uint CountOf(uint body) const { return body < m_Counts.Size() ? m_Counts[body] : 0; }

    // Its index, or kNone.
    [[nodiscard]] uint Find(const Pair& pair) const {
        uint found = kNone;
        ForEachOf(pair[CountOf(pair[0]) <= CountOf(pair[1]) ? 0 : 1], [&](uint index, uint /*side*/) {
            if (m_Pairs[index] == pair) found = index;
        });
        return found;
    }

    // It must be new. Returns its index.
    uint Add(const Pair& pair) {
        if (m_Free.IsEmpty()) {
            m_Free.Push(m_Pairs.Size());
            m_Pairs.Push({});
        }
        const uint index = m_Free.Pop();
        m_Pairs.Edit(index) = pair;
        m_Counts.Extend(std::max(pair[0], pair[1]) + 1, 0);
        m_Lists.ReserveBodies(m_Counts.Size());
        m_Lists.Add(index, pair);
        for (const uint body : pair) ++m_Counts.Edit(body);
        return index;
    }

    void Remove(uint index) {
        m_Lists.Remove(index, m_Pairs[index]);
        for (const uint body : m_Pairs[index]) --m_Counts.Edit(body);
        m_Free.Push(index);
    }

    // Calls visit(pair's index, the body's side of it), which may remove that pair.
    template <class Visit>
    void ForEachOf(uint body, const Visit& visit) const {
        if (CountOf(body) > 0) m_Lists.ForEachOf(body, visit);
    }

private:
    friend struct StateAccess;

    Tracked<Pair> m_Pairs;
    Tracked<uint> m_Free;
    Tracked<uint> m_Counts;  // by body
    Adjacency m_Lists;
};

}  // namespace cairn::detail
