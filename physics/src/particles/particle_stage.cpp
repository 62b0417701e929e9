#include "particles/particle_stage.h"

#include "particles/effort.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kParticlesPerShare = 128;

void StepAlone(ParticleRun& run, ThreadPool* threads) {
    run.Begin(static_cast<uint>(run.world->parameters.minSubSteps), nullptr, threads);
    while (run.done < run.subSteps) run.SubStep();
    run.Finish();
}

}  // namespace

ParticleStage::ParticleStage(World& world, ThreadPool& threads) : m_World(world), m_Threads(threads) {
    m_Searches.reserve(threads.ThreadCount());
    for (uint thread = 0; thread < threads.ThreadCount(); ++thread) m_Searches.emplace_back(world);
}

void ParticleStage::BeginStep() {
    const ScopedMemory memory(m_World.memory);
    m_Runs.resize(m_World.particleSets.size());
    m_Enlisted.Assign(static_cast<uint>(m_Runs.size()), false);
    m_Coupled.clear();
    m_Lone.clear();
}

// Whether a restless body is near enough to a sleeping set for its particles to be worth a look.
bool ParticleStage::IsApproached(const ParticleSet& set) {
    const Aabb near = Grown(set.bounds, (1 + kMarginPerRadius) * set.settings.radius + m_World.parameters.fallDistance);
    const auto search = [&](BodyTrees::Layer layer) {
        m_World.trees.Trees()[static_cast<std::size_t>(layer)].FindOverlaps(near, m_Slots);
    };
    m_Slots.Clear();
    search(BodyTrees::Layer::Awake);
    if (!m_World.bodies.edited.IsEmpty()) search(BodyTrees::Layer::Static);
    return std::ranges::any_of(m_Slots, [&](uint body) {
        return IsRestless(m_World.bodies, body) && CanCollide(set.settings, m_World.bodies.surfaces[body]);
    });
}

void ParticleStage::ListShares(uint set) {
    const uint count = m_World.particleSets[set].particles.Size();
    for (uint begin = 0; begin < count; begin += kParticlesPerShare) {
        m_Shares.Push({set, begin, std::min(begin + kParticlesPerShare, count)});
    }
}

bool ParticleStage::CollideAndWake(AwakeSet& awake) {
    if (m_Runs.empty()) return false;
    m_World.trees.Commit();
    const bool quiet = awake.Slots().empty() && m_World.bodies.edited.IsEmpty();
    m_Shares.Clear();
    for (uint slot = 0; slot < m_Runs.size(); ++slot) {
        ParticleSet& set = m_World.particleSets[slot];
        if (m_Enlisted[slot] || !IsHere(slot) || set.particles.IsEmpty() || (quiet && !set.awake)) continue;
        FollowNeighbors(set, m_World.bodies);
        if (set.awake || IsApproached(set)) ListShares(slot);
    }

    if (m_Found.size() < m_Shares.Size()) m_Found.resize(m_Shares.Size());
    m_Threads.ForEachChunk(m_Shares.Size(), 1, [&](const Chunk& chunk) {
        const Share& share = m_Shares[chunk.index];
        m_Found[chunk.index].Clear();
        for (uint i = share.begin; i < share.end; ++i) {
            m_Searches[chunk.worker].FindContacts(m_World.particleSets[share.set], i, m_Found[chunk.index]);
        }
    });

    const std::size_t awakeBefore = awake.Slots().size();
    for (uint first = 0, end = 0; first < m_Shares.Size(); first = end) {
        while (end < m_Shares.Size() && m_Shares[end].set == m_Shares[first].set) ++end;
        Enlist(m_Shares[first].set, std::span(m_Found).subspan(first, end - first), awake);
    }
    return awake.Slots().size() > awakeBefore;
}

