#include "particle_mirror.h"

#include "particles/effort.h"
#include "world/materials.h"

#include <algorithm>
#include <bit>
#include <cstring>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kMostTurns = 60000;  // of all an invocation's loops; lavapipe allows 65,535
constexpr uint kPatience = 60;      // steps for which the CPU keeps a crowded set

}  // namespace

bool ParticleMirror::Stage() {
    std::vector<ParticleSet>& sets = m_World.particleSets;
    for (std::size_t unseen = m_Entries.size(); unseen < sets.size(); ++unseen) sets[unseen].revised = true;
    m_Entries.resize(sets.size());
    for (uint slot = 0; slot < sets.size(); ++slot) {
        FollowNeighbors(sets[slot], m_World.bodies);
        if (sets[slot].revised) m_Entries[slot].table = TabulateParticles(sets[slot]);
    }

    // Those that do not fit come last, where the arrays for solving do not reach.
    ParticleCounts used;
    for (const bool fits : {true, false}) {
        for (uint slot = 0; slot < sets.size(); ++slot) {
            Entry& entry = m_Entries[slot];
            if (entry.table.fits != fits) continue;
            const SetPlace place = PlaceParticles(entry.table, used);
            if (std::memcmp(&place, &entry.place, sizeof place) != 0) sets[slot].revised = true;
            entry.place = place;
        }
        if (fits) m_Solved = used;
    }
    m_ParticleCount = used.particles;
    if (sets.empty()) return false;

    const bool lost = m_Memory.ReserveParticles(static_cast<uint>(sets.size()), m_ParticleCount, m_Solved);
    for (uint slot = 0; slot < sets.size(); ++slot) {
        ParticleSet& set = sets[slot];
        Entry& entry = m_Entries[slot];
        const bool stale = std::exchange(set.revised, false) || lost;
        if (stale) UploadParticles(set, slot, entry.table, entry.place, m_Memory, m_Uploader);
        if (!entry.table.fits || !(stale || set.awake)) continue;
        m_Uploader.Write(m_Memory.particleLoads, entry.place.particles.first, set.loads);
        entry.effort = ParticleEffort(set, m_World.parameters);
    }
    return std::ranges::any_of(sets, [](const ParticleSet& set) { return set.awake && !set.particles.IsEmpty(); });
}

uint ParticleMirror::FlagsOf(const ParticleSet& set, const Entry& entry) const {
    if (set.particles.IsEmpty()) return 0;
    uint flags =
        entry.table.fits && entry.stepsOnHost == 0 && set.pairs.Size() <= entry.table.counts.pairs ? 0 : kSetOnHost;
    if (!set.loads.IsEmpty()) flags |= kSetLoaded;
    if (set.awake)
        flags |= m_World.sleepingEnabled && set.restTime >= kTimeToSleep ? kSetAwake : kSetAwake | kSetRestless;
    for (const Particle& particle : set.particles) {
        if (particle.IsPinned()) flags |= particle.velocity == Vec3(0) ? kSetHeld : kSetHeld | kSetRestless;
    }
    return flags;
}

void ParticleMirror::Plan(StepPlan& plan, Tally& start) {
    plan.setCount = static_cast<uint>(m_Entries.size());
    plan.solved = m_Solved;
    start.launches[kEachParticle] = LaunchOver(0, m_ParticleCount, kGroupSize);
    start.launches[kEachSet] = LaunchOver(0, plan.setCount, 1);
    for (uint slot = 0; slot < plan.setCount; ++slot) {
        const ParticleSet& set = m_World.particleSets[slot];
        const ParticleSettings& settings = set.settings;
        Entry& entry = m_Entries[slot];
        const uint divisions = DivisionsFor(entry.effort, plan.subSteps, m_World.parameters);
        const uint perDispatch = kMostTurns / std::max(entry.table.turns, 1U);
        entry.flags = FlagsOf(set, entry);
        entry.subSteps = divisions * plan.subSteps;
        if (entry.stepsOnHost > 0) --entry.stepsOnHost;
        if ((entry.flags & kSetOnHost) == 0)
            plan.setDispatches = std::max(plan.setDispatches, DivideRoundingUp(divisions, perDispatch));
        m_Memory.stagedSets.Mapped()[slot] = {
            entry.place,
            entry.flags,
            set.pairs.Size(),
            settings.collisionGroup,
            settings.collisionMask,
            ToMaterial({.dynamicFriction = settings.friction, .restitution = settings.restitution}),
            settings.radius,
            settings.damping,
            MostStiffness(set, m_World.parameters),
            divisions,
            perDispatch};
    }
}

