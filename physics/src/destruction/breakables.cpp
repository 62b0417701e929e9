#include "destruction/breakables.h"

#include "api/simulation.h"
#include "colliders/collider_access.h"
#include "collision/link_materials.h"
#include "core/float_mode.h"
#include "destruction/gluing.h"
#include "destruction/review.h"
#include "destruction/rigid_motion.h"
#include "destruction/splitting.h"
#include "geometry/separation.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <map>
#include <stdexcept>
#include <string>

namespace cairn::detail {
namespace {

constexpr float kWaterDensity = 1000;  // kg/m^3, for the pieces of a body that has no mass

}  // namespace

Breakables::Breakables(Simulation& simulation) : m_Simulation(simulation) {}

bool Breakables::IsBreakable(uint slot) const {
    return (m_Simulation.world.bodies.surfaces[slot].flags & kBodyBreakable) != 0;
}

void Breakables::Set(uint slot, std::shared_ptr<Cluster> cluster) {
    BodyEditor& editor = m_Simulation.editor;
    const bool breakable = cluster && (cluster->shatter || cluster->members.size() > 1 || !cluster->bonds.empty());
    editor.Set(slot, &BodySettings::breakable, breakable, Edit::Data);
    if (slot >= m_Clusters.size() && !cluster) return;
    if (cluster) cluster->shapeRevision = editor.Settings(slot).shapeRevision;
    m_Clusters.resize(std::max<std::size_t>(m_Clusters.size(), slot + 1));
    m_Clusters[slot] = std::move(cluster);
    m_Changes.Note(slot);
}

const Cluster* Breakables::ClusterOf(uint slot) const {
    const Cluster* cluster = slot < m_Clusters.size() ? m_Clusters[slot].get() : nullptr;
    if (cluster == nullptr || cluster->shapeRevision == m_Simulation.editor.Settings(slot).shapeRevision)
        return cluster;
    const CompoundCollider* compound = AsCompound(m_Simulation.world.bodies.forms[slot].collider);
    return (compound != nullptr ? compound->GetChildren().size() : 1) == cluster->members.size() ? cluster : nullptr;
}

void Breakables::Forget(uint slot) {
    if (slot >= m_Clusters.size() || !m_Clusters[slot]) return;
    Set(slot, nullptr);
    m_Knocks.RemoveIf([&](const Knock& knock) { return knock.slot == slot; });
}

void Breakables::GiveUp(uint slot, const std::exception& cause) {
    m_Simulation.log.Write(LogLevel::Warning, std::string("a body can no longer break: ") + cause.what());
    Set(slot, nullptr);
}

Specimen Breakables::SpecimenOf(uint slot) {
    const Bodies& bodies = m_Simulation.world.bodies;
    Specimen specimen{slot, bodies.forms[slot]};
    if (!IsBreakable(slot) || specimen.form.geometry == nullptr) return specimen;
    const CompoundCollider* compound = AsCompound(specimen.form.collider);
    if (const Cluster& old = *m_Clusters[slot]; !old.shatter) {
        try {
            if (old.shapeRevision != m_Simulation.editor.Settings(slot).shapeRevision || compound == nullptr ||
                compound->GetChildren().size() != old.members.size())
                Set(slot, std::make_shared<Cluster>(Glued(compound, old.glue, &old)));
        } catch (const std::invalid_argument& error) {
            GiveUp(slot, error);
            return specimen;
        }
        specimen.held = !IsDynamic(bodies.surfaces[slot]);
        if (specimen.held && !m_Clusters[slot]->HasAnchor()) return specimen;
        specimen.compound = {m_Simulation.colliders.ColliderOf(slot), compound};
    }
    specimen.cluster = m_Clusters[slot];
    const float mass = m_Simulation.editor.Settings(slot).mass;
    const float meter = m_Simulation.world.parameters.meter;
    specimen.density = mass > 0 ? mass / MassOf(specimen.form).volume : kWaterDensity / (meter * meter * meter);
    return specimen;
}

void Breakables::Shatter(Specimen& specimen, const Vec3& impact) {
    const BrittleSettings settings = specimen.cluster->shatter.value_or(BrittleSettings());
    try {
        specimen.compound = Shattered(*specimen.form.collider, settings, impact);
    } catch (const std::invalid_argument& error) {
        GiveUp(specimen.slot, error);
        specimen.cluster = nullptr;
        return;
    }
    const auto cluster = std::make_shared<Cluster>(*specimen.cluster);
    cluster->members = MembersOf(*specimen.compound);
    specimen.cluster = cluster;
    specimen.form = {ColliderAccess::GeometryOf(*specimen.compound).get(), specimen.compound.get(),
                     RelativePose(m_Simulation.editor.Settings(specimen.slot).localCenter, IdentityPose()), Vec3(1)};
}

void Breakables::AddKnock(uint slot, const Vec3& point, const Vec3& impulse) {
    if (!IsBreakable(slot) || impulse == Vec3(0)) return;
    const Pose origin = m_Simulation.editor.OriginOf(slot);
    m_Knocks.Push({slot, InverseRotate(origin.rotation, point - origin.position), impulse});
}

std::vector<Vec3> Breakables::TargetsOf(uint slot, const Vec3& blast) {
    std::vector<Vec3> centers;
    if (!IsBreakable(slot)) return centers;
    const Specimen specimen = SpecimenOf(slot);
    if (specimen.cluster && specimen.cluster->shatter) {
        const Pose pose = PoseOf(m_Simulation.world.bodies.states[slot]);
        const Vec3 from = InverseRotate(pose.rotation, blast - pose.position);
        Array<Convex> scratch;
        const float range = Length(from) + m_Simulation.world.bodies.dynamics[slot].extent;
        const auto [part, distance] = NearestPart(specimen.form, from, range, scratch);
        if (part == nullptr || distance <= 0) return centers;
        return {blast + Rotate(pose.rotation, FindSeparation(*part, Convex::Point(Vec3(0))).point)};
    }
    const Affine origin = ToAffine(m_Simulation.editor.OriginOf(slot));
    for (const Member& member : specimen.cluster ? specimen.cluster->members : std::span<const Member>())
        centers.push_back(Apply(origin, member.mass.center));
    return centers;
}

void Breakables::BeforeStep() {
    if (m_Knocks.IsEmpty()) return;
    const ScopedFloatMode mode;
    std::map<uint, std::vector<Knock>> bySlot;
    for (const Knock& knock : m_Knocks) bySlot[knock.slot].push_back(knock);
    m_Knocks.Clear();
    for (const auto& [slot, knocks] : bySlot) PlayKnocks(knocks);
}

void Breakables::PlayKnocks(std::span<const Knock> knocks) {
    Specimen specimen = SpecimenOf(knocks[0].slot);
    if (specimen.cluster && specimen.cluster->shatter) {
        const auto strength = [](const Knock& knock) { return Length(knock.impulse); };
        const Knock hardest = std::ranges::max(knocks, {}, strength);
        if (strength(hardest) < specimen.cluster->shatter->speed * specimen.density * MassOf(specimen.form).volume)
            return;
        Shatter(specimen, hardest.point);
    }
    if (!specimen.cluster) return;
    const World& world = m_Simulation.world;
    Blow blow(world, m_Simulation.editor);
    blow.AddKnocks(blow.Add(specimen, VelocityOf(world.bodies.states[specimen.slot])), knocks);
    for (const Fate& fate : blow.Resolve(world.parameters.timeStep)) Enforce(fate);
}

// All fates are reached before any is enforced, since an edit leaves a body's manifolds out of date.
void Breakables::AfterStep(std::vector<BodyBreakEvent>& events) {
    World& world = m_Simulation.world;
    if (!world.touchedBreakables.IsEmpty() || !m_Unsettled.IsEmpty()) {
        const ScopedFloatMode mode;
        const std::vector<Fate> fates = Review(*this).Run();
        world.touchedBreakables.Clear();
        m_Unsettled.Clear();
        for (const Fate& fate : fates) Enforce(fate);
    }
    events.insert(events.end(), m_Events.begin(), m_Events.end());
    m_Events.clear();
}

void Breakables::Enforce(const Fate& fate) {
    const auto& [specimen, velocities] = fate;
    const Bodies& bodies = m_Simulation.world.bodies;
    const uint slot = specimen.slot;
    if (!specimen.cluster || Cohesion(*specimen.cluster, specimen.held).IsWhole()) {
        if (specimen.cluster && specimen.cluster != m_Clusters[slot] && !specimen.cluster->shatter) {
            Set(slot, std::make_shared<Cluster>(*specimen.cluster));
            m_Unsettled.Push(slot);
        }
        if (velocities.empty() || !IsDynamic(bodies.surfaces[slot])) return;
        const std::vector<MassDistribution> masses =
            specimen.cluster ? PlacedMasses(specimen.cluster->members, BodySpaceOf(bodies, m_Simulation.editor, slot))
                             : std::vector<MassDistribution>(1);
        return m_Simulation.editor.SetVelocity(slot, Capped(CommonVelocity(masses, velocities)));
    }
    for (Fragment& fragment : Split(m_Simulation, fate)) {
        Set(fragment.slot, std::make_shared<Cluster>(std::move(fragment.cluster)));
        if (fragment.slot != slot)
            m_Events.push_back(
                {bodies.IdOf(slot), bodies.IdOf(fragment.slot), ToGlm(bodies.states[fragment.slot].center)});
    }
    m_Unsettled.Push(slot);
}

}  // namespace cairn::detail
