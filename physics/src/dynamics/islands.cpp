#include "dynamics/islands.h"

#include "particles/effort.h"
#include "particles/particle_solver.h"

#include <algorithm>
#include <utility>

namespace cairn::detail {
namespace {

constexpr uint kBatchSize = 768;          // bodies and contacts: about half of a 512 KiB cache
constexpr uint kLargeIslandLinks = 2048;  // from here on, a colour has enough contacts to share out
constexpr uint kParticlesPerContact = kLargeSetSize / kLargeIslandLinks;  // that take as long to solve
constexpr float kBearableStrain = 0.03f;  // as kAllowedStrain, in an island that can take no more sub-steps

}  // namespace

// kNone unless the body is dynamic.
uint Islands::NodeOf(const auto& link, uint side) const {
    return link.moves[side] ? m_NodeOfSlot[link.bodies[side]] : kNone;
}

uint Islands::RootOf(const auto& link) const { return m_Nodes[std::min(NodeOf(link, 0), NodeOf(link, 1))].root; }

void Islands::ConnectAll(const auto& links) {
    m_Threads.ForEachChunk(static_cast<uint>(links.size()), Streaks::kItemsPerChunk, [&](const Chunk& chunk) {
        for (const auto& link : links.subspan(chunk.begin, chunk.end - chunk.begin)) {
            const uint a = NodeOf(link, 0);
            const uint b = NodeOf(link, 1);
            if (a != kNone && b != kNone) m_Sets.Join(a, b);
        }
    });
}

// It has a guest if one of the bodies is kinematic and moves.
void Islands::CountGuest(const auto& link, Tally& tally) const {
    if (!link.moves[0] || !link.moves[1] || std::max(NodeOf(link, 0), NodeOf(link, 1)) != kNone) return;
    ++tally.guests;
    tally.rested = false;
}

std::array<uint, 2> Islands::PlacesOf(const auto& link, const Island& island, Streak& streak) {
    const auto placeOf = [&](uint side) {
        if (!link.moves[side]) return 0U;
        const uint node = m_NodeOfSlot[link.bodies[side]];
        return node != kNone ? m_Nodes[node].place : Place(island, streak.nextGuest++, link.bodies[side]);
    };
    return {placeOf(0), placeOf(1)};
}

void Islands::Build(AwakeSet& awake, std::span<const Link> links, std::span<const JointLink> joints,
                    std::span<ParticleRun* const> particles) {
    ListNodes(awake.Slots());
    ConnectAll(links);
    ConnectAll(joints);
    for (const ParticleRun* run : particles) Connect(*run);
    FindIslands(awake.Slots());
    FindRested(awake);
    Measure(links);
    Measure(joints);
    for (const ParticleRun* run : particles) Measure(*run);
    ChooseEffort();
    m_Particles.resize(particles.size());
    PlanBatches(static_cast<uint>(links.size()), static_cast<uint>(joints.size()));
    FillBatches(awake.Slots(), links, joints);
    for (const Batch& batch : m_LargeBatches) {
        const auto first = static_cast<uint>(batch.links.data() - m_Links.Data());
        m_Strains.Spread(m_Links.Slice(first, static_cast<uint>(batch.links.size())),
                         static_cast<uint>(batch.bodies.size()) + 1, m_Threads);
    }
    for (ParticleRun* run : particles) PlaceOrPutToSleep(*run);
    if (m_Solved.Size() < m_Islands.Size()) PutRestedToSleep(awake);
}

Batch Islands::KinematicBatch() const { return {m_KinematicBodies, m_KinematicBodies.Size(), {}, 1}; }

void Islands::ListNodes(std::span<const uint> awake) {
    m_NodeOfSlot.Resize(m_World.bodies.SlotCount());
    m_Nodes.Resize(static_cast<uint>(awake.size()));
    m_Sets.Resize(m_Nodes.Size());
    m_Threads.ForEachChunk(m_Nodes.Size(), Streaks::kItemsPerChunk, [&](const Chunk& chunk) {
        for (uint node = chunk.begin; node < chunk.end; ++node) {
            m_NodeOfSlot[awake[node]] = IsDynamic(m_World.bodies.surfaces[awake[node]]) ? node : kNone;
            m_Sets.Part(node);
        }
    });
}

void Islands::FindIslands(std::span<const uint> awake) {
    const Bodies& bodies = m_World.bodies;
    const bool anyDormant = bodies.CountWith(kBodyDormant) > 0;
    const auto rootOf = [&](uint node) { return m_NodeOfSlot[awake[node]] == kNone ? kNone : m_Sets.Find(node); };
    m_BodyStreaks.Find(m_Threads, awake.size(), rootOf, [&](uint node, Streak& streak) {
        m_Nodes[node].root = streak.root;
        const BodyState& state = bodies.states[awake[node]];
        const bool dormant = anyDormant && (bodies.surfaces[awake[node]].flags & kBodyDormant) != 0;
        Tally& tally = streak.tally;
        tally.effort = Max(tally.effort, state.effort);
        tally.rested = tally.rested && (dormant || state.restTime >= kTimeToSleep);
        tally.dormant = tally.dormant || dormant;
    });

    m_Islands.Clear();
    m_KinematicBodies.Clear();
    m_BodyStreaks.InOrder([&](const Streak& streak) {
        if (streak.root == kNone) {
            for (const uint slot : awake.subspan(streak.begin, streak.Size())) m_KinematicBodies.Push(slot);
            return;
        }
        if (streak.root == streak.begin) {
            m_Nodes[streak.root].island = m_Islands.Size();
            m_Islands.Push({.tally = {.rested = m_World.sleepingEnabled}});
        }
        IslandAt(streak.root).bodies += streak.Size();
        IslandAt(streak.root).tally.Add(streak.tally);
    });
}

// A body that has been put to sleep is first woken, with all that it touches, so that it gets its manifolds. That alone
// is no reason for any of them to stay awake.
void Islands::FindRested(AwakeSet& awake) {
    for (const uint slot : awake.Woken()) {
        Tally& tally = IslandAt(m_Nodes[m_NodeOfSlot[slot]].root).tally;
        tally.rested = tally.rested && tally.dormant;
        m_World.bodies.states[slot].restTime = 0;
    }
    awake.ForgetWoken();
}

// A belt keeps its load awake, as a kinematic body does, however slowly it moves.
void Islands::Measure(std::span<const Link> links) {
    const StepParameters parameters = m_World.parameters;
    const bool anyTraction = !m_World.tractions.IsEmpty();
    const auto rootOf = [&](uint index) { return RootOf(links[index]); };
    m_LinkStreaks.Find(m_Threads, links.size(), rootOf, [&](uint index, Streak& streak) {
        const Link& link = links[index];
        Tally& tally = streak.tally;
        CountGuest(link, tally);
        const auto bodies = static_cast<float>(IslandAt(streak.root).bodies);
        tally.neededSquared = Max(tally.neededSquared, EffortSquared(link.load, link.size, bodies, parameters));
        const Traction* traction = anyTraction ? m_World.tractions.Find(link.manifold) : nullptr;
        if (traction != nullptr && traction->surfaceVelocity != Vec3(0)) tally.rested = false;
    });
    m_LinkStreaks.InOrder([&](const Streak& streak) {
        IslandAt(streak.root).links += streak.Size();
        IslandAt(streak.root).tally.Add(streak.tally);
    });
}

void Islands::Measure(std::span<const JointLink> joints) {
    const auto rootOf = [&](uint index) { return RootOf(joints[index]); };
    m_JointStreaks.Find(m_Threads, joints.size(), rootOf, [&](uint index, Streak& streak) {
        const JointLink& joint = joints[index];
        CountGuest(joint, streak.tally);
        streak.tally.Add({.linkedMass = joint.linkedMass,
                          .neededSquared = joint.neededSquared,
                          .minSubSteps = joint.minSubSteps,
                          .rested = !joint.motoring});
    });
    m_JointStreaks.InOrder([&](const Streak& streak) {
        IslandAt(streak.root).joints += streak.Size();
        IslandAt(streak.root).tally.Add(streak.tally);
    });
}

// A set that is given to Build() has a dynamic neighbour, and all such are awake.
uint Islands::FirstNodeOf(const ParticleRun& run) const {
    const auto isDynamic = [&](uint slot) { return IsDynamic(m_World.bodies.surfaces[slot]); };
    return m_NodeOfSlot[std::ranges::find_if(run.set->neighbors, isDynamic, &Neighbor::body)->body];
}

void Islands::Connect(const ParticleRun& run) {
    const uint first = FirstNodeOf(run);
    for (const Neighbor& neighbor : run.set->neighbors) {
        if (IsDynamic(m_World.bodies.surfaces[neighbor.body])) m_Sets.Join(first, m_NodeOfSlot[neighbor.body]);
    }
}

void Islands::Measure(const ParticleRun& run) {
    Island& island = IslandOf(run);
    ++island.particleSets;
    island.particleWork += run.Size() / kParticlesPerContact;
    island.tally.Add({.neededSquared = run.set->effort * run.set->effort, .rested = run.rested});
}

void Islands::PlaceOrPutToSleep(ParticleRun& run) {
    Island& island = IslandOf(run);
    if (island.tally.rested) {
        run.set->PutToSleep();
        return;
    }
    m_Particles[island.nextSet++] = &run;
    run.places.Clear();
    for (const Neighbor& neighbor : run.set->neighbors) {
        const bool dynamic = IsDynamic(m_World.bodies.surfaces[neighbor.body]);
        run.places.Push(dynamic ? m_Nodes[m_NodeOfSlot[neighbor.body]].place : 0);
    }
}

void Islands::ChooseEffort() {
    PhysicsStats& stats = m_World.stats;
    stats.awakeBodies = m_KinematicBodies.Size();
    stats.contacts = stats.joints = stats.subSteps = 0;
    m_Solved.Clear();
    for (uint index = 0; index < m_Islands.Size(); ++index) {
        Island& island = m_Islands[index];
        const Tally& tally = island.tally;
        if (tally.rested) continue;
        island.effort =
            IslandEffort(tally.neededSquared, tally.effort, static_cast<float>(island.Work()), m_World.parameters);
        island.effort = Max(island.effort, Min(tally.minSubSteps, m_World.parameters.maxSubSteps));
        island.subSteps = SubStepsFor(island.effort, m_World.parameters);
        if (island.Work() >= kLargeIslandLinks && island.subSteps < m_World.parameters.maxSubSteps) {
            const float rate = island.effort / m_World.parameters.timeStep;
            island.bearable = kBearableStrain * rate * rate;
        }
        m_Solved.Push(index);
        stats.awakeBodies += island.bodies;
        stats.contacts += island.links;
        stats.joints += island.joints;
        stats.subSteps = std::max(stats.subSteps, static_cast<uint>(island.subSteps));
    }
    stats.islands = m_Solved.Size();
}

void Islands::PlanBatches(uint linkCount, uint jointCount) {
    // Most islands take the fewest sub-steps, and need no sorting.
    const auto isHard = [&](uint index) { return m_Islands[index].subSteps > m_World.parameters.minSubSteps; };
    uint hardCount = 0;
    for (uint& index : m_Solved) {
        if (isHard(index)) std::swap(index, m_Solved[hardCount++]);
    }
    std::ranges::sort(m_Solved.Slice(0, hardCount), {},
                      [&](uint index) { return std::pair(-m_Islands[index].subSteps, index); });

    m_Bodies.Resize(m_Nodes.Size() + linkCount + jointCount);  // as if each had a guest
    m_Links.Resize(linkCount);
    m_Joints.Resize(jointCount);
    m_SmallBatches.Clear();
    m_LargeBatches.Clear();
    Cursor cursor;
    uint first = 0;
    uint size = 0;
    for (uint i = 0; i < m_Solved.Size(); ++i) {
        const Island& island = m_Islands[m_Solved[i]];
        size += island.bodies + island.Work();
        if (i + 1 < m_Solved.Size() && size < kBatchSize) {
            const Island& next = m_Islands[m_Solved[i + 1]];
            if (next.subSteps == island.subSteps && next.Work() < kLargeIslandLinks) continue;
        }
        PlanBatch(m_Solved.Slice(first, i + 1 - first), cursor);
        first = i + 1;
        size = 0;
    }
}

void Islands::PlanBatch(std::span<const uint> islands, Cursor& next) {
    const Cursor first = next;
    for (const uint index : islands) {
        Island& island = m_Islands[index];
        island.batchStart = first.body;
        island.nextBody = std::exchange(next.body, next.body + island.bodies);
        island.nextLink = std::exchange(next.link, next.link + island.links);
        island.nextJoint = std::exchange(next.joint, next.joint + island.joints);
        island.nextSet = std::exchange(next.set, next.set + island.particleSets);
    }
    const uint owned = next.body - first.body;
    for (const uint index : islands) {
        m_Islands[index].nextGuest = std::exchange(next.body, next.body + m_Islands[index].tally.guests);
    }
    const Island& leader = m_Islands[islands.front()];
    (leader.Work() >= kLargeIslandLinks ? m_LargeBatches : m_SmallBatches)
        .Push({m_Bodies.Slice(first.body, next.body - first.body), owned,
               m_Links.Slice(first.link, next.link - first.link), static_cast<uint>(leader.subSteps),
               m_Joints.Slice(first.joint, next.joint - first.joint),
               std::span(m_Particles).subspan(first.set, next.set - first.set)});
}

uint Islands::Place(const Island& island, uint position, uint slot) {
    m_Bodies[position] = slot;
    return position - island.batchStart + 1;
}

// Gives each streak of an island that stays awake its room, and calls fill(index, island, streak) for its items.
template <class Fill>
void Islands::FillBatches(Streaks& streaks, uint Island::* cursor, const Fill& fill) {
    streaks.InOrder([&](Streak& streak) {
        if (streak.root == kNone) return;
        Island& island = IslandAt(streak.root);
        streak.next = std::exchange(island.*cursor, island.*cursor + streak.Size());
        streak.nextGuest = std::exchange(island.nextGuest, island.nextGuest + streak.tally.guests);
    });
    streaks.InParallel(m_Threads, [&](Streak streak) {
        if (streak.root == kNone || IslandAt(streak.root).tally.rested) return;
        const Island& island = IslandAt(streak.root);
        for (uint index = streak.begin; index < streak.end; ++index) fill(index, island, streak);
    });
}

void Islands::FillBatches(std::span<const uint> awake, std::span<const Link> links, std::span<const JointLink> joints) {
    FillBatches(m_BodyStreaks, &Island::nextBody, [&](uint node, const Island& island, Streak& streak) {
        m_Nodes[node].place = Place(island, streak.next++, awake[node]);
        BodyState& state = m_World.bodies.states[awake[node]];
        if (state.effort != island.effort || state.subSteps != island.subSteps) {  // spares other cores' caches
            state.effort = island.effort;
            state.subSteps = island.subSteps;
        }
    });
    FillBatches(m_LinkStreaks, &Island::nextLink, [&](uint index, const Island& island, Streak& streak) {
        const Link& link = links[index];
        m_Links[streak.next++] = {link.manifold,   link.bodies,   PlacesOf(link, island, streak),
                                  link.pointCount, link.load > 0, island.IsStrainedBy(link)};
    });
    FillBatches(m_JointStreaks, &Island::nextJoint, [&](uint index, const Island& island, Streak& streak) {
        JointLink& joint = m_Joints[streak.next++] = joints[index];
        joint.places = PlacesOf(joint, island, streak);
        joint.linkedMass = static_cast<float>(island.tally.linkedMass);
    });
}

void Islands::PutRestedToSleep(AwakeSet& awake) {
    m_BodyStreaks.InOrder([&](const Streak& streak) {
        if (streak.root == kNone || !IslandAt(streak.root).tally.rested) return;
        for (const uint slot : awake.Slots().subspan(streak.begin, streak.Size())) awake.PutToSleep(slot);
    });
    awake.Prune();
}

}  // namespace cairn::detail
