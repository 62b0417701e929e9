// SolveJoints(), compiled once for each vector width.
#include "joints/joint_solver.h"

#include "dynamics/batch_loops.h"
#include "dynamics/batch_solver.h"
#include "particles/particle_solver.h"

#include <hwy/cache_control.h>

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
#include "dynamics/wide_twists.inl"
#include "joints/joint_geometry.inl"
#include "joints/joint_rows.inl"
#include "joints/joint_bundle.inl"
#include "joints/joint_passes.inl"
#include "joints/jointed_bodies.inl"
// clang-format on

// Each about two microseconds of the lightest work, which is what a share must be worth.
constexpr uint kBodiesPerChunk = 256;
constexpr uint kBundlesPerChunk = 128 / kLanes;

constexpr float kMostFlutter = 1.5f;  // as kAllowedFlutter, at each end of a link; at 2 it would be unstable

class JointSolver {
public:
    explicit JointSolver(const BatchJob& job) : m_Job(job), m_Scratch(job.scratch.joints), m_Pass{job, PaceOf(job)} {}

    void Prepare() {
        m_Scratch.trees.Plan(m_Job.batch, m_Job.world.joints);
        LoadJointedBodies(m_Job, m_Pass.pace.h);
        ForBodies([&](uint begin, uint end) HWY_ATTR { return OrientBodies(m_Scratch, begin, end); });
        PlanBundles();
        SeatTrees();
        ByColor<PreparePass>();
    }

    void Push() { ByColor<PushPass>(); }

    void Hold() {
        for (uint tree = 0; tree < m_Scratch.trees.Count(); ++tree) {
            m_Scratch.trees.BeginRows(tree, m_Pass.pace.inverseH, m_Pass.pace.pushRate);
            for (const uint link : m_Scratch.trees.LinksOf(tree)) ListRows(link);
            m_Scratch.trees.Solve(m_Scratch.bodies, m_Job.scratch.velocities);
        }
    }

    void Relax() {
        ForBodies([&](uint begin, uint end) HWY_ATTR { return TurnBodies(m_Job.scratch, m_Pass.pace.h, begin, end); });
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

    void SeatTrees() {
        if (m_Scratch.trees.Count() == 0) return;
        const Coloring& coloring = m_Scratch.coloring;
        m_Scratch.seats.Resize(coloring.Order().Size());
        for (uint bundle = 0; bundle < coloring.Groups().Size(); ++bundle) {
            const LinkGroup& group = coloring.Groups()[bundle];
            for (uint lane = 0; lane < group.count; ++lane)
                m_Scratch.seats[coloring.Order()[group.first + lane]] = bundle * kLanes + lane;
        }
    }

    // The largest impulse under which the joint's bodies do not flutter. A joint that is solved alone yields before
    // that, but an exact solve would not.
    [[nodiscard]] float MostPull(const JointLink& link, float distance) const {
        const JointRecord& joint = m_Job.world.joints[link.joint];
        if (!link.flutters) return kFinite;
        float flutter = kTiny;  // for each newton, in 1/s^2
        for (uint side = 0; side < 2; ++side) {
            const JointedBody& body = m_Scratch.bodies[link.places[side]];
            const detail::Vec3& arm = joint.frames[side].position;
            const float turning = Largest(MomentsAt(arm) * body.inverseInertia);
            flutter = detail::Max(flutter,
                                  turning / detail::Sqrt(LengthSquared(arm) + kTiny) + 2 * body.inverseMass / distance);
        }
        return detail::Min(kMostFlutter * m_Pass.pace.inverseH / flutter, kFinite);
    }

    void ListRows(uint index) {
        const uint seat = m_Scratch.seats[index];
        JointBundle& bundle = BundleAt(m_Scratch, seat / kLanes);
        if (m_Scratch.coloring.Groups()[seat / kLanes].simple)
            return ListRows(m_Job.batch.joints[index], BundleView<true>(bundle), seat % kLanes);
        ListRows(m_Job.batch.joints[index], BundleView<false>(bundle), seat % kLanes);
    }

    template <bool Balls>
    void ListRows(const JointLink& link, BundleView<Balls> view, uint lane) {
        Real whole = Select(view.joints.whole, 1.0f, 0.0f);
        if (Lane(whole, lane) == 0) return;
        const float mostPull = MostPull(link, kFinite);
        for (uint i = 0; i < view.Size(); ++i) {
            const uint kind = view.Kind(i);
            if (!Holds(link.locked | link.driven, kind)) continue;
            JointCoordinate& coordinate = view[i];
            const Gradient gradient = view.GradientOf(i);
            const JointTrees::Push push = JointTrees::PushOf(
                GetLane(gradient.linear, lane), GetLane(gradient.angularA, lane), GetLane(gradient.angularB, lane));
            float most = Holds(kAngles, kind) ? kFinite : mostPull;
            if (kind == kDistance) most = MostPull(link, Lane(coordinate.value, lane) + kTiny);
            float* total = &Lane(coordinate.impulse, lane);
            Array<JointTrees::Row>& rows = m_Scratch.trees.Rows();
            if (Holds(link.locked, kind)) {
                rows.Push({link.joint, link.places, push, Lane(coordinate.exact, lane), 0, -kFinite, kFinite, most,
                           total, nullptr});
                continue;
            }
            JointDrive& drive = *view.DriveOf(i);
            for (AxisRow* row : {&drive.limit, &drive.motor, &drive.spring}) {
                rows.Push({link.joint, link.places, push, Lane(row->exact, lane), Lane(row->give, lane),
                           Lane(row->low, lane), Lane(row->high, lane), most, &Lane(row->impulse, lane), total});
            }
        }
    }

    template <class Work>
    void ForBodies(const Work& work) {
        ForRange(m_Job.threads, 0, m_Scratch.places.Size(), kBodiesPerChunk, work);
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
