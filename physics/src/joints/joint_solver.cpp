// SolveJoints(), compiled once for each vector width.
#include "joints/joint_solver.h"

#include "core/prefetch.h"
#include "dynamics/batch_loops.h"
#include "dynamics/batch_solver.h"
#include "joints/joint_links.h"
#include "particles/particle_solver.h"
#include "world/body_locks.h"

#include <algorithm>
#include <bit>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "joints/joint_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// clang-format off
#include "math/wide.inl"
#include "portable/tolerances.inl"
#include "portable/integration.inl"
#include "portable/locks.inl"
#include "dynamics/wide_twists.inl"
#include "portable/joint_geometry.inl"
#include "portable/joint_rows.inl"
#include "joints/coupling_matrix.inl"
#include "joints/joint_bundle.inl"
#include "joints/joint_passes.inl"
#include "joints/jointed_bodies.inl"
#include "joints/exact_rows.inl"
// clang-format on

// Each about two microseconds of the lightest work, which is what a share must be worth.
constexpr uint kBodiesPerChunk = 256;
constexpr uint kBundlesPerChunk = 128 / kLanes;

class JointSolver {
public:
    explicit JointSolver(const BatchJob& job) : m_Job(job), m_Scratch(job.scratch.joints), m_Pass{job, PaceOf(job)} {}

    void Prepare() {
        m_Scratch.exact.Plan(m_Job.batch, m_Job.world);
        LoadJointedBodies(m_Job, m_Pass.pace.h);
        ForBodies([&](uint begin, uint end) HWY_ATTR { return OrientBodies(m_Job.scratch, begin, end); });
        PlanBundles();
        SeatJoints();
        ByColor<PreparePass>();
    }

    void Push() { ByColor<PushPass>(); }

    void Hold() {
        ExactSolver& exact = m_Scratch.exact;
        for (uint index = 0; index < exact.Count(); ++index) {
            const HardGroup& group = exact.Groups().List()[index];
            exact.BeginRows(index, m_Pass.pace.inverseH, m_Pass.pace.pushRate);
            for (const uint link : exact.Groups().LinksOf(group)) ListRows(m_Pass, group, link);
            exact.Solve(group, m_Job.scratch);
        }
    }

    void Relax() {
        m_Pass.tumbling =
            ForBodies([&](uint begin, uint end) HWY_ATTR { return TurnBodies(m_Job, m_Pass.pace.h, begin, end); });
        ByColor<RelaxPass>();
    }

    void Finish() { ByColor<FinishPass>(); }

    void Store() {
        ForBodies([&](uint begin, uint end) HWY_ATTR { return StoreJointedBodies(m_Job, begin, end); });
        for (const auto& [slot, own] : m_Scratch.loans) m_Job.world.bodies.dynamics[slot].inverseInertia = own;
    }

private:
    static JointPace PaceOf(const BatchJob& job) {
        const float timeStep = job.world.parameters.timeStep;
        const float h = timeStep / static_cast<float>(job.batch.subSteps);
        return {h, 1 / h, kPushPerStep / timeStep};
    }

    void PlanBundles() {
        m_Scratch.coloring.Build(m_Job.batch.joints, static_cast<uint>(m_Job.batch.bodies.size()) + 1, kLanes);
        m_Scratch.bundleStarts.Clear();
        m_Scratch.bundles.Clear();
        for (const LinkGroup& group : m_Scratch.coloring.Groups()) {
            CoordinateSet locked = kSlides;
            CoordinateSet driven = 0;
            for (uint lane = 0; lane < group.count && !group.simple; ++lane) {
                const JointLink& link = LinkAt(m_Job, group, lane);
                locked = lane == 0 ? link.locked : locked | link.locked;
                driven |= link.driven;
            }
            const CoordinateSet used = locked | driven;
            const uint start = m_Scratch.bundles.Size();
            m_Scratch.bundleStarts.Push(start);
            m_Scratch.bundles.Resize(
                start + ChunkCount(static_cast<uint>(BundleBytes(used, driven, group.simple)), kCacheLine));
            JointBundle& bundle = BundleAt(m_Scratch, m_Scratch.bundleStarts.Size() - 1);
            bundle.used = used;
            bundle.driven = driven;
        }
    }

    void SeatJoints() {
        if (m_Scratch.exact.Count() == 0) return;
        const Coloring& coloring = m_Scratch.coloring;
        m_Scratch.seats.Resize(coloring.Order().Size());
        for (uint bundle = 0; bundle < coloring.Groups().Size(); ++bundle) {
            const LinkGroup& group = coloring.Groups()[bundle];
            for (uint lane = 0; lane < group.count; ++lane)
                m_Scratch.seats[coloring.Order()[group.first + lane]] = bundle * kLanes + lane;
        }
    }

    template <class Work>
    bool ForBodies(const Work& work) {
        return ForRange(m_Job.threads, 0, m_Scratch.places.Size(), kBodiesPerChunk, work);
    }

    template <class Pass>
    void ByColor() {
        ForColors(m_Job.threads, m_Scratch.coloring, kBundlesPerChunk,
                  [&](uint begin, uint end) HWY_ATTR { return ForEachBundle<Pass>(m_Pass, begin, end); });
    }

    const BatchJob& m_Job;
    JointScratch& m_Scratch;
    JointPass m_Pass;
};

}  // namespace

void SolveJointsOnTarget(const BatchJob* job, JointStage stage) {
    JointSolver solver(*job);
    switch (stage) {
        case JointStage::Prepare: return solver.Prepare();
        case JointStage::Push: return solver.Push();
        case JointStage::Hold: return solver.Hold();
        case JointStage::Relax: return solver.Relax();
        case JointStage::Finish: return solver.Finish();
        case JointStage::Store: return solver.Store();
    }
}

}  // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {

HWY_EXPORT(SolveJointsOnTarget);

void SolveJoints(const BatchJob& job, JointStage stage) { HWY_DYNAMIC_DISPATCH(SolveJointsOnTarget)(&job, stage); }

}  // namespace cairn::detail
#endif
