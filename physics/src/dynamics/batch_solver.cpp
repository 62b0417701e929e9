// SolveBatch(), compiled once for each vector width.
#include "dynamics/batch_solver.h"

#include "core/prefetch.h"
#include "dynamics/batch_loops.h"
#include "particles/particle_solver.h"
#include "world/body_locks.h"

#include <algorithm>
#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dynamics/batch_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// clang-format off
#include "math/wide.inl"
#include "portable/tolerances.inl"
#include "portable/integration.inl"
#include "portable/contact_constraint.inl"
#include "portable/contact_solver.inl"
#include "portable/impact.inl"
#include "portable/landing.inl"
#include "portable/locks.inl"
#include "portable/contact_locks.inl"
#include "portable/rolling.inl"
#include "dynamics/wide_twists.inl"
#include "dynamics/wide_bodies.inl"
#include "dynamics/wide_locks.inl"
#include "dynamics/wide_bundle.inl"
#include "dynamics/wide_contacts.inl"
#include "dynamics/wide_jointed_contacts.inl"
// clang-format on

// Each about two microseconds of the lightest work, which is what a share must be worth.
constexpr uint kBodiesPerChunk = 1024;
constexpr uint kBundlesPerChunk = 128 / kLanes;

// They cost no more than the sweep over all contacts does. They are not shared among threads, so that is capped too.
uint StrainedSweeps(const Coloring& coloring) {
    constexpr uint kMostSweeps = 32;
    constexpr uint kMostWork = 32768;  // contacts times sweeps
    const uint affordable = std::min(coloring.Order().Size(), kMostWork) / std::max(coloring.StrainedCount(), 1U);
    return std::clamp(std::bit_floor(affordable), 1U, kMostSweeps);
}

class BatchSolver {
public:
    explicit BatchSolver(const BatchJob& job)
        : m_Job(job),
          m_Scratch(job.scratch),
          m_Places(static_cast<uint>(job.batch.bodies.size()) + 1),
          m_H(job.world.parameters.timeStep / static_cast<float>(job.batch.subSteps)),
          m_Pass{job, job.scratch, m_H, 1 / m_H} {}

    void Solve() {
        Allocate();
        const bool fast = ForRange(m_Job.threads, 1, m_Places, kBodiesPerChunk,
                                   [&](uint begin, uint end) HWY_ATTR { return LoadBodies(m_Job, m_H, begin, end); });
        FindLocks();
        Joints(JointStage::Prepare);
        const bool bouncy = ByColor<PreparePass>();
        JoinHubs(m_Scratch.reactions);
        for (ParticleRun* run : m_Job.batch.particles) run->Begin(m_Job.batch.subSteps, &m_Scratch, m_Job.threads);
        ListFootings(m_Pass);
        ForRange(m_Job.threads, 1, m_Places, kBodiesPerChunk,
                 [&](uint begin, uint end) HWY_ATTR { return RestoreHeldKicks(m_Job, begin, end); });

        for (uint subStep = 0; subStep < m_Job.batch.subSteps; ++subStep) {
            if (bouncy) ResolveImpacts(fast);
            ForTwists(ApplyKicksAndReactions);
            for (ParticleRun* run : m_Job.batch.particles) run->SubStep();
            Joints(JointStage::Push);
            SweepStrained<PushPass>();
            ByColor<PushPass>();
            Joints(JointStage::Hold);
            JoinHubs(m_Scratch.velocities);
            ForTwists([&](FlatTwists twists) HWY_ATTR { Displace(twists, m_H); });
            RelaxJoints();
            SweepStrained<RelaxPass>();
            ByColor<RelaxPass>();
            JoinHubs(m_Scratch.velocities);
            ForTwists(RecordReactions);
        }

        Joints(JointStage::Finish);
        JoinHubs(m_Scratch.velocities);
        InAnyOrder<StorePass>(0, m_Scratch.coloring.Groups().Size());
        ForRange(m_Job.threads, 1, m_Job.batch.ownedBodies + 1, kBodiesPerChunk, [&](uint begin, uint end) HWY_ATTR {
            StoreBodies(m_Job, begin, end);
            if (!m_Scratch.freedoms.IsEmpty()) StoreLockedBodies(m_Job, begin, end);
            return false;
        });
        Joints(JointStage::Store);
        for (ParticleRun* run : m_Job.batch.particles) run->Finish();
    }

private:
    void Allocate() {
        for (Array<TwistRows>* twists : {&m_Scratch.velocities, &m_Scratch.unconstrained, &m_Scratch.kicks,
                                         &m_Scratch.reactions, &m_Scratch.displacements}) {
            twists->Resize(m_Places);
            (*twists)[0] = {};
        }
        m_Scratch.coloring.Build(m_Job.batch.links, m_Places, kLanes);
        m_Scratch.constraints.Resize(
            static_cast<uint>(m_Scratch.coloring.Groups().Size() * sizeof(Bundle) / kCacheLine) + 1);
        m_Pass.strainedSweeps = StrainedSweeps(m_Scratch.coloring);
    }