// Gives the set a run in this step, unless it sleeps and nothing restless reaches it.
void ParticleStage::Enlist(uint slot, std::span<const Array<SurfaceContact>> found, AwakeSet& awake) {
    const Bodies& bodies = m_World.bodies;
    ParticleSet& set = m_World.particleSets[slot];
    ParticleRun& run = m_Runs[slot];
    run.walls.Clear();
    run.touches.Clear();
    bool onBelt = false;
    for (const Array<SurfaceContact>& contacts : found) {
        for (const SurfaceContact& contact : contacts) {
            (IsDynamic(bodies.surfaces[contact.body]) ? run.touches : run.walls).Push(contact);
            if (!set.awake && IsRestless(bodies, contact.body)) set.Wake();
            onBelt = onBelt || contact.belt != Vec3(0);
        }
    }
    if (!set.awake) return;

    // Its old neighbours may have lain on it.
    for (const Neighbor& neighbor : set.neighbors) awake.Wake(neighbor.body);
    RenewNeighbors(set, found);
    bool coupled = false;
    run.rested = m_World.sleepingEnabled && set.restTime >= kTimeToSleep && !onBelt;
    for (const Neighbor& neighbor : set.neighbors) {
        awake.Wake(neighbor.body);
        const BodySurface& surface = bodies.surfaces[neighbor.body];
        coupled = coupled || IsDynamic(surface);
        if (!IsDynamic(surface) && IsAwake(surface)) run.rested = false;
    }
    run.held = !set.neighbors.IsEmpty();
    for (const Particle& particle : set.particles) {
        if (!particle.IsPinned()) continue;
        run.held = true;
        if (particle.velocity != Vec3(0)) run.rested = false;
    }

    run.world = &m_World;
    run.set = &set;
    set.effort = ParticleEffort(set, m_World.parameters);
    (coupled ? m_Coupled : m_Lone).push_back(&run);
    m_Enlisted[slot] = true;
}

void ParticleStage::RenewNeighbors(ParticleSet& set, std::span<const Array<SurfaceContact>> found) {
    m_Slots.Clear();
    const auto note = [&](uint body) {
        if (m_Slots.IsEmpty() || m_Slots[m_Slots.Size() - 1] != body) m_Slots.Push(body);
    };
    for (const Attachment& attachment : set.attachments) note(attachment.body);
    for (const Array<SurfaceContact>& contacts : found) {
        for (const SurfaceContact& contact : contacts) note(contact.body);
    }
    std::ranges::sort(m_Slots);
    m_Slots.Resize(m_Slots.Size() - static_cast<uint>(std::ranges::unique(m_Slots).size()));

    m_Neighbors.Clear();
    for (const Neighbor& neighbor : set.neighbors) m_Neighbors.Push(neighbor);
    set.neighbors.Clear();
    for (const uint body : m_Slots) {
        const Neighbor* known = std::ranges::lower_bound(m_Neighbors, body, {}, &Neighbor::body);
        set.neighbors.Push(known != m_Neighbors.end() && known->body == body ? *known : Neighbor{body, ZeroTwist()});
    }
}

void ParticleStage::SolveLoneSets() {
    ThreadPool* allThreads = m_Threads.ThreadCount() > 1 ? &m_Threads : nullptr;
    std::erase_if(m_Lone, [&](ParticleRun* run) {
        if (run->rested) {
            run->set->PutToSleep();
        } else if (run->Size() >= kLargeSetSize) {
            StepAlone(*run, allThreads);
        } else {
            return false;
        }
        return true;
    });
    m_Threads.ForEachChunk(static_cast<uint>(m_Lone.size()), 1,
                           [&](const Chunk& chunk) { StepAlone(*m_Lone[chunk.index], nullptr); });
}

void ParticleStage::EndStep() {
    PhysicsStats& stats = m_World.stats;
    stats.awakeParticles = stats.particleSubSteps = 0;
    m_Shares.Clear();
    for (uint slot = 0; slot < m_Runs.size(); ++slot) {
        if (!m_Enlisted[slot] || !m_World.particleSets[slot].awake) continue;
        stats.awakeParticles += m_World.particleSets[slot].particles.Size();
        stats.particleSubSteps = std::max(stats.particleSubSteps, m_Runs[slot].subSteps);
        ListShares(slot);
    }
    if (m_Shares.IsEmpty()) return;
    m_World.trees.Commit();
    m_Threads.ForEachChunk(m_Shares.Size(), 1, [&](const Chunk& chunk) {
        const Share& share = m_Shares[chunk.index];
        for (uint i = share.begin; i < share.end; ++i) {
            m_Searches[chunk.worker].StopTunneling(m_World.particleSets[share.set], i);
        }
    });
}

}  // namespace cairn::detail
