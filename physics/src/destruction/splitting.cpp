#include "destruction/splitting.h"

#include "api/simulation.h"
#include "colliders/built_in.h"
#include "colliders/collider_access.h"
#include "colliders/hull_access.h"
#include "destruction/footprint.h"
#include "destruction/rigid_motion.h"
#include "math/glm_boundary.h"

#include <cairn/physics/box_collider.h>

#include <algorithm>

namespace cairn::detail {
namespace {

// Members that hold together, in rising order.
using Part = std::vector<uint>;

// Rigid pieces that fit exactly would wedge each other in the hole, where real ones lose their edges. Round ones do
// not.
std::shared_ptr<Collider> Worn(const std::shared_ptr<Collider>& piece, float kept) {
    std::shared_ptr<Collider> worn;
    if (const ConvexHullCollider* hull = HullAccess::Cast(*piece)) {
        worn = HullAccess::Twin(*hull);
    } else if (const auto* box = As<BoxCollider>(*piece, ColliderType::Box)) {
        worn = std::make_shared<BoxCollider>(box->GetHalfExtents());
    }
    if (!worn || kept == 1) return piece;
    const Vec3 center = FromGlm(piece->GetMassProperties().center);
    worn->SetOffset(ToGlm(center + (FromGlm(piece->GetOffset()) - center) * kept));
    worn->SetRotation(piece->GetRotation());
    worn->SetScale(ToGlm(FromGlm(piece->GetScale()) * kept));
    worn->SetMargin(piece->GetMargin());
    worn->SetMaterial(piece->GetMaterial());
    return worn;
}

class Splitter {
public:
    Splitter(Simulation& simulation, const Fate& fate)
        : m_Simulation(simulation),
          m_Editor(simulation.editor),
          m_Bodies(simulation.world.bodies),
          m_Specimen(fate.specimen),
          m_Cluster(*fate.specimen.cluster),
          m_Masses(PlacedMasses(m_Cluster.members, BodySpaceOf(m_Bodies, m_Editor, m_Specimen.slot))),
          m_Velocities(fate.velocities),
          m_Origin(m_Editor.OriginOf(m_Specimen.slot)),
          m_PreviousOrigin(m_Editor.OriginAt(m_Specimen.slot, m_Bodies.previousPoses[m_Specimen.slot])) {
        const Twist velocity = VelocityOf(m_Bodies.states[m_Specimen.slot]);
        for (std::size_t member = m_Velocities.size(); member < m_Masses.size(); ++member)
            m_Velocities.push_back({PointMotion(velocity, m_Masses[member].center), velocity.angular});
    }

    std::vector<Fragment> Run() {
        std::vector<Part> parts = Cohesion(m_Cluster, m_Specimen.held).parts.List();
        const bool staysHeld = PutKeptLast(parts);
        std::vector<Fragment> fragments = Divide(parts);
        for (std::size_t i = 0; i + 1 < parts.size(); ++i) fragments[i].slot = MakeBody(parts[i]);
        fragments.back().slot = m_Specimen.slot;
        MoveJoints(fragments);

        const uint slot = m_Specimen.slot;
        m_Editor.SetOverrides(slot, {});
        if (!staysHeld) m_Editor.Set(slot, &BodySettings::type, BodyType::Dynamic, Edit::Filter);
        m_Simulation.colliders.Assign(slot, CompoundOf(parts.back(), true));
        if (!staysHeld || m_Editor.Settings(slot).mass > 0) Weigh(slot, parts.back());
        if (!staysHeld) Launch(slot, parts.back());
        return fragments;
    }

private:
    // Takes the world out of its part. Returns whether anything was tied to it.
    bool PutKeptLast(std::vector<Part>& parts) const {
        const auto world = static_cast<uint>(m_Masses.size());
        auto kept = std::ranges::find(parts, world, [](const Part& part) { return part.back(); });
        const bool held = kept != parts.end() && kept->size() > 1;
        if (held) {
            kept->pop_back();
        } else {
            if (kept != parts.end()) parts.erase(kept);
            kept = std::ranges::max_element(parts, {}, [&](const Part& part) { return VolumeOf(part); });
        }
        std::rotate(kept, kept + 1, parts.end());
        return held;
    }

    [[nodiscard]] float VolumeOf(const Part& part) const {
        double volume = 0;
        for (const uint member : part) volume += m_Masses[member].volume;
        return static_cast<float>(volume);
    }

    std::vector<Fragment> Divide(std::span<const Part> parts) {
        std::vector<Fragment> fragments(parts.size(), {kNone, {.glue = m_Cluster.glue}});
        std::vector<uint> places(m_Masses.size());
        m_PartOf.resize(m_Masses.size());
        for (uint index = 0; index < parts.size(); ++index) {
            std::vector<Member>& members = fragments[index].cluster.members;
            for (const uint member : parts[index]) {
                m_PartOf[member] = index;
                places[member] = static_cast<uint>(members.size());
                members.push_back(m_Cluster.members[member]);
            }
        }
        for (Bond bond : m_Cluster.bonds) {
            const uint index = m_PartOf[bond.members[0]];
            if (bond.IsAnchor() && !m_Specimen.held) continue;  // it is no longer where it was anchored
            bond.members = {places[bond.members[0]], bond.IsAnchor() ? kNone : places[bond.members[1]]};
            fragments[index].cluster.bonds.push_back(bond);
        }
        return fragments;
    }

