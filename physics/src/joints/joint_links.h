#pragma once

#include "collision/link.h"
#include "core/thread_pool.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// Calls visit(slot) for each joint that acts on a dynamic body. One between two of those is listed by the second.
template <class Visit>
void ForEachActingJoint(const World& world, uint body, const Visit& visit) {
    const auto flagsOf = [&](uint slot) { return slot == kNone ? 0 : world.bodies.surfaces[slot].flags; };
    if (world.joints.CountOf(body) == 0 || (flagsOf(body) & kBodyDynamic) == 0) return;
    world.joints.ForEachOf(body, [&](uint slot, uint side) {
        const JointRecord& joint = world.joints[slot];
        const uint skipped = side == 0 ? kBodyDisabled | kBodyDynamic : kBodyDisabled;
        if ((flagsOf(joint.bodies[1 - side]) & skipped) == 0 && joint.enabled && (joint.locked | joint.driven) != 0)
            visit(slot);
    });
}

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
