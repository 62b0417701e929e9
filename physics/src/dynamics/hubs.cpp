#include "dynamics/hubs.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kHubContacts = 14;  // loaded contacts that make a hub; a ball in a heap has at most 12
constexpr uint kContactsPerShare = 6;

}  // namespace

Batch Hubs::Split(const Batch& batch) {
    m_Hubs.Clear();
    auto places = static_cast<uint>(batch.bodies.size()) + 1;
    m_Counts.Assign(places, 0);
    for (const BatchLink& link : batch.links) {
        for (const uint place : link.places) m_Counts[place] += link.loaded ? 1 : 0;
    }
    for (uint place = 1; place <= batch.ownedBodies; ++place) {
        if (m_Counts[place] < kHubContacts) continue;
        const uint copies = (m_Counts[place] - 1) / kContactsPerShare;
        m_Hubs.Push({place, places, places + copies});
        places += copies;
    }
    if (m_Hubs.IsEmpty()) return batch;

    m_Bodies.Resize(places - 1);
    std::ranges::copy(batch.bodies, m_Bodies.begin());
    m_HubOfPlace.Assign(m_Counts.Size(), kNone);
    for (uint index = 0; index < m_Hubs.Size(); ++index) {
        const Hub& hub = m_Hubs[index];
        std::ranges::fill(m_Bodies.Slice(hub.firstCopy - 1, hub.endCopy - hub.firstCopy), m_Bodies[hub.place - 1]);
        m_HubOfPlace[hub.place] = index;
    }

    m_Links.Clear();
    for (BatchLink link : batch.links) {
        for (uint side = 0; side < 2; ++side) {
            if (m_HubOfPlace[link.places[side]] == kNone) continue;
            const Hub& hub = m_Hubs[m_HubOfPlace[link.places[side]]];
            const uint shares = hub.endCopy - hub.firstCopy + 1;
            const uint share = m_Counts[hub.place]++ % shares;  // dealt in turn
            link.places[side] = share == 0 ? hub.place : hub.firstCopy + share - 1;
            link.shares[side] = static_cast<float>(shares);
        }
        m_Links.Push(link);
    }
    return {m_Bodies, batch.ownedBodies, m_Links, batch.subSteps, batch.joints, batch.particles};
}

}  // namespace cairn::detail
