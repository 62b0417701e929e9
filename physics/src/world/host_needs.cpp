#include "world/host_needs.h"

#include "geometry/aabb.h"
#include "particles/constants.h"

#include <algorithm>

namespace cairn::detail {

HostNeeds::HostNeeds(const World& world) : m_World(world), m_HookFlags(world.hooks.Flags()) {
    for (const ParticleSet& set : world.particleSets) {
        if (set.particles.IsEmpty()) continue;
        Aabb bounds = EmptyBox();
        for (const Particle& particle : set.particles)
            bounds = Union(bounds, Swept({particle.position, particle.position}, particle.velocity * world.parameters.timeStep));
        const float reach = (1 + kMarginPerRadius + kMostSwervePerRadius) * set.settings.radius;
        m_ParticleBounds.push_back(Grown(bounds, reach + world.parameters.fallDistance));
        for (const Attachment& attachment : set.attachments) m_ParticleBodies.push_back(attachment.body);
        for (const Neighbor& neighbor : set.neighbors) m_ParticleBodies.push_back(neighbor.body);
    }
    std::ranges::sort(m_ParticleBodies);
}

bool HostNeeds::IsEmpty() const {
    return m_HookFlags == 0 && m_ParticleBounds.empty() && m_World.pairRoutines.IsEmpty() &&
           m_World.bodies.CountWith(kBodyBreakable) == 0;
}

CpuFallback HostNeeds::Of(uint slot) const {
    const BodySurface& body = m_World.bodies.surfaces[slot];
    if ((body.flags & m_HookFlags) != 0) return CpuFallback::Hook;
    if ((body.flags & kBodyBreakable) != 0) return CpuFallback::Breakable;
    if (HasShape(body) && m_World.pairRoutines.MayServe(m_World.bodies.forms[slot])) return CpuFallback::PairRoutine;
    if (m_ParticleBounds.empty() || !IsDynamic(body)) return CpuFallback::None;
    const Aabb bounds = StepBounds(m_World.bodies.states[slot], body, m_World.parameters);
    const bool near = std::ranges::any_of(m_ParticleBounds, [&](const Aabb& set) { return Overlap(set, bounds); });
    return near || std::ranges::binary_search(m_ParticleBodies, slot) ? CpuFallback::Particles : CpuFallback::None;
}

}  // namespace cairn::detail
