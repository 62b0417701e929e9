#pragma once

#include <cairn/physics/collider_type.h>
#include <cairn/physics/pair_routine.h>

#include <algorithm>
#include <map>
#include <utility>

namespace cairn::detail {

// The routines that the user has given for pairs of collider types. They come before the built-in ones.
class PairTable {
public:
    struct Entry {
        ColliderType first;  // the type that the routine takes first
        PairRoutine routine;
    };

    // An empty routine removes the entry.
    void Set(ColliderType a, ColliderType b, PairRoutine routine) {
        m_Entries.erase(std::minmax(a, b));
        if (routine) m_Entries.emplace(std::minmax(a, b), Entry{a, std::move(routine)});
    }

    [[nodiscard]] bool IsEmpty() const { return m_Entries.empty(); }

    // Null if there is none, in either order.
    [[nodiscard]] const Entry* Find(ColliderType a, ColliderType b) const {
        const auto found = m_Entries.find(std::minmax(a, b));
        return found == m_Entries.end() ? nullptr : &found->second;
    }

private:
    std::map<std::pair<ColliderType, ColliderType>, Entry> m_Entries;
};

}  // namespace cairn::detail
