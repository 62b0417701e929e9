#include "dynamics/cpu_stepper.h"

#include "collision/pair_routines.h"
#include "core/float_mode.h"
#include "core/zone.h"

namespace cairn::detail {

CpuStepper::CpuStepper(World& world, uint threadCount, JobSystem* jobs)
    : m_World(world), m_Threads(threadCount, jobs), m_Scratch(threadCount) {}

void CpuStepper::Step() {
    const ScopedFloatMode mode;
    StageTimes& times = m_World.stats.milliseconds;
    Profiler* profiler = m_World.profiler;

    times.broadPhase = Timed(profiler, "Broad phase", [&] {
        ApplyEdits();
        m_BroadPhase.FindNewPairs(m_Awake.Slots());
    });
    times.narrowPhase = Timed(profiler, "Narrow phase", [&] { CollideAndWake(); });
    times.islands = Timed(profiler, "Islands", [&] {
        m_JointLister.List(m_Awake.Slots(), m_NarrowPhase.Links(), m_Contacts.Manifolds());
        m_Islands.Build(m_Awake, m_NarrowPhase.Links(), m_World.jointLinks, m_Particles.CoupledRuns());
    });
    times.solve = Timed(profiler, "Solve", [&] {
        m_Particles.SolveLoneSets();
        SolveIslands();
        m_Particles.EndStep();
        m_NarrowPhase.ReportEvents();
        ListBreakables();
        for (const uint slot : m_Awake.Slots()) m_World.NoteMoved(slot);
    });
    m_Threads.DismissJobs();
    m_World.stats.gpuBodies = 0;
}

void CpuStepper::ReserveBodies() {
    const uint slots = m_World.bodies.SlotCount();
    m_Contacts.ReserveBodies(slots);
    m_BroadPhase.ReserveBodies(slots);
    m_Awake.ReserveBodies(slots);
    m_SlotCount = slots;
}

void CpuStepper::ApplyEdits() {
    const Bodies& bodies = m_World.bodies;
    ReserveBodies();
    if (std::exchange(m_JustAdopted, false)) {
        for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
            if (!IsElsewhere(bodies.surfaces[slot])) m_BroadPhase.Renew(slot, Edit::Filter);
        }
        for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
            if (IsAwake(bodies.surfaces[slot])) m_Awake.Wake(slot);
        }
    }
    if (bodies.edited.IsEmpty()) return;
    for (const uint slot : bodies.edited) {
        if (bodies.edits[slot] >= Edit::Contact && !IsElsewhere(bodies.surfaces[slot]))
            m_BroadPhase.Renew(slot, bodies.edits[slot]);
    }
    for (const uint slot : bodies.edited) {
        if (IsElsewhere(bodies.surfaces[slot])) continue;
        if (bodies.edits[slot] >= Edit::Motion) m_Awake.Wake(slot);
        if (bodies.edits[slot] < Edit::Contact) continue;
        m_World.joints.ForEachPartner(slot, [&](uint other) {
            m_Awake.Wake(other);
            m_World.bodies.states[other].restTime = 0;
        });
        m_Contacts.ForEachOf(slot, [&](uint contact, uint other) {
            m_Contacts[contact].edited = true;
            m_Contacts.Activate(contact);
            if (m_Contacts[contact].cache.pointCount == 0) return;
            m_Awake.Wake(other);
            m_World.bodies.states[other].restTime = 0;
            if (IsCrushing(m_Contacts.ManifoldOf(contact))) Unload(other);
        });
    }
    m_Awake.Prune();
}

// Whether the force is so far above the lighter body's weight that it would throw it, if the load were taken away.
bool CpuStepper::IsCrushing(const Manifold& manifold) const {
    constexpr float kWeights = 200;
    return manifold.impulse > 0 && manifold.load > kWeights * Length(m_World.parameters.gravity);
}

// Forgets the crushing forces that pass through the body, and on through whatever bears it.
void CpuStepper::Unload(uint slot) {
    for (m_Unloading.Push(slot); !m_Unloading.IsEmpty();) {
        const uint body = m_Unloading.Pop();
        if (!IsDynamic(m_World.bodies.surfaces[body])) continue;
        m_Contacts.ForEachOf(body, [&](uint contact, uint other) {
            m_Contacts.ForEachManifold(m_Contacts[contact], [&](uint index, uint pointCount) {
                if (!IsCrushing(m_Contacts.Manifolds()[index])) return;
                ScaleForces(m_Contacts.Manifolds()[index], static_cast<int>(pointCount), 0);
                m_Unloading.Push(other);
            });
        });
    }
}

void CpuStepper::CollideAndWake() {
    m_NarrowPhase.BeginStep();
    m_Particles.BeginStep();
    do {
        for (auto touched = m_NarrowPhase.Collide(); !touched.empty(); touched = m_NarrowPhase.Collide()) {
            for (const uint slot : touched) m_Awake.Wake(slot);
        }
    } while (m_Particles.CollideAndWake(m_Awake));
    m_NarrowPhase.SmoothSeams();

    // Nothing more wakes in this step, and nothing has yet been put to sleep.
    m_World.bodies.motionChanges.NoteEach(m_Awake.Slots());
    m_World.joints.NoteChangesAround(m_Awake.Slots());
}

void CpuStepper::SolveIslands() {
    ThreadPool* allThreads = m_Threads.ThreadCount() > 1 ? &m_Threads : nullptr;
    for (const Batch& batch : m_Islands.LargeBatches())
        SolveBatch({m_World, m_Contacts, batch, m_Scratch[0], allThreads});

    const std::span<const Batch> batches = m_Islands.SmallBatches();
    m_Threads.ForEachChunk(static_cast<uint>(batches.size()), 1, [&](const Chunk& chunk) {
        const Zone zone(m_World.profiler, "Batch of islands");
        SolveBatch({m_World, m_Contacts, batches[chunk.index], m_Scratch[chunk.worker], nullptr});
    });

    const Batch kinematic = m_Islands.KinematicBatch();
    if (!kinematic.bodies.empty()) SolveBatch({m_World, m_Contacts, kinematic, m_Scratch[0], allThreads});
}

void CpuStepper::ListBreakables() {
    if (m_World.bodies.CountWith(kBodyBreakable) == 0) return;
    const auto list = [&](const std::array<uint, 2>& pair) {
        for (const uint slot : pair) {
            if (slot != kNone && (m_World.bodies.surfaces[slot].flags & kBodyBreakable) != 0)
                m_World.touchedBreakables.Push(slot);
        }
    };
    for (const Link& link : m_NarrowPhase.Links()) list(link.bodies);
    for (const JointLink& link : m_World.jointLinks) list(link.bodies);
    for (const uint slot : m_Islands.KinematicBatch().bodies) list({slot, kNone});
}

}  // namespace cairn::detail
