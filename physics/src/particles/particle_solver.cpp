// The sub-steps of a ParticleRun, compiled once for each vector width.
#include "particles/particle_solver.h"

#include "particles/effort.h"

#include <algorithm>
#include <utility>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "particles/particle_solver.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace cairn::detail::HWY_NAMESPACE {
namespace {

// clang-format off
#include "math/wide.inl"
#include "portable/tolerances.inl"
#include "portable/integration.inl"
#include "portable/particle_contact.inl"
#include "portable/particle_springs.inl"
#include "particles/wide_particles.inl"
#include "particles/wide_springs.inl"
#include "particles/wide_contacts.inl"
// clang-format on

// Each about two microseconds of work, which is what a share must be worth.
constexpr uint kParticlesPerChunk = 4096;
constexpr uint kBundlesPerChunk = 512 / kLanes;

ParticlePass PassOf(ParticleRun& run) {
    const float h = run.world->parameters.timeStep / static_cast<float>(run.subSteps);
    const ParticleTolerances tolerances = TolerancesOf(run.set->settings.radius, h, run.world->parameters.meter);
    return {*run.world, *run.set, run.motion,        tolerances,
            h,          1 / h,    run.mostStiffness, h * static_cast<float>(run.done)};
}

class ParticleSolver {
public:
    explicit ParticleSolver(ParticleRun& run) : m_Run(run), m_Set(*run.set), m_Pass(PassOf(run)) {}

    void Prepare() {
        const uint count = m_Set.particles.Size();
        if (std::exchange(m_Set.rewired, false) || m_Run.lanes != kLanes) {
            m_Run.lanes = kLanes;
            m_Run.springs.coloring.Build(m_Set.springs, count, kLanes,
                                         [](const Spring& spring) { return spring.torn; });
            m_Run.bends.coloring.Build(m_Set.bends, count, kLanes, [](const Bend& /*bend*/) { return false; });
        }
        Fill<SpringBundle>(m_Run.springs, m_Set.springs);
        Fill<BendBundle>(m_Run.bends, m_Set.bends);
        ColorAndFill<WallBundle>(m_Run.wallBundles, m_Run.walls);
        FindPairs();
    }

    // Contacts push before the springs are solved, so that those see where their ends can go, and again after them.
    void SubStep() {
        ForMotion([](const FlatMotion& flat) HWY_ATTR { flat.Kick(); });
        m_Run.coupling.Kick();
        ByColor<BendBundle, &BendBundle::WarmStart>(m_Run.bends);
        ByColor<SpringBundle, &SpringBundle::WarmStart>(m_Run.springs);
        RenewPairs();
        SolveContacts<ContactStage::Open>();
        ByColor<BendBundle, &BendBundle::Solve>(m_Run.bends);
        ByColor<SpringBundle, &SpringBundle::Solve>(m_Run.springs);
        SolveContacts<ContactStage::Push>();
        Move();
        SolveContacts<ContactStage::Relax>();
    }

    void Finish() {
        Empty<SpringBundle>(m_Run.springs, m_Set.springs);
        Empty<BendBundle>(m_Run.bends, m_Set.bends);
        Empty<PairBundle>(m_Run.pairs, m_Set.pairs);
    }

private:
    void FindPairs() {
        if (m_Set.settings.selfCollision) {
            m_Run.pairSearch.Search(m_Set, m_Run.motion, m_Run.threads);
        } else {
            m_Set.pairs.Clear();
        }
        ColorAndFill<PairBundle>(m_Run.pairs, m_Set.pairs);
    }

    void RenewPairs() {
        if (m_Run.done == 0 || !m_Set.settings.selfCollision) return;
        if (!m_Run.pairSearch.IsStale(m_Set, m_Run.motion, m_Pass.h)) return;
        Empty<PairBundle>(m_Run.pairs, m_Set.pairs);
        FindPairs();
    }

    template <class Bundle, ContactStage Stage>
    static CAIRN_HOT_FN void SolveContact(Bundle& bundle, const ParticlePass& pass) {
        if constexpr (Stage == ContactStage::Open) bundle.Measure(pass);
        bundle.template Solve<Stage>(pass);
    }

