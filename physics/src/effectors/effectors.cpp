#include "effectors/effectors.h"

#include "colliders/shape.h"
#include "core/float_mode.h"
#include "core/zone.h"
#include "effectors/effector_access.h"
#include "effectors/fields.h"
#include "world/body_bounds.h"
#include "world/body_locks.h"

#include <algorithm>

namespace cairn::detail {
namespace {

Domain DomainOf(const Effector& effector) {
    return {effector.GetRegion(), effector.IsEnabled() ? effector.GetCollisionMask() : 0};
}

}  // namespace

Effectors::~Effectors() {
    for (const Entry& entry : m_Entries) EffectorAccess::SimulationOf(*entry.effector) = nullptr;
}

void Effectors::Add(std::shared_ptr<Effector> effector) {
    const Domain domain = DomainOf(*effector);
    m_Entries.push_back({std::move(effector), domain});
    Wake(domain);
}

void Effectors::Remove(const Effector& effector) {
    const auto found = Find(effector);
    const Entry entry = std::move(*found);
    m_Entries.erase(found);
    EffectorAccess::SimulationOf(*entry.effector) = nullptr;
    Wake(entry.domain);
}

void Effectors::RemoveAll() {
    while (!m_Entries.empty()) Remove(*m_Entries.back().effector);
}

void Effectors::Renew(const Effector& effector) {
    Domain& domain = Find(effector)->domain;
    Wake(std::exchange(domain, DomainOf(effector)));
    Wake(domain);
}

void Effectors::ShiftOrigin(const Vec3& newOrigin) {
    for (Entry& entry : m_Entries) {
        glm::vec3& position = EffectorAccess::RegionOf(*entry.effector).position;
        position = ToGlm(FromGlm(position) - newOrigin);
        entry.domain = DomainOf(*entry.effector);
    }
}

std::vector<std::shared_ptr<Effector>> Effectors::All() const {
    std::vector<std::shared_ptr<Effector>> all(m_Entries.size());
    std::ranges::transform(m_Entries, all.begin(), &Entry::effector);
    return all;
}

void Effectors::Save(std::vector<EffectorState>& states) const {
    states.clear();
    for (const Entry& entry : m_Entries) states.push_back(EffectorAccess::Save(entry.effector));
}

void Effectors::Restore(std::span<const EffectorState> states, Simulation& simulation) {
    for (const Entry& entry : m_Entries) EffectorAccess::SimulationOf(*entry.effector) = nullptr;
    m_Entries.clear();
    for (const EffectorState& state : states) {
        EffectorAccess::Restore(state);
        EffectorAccess::SimulationOf(*state.effector) = &simulation;
        m_Entries.push_back({state.effector, DomainOf(*state.effector)});
    }
}

std::vector<Effectors::Entry>::iterator Effectors::Find(const Effector& effector) {
    return std::ranges::find(m_Entries, &effector, [](const Entry& entry) { return entry.effector.get(); });
}

// Bodies that are awake are told too, or one that had rested long enough would sleep before it felt the change.
void Effectors::Wake(const Domain& domain) {
    const ScopedFloatMode mode;
    m_Shapeless.FollowEdits(m_Bodies);
    for (const uint slot : FindBodies(domain)) m_Editor.Note(slot, Edit::Motion);
    for (ParticleSet& set : m_World.particleSets) {
        const auto isReached = [&](const Particle& particle) {
            return domain.Reaches(set.settings.collisionGroup, particle.position, set.settings.radius);
        };
        if (std::ranges::any_of(set.particles, isReached)) set.Wake();
    }
}

// The dynamic ones that it could act on, in order of slot.
std::span<const uint> Effectors::FindBodies(const Domain& domain) {
    m_Found.Clear();
    if (domain.IsBounded()) {
        m_World.trees.Refresh(m_Bodies);
        m_World.trees.Commit();
        for (const Bvh& tree : m_World.trees.Trees()) tree.FindOverlaps(domain.Bounds(), m_Found);
        // The trees' slack depends on the queries that have been made, and the step must not.
        m_Found.RemoveIf([&](uint slot) {
            return !IsDynamic(m_Bodies.surfaces[slot]) || !Overlap(domain.Bounds(), BoundsOf(m_Bodies, slot, {}));
        });
        for (const uint slot : m_Shapeless.Slots()) m_Found.Push(slot);
        std::ranges::sort(m_Found);
    } else {
        for (uint slot = 0; slot < m_Bodies.SlotCount(); ++slot) m_Found.Push(slot);
    }
    m_Found.RemoveIf([&](uint slot) {
        const BodySurface& body = m_Bodies.surfaces[slot];
        return !IsDynamic(body) ||
               !domain.Reaches(body.group, m_Bodies.states[slot].center, m_Bodies.dynamics[slot].extent);
    });
    return m_Found;
}

std::vector<loads::Field> Effectors::HandToDevice() {
    std::vector<loads::Field> fields;
    if (m_Entries.size() > loads::kMaxFields) return {};
    for (const Entry& entry : m_Entries) {
        std::optional<loads::Field> field = FieldOf(EffectorAccess::Save(entry.effector), MiddleOfStep());
        if (!field) return {};
        field->region = entry.domain.GetRegion();
        field->mask = entry.domain.Mask();
        fields.push_back(*field);
    }
    if (fields.empty()) return {};

    m_Shapeless.FollowEdits(m_Bodies);
    for (uint slot = 0; slot < std::min(m_Records.Size(), m_Bodies.SlotCount()); ++slot) {
        if (!m_Records[slot].loaded || !IsDynamic(m_Bodies.surfaces[slot])) continue;
        m_Editor.LendMass(slot, 1, 1);
        const Twist own = m_Forces.DeliveredTo(slot);
        m_Bodies.dynamics[slot].force = own.linear;
        m_Bodies.dynamics[slot].torque = own.angular;
        m_Editor.Note(slot, Edit::Data);
    }
    m_Records.Clear();
    return fields;
}

void Effectors::ApplyTo(std::span<const uint> slots) {
    const ScopedFloatMode mode;
    BeginStep();
    for (const uint slot : slots) ApplyTo(slot);
}

void Effectors::BeginStep() {
    m_Up = loads::UpOf(m_World.parameters.gravity);
    m_Records.Extend(m_Bodies.SlotCount() + 1, {});  // never empty, since particles may have loads too
}

void Effectors::Apply() {
    m_Shapeless.FollowEdits(m_Bodies);
    if (m_Entries.empty() && m_Records.IsEmpty()) return;
    const Zone zone(m_World.profiler, "Effectors");
    const ScopedFloatMode mode;
    const bool afresh = m_Records.IsEmpty();
    BeginStep();

    for (const Entry& entry : m_Entries) {
        if (entry.effector->IsEnabled() && !EffectorAccess::IsSteady(*entry.effector)) WakePushed(entry);
    }
    for (const uint slot : m_Bodies.edited) ApplyTo(slot);  // which lists no more, as they are listed already
    for (const uint slot : m_World.moved) ApplyTo(slot);
    for (uint slot = 0; afresh && slot < m_Bodies.SlotCount(); ++slot) ApplyTo(slot);  // a device may have had them
    for (ParticleSet& set : m_World.particleSets) {
        if (set.awake) ApplyTo(set);
    }
    if (m_Entries.empty()) m_Records.Clear();
}

void Effectors::WakePushed(const Entry& entry) {
    const auto isPushed = [&](const Subject& subject) { return Pushes(LoadOf(entry, subject), subject); };
    for (const uint slot : FindBodies(entry.domain)) {
        if (!IsAwake(m_Bodies.surfaces[slot]) && isPushed(SubjectOf(slot))) m_Editor.Note(slot, Edit::Motion);
    }
    for (ParticleSet& set : m_World.particleSets) {
        if (set.awake || !Overlap(set.bounds, entry.domain.Bounds())) continue;
        const auto isStirred = [&](const Particle& particle) {
            return !particle.IsPinned() && isPushed(SubjectOf(set, particle));
        };
        if (std::ranges::any_of(set.particles, isStirred)) set.Wake();
    }
}

Subject Effectors::SubjectOf(uint slot) const {
    const BodyState& state = m_Bodies.states[slot];
    const BodySurface& surface = m_Bodies.surfaces[slot];
    const BodySettings& settings = m_Editor.Settings(slot);
    const Twist half = Scaled(VelocityOf(state), 0.5f * m_World.parameters.timeStep);
    return {{.pose = {state.center + half.linear, Multiply(FromRotationVector(half.angular), state.rotation)},
             .velocity = VelocityOf(state),
             .mass = surface.mass,
             .gravity = m_World.parameters.gravity * (settings.gravityEnabled ? settings.gravityScale : 0),
             .shape = surface.shape},
            m_Bodies.IdOf(slot),
            surface.group,
            HasShape(surface) ? &m_Bodies.forms[slot] : nullptr};
}

Subject Effectors::SubjectOf(const ParticleSet& set, const Particle& particle) const {
    return {{.pose = {particle.position + particle.velocity * (0.5f * m_World.parameters.timeStep), Identity()},
             .velocity = {particle.velocity, Vec3(0)},
             .mass = particle.mass,
             .gravity = m_World.parameters.gravity,
             .shape = MakeShape(kShapeSphere, Vec3(0), set.settings.radius)},
            BodyId::None,
            set.settings.collisionGroup,
            nullptr};
}

double Effectors::MiddleOfStep() const {
    return (static_cast<double>(m_World.stats.steps) + 0.5) * static_cast<double>(m_World.parameters.timeStep);
}

Load Effectors::LoadOf(const Entry& entry, const Subject& subject) {
    Load load = loads::NoLoad();
    if (!entry.domain.Admits(subject.group)) return load;
    const Vec3& position = subject.pose.position;
    const loads::Region& region = entry.domain.GetRegion();
    const Buoyancy* liquid = EffectorAccess::LiquidOf(*entry.effector);
    const float strength = liquid != nullptr ? StrengthOver(region, position, m_Up) : StrengthAt(region, position);
    if (strength == 0) return load;
    m_World.hooks.Run([&] {
        AddLoad(load,
                liquid != nullptr ? FindLoad(*liquid, subject, m_Up, DepthIn(region, position, m_Up), m_Displacers)
                                  : FindLoad(*entry.effector, subject, MiddleOfStep(), m_Log),
                strength);
    });
    const bool locked =
        subject.body != BodyId::None && (m_Bodies.surfaces[SlotOf(subject.body)].flags & kBodyLocked) != 0;
    return locked ? Masked(load, FreedomOf(m_Bodies, SlotOf(subject.body))) : load;
}

Effectors::Sum Effectors::SumFor(const Subject& subject) {
    Sum sum;
    for (const Entry& entry : m_Entries) {
        const Load load = LoadOf(entry, subject);
        AddLoad(sum.load, load, 1);
        sum.restless = sum.restless || (!EffectorAccess::IsSteady(*entry.effector) && Pushes(load, subject));
    }
    return sum;
}

void Effectors::ApplyTo(uint slot) {
    const std::uint64_t step = m_World.stats.steps + 1;
    if (m_Records[slot].step == step) return;
    const Record last = std::exchange(m_Records.Edit(slot), {.step = step});
    if (!IsDynamic(m_Bodies.surfaces[slot])) return;
    const Subject subject = SubjectOf(slot);
    const auto [load, restless] = SumFor(subject);
    if (IsZero(load) && !last.loaded) return;

    const float timeStep = m_World.parameters.timeStep;
    const loads::SteadyLoad steady = Steady(load, subject.velocity.linear, m_Up, timeStep);
    const Twist own = m_Forces.DeliveredTo(slot);
    BodyDynamics& dynamics = m_Bodies.dynamics[slot];
    // A character on firm ground has its weight withheld from the step, though a liquid lifts it all the same.
    const Vec3 gravity = m_World.parameters.gravity * dynamics.gravityScale;
    m_Editor.LendMass(slot, steady.yield, steady.angularYield);
    const Twist total =
        m_Editor.LimitedLoad(slot, Added(own, ForceOf(load, steady, subject.mass, gravity, m_Bodies.states[slot],
                                                      m_Editor.OwnInverseInertia(slot))));
    dynamics.force = total.linear;
    dynamics.torque = total.angular;
    m_Editor.Note(slot, restless ? Edit::Motion : Edit::Data);

    // The solver takes a body that nothing touches to be falling, so the rest of one that hangs in balance is timed
    // here.
    const Vec3 unbalanced =
        (gravity + own.linear / subject.mass + load.acceleration + load.pull) * FreedomOf(m_Bodies, slot).linear;
    const bool rests = last.step + 1 == step && m_Bodies.edits[slot] < Edit::Motion &&
                       SurfaceMotion(subject.velocity, dynamics.extent) < dynamics.sleepSpeed &&
                       IsBalanced(load, unbalanced, dynamics.sleepSpeed);
    const float restTime = rests ? Min(last.restTime + timeStep, kTimeToSleep) : 0;
    m_Bodies.states[slot].restTime = Max(m_Bodies.states[slot].restTime, restTime);
    m_Records.Edit(slot) = {step, restTime, !IsZero(load)};
}

// Their own sub-steps take the drag.
void Effectors::ApplyTo(ParticleSet& set) {
    const float sleepSpeed = SleepSpeed(2 * set.settings.radius, m_World.parameters.meter);
    bool loaded = false;
    set.balanced = true;
    set.loads.Clear();
    for (const Particle& particle : set.particles) {
        const Subject subject = SubjectOf(set, particle);
        const auto [load, restless] = particle.IsPinned() ? Sum() : SumFor(subject);
        const loads::SteadyLoad steady = Steady(Load{load.acceleration, 0, Vec3(0), load.stiffness, Vec3(0), 0},
                                                particle.velocity, m_Up, m_World.parameters.timeStep);
        const Vec3 takenBack = m_Up * ((1 - steady.yield) * Dot(subject.gravity + steady.acceleration, m_Up));
        set.loads.Push({steady.acceleration - takenBack + load.pull, load.damping});
        loaded = loaded || !IsZero(load);
        set.balanced = set.balanced && IsBalanced(load, subject.gravity + load.acceleration + load.pull, sleepSpeed);
        if (restless) set.Wake();
    }
    if (!loaded) set.loads.Clear();
}

}  // namespace cairn::detail