void ParticleMirror::GiveUpCrowded() {
    for (uint slot = 0; slot < m_Entries.size(); ++slot) {
        if (!Has(slot, kSetCrowded)) continue;
        m_Entries[slot].stepsOnHost = kPatience;
        m_Memory.stagedSets.Mapped()[slot].flags = m_Entries[slot].flags | kSetOnHost;
    }
}

void ParticleMirror::ListHostSets(Array<uint>& slots) const {
    for (uint slot = 0; slot < m_Entries.size(); ++slot) {
        if (Has(slot, kSetOnHost)) slots.Push(slot);
    }
}

// A sub-step passes twice over each bond, and three times over each particle and pair.
std::uint64_t ParticleMirror::CountSweptBytes() const {
    constexpr std::size_t kEndBytes = 3 * sizeof(Vec3);
    std::uint64_t bytes = 0;
    for (uint slot = 0; slot < m_Entries.size(); ++slot) {
        if (!Has(slot, kSetSimulated)) continue;
        const ParticleCounts& counts = m_Entries[slot].table.counts;
        const std::size_t bonds =
            counts.springs * (sizeof(SpringRow) + 2 * kEndBytes) + counts.bends * (sizeof(BendRow) + 3 * kEndBytes);
        const std::size_t pairs =
            m_Memory.returnedOutcomes.Mapped()[slot].pairCount * (sizeof(PairWork) + 2 * kEndBytes);
        bytes += m_Entries[slot].subSteps *
                 (2 * bonds + 3 * (pairs + counts.particles * (sizeof(ParticleWork) + sizeof(SurfacePlane))));
    }
    return bytes;
}

void ParticleMirror::Read() {
    PhysicsStats& stats = m_World.stats;
    for (uint slot = 0; slot < m_Entries.size(); ++slot) {
        ParticleSet& set = m_World.particleSets[slot];
        const Entry& entry = m_Entries[slot];
        if (Has(slot, kSetOnHost) || set.particles.IsEmpty()) continue;
        if (!Has(slot, kSetSimulated)) {
            if (set.awake) set.PutToSleep();
            continue;
        }
        if (!set.awake) set.Wake();
        ReadParticles(set, slot, entry.table, entry.place, m_Memory);
        const SetOutcome& outcome = m_Memory.returnedOutcomes.Mapped()[slot];
        set.effort = entry.effort;
        Appraise(set,
                 {Has(slot, kSetHeld), entry.subSteps, Sqrt(std::bit_cast<float>(outcome.fastestBits)),
                  std::bit_cast<float>(outcome.overlapBits)},
                 m_World.parameters);
        StopTunneling(set);
        stats.awakeParticles += set.particles.Size();
        stats.particleSubSteps = std::max(stats.particleSubSteps, entry.subSteps);
    }
}

void ParticleMirror::StopTunneling(ParticleSet& set) {
    if (std::ranges::none_of(set.particles,
                             [&](const Particle& particle) { return MayHaveTunneled(particle, set.settings); }))
        return;
    m_World.trees.Refresh(m_World.bodies);
    for (uint i = 0; i < set.particles.Size(); ++i) set.revised = m_Search.StopTunneling(set, i) || set.revised;
}

}  // namespace cairn::detail::vulkan
