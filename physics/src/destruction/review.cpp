#include "destruction/review.h"

#include "api/simulation.h"
#include "destruction/footprint.h"
#include "destruction/rigid_motion.h"
#include "destruction/statics.h"

#include <algorithm>

namespace cairn::detail {
namespace {

constexpr uint kStepsBetweenWeighings = 8;  // well under the time that it takes to fall asleep
constexpr float kPassedOnShare = 0.05f;     // of a blow's impulse; a contact that bore less took no part in it
constexpr float kStruckCubes =
    64;  // of a brittle body's thickness: all of it that a blow must shake, however wide it is

}  // namespace

Breakables::Review::Review(Breakables& breakables)
    : m_Breakables(breakables),
      m_World(breakables.m_Simulation.world),
      m_Editor(breakables.m_Simulation.editor),
      m_Footprints(m_World) {}

std::vector<Fate> Breakables::Review::Run() {
    Array<uint>& slots = m_Breakables.m_Simulation.world.touchedBreakables;
    for (const uint slot : m_Breakables.m_Unsettled) slots.Push(slot);
    std::ranges::sort(m_Breakables.m_Unsettled);
    std::ranges::sort(slots);
    slots.Resize(slots.Size() - static_cast<uint>(std::ranges::unique(slots).size()));
    for (const uint slot : slots) {
        if (m_Replayed.contains(slot)) continue;
        if (const auto hardest = HardestBlowOn(m_Breakables.SpecimenOf(slot))) Replay(slot, hardest->manifold.impulse);
    }
    for (const uint slot : slots) {
        if (IsDue(slot)) Weigh(slot);
    }
    return std::move(m_Fates);
}

// A pair that both sleep, or that no longer collide, still has its manifolds.
std::span<const ContactRecord> Breakables::Review::ContactsOf(uint slot) {
    std::vector<ContactRecord>& contacts = m_Breakables.m_Contacts;
    contacts.clear();
    m_Breakables.m_Simulation.stepper.ListContacts(slot, contacts);
    std::erase_if(contacts, [](const ContactRecord& contact) { return contact.manifold.impulse <= 0; });
    return contacts;
}

// What the bodies would lose if they stuck together, and did not turn.
float Breakables::Review::EnergyOf(const ContactRecord& contact) const {
    const Array<BodyDynamics>& dynamics = m_World.bodies.dynamics;
    const float speed = m_Footprints.SpeedOfBlow(contact);
    return speed * speed / 2 * InverseOrZero(dynamics[contact.bodyA].inverseMass + dynamics[contact.bodyB].inverseMass);
}

std::optional<ContactRecord> Breakables::Review::HardestBlowOn(const Specimen& specimen) {
    if (!specimen.cluster) return std::nullopt;
    const std::span<const ContactRecord> contacts = ContactsOf(specimen.slot);
    if (const std::optional<BrittleSettings>& shatter = specimen.cluster->shatter) {
        const auto found = std::ranges::find_if(
            contacts, [&](const auto& contact) { return Shatters(contact, specimen, shatter->speed); });
        return found != contacts.end() ? std::optional(*found) : std::nullopt;
    }
    const auto hardest = std::ranges::max_element(contacts, {}, [&](const auto& contact) { return EnergyOf(contact); });
    if (hardest == contacts.end() || EnergyOf(*hardest) == 0) return std::nullopt;
    const float needed = specimen.cluster->glue.toughness * Cohesion(*specimen.cluster, specimen.held).weakest;
    return EnergyOf(*hardest) >= needed ? std::optional(*hardest) : std::nullopt;
}

// No fall under that speed gives so much impulse, even with a perfect bounce.
bool Breakables::Review::Shatters(const ContactRecord& contact, const Specimen& specimen, float speed) const {
    const float mass = specimen.density * MassOf(specimen.form).volume;
    const float size = m_World.bodies.surfaces[specimen.slot].shape.size;
    const float struck = Min(mass, specimen.density * kStruckCubes * size * size * size);
    return contact.manifold.impulse > 2 * mass * speed ||
           (m_Footprints.SpeedOfBlow(contact) >= speed && EnergyOf(contact) >= struck * speed * speed / 2);
}

uint Breakables::Review::Enlist(uint slot, Blow& blow) {
    Specimen specimen = m_Breakables.SpecimenOf(slot);
    if (specimen.cluster && specimen.cluster->shatter) {
        if (const std::optional<ContactRecord> contact = HardestBlowOn(specimen)) {
            const ManifoldPoint& point = contact->manifold.points[0];
            const Vec3 anchor = contact->bodyA == slot ? point.anchorA : point.anchorB;
            m_Breakables.Shatter(specimen, Apply(ToAffine(m_Editor.Settings(slot).localCenter), anchor));
        } else {
            specimen.cluster = nullptr;
        }
    }
    return blow.Add(specimen, m_Footprints.VelocityBefore(slot));
}

// The step took the bodies for unbreakable. This goes back to their velocities before it, and takes in all that the
// blow passed through, so that none keeps momentum which another is given back.
void Breakables::Review::Replay(uint slot, float impulse) {
    Blow blow(m_World, m_Editor);
    std::map<uint, uint> indices{{slot, Enlist(slot, blow)}};
    m_Replayed.insert(slot);
    std::set<uint> searched;
    for (std::vector<uint> open{slot}; !open.empty();) {
        const uint body = open.back();
        open.pop_back();
        searched.insert(body);
        const std::span<const ContactRecord> listed = ContactsOf(body);
        for (const ContactRecord& contact : std::vector(listed.begin(), listed.end())) {
            const uint other = contact.bodyA + contact.bodyB - body;
            const bool passesOn = IsDynamic(m_World.bodies.surfaces[other]) || m_Breakables.IsBreakable(other);
            const bool felt =
                contact.manifold.impulse > kPassedOnShare * impulse || m_Footprints.SpeedOfBlow(contact) > 0;
            if (searched.contains(other) || (passesOn && !felt)) continue;
            if (!indices.contains(other)) {
                if (passesOn && !m_Replayed.insert(other).second) continue;
                if (passesOn) open.push_back(other);
                indices[other] = Enlist(other, blow);
            }
            const std::array pair{indices[contact.bodyA], indices[contact.bodyB]};
            blow.AddContact(pair, m_Footprints.NormalOf(contact), contact.manifold.friction,
                            m_Footprints.SpotsOf(contact, blow.SpecimenAt(pair[0]), blow.SpecimenAt(pair[1])));
        }
    }
    blow.CatchUp();
    std::ranges::move(blow.Resolve(m_World.parameters.timeStep), std::back_inserter(m_Fates));
}

bool Breakables::Review::IsDue(uint slot) const {
    return (m_World.stats.steps + slot) % kStepsBetweenWeighings == 0 ||
           std::ranges::binary_search(m_Breakables.m_Unsettled, slot);
}

// In the world's axes at the start of the step, and then in body space. Whatever else acts on a free body is taken to
// act on all of it alike, as gravity does, and so only its inertia is left to balance these.
std::vector<Twist> Breakables::Review::LoadsOn(const Specimen& specimen) {
    const uint slot = specimen.slot;
    const std::vector<Member>& members = specimen.cluster->members;
    const BodySettings& settings = m_Editor.Settings(slot);
    const Affine stateToBody = ToAffine(settings.localCenter);
    const Quat toBody = Multiply(settings.localCenter.rotation, Conjugate(m_World.bodies.previousPoses[slot].rotation));
    std::vector<Twist> loads(members.size(), ZeroTwist());
    Twist total = ZeroTwist();
    const auto add = [&](uint member, const Vec3& anchor, const Twist& inWorld) {
        const Vec3 point = Apply(stateToBody, anchor);
        const Vec3 force = Rotate(toBody, inWorld.linear);
        const Vec3 couple = Rotate(toBody, inWorld.angular);
        loads[member] = Added(loads[member], {force, couple + Cross(point - members[member].mass.center, force)});
        total = Added(total, {force, couple + Cross(point, force)});
    };

    for (const ContactRecord& contact : ContactsOf(slot)) {
        const Manifold& manifold = contact.manifold;
        float pressure = 0;
        for (uint i = 0; i < contact.cache.pointCount; ++i) pressure += manifold.points[i].force;
        if (pressure <= 0 || m_Footprints.SpeedOfBlow(contact) > 0) continue;
        const uint side = contact.bodyA == slot ? 0 : 1;
        const uint other = contact.bodyA + contact.bodyB - slot;
        const Specimen plain{other, m_World.bodies.forms[other]};
        const float steady = Min(manifold.impulse / m_World.parameters.timeStep / pressure, 1.0f);
        const Vec3 force =
            (m_Footprints.NormalOf(contact) * pressure + manifold.frictionForce) * (side == 0 ? -steady : steady);
        for (const Spot& spot :
             m_Footprints.SpotsOf(contact, side == 0 ? specimen : plain, side == 0 ? plain : specimen))
            add(spot.members[side], spot.anchors[side], {force * spot.share, Vec3(0)});
    }
    Array<Convex> scratch;
    m_World.joints.ForEachOf(slot, [&](uint index, uint side) {
        const JointRecord& joint = m_World.joints[index];
        const Vec3& anchor = joint.frames[side].position;
        add(MemberAt(specimen, anchor, scratch), anchor, Scaled({joint.force, joint.torque}, side == 0 ? -1 : 1));
    });

    const std::vector<MassDistribution> masses = PlacedMasses(members, IdentityPose());
    if (specimen.held) {
        const MassDistribution whole = Combined(masses);
        const float scale = settings.gravityEnabled ? settings.gravityScale * specimen.density * whole.volume : 0;
        const Vec3 weight = Rotate(toBody, m_World.parameters.gravity) * scale;
        total = {-weight, -Cross(whole.center, weight)};
    }
    std::ranges::transform(loads, ShareOut(Scaled(total, -1), masses), loads.begin(), Added);
    return loads;
}

// A blow that has cracked or split the body leaves it unsettled, so it is weighed in the next step.
void Breakables::Review::Weigh(uint slot) {
    Specimen specimen = m_Breakables.SpecimenOf(slot);
    if (!specimen.cluster || specimen.cluster->shatter) return;
    if (m_Replayed.contains(slot)) {
        const auto isChanged = [&](const Fate& fate) {
            return fate.specimen.slot == slot &&
                   (fate.specimen.cluster != specimen.cluster || !fate.velocities.empty());
        };
        if (std::ranges::any_of(m_Fates, isChanged)) return;
    }
    if (Cohesion(*specimen.cluster, specimen.held).IsWhole()) {
        std::optional<Cluster> cracked = CrackUnder(*specimen.cluster, specimen.held, LoadsOn(specimen));
        if (!cracked) return;
        specimen.cluster = std::make_shared<Cluster>(std::move(*cracked));
    }
    m_Fates.push_back({std::move(specimen)});
}

}  // namespace cairn::detail
