#include "collision/general_pair.h"

#include "collision/link.h"

#include <algorithm>

namespace cairn::detail {
namespace {

// On a curved surface a kept anchor would trail the point of contact, unless the shape stands on a flat of its own.
bool IsReusable(const Patch& patch, float share, bool rolls) { return share == 0 && (!rolls || patch.count > 2); }

// How far a convex body reaches from its centre along a unit vector. Turning the vector costs less than placing it.
float ExtentAlong(const Form& form, const Quat& rotation, const Vec3& axis) {
    const Vec3 inBody = InverseRotate(rotation, axis);
    const Vec3 local = InverseRotate(form.pose.rotation, inBody) * form.scale;
    const Convex& piece = *form.geometry->AsConvex();
    return Dot(form.pose.position, inBody) + Dot(piece.Support(local), local) +
           (piece.radius > 0 ? piece.radius * Length(local) : 0);
}

float GapAlong(const Bodies& bodies, uint a, uint b, const Vec3& axis) {
    return Dot(bodies.states[b].center - bodies.states[a].center, axis) -
           ExtentAlong(bodies.forms[a], bodies.states[a].rotation, axis) -
           ExtentAlong(bodies.forms[b], bodies.states[b].rotation, -axis);
}

}  // namespace

GeneralPair::Meeting GeneralPair::Meet(const Contact& contact, uint probeSide) const {
    const Bodies& bodies = m_World.bodies;
    const uint probe = contact.bodies[probeSide];
    const uint ground = contact.bodies[1 - probeSide];
    return {contact, probe, ground, probeSide == 1,
            ProbeEncounter(bodies.states[probe], bodies.surfaces[probe], bodies.states[ground], bodies.surfaces[ground],
                           m_World.parameters)};
}

bool GeneralPair::StillFits(const Contact& contact, uint probeSide) const {
    if (contact.manifold == kNone || contact.edited) return false;
    const Pose& builtAt = m_Contacts.Manifolds()[contact.manifold].builtAt;
    if (builtAt == NoPose()) return false;
    const Bodies& bodies = m_World.bodies;
    const uint probe = contact.bodies[probeSide];
    const uint ground = contact.bodies[1 - probeSide];
    const Pose now = RelativePose(PoseOf(bodies.states[ground]), PoseOf(bodies.states[probe]));
    return detail::StillFits(builtAt, now, bodies.surfaces[probe], bodies.surfaces[ground]);
}

std::optional<std::span<const SizedManifold>> GeneralPair::Update(Contact& contact) {
    if (HasRoutine(contact)) {
        RecallManifolds(contact);
        CollideByRoutine(Meet(contact, 0));
        return m_New;
    }
    const auto [a, b] = contact.bodies;
    const uint probeSide = IsProbe(m_World.bodies, a, b) ? 0 : 1;
    const bool convex = AreConvex(m_World.bodies, a, b);
    const bool fits = StillFits(contact, probeSide);
    // One plane keeps convex shapes apart however they move. Others may be about to meet somewhere new.
    if (fits && convex) return std::nullopt;
    Meeting meeting = Meet(contact, probeSide);
    if (fits && meeting.pair.stride < 0.5f * meeting.pair.margin) return std::nullopt;

    RecallManifolds(contact);
    if (convex) {
        WidenUnevenBerth(meeting.pair, m_World.bodies.surfaces[meeting.probe], m_World.bodies.surfaces[meeting.ground]);
        const float sign = meeting.flipped ? -1 : 1;
        contact.cache.axis = CollideConvexPair(meeting, contact.cache.axis * sign) * sign;
    } else {
        CollideParts(meeting, {});
    }
    return m_New;
}

std::span<const SizedManifold> GeneralPair::CollideOnFootings(const Contact& contact, uint probeSide,
                                                              std::span<const Footing> footings) {
    RecallManifolds(contact);
    CollideParts(Meet(contact, probeSide), footings);
    return m_New;
}

void GeneralPair::CollideByRoutine(const Meeting& meeting) {
    const Encounter& pair = meeting.pair;
    const float range = pair.margin + pair.stride;
    Patch patch{};
    Sweep sweep = BeginSweep();
    while (sweep.goesOn) {
        patch = m_World.pairRoutines.Collide(
            m_World.bodies.forms[meeting.probe], Advanced(pair.poseA, pair.motionA, sweep.share),
            m_World.bodies.forms[meeting.ground], Advanced(pair.poseB, pair.motionB, sweep.share), range);
        if (patch.count == 0) return;
        AdvanceSweep(sweep, patch, pair, 0);
    }
    if (patch.count > 0) AddManifold(meeting, patch, sweep.share, false);
}

// Takes and returns the axis along which the shapes are farthest apart.
Vec3 GeneralPair::CollideConvexPair(const Meeting& meeting, const Vec3& axis) {
    const Encounter& pair = meeting.pair;
    if (m_Old.IsEmpty() && StaysApart(pair, axis, GapAlong(m_World.bodies, meeting.probe, meeting.ground, axis)))
        return axis;
    const Convex probe = m_World.bodies.forms[meeting.probe].PieceAt({Vec3(0), pair.poseA.rotation});
    const Convex ground = m_World.bodies.forms[meeting.ground].PieceAt({OffsetAt(pair, 0), pair.poseB.rotation});
    const float trusted = (meeting.contact.edited ? kMarginPerSize : kTrustedPerSize) * pair.size;
    const SweptPatch swept = SweepPieces(probe, ground, pair, {axis, pair.berth + pair.stride, trusted});
    if (swept.patch.count > 0) {
        AddManifold(meeting, swept.patch, swept.share,
                    IsReusable(swept.patch, swept.share, probe.Rolls() || ground.Rolls()));
    }
    return swept.firstAxis;
}

void GeneralPair::CollideParts(const Meeting& meeting, std::span<const Footing> footings) {
    const Bodies& bodies = m_World.bodies;
    const std::span<const Dent> dents = FindDents(meeting);
    if (footings.empty() && dents.empty() && CollideGently(meeting)) return;
    const std::span<const PartPairs::Pair> pairs =
        m_Parts.Find(bodies.forms[meeting.probe], bodies.surfaces[meeting.probe].shape, bodies.forms[meeting.ground],
                     meeting.pair, dents);
    if (pairs.empty()) return;

    m_Hints.Clear();
    for (const OldManifold& old : m_Old) m_Hints.Push(meeting.flipped ? -old.normal : old.normal);
    if (m_Hints.IsEmpty()) m_Hints.Push(Vec3(0, -1, 0));
    AddManifolds(meeting, m_Patches.Build(m_Parts, pairs, meeting.pair, m_Hints, footings), footings.empty());
}

// Returns whether the ground was gentle enough.
bool GeneralPair::CollideGently(const Meeting& meeting) {
    const Bodies& bodies = m_World.bodies;
    const Form& probe = bodies.forms[meeting.probe];
    const Form& ground = bodies.forms[meeting.ground];
    if (probe.geometry->AsConvex() == nullptr) return false;
    const Convex piece = probe.PieceAt({Vec3(0), meeting.pair.poseA.rotation});
    const Vicinity vicinity = FindVicinity(probe, &piece, bodies.surfaces[meeting.probe].shape, ground, meeting.pair);
    if (IsEmpty(vicinity.region)) return true;
    const auto patches = m_Gentle.Collide(piece, *ground.geometry, vicinity, meeting.pair);
    if (patches) AddManifolds(meeting, *patches, true);
    return patches.has_value();
}

void GeneralPair::AddManifolds(const Meeting& meeting, std::span<const PatchSet::Merged> patches, bool mayReuse) {
    const bool reusable = mayReuse && std::ranges::all_of(patches, [](const PatchSet::Merged& merged) {
                              return IsReusable(merged.patch, merged.share, merged.rolls);
                          });
    for (const PatchSet::Merged& merged : patches)
        AddManifold(meeting, merged.patch, merged.share, reusable, merged.materials);
}

std::span<const Dent> GeneralPair::FindDents(const Meeting& meeting) {
    m_Dents.Clear();
    const Array<BodyState>& states = m_World.bodies.states;
    const Encounter& pair = meeting.pair;
    for (const auto& [manifold, pointCount, normalAtoB] : m_Old) {
        const Vec3 normal = meeting.flipped ? -normalAtoB : normalAtoB;
        const ManifoldView view{*manifold, states[meeting.probe], states[meeting.ground], !meeting.flipped};
        const Vec3 onGround = view.OnGround(0);  // the first point is the deepest
        // The anchors of a body that has grown say nothing of how deep it now is.
        const float depth = pair.size > manifold->size ? m_World.bodies.dynamics[meeting.probe].extent
                                                       : Dot(view.OnBody(0) - onGround, normal);
        if (depth > pair.margin) m_Dents.Push({onGround, normal, depth});
    }
    return m_Dents;
}

void GeneralPair::RecallManifolds(const Contact& contact) {
    m_New.Clear();
    m_Old.Clear();
    m_Contacts.ForEachManifold(contact, [&](uint index, uint pointCount) {
        const Manifold& manifold = m_Contacts.Manifolds()[index];
        m_Old.Push({&manifold, pointCount, Rotate(m_World.bodies.states[contact.bodies[0]].rotation, manifold.normal)});
    });
}

void GeneralPair::AddManifold(const Meeting& meeting, Patch patch, float share, bool reusable,
                              PieceMaterials materials) {
    if (meeting.flipped) {
        FlipPatch(patch, IdentityMap().linear, -OffsetAt(meeting.pair, share));
        std::swap(materials[0], materials[1]);
    }

    const auto [a, b] = meeting.contact.bodies;
    const bool marked = !meeting.contact.edited && HasMaterialMarks(m_World.bodies, a, b);
    OldManifold* donor = nullptr;
    float nearest = kHeirCosine;
    for (OldManifold& old : m_Old) {
        if (old.manifold == nullptr || Dot(old.normal, patch.normal) <= nearest) continue;
        if (marked && MaterialMarks(*old.manifold) != materials) continue;
        donor = &old;
        nearest = Dot(old.normal, patch.normal);
    }

    m_New.Resize(m_New.Size() + 1);
    auto& [manifold, pointCount] = m_New[m_New.Size() - 1];
    pointCount = static_cast<uint>(patch.count);
    if (donor != nullptr) manifold = *std::exchange(donor->manifold, nullptr);
    RenewManifold(manifold, donor != nullptr ? static_cast<int>(donor->pointCount) : 0, patch, share,
                  meeting.flipped ? Reversed(meeting.pair) : meeting.pair, meeting.contact.edited,
                  m_World.bodies.surfaces[a], m_World.bodies.surfaces[b], m_World.parameters);
    SetMaterialMarks(manifold, materials);
    manifold.builtAt = reusable ? RelativePose(meeting.pair.poseB, meeting.pair.poseA) : NoPose();
}

}  // namespace cairn::detail
