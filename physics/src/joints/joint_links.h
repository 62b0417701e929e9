#pragma once

#include "collision/link.h"
#include "core/thread_pool.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// A body that is tiny beside its arm gets enough inertia to keep its joint's matrix in precision. One that passes on
// the load of a far heavier body gets more, or the joint would be so much softer across the arm than along it that it
// shook.
inline float LeastMassAtArm(const World& world, const JointLink& link, uint side) {
    constexpr float kOwnShare = 0.03f;
    constexpr float kPartnerShare = 0.003f;
    const float own = world.bodies.surfaces[link.bodies[side]].mass;
    if (!link.moves[1 - side] || world.joints.CountOf(link.bodies[side]) == 1) return kLeastInertiaShare * own;
    const float partner = world.bodies.surfaces[link.bodies[1 - side]].mass;
    return Clamp(kPartnerShare * partner, kLeastInertiaShare * own, kOwnShare * own);
}

// Fills in a link whose joint is set.
void DescribeJoint(World& world, JointLink& link);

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