    // What cannot yield has the last word.
    template <ContactStage Stage>
    void SolveContacts() {
        ByColor<PairBundle, &SolveContact<PairBundle, Stage>>(m_Run.pairs);
        m_Run.coupling.Solve(Stage, m_Run.motion, m_Pass.tolerances,
                             1 - static_cast<float>(m_Run.done + 1) / static_cast<float>(m_Run.subSteps));
        ByColor<WallBundle, &SolveContact<WallBundle, Stage>>(m_Run.wallBundles);
    }

    void Move() {
        const bool loose = m_Set.springs.IsEmpty() && m_Set.bends.IsEmpty();
        ForMotion([&](const FlatMotion& flat) HWY_ATTR {
            if (loose) {
                flat.MoveLoose(m_Pass.h);
            } else if (m_Run.held) {
                flat.MoveHeld(m_Pass.h);
            } else {
                flat.MoveFalling(m_Pass.h);
            }
        });
        m_Run.coupling.Move(m_Pass.h);
    }

    template <class Work>
    void ForMotion(const Work& work) {
        ShareOut(m_Run.threads, 0, m_Run.motion.velocities.Size(), kParticlesPerChunk,
                 [&](uint begin, uint end) HWY_ATTR { work(FlatMotion(m_Run.motion, begin, end)); });
    }

    template <class Bundle>
    static Bundle* BundlesOf(Bundles& bundles) {
        return reinterpret_cast<Bundle*>(bundles.memory.Data());
    }

    // Calls visit(bundle, its items), in any order.
    template <class Bundle, class Item, class Visit>
    void ForEachBundle(Bundles& bundles, Array<Item>& items, const Visit& visit) {
        const ParticleColoring& coloring = bundles.coloring;
        ShareOut(m_Run.threads, 0, coloring.Groups().Size(), kBundlesPerChunk, [&](uint begin, uint end) HWY_ATTR {
            for (uint i = begin; i < end; ++i) {
                Lanes<Item> lanes{};
                for (uint lane = 0; lane < kLanes; ++lane) {
                    lanes.records[lane] = &items[coloring.ItemAt(coloring.Groups()[i], lane)];
                }
                visit(BundlesOf<Bundle>(bundles)[i], lanes);
            }
        });
    }

    template <class Bundle, class Item>
    void Fill(Bundles& bundles, Array<Item>& items) {
        bundles.memory.Resize(static_cast<uint>(bundles.coloring.Groups().Size() * sizeof(Bundle) / kCacheLine) + 1);
        ForEachBundle<Bundle>(
            bundles, items, [&](Bundle& bundle, const Lanes<Item>& lanes) HWY_ATTR { bundle.Prepare(m_Pass, lanes); });
    }

    template <class Bundle, class Item>
    void ColorAndFill(Bundles& bundles, Array<Item>& items) {
        bundles.coloring.Build(items, m_Set.particles.Size(), kLanes, [](const Item& /*item*/) { return false; });
        Fill<Bundle>(bundles, items);
    }

    template <class Bundle, class Item>
    void Empty(Bundles& bundles, Array<Item>& items) {
        ForEachBundle<Bundle>(bundles, items,
                              [&](Bundle& bundle, const Lanes<Item>& lanes) HWY_ATTR { bundle.Finish(m_Pass, lanes); });
    }

    template <class Bundle, auto Pass>
    static HWY_NOINLINE void Sweep(const ParticlePass& pass, Bundle* bundles, uint begin, uint end) {
        for (uint i = begin; i < end; ++i) {
            if constexpr (std::is_member_function_pointer_v<decltype(Pass)>) {
                (bundles[i].*Pass)(pass);
            } else {
                Pass(bundles[i], pass);
            }
        }
    }

    template <class Bundle, auto Pass>
    void ByColor(Bundles& bundles) {
        const auto sweep = [&](uint begin, uint end)
                               HWY_ATTR { Sweep<Bundle, Pass>(m_Pass, BundlesOf<Bundle>(bundles), begin, end); };
        uint begin = 0;
        if (m_Run.threads != nullptr) {
            for (const uint end : bundles.coloring.ColorEnds()) {
                ShareOut(m_Run.threads, std::exchange(begin, end), end, kBundlesPerChunk, sweep);
            }
        }
        if (begin < bundles.coloring.Groups().Size()) sweep(begin, bundles.coloring.Groups().Size());
    }

