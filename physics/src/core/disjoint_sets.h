#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <vector>

namespace cairn::detail {

// Union-find. A set is named by its lowest member.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : m_Parents(count) { std::iota(m_Parents.begin(), m_Parents.end(), 0U); }

    std::uint32_t Find(std::uint32_t member) {
        while (m_Parents[member] != member) member = m_Parents[member] = m_Parents[m_Parents[member]];
        return member;
    }

    // Returns whether they were apart.
    bool Join(std::uint32_t a, std::uint32_t b) {
        const auto [low, high] = std::minmax({Find(a), Find(b)});
        m_Parents[high] = low;
        return low != high;
    }

    // The members of each set, all in rising order.
    std::vector<std::vector<std::uint32_t>> List() {
        std::vector<std::vector<std::uint32_t>> sets;
        std::vector<std::size_t> places(m_Parents.size());
        for (std::uint32_t member = 0; member < m_Parents.size(); ++member) {
            if (Find(member) == member) {
                places[member] = sets.size();
                sets.emplace_back();
            }
            sets[places[Find(member)]].push_back(member);
        }
        return sets;
    }

private:
    std::vector<std::uint32_t> m_Parents;
};

}  // namespace cairn::detail
