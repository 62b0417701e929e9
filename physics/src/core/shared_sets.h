#pragma once

#include "core/array.h"

#include <algorithm>
#include <atomic>
#include <cstdint>

namespace cairn::detail {

// Union-find that many threads may use at once (Anderson and Woll, "Wait-free Parallel Algorithms for the Union-Find
// Problem", 1991). A set is named by its lowest member, so the outcome does not depend on their timing.
class SharedSets {
public:
    // Each member must then be given to Part().
    void Resize(std::uint32_t count) { m_Parents.Resize(count); }
    void Part(std::uint32_t member) { m_Parents[member] = member; }

    std::uint32_t Find(std::uint32_t member) {
        for (std::uint32_t parent = ParentOf(member); parent != member;) {
            const std::uint32_t grandparent = ParentOf(parent);
            if (grandparent == parent) return parent;
            std::atomic_ref(m_Parents[member]).store(grandparent, std::memory_order_relaxed);
            member = grandparent;
            parent = ParentOf(member);
        }
        return member;
    }

    void Join(std::uint32_t a, std::uint32_t b) {
        if (ParentOf(a) == ParentOf(b)) return;
        for (a = Find(a), b = Find(b); a != b; a = Find(a), b = Find(b)) {
            std::uint32_t high = std::max(a, b);
            if (std::atomic_ref(m_Parents[high]).compare_exchange_weak(high, std::min(a, b), std::memory_order_relaxed))
                return;
        }
    }

private:
    std::uint32_t ParentOf(std::uint32_t member) {
        return std::atomic_ref(m_Parents[member]).load(std::memory_order_relaxed);
    }

    Array<std::uint32_t> m_Parents;
};

}  // namespace cairn::detail