    ParticleRun& m_Run;
    ParticleSet& m_Set;
    ParticlePass m_Pass;
};

}  // namespace

void PrepareParticles(ParticleRun* run) { ParticleSolver(*run).Prepare(); }
void SubStepParticles(ParticleRun* run) { ParticleSolver(*run).SubStep(); }
void FinishParticles(ParticleRun* run) { ParticleSolver(*run).Finish(); }

}  // namespace cairn::detail::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace cairn::detail {
namespace {

void LoadMotion(const ParticleSet& set, const Vec3& gravity, float h, ParticleMotion& motion) {
    const uint count = set.particles.Size();
    for (Array<PaddedVec3>* values :
         {&motion.velocities, &motion.startVelocities, &motion.shifts, &motion.kicks, &motion.losses}) {
        values->Assign(count + count % 2, {});
    }
    const float damping = set.settings.damping;
    const ParticleDrive free = FreeDrive(gravity, damping, h);
    for (uint i = 0; i < count; ++i) {
        const Particle& particle = set.particles[i];
        motion.velocities[i].xyz = particle.velocity;
        motion.shifts[i].xyz = particle.remainder;
        if (particle.IsPinned()) continue;
        const ParticleDrive drive = i < set.loads.Size() ? LoadedDrive(gravity, damping, set.loads[i], h) : free;
        motion.kicks[i].xyz = drive.kick;
        motion.losses[i].xyz = Vec3(drive.loss);
    }
}

// Returns the speed of the fastest particle.
float StoreMotion(const ParticleMotion& motion, float timeStep, ParticleSet& set) {
    float fastest = 0;
    for (uint i = 0; i < set.particles.Size(); ++i) {
        Particle& particle = set.particles[i];
        particle.previous = particle.position;
        particle.velocity = motion.velocities[i].xyz;
        fastest = Max(fastest, FinishParticle(particle.position, particle.remainder, particle.velocity,
                                              motion.shifts[i].xyz, timeStep));
    }
    return Sqrt(fastest);
}

uint TornCount(const ParticleSet& set) {
    return static_cast<uint>(std::ranges::count(set.springs, true, &Spring::torn));
}

}  // namespace

HWY_EXPORT(PrepareParticles);
HWY_EXPORT(SubStepParticles);
HWY_EXPORT(FinishParticles);

uint ParticleRun::Size() const { return WorkOf(*set) + set->attachments.Size() + touches.Size() + walls.Size(); }

void ParticleRun::Begin(uint batchSubSteps, SolverScratch* bodies, ThreadPool* pool) {
    const StepParameters& parameters = world->parameters;
    threads = pool;
    divisions = DivisionsFor(set->effort, batchSubSteps, parameters);
    subSteps = batchSubSteps * divisions;
    done = 0;
    mostStiffness = MostStiffness(*set, parameters);
    LoadMotion(*set, parameters.gravity, parameters.timeStep / static_cast<float>(subSteps), motion);
    coupling.Gather(*world, *set, touches);
    coupling.Begin(*world, *set, places, bodies, parameters.timeStep / static_cast<float>(batchSubSteps));
    HWY_DYNAMIC_DISPATCH(PrepareParticles)(this);
}

void ParticleRun::SubStep() {
    coupling.Borrow(divisions);
    for (uint i = 0; i < divisions; ++i, ++done) HWY_DYNAMIC_DISPATCH(SubStepParticles)(this);
    coupling.Return();
}

void ParticleRun::Finish() {
    const StepParameters& parameters = world->parameters;
    const uint torn = TornCount(*set);
    HWY_DYNAMIC_DISPATCH(FinishParticles)(this);
    if (TornCount(*set) > torn) set->DropTornBends();
    coupling.Finish(*set);

    set->revised = true;
    Appraise(*set, {held, subSteps, StoreMotion(motion, parameters.timeStep, *set), coupling.DeepestOverlap()},
             parameters);
}

}  // namespace cairn::detail
#endif
