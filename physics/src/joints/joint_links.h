#pragma once

#include "collision/link.h"
#include "core/thread_pool.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// Fills World::jointLinks with the enabled joints of the awake dynamic bodies, and the effort that each asks for.
class JointLister {
public:
    JointLister(World& world, ThreadPool& threads) : m_World(world), m_Threads(threads) {}

    void List(std::span<const uint> awake, std::span<const Link> contacts, const Array<Manifold>& manifolds);

private:
    struct alignas(kCacheLine) ChunkResults {
        Array<JointLink> links;
        uint first = 0;  // in the whole list
    };

    void ListJointsOf(uint body, Array<JointLink>& links);

    World& m_World;
    ThreadPool& m_Threads;
    std::vector<ChunkResults> m_Results;
};

}  // namespace cairn::detail
