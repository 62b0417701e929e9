#pragma once

#include "collision/broad_phase.h"
#include "collision/contacts.h"
#include "core/thread_pool.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// A contact that has points, with all that the island builder needs to know of it.
struct Link {
    uint manifold;
    std::array<uint, 2> bodies;  // slots
    float load, size;            // the manifold's
    std::array<bool, 2> moves;   // false for a static body, or a kinematic one that stands still
    std::uint8_t pointCount;
};

// Brings the manifolds of active contacts up to date, retires the contacts that need no more visits, and reports
// the beginning and end of touch.
class NarrowPhase {
public:
    NarrowPhase(World& world, Contacts& contacts, const BroadPhase& broadPhase, ThreadPool& threads)
        : m_World(world), m_Contacts(contacts), m_BroadPhase(broadPhase), m_Threads(threads) {}

    void BeginStep();

    // Examines the contacts that have become active since the last call in this step. Returns the sleeping bodies
    // that turn out to be touched; waking them makes more contacts active.
    std::span<const uint> Collide();

    [[nodiscard]] std::span<const Link> Links() const { return m_Links; }

    // After the solve, which decides whether a contact that was still open did close.
    void ReportEvents();

private:
    // A contact that one of its bodies wants events for.
    struct Watched {
        uint contact;
        Touch touch;
    };

    // A manifold that has yet to be given a place in the pool.
    struct NewManifold {
        uint contact;
        uint link;  // among the chunk's
        Manifold manifold;
    };

    struct alignas(kCacheLine) ChunkResults {
        uint kept, links;  // written in place, from where the chunk begins
        Array<uint> lost, parted;
        Array<NewManifold> met;
        Array<uint> touchedSleepers;
        Array<Watched> watched;
    };

    // Returns whether the contact stays active.
    bool Examine(uint index, Link* links, ChunkResults& results);
    void ApplyChanges(ChunkResults& results, Link* links);
    void Prefetch(std::span<const uint> upcoming) const;

    World& m_World;
    Contacts& m_Contacts;
    const BroadPhase& m_BroadPhase;
    ThreadPool& m_Threads;
    uint m_Examined = 0;  // of the active list, in this step
    Array<Link> m_Links;
    Array<Watched> m_Watched;
    Array<uint> m_TouchedSleepers;
    std::vector<ChunkResults> m_Results;
};

}  // namespace cairn::detail