    [[nodiscard]] bool Crumbles(const Part& part) const { return part.size() == 1 && !m_Cluster.shatter; }

    [[nodiscard]] std::vector<CompoundChild> ChildrenOf(const Part& part, bool staysPut = false) const {
        std::vector<CompoundChild> children;
        children.reserve(part.size());
        for (const uint member : part) children.push_back(m_Specimen.compound->GetChildren()[member]);
        if (Crumbles(part) && !staysPut)
            children[0].collider = Worn(children[0].collider, 1 - m_Cluster.glue.crumbling);
        return children;
    }

    [[nodiscard]] std::shared_ptr<Collider> CompoundOf(const Part& part, bool staysPut = false) const {
        const CompoundCollider& whole = *m_Specimen.compound;
        const auto compound = std::make_shared<CompoundCollider>(ChildrenOf(part, staysPut));
        compound->SetOffset(whole.GetOffset());
        compound->SetRotation(whole.GetRotation());
        compound->SetScale(whole.GetScale());
        compound->SetMaterial(whole.GetMaterial());
        return compound;
    }

    // A lone piece is quicker to collide without a compound about it.
    uint MakeBody(const Part& part) {
        const CompoundCollider& whole = *m_Specimen.compound;
        const CompoundChild& first = whole.GetChildren()[part[0]];
        const bool bare = part.size() == 1 && FromGlm(whole.GetScale()) == Vec3(1) && !whole.GetMaterial();
        const Pose within =
            bare ? Compose(ColliderAccess::PoseOf(whole), {FromGlm(first.position), FromGlm(first.rotation)})
                 : IdentityPose();

        const std::shared_ptr<RigidBody> body = m_Simulation.CreateBody();
        const uint slot = SlotOf(body->GetId());
        body->SetUserData(m_Simulation.HandleOf(m_Specimen.slot)->GetUserData());
        m_Editor.Inherit(slot, m_Specimen.slot);
        m_Simulation.colliders.Assign(slot, bare ? ChildrenOf(part)[0].collider : CompoundOf(part));
        m_Editor.PlaceInMotion(slot, Compose(m_PreviousOrigin, within), Compose(m_Origin, within));
        Weigh(slot, part);
        Launch(slot, part);
        PairSet& ignored = m_Simulation.world.ignoredPairs;
        ignored.ForEachOf(m_Specimen.slot, [&](uint pair, uint side) {
            const auto [low, high] = std::minmax({slot, ignored[pair][1 - side]});
            ignored.Add({low, high});
        });
        return slot;
    }

    void Weigh(uint slot, const Part& part) {
        const float mass = Clamp(m_Specimen.density * VolumeOf(part), kMassRange.low, kMassRange.high);
        m_Editor.SetMass(slot, mass, Crumbles(part) ? 0 : m_Editor.Settings(slot).density);
    }

    void Launch(uint slot, const Part& part) {
        std::vector<MassDistribution> masses;
        std::vector<Twist> velocities;
        for (const uint member : part) {
            masses.push_back(m_Masses[member]);
            velocities.push_back(m_Velocities[member]);
        }
        m_Editor.SetVelocity(slot, Capped(CommonVelocity(masses, velocities)));
        m_Editor.WakeUp(slot);
    }

    void MoveJoints(std::span<const Fragment> fragments) {
        Joints& joints = m_Simulation.world.joints;
        const Pose from = PoseOf(m_Bodies.states[m_Specimen.slot]);
        Array<Convex> scratch;
        std::vector<std::array<uint, 2>> ends;
        joints.ForEachOf(m_Specimen.slot, [&](uint joint, uint side) { ends.push_back({joint, side}); });
        for (const auto [joint, side] : ends) {
            const uint member = MemberAt(m_Specimen, joints[joint].frames[side].position, scratch);
            const uint slot = fragments[m_PartOf[member]].slot;
            joints.Unload(joint);  // what it bore was for the whole
            if (slot != m_Specimen.slot)
                joints.Move(joint, side, slot, RelativePose(PoseOf(m_Bodies.states[slot]), from));
        }
    }

    Simulation& m_Simulation;
    BodyEditor& m_Editor;
    const Bodies& m_Bodies;
    const Specimen& m_Specimen;
    const Cluster& m_Cluster;
    std::vector<MassDistribution> m_Masses;  // in the world's axes, about the body's centre
    std::vector<Twist> m_Velocities;
    Pose m_Origin, m_PreviousOrigin;
    std::vector<uint> m_PartOf;
};

}  // namespace

std::vector<Fragment> Split(Simulation& simulation, const Fate& fate) { return Splitter(simulation, fate).Run(); }

}  // namespace cairn::detail
