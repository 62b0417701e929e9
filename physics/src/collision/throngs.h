#pragma once

#include "collision/contacts.h"
#include "world/world.h"

namespace cairn::detail {

// Bodies that are made inside one another have contacts by the square of their number. While a world has far more
// contacts than any pile could, this picks a few of each such body's, and others in the next step, to drive them apart.
class Throngs {
public:
    explicit Throngs(const World& world) : m_World(world) {}

    void Count(const Contacts& contacts, std::span<const uint> active) {
        m_Counts.Clear();
        if (active.size() <= kHarmlessContacts + std::size_t{kContactsInAnyPile} * m_World.stats.awakeBodies) return;
        m_Counts.Assign(m_World.bodies.SlotCount(), 0);
        for (const uint index : active) {
            const auto [a, b] = contacts[index].bodies;
            if (!AreMerged(a, b)) continue;
            ++m_Counts[a];
            ++m_Counts[b];
        }
    }

    // Whether the pair is to be taken as apart in this step.
    [[nodiscard]] bool Skips(uint a, uint b) const {
        if (m_Counts.IsEmpty()) return false;
        const uint oneIn = std::min(m_Counts[a], m_Counts[b]) / kKeptContacts;
        return oneIn > 1 && (a + b + m_World.stats.steps) % oneIn != 0 && AreMerged(a, b);
    }

private:
    static constexpr uint kHarmlessContacts = 16384;
    static constexpr uint kContactsInAnyPile = 16;  // for each body
    static constexpr uint kKeptContacts = 16;       // likewise
    static constexpr float kMergedPerSize = 0.95f;  // convex bodies whose centres are this near overlap

    [[nodiscard]] bool AreMerged(uint a, uint b) const {
        const Bodies& bodies = m_World.bodies;
        const float near = kMergedPerSize * Min(bodies.surfaces[a].shape.size, bodies.surfaces[b].shape.size);
        return IsDynamic(bodies.surfaces[a]) && IsDynamic(bodies.surfaces[b]) &&
               LengthSquared(bodies.states[a].center - bodies.states[b].center) < near * near;
    }

    const World& m_World;
    Array<uint> m_Counts;  // by slot, of the bodies that it is merged with; empty in an ordinary world
};

}  // namespace cairn::detail
