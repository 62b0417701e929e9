#include "world_mirror.h"

#include "colliders/collider_access.h"
#include "world/host_needs.h"
#include "world/materials.h"

#include <algorithm>

namespace cairn::detail::vulkan {
namespace {

// The ignored pairs, and those that a joint keeps from colliding, in rising order.
std::vector<SortEntry> ListApartPairs(const World& world) {
    std::vector<std::pair<uint, uint>> pairs;
    for (uint slot = 0; slot < world.bodies.SlotCount(); ++slot) {
        world.ignoredPairs.ForEachOf(slot, [&](uint pair, uint side) {
            if (side == 0) pairs.emplace_back(slot, world.ignoredPairs[pair][1]);
        });
        world.joints.ForEachOf(slot, [&](uint index, uint side) {
            const JointRecord& joint = world.joints[index];
            const uint other = joint.bodies[1 - side];
            if (other != kNone && slot < other && joint.enabled && !joint.collides) pairs.emplace_back(slot, other);
        });
    }
    std::ranges::sort(pairs);
    std::vector<SortEntry> entries(pairs.size());
    std::ranges::transform(pairs, entries.begin(), [](const auto& pair) { return SortEntry{pair.first, pair.second}; });
    return entries;
}

}  // namespace

WorldMirror::Staged WorldMirror::Stage(std::span<const uint> hostBodies) {
    const Bodies& bodies = m_World.bodies;
    const bool first = m_Marks.empty();
    m_Marks.resize(bodies.SlotCount());
    Staged staged;
    for (uint slot = 0; first && slot < bodies.SlotCount(); ++slot) NoteFeatures(slot);
    for (const uint slot : bodies.edited) {
        NoteFeatures(slot);
        List(slot);
        staged.reshaped = staged.reshaped || bodies.edits[slot] >= Edit::Contact;
        // The device does not have the joints of a body that has just been disabled.
        if ((bodies.surfaces[slot].flags & kBodyDisabled) == 0 || bodies.edits[slot] < Edit::Contact) continue;
        m_World.joints.ForEachPartner(slot, [&](uint other) {
            m_Marks[other].stirred = true;
            List(other);
        });
    }
    for (const auto& [slot, stamp] : m_OwnShapes) {
        if (bodies.forms[slot].geometry == nullptr || bodies.forms[slot].geometry->Stamp() != stamp) List(slot);
    }
    const bool relinked = m_JointRevision != m_World.joints.Revision();
    if (AreLinksStale(hostBodies)) SendLinks(hostBodies);
    FindNeeds();

    const bool refills = m_Geometry.IsBloated();
    if (refills) {
        m_Geometry.Clear();
        m_SentGeometry = 0;
    }
    const bool lost = m_Memory.ReserveBodies(std::max(bodies.SlotCount(), m_ExpectedBodies), m_Features) ||
                      ((m_Features ^ m_SentFeatures) & kUsesLiquids) != 0;
    m_SentFeatures = m_Features;
    for (uint slot = 0; (lost || refills) && slot < bodies.SlotCount(); ++slot) List(slot);
    staged.edited = relinked || !m_Stale.empty();
    for (const uint slot : hostBodies) List(slot);

    staged.bodies = static_cast<uint>(m_Stale.size());
    m_Memory.ReserveEdits(staged.bodies, m_Features);
    for (uint index = 0; index < staged.bodies; ++index) StageBody(m_Stale[index], index);
    m_Stale.clear();
    if (first || refills) m_Geometry.NoteFilled();
    SendGeometry();
    return staged;
}

CPUFallback WorldMirror::NeedOf(std::span<const uint> slots) const {
    for (const uint slot : slots) {
        if (m_Marks[slot].need != CPUFallback::None) return m_Marks[slot].need;
    }
    return CPUFallback::None;
}

CPUFallback WorldMirror::AnyNeed() const {
    const auto needy =
        std::ranges::find_if(m_Marks, [](const Marks& marks) { return marks.need != CPUFallback::None; });
    return needy != m_Marks.end() ? needy->need : CPUFallback::Collider;
}

void WorldMirror::NoteFeatures(uint slot) {
    const BodySurface& body = m_World.bodies.surfaces[slot];
    const auto has = [&](uint flag) { return (body.flags & flag) != 0; };
    const bool bounces =
        body.restitution > 0 && (IsDynamic(body) || (body.flags >> kBodyRestitutionRuleShift & kBodyRuleMask) != 0);
    Use(Bit(has(kBodyReportsContacts), kUsesEvents) | Bit(bounces, kUsesBounces) |
        Bit(body.shape.type == kShapeGeneral, kUsesPieces) | Bit(has(kBodyHasMaterial), kUsesMaterials | kUsesBounces) |
        Bit(has(kBodyLocked), kUsesLocks));
}

bool WorldMirror::AreLinksStale(std::span<const uint> hostBodies) const {
    if (m_JointRevision != m_World.joints.Revision()) return true;
    const Bodies& bodies = m_World.bodies;
    const auto isJointed = [&](uint slot) { return m_World.joints.CountOf(slot) > 0; };
    const auto relinks = [&](uint slot) {
        if (bodies.edits[slot] == Edit::Filter && (m_Marks[slot].keptApart || m_World.ignoredPairs.CountOf(slot) > 0))
            return true;
        return bodies.edits[slot] >= Edit::Contact && isJointed(slot);
    };
    const bool hostSolvedJoints = !hostBodies.empty() && !m_World.jointLinks.IsEmpty();
    return hostSolvedJoints || std::ranges::any_of(bodies.edited, relinks);
}

void WorldMirror::SendLinks(std::span<const uint> hostBodies) {
    m_Joints = TabulateJoints(m_World);
    for (std::size_t joint = 0; joint < m_Joints.joints.size(); ++joint) {
        const auto isOnHost = [&](const JointEndTerms& end) {
            return std::ranges::binary_search(hostBodies, end.body);
        };
        if (std::ranges::any_of(m_Joints.joints[joint].ends, isOnHost)) m_Joints.states[joint].flags |= kJointFromHost;
    }
    m_JointRevision = m_World.joints.Revision();
    const std::vector<SortEntry> apart = ListApartPairs(m_World);
    m_ApartPairCount = static_cast<uint>(apart.size());

    std::vector<Marks> marks(m_Marks.size());
    for (const SortEntry& pair : apart) marks[pair.key].keptApart = marks[pair.value].keptApart = true;
    for (const JointList& list : m_Joints.lists) {
        marks[list.body].jointed = true;
        marks[list.body].overjointed = m_Joints.joints[m_Joints.ends[list.endEnd - 1] / 2].color == kMaxJointColors;
    }
    for (uint slot = 0; slot < marks.size(); ++slot) {
        Marks& sent = m_Marks[slot];
        if (sent.keptApart != marks[slot].keptApart || sent.jointed != marks[slot].jointed) List(slot);
        sent.keptApart = marks[slot].keptApart;
        sent.jointed = marks[slot].jointed;
        sent.overjointed = marks[slot].overjointed;
        m_HadNeeds = m_HadNeeds || sent.overjointed;
    }

    if (!apart.empty()) m_Memory.ReserveApartPairs(apart.size());
    m_Uploader.Write(m_Memory.apartPairs, 0, apart);
    if (m_Joints.joints.empty()) return;
    Use(kUsesJoints);
    m_Memory.ReserveJoints(m_Joints.joints.size(), m_Joints.rows.size());
    m_Uploader.Write(m_Memory.joints, 0, m_Joints.joints);
    m_Uploader.Write(m_Memory.jointStates, 0, m_Joints.states);
    m_Uploader.Write(m_Memory.rows, 0, m_Joints.rows);
    m_Uploader.Write(m_Memory.rowStates, 0, m_Joints.rowStates);
    m_Uploader.Write(m_Memory.jointLists, 0, m_Joints.lists);
    m_Uploader.Write(m_Memory.jointEnds, 0, m_Joints.ends);
}

// A need can come and go with no edit to its body, so while the world has any, every body is looked at.
void WorldMirror::FindNeeds() {
    const HostNeeds needs(m_World);
    if (!std::exchange(m_HadNeeds, false) && needs.IsEmpty()) return;
    for (uint slot = 0; slot < m_Marks.size(); ++slot) {
        Marks& marks = m_Marks[slot];
        CPUFallback need = needs.Of(slot);
        if (marks.overjointed) need = CPUFallback::Joint;
        if (marks.oversized && !marks.listed) need = CPUFallback::Collider;
        if (std::exchange(marks.need, need) != need) List(slot);
        m_HadNeeds = m_HadNeeds || need != CPUFallback::None;
    }
    if (m_HadNeeds) Use(kUsesHost);
}

void WorldMirror::List(uint slot) {
    if (!std::exchange(m_Marks[slot].listed, true)) m_Stale.push_back(slot);
}

BodyDetail WorldMirror::DetailOf(uint slot) {
    const Bodies& bodies = m_World.bodies;
    const BodySurface& surface = bodies.surfaces[slot];
    const Form& given = bodies.forms[slot];
    std::optional<BodyForm> form = BodyForm{given.pose, given.scale, 0, 0, 0};
    m_OwnShapes.erase(slot);
    if (surface.shape.type == kShapeGeneral) {
        form = m_Geometry.FormOf(given);
        if (ColliderAccess::FamilyOf(*given.collider) >= ColliderFamily::Convex)
            m_OwnShapes[slot] = given.geometry->Stamp();
    }
    std::optional<uint> hulk = kNone;
    if ((m_Features & kUsesLiquids) != 0 && IsDynamic(surface) && HasShape(surface))
        hulk = m_Geometry.HulkOf(*given.geometry);
    m_Marks[slot].oversized = !form || !hulk;
    if (m_Marks[slot].oversized) {
        m_Marks[slot].need = CPUFallback::Collider;
        m_HadNeeds = true;
    }
    return {form.value_or(BodyForm{}),
            ToMaterial(bodies.materials[slot]),
            static_cast<uint>(bodies.locks[slot].axes),
            bodies.locks[slot].axle,
            RelativePose(m_Editor.FrameAt(slot, IdentityPose()), IdentityPose()),
            hulk.value_or(kNone)};
}

void WorldMirror::StageBody(uint slot, uint index) {
    const Bodies& bodies = m_World.bodies;
    if ((m_Features & kUsesDetails) != 0) m_Memory.editedDetails.Mapped()[index] = DetailOf(slot);
    Marks& marks = m_Marks[slot];
    marks.listed = false;
    BodySurface surface = bodies.surfaces[slot];
    surface.flags |= Bit(marks.need != CPUFallback::None, kBodyNeedsHost) | Bit(marks.keptApart, kBodyKeptApart) |
                     Bit(marks.jointed, kBodyJointed);
    const Edit edit = bodies.edits[slot];
    const bool disturbed = std::exchange(marks.stirred, false) || edit >= Edit::Motion;
    m_Memory.edits.Mapped()[index] = {slot, Bit(disturbed, kBodyDisturbed) | Bit(edit >= Edit::Contact, kBodyReshaped),
                                      bodies.states[slot], bodies.dynamics[slot], surface};
}

void WorldMirror::SendGeometry() {
    const std::span<const std::byte> bytes = m_Geometry.Bytes();
    if (m_Memory.ReserveGeometry(bytes.size())) m_SentGeometry = 0;
    m_Uploader.Write(m_Memory.geometry, m_SentGeometry, bytes.subspan(m_SentGeometry));
    m_SentGeometry = bytes.size();
}

}  // namespace cairn::detail::vulkan