    void FindLocks() {
        m_Scratch.freedoms.Clear();
        if (m_Job.world.bodies.CountWith(kBodyLocked) == 0) return;
        m_Scratch.freedoms.Resize(m_Places);
        m_Scratch.freedoms[0].Set({detail::Vec3(1), detail::Vec3(1)});
        if (!ForRange(m_Job.threads, 1, m_Places, kBodiesPerChunk,
                      [&](uint begin, uint end) HWY_ATTR { return LoadLocks(m_Job, begin, end); }))
            m_Scratch.freedoms.Clear();
    }

    void JoinHubs(Array<TwistRows>& twists) const { JoinShares(m_Scratch.hubs.List(), twists); }

    void ResolveImpacts(bool inOrderOfTime) {
        int sweeps = 0;
        for (; sweeps < kMaxImpactSweeps; ++sweeps) {
            m_Scratch.firstImpacts.Assign(inOrderOfTime ? m_Places : 0, kFinite);
            if (inOrderOfTime) ByColor<SchedulePass>();
            if (!ByColor<ImpactPass>()) break;
            JoinHubs(m_Scratch.velocities);
            JoinHubs(m_Scratch.displacements);
        }
        if (sweeps > 0) InAnyOrder<MeasurePass>(0, m_Scratch.coloring.Groups().Size());
    }

    void RelaxJoints() {
        if (m_Job.batch.joints.empty()) return;
        SolveJoints(m_Job, JointStage::Relax);
        ByColor<ReweighPass>();
        JoinHubs(m_Scratch.unconstrained);
    }

    void Joints(JointStage stage) const {
        if (!m_Job.batch.joints.empty()) SolveJoints(m_Job, stage);
    }

    template <class Work>
    void ForTwists(const Work& work) {
        ForRange(m_Job.threads, 1, m_Places, kBodiesPerChunk, [&](uint begin, uint end) HWY_ATTR {
            work(FlatTwists(m_Scratch, begin, end));
            return false;
        });
    }

    template <class Pass>
    bool InAnyOrder(uint firstBundle, uint endBundle) {
        return ForRange(m_Job.threads, firstBundle, endBundle, kBundlesPerChunk,
                        [&](uint begin, uint end) HWY_ATTR { return ForEachBundle<Pass>(m_Pass, begin, end); });
    }

    // These come ahead of the sweep over all contacts, which alone counts the sub-step's impulse.
    template <class Pass>
    void SweepStrained() {
        auto* bundles = reinterpret_cast<Bundle*>(m_Scratch.constraints.Data());
        for (uint sweep = 1; sweep < m_Pass.strainedSweeps; ++sweep) {
            for (const uint index : m_Scratch.coloring.StrainedGroups()) {
                const Real total = bundles[index].constraint.totalImpulse;
                ForEachBundle<Pass>(m_Pass, index, index + 1);
                bundles[index].constraint.totalImpulse = total;
            }
        }
    }

    template <class Pass>
    bool ByColor() {
        return ForColors(m_Job.threads, m_Scratch.coloring, kBundlesPerChunk,
                         [&](uint begin, uint end) HWY_ATTR { return ForEachBundle<Pass>(m_Pass, begin, end); });
    }

    const BatchJob& m_Job;
    SolverScratch& m_Scratch;
    uint m_Places;
    float m_H;
    ContactPass m_Pass;
};

}  // namespace

void SolveBatchOnTarget(const BatchJob* job) { BatchSolver(*job).Solve(); }

}  // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

HWY_EXPORT(SolveBatchOnTarget);

void SolveBatch(const BatchJob& job) {
    const Batch batch = job.scratch.hubs.Split(job.batch);
    const BatchJob split{job.world, job.contacts, batch, job.scratch, job.threads};
    HWY_DYNAMIC_DISPATCH(SolveBatchOnTarget)(&split);
}

}  // namespace cairn::detail
#endif
