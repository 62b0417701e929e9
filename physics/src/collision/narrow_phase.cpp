#include "collision/narrow_phase.h"

#include "collision/link_materials.h"
#include "collision/pair_routines.h"
#include "core/prefetch.h"
#include "events/touches.h"

#include <algorithm>
#include <cstring>

namespace cairn::detail {
namespace {

constexpr uint kContactsPerChunk = 256;
constexpr uint kGeneralContactsPerChunk = 64;  // they cost more, and the last chunk leaves the other threads waiting
constexpr uint kPrefetchDistance = 4;          // contacts

template <class T>
void MoveDown(Array<T>& array, uint& to, uint from, uint count) {
    if (to != from) std::memmove(&array[to], &array[from], count * sizeof(T));
    to += count;
}

}  // namespace

NarrowPhase::NarrowPhase(World& world, Contacts& contacts, const BroadPhase& broadPhase, ThreadPool& threads)
    : m_World(world), m_Contacts(contacts), m_BroadPhase(broadPhase), m_Threads(threads) {
    for (uint thread = 0; thread < threads.ThreadCount(); ++thread) m_GeneralPairs.emplace_back(world, contacts);
}

void NarrowPhase::BeginStep() {
    m_ChunkSize = m_World.generalBodies > 0 ? kGeneralContactsPerChunk : kContactsPerChunk;
    m_Examined = 0;
    m_Reviewed = m_World.hooks.Flags();
    m_World.tractions.Clear();
    m_Links.Clear();
    m_Watched.Clear();
    m_Struck.Clear();
    m_Throngs.Count(m_Contacts, m_Contacts.Active());
}

std::span<const uint> NarrowPhase::Collide() {
    Array<uint>& active = m_Contacts.Active();
    const uint firstContact = m_Examined;
    const uint firstLink = m_Links.Size();
    const uint count = active.Size() - firstContact;
    const uint chunks = ChunkCount(count, m_ChunkSize);
    if (m_Results.size() < chunks) m_Results.resize(chunks);
    m_Links.Resize(firstLink + count);
    m_Contacts.NoteChanges(active.Slice(firstContact, count));

    m_Threads.ForEachChunk(count, m_ChunkSize, [&](const Chunk& chunk) {
        ChunkResults& results = m_Results[chunk.index];
        results.kept = results.links = 0;
        const std::span<uint> contacts = active.Slice(firstContact + chunk.begin, chunk.end - chunk.begin);
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            Prefetch(contacts.subspan(i));
            if (Examine(contacts[i], &m_Links[firstLink + chunk.begin], results, m_GeneralPairs[chunk.worker]))
                contacts[results.kept++] = contacts[i];
        }
    });

    uint linkCount = firstLink;
    m_TouchedSleepers.Clear();
    for (uint chunk = 0; chunk < chunks; ++chunk) {
        ChunkResults& results = m_Results[chunk];
        ApplyChanges(results, &m_Links[firstLink + chunk * m_ChunkSize]);
        MoveDown(active, m_Examined, firstContact + chunk * m_ChunkSize, results.kept);
        MoveDown(m_Links, linkCount, firstLink + chunk * m_ChunkSize, results.links);
    }
    active.Resize(m_Examined);
    m_Links.Resize(linkCount);
    for (const Link& link : m_ChainedLinks) m_Links.Push(link);
    m_ChainedLinks.Clear();
    SetTerms(firstLink);
    return m_TouchedSleepers;
}

// Before any body is woken, and before any manifold hides a seam, since the hooks may drop it.
void NarrowPhase::SetTerms(uint firstLink) {
    ApplyMaterials(m_World.bodies, m_Links.Slice(firstLink, m_Links.Size() - firstLink), m_World.parameters, m_Contacts,
                   m_World.tractions);
    if (m_Reviewed != 0) m_Review.Review(m_Links, firstLink, m_TouchedSleepers);
}

void NarrowPhase::SmoothSeams() {
    const std::span<const uint> remade = m_Seams.Smooth(m_Links);
    if (!remade.empty()) m_Links.RemoveIf([](const Link& link) { return link.pointCount == 0; });
    const uint firstLink = m_Links.Size();
    for (const uint index : remade) AppendLinks(index, true, m_Links);
    for (const Link& link : m_Links.Slice(firstLink, m_Links.Size() - firstLink))
        ForgetTraction(m_World.tractions, link.manifold);
    SetTerms(firstLink);

    std::ranges::sort(m_Struck);
    for (uint i = 1; i < m_Struck.Size(); ++i) {
        const bool second = m_Struck[i] == m_Struck[i - 1] && (i == 1 || m_Struck[i] != m_Struck[i - 2]);
        if (second) MarkLanding(m_Struck[i]);
    }
}

// Tells the solver that the body's manifolds with the ground are to share their blows.
void NarrowPhase::MarkLanding(uint slot) {
    const Array<BodySurface>& surfaces = m_World.bodies.surfaces;
    bool alone = true;
    m_Contacts.ForEachOf(slot, [&](uint contact, uint other) {
        alone = alone && !(IsDynamic(surfaces[other]) && m_Contacts[contact].manifold != kNone);
    });
    m_Contacts.ForEachOf(slot, [&](uint contact, uint other) {
        m_Contacts.ForEachManifold(m_Contacts[contact], [&](uint index, uint /*pointCount*/) {
            Manifold& manifold = m_Contacts.Manifolds()[index];
            if (IsDynamic(surfaces[other]) || !MayShareLanding(manifold.restitution, alone)) return;
            manifold.points[0].lands = 1;
            manifold.builtAt = NoPose();  // so the mark lasts for one step
        });
    });
}

void NarrowPhase::ApplyChanges(ChunkResults& results, Link* links) {
    for (const uint index : results.parted) m_Contacts.RemoveManifolds(index);
    for (const NewManifold& met : results.met)
        links[met.link].manifold = m_Contacts.AddManifold(met.contact, met.manifold);
    uint next = 0;
    for (const auto [index, count] : results.resized) {
        m_Contacts.SetManifolds(index, results.resizedManifolds.Slice(std::exchange(next, next + count), count));
        AppendLinks(index, true, m_ChainedLinks);
    }
    for (const Link& link : results.chainedLinks) m_ChainedLinks.Push(link);
    for (const uint index : results.lost) {
        const Contact& contact = m_Contacts[index];
        if (contact.touching) m_World.ReportContactEnd(contact.bodies[0], contact.bodies[1]);
        m_Contacts.Destroy(index);
    }
    for (const uint slot : results.touchedSleepers) m_TouchedSleepers.Push(slot);
    for (const uint index : results.watched) m_Watched.Push(index);
    for (const uint slot : results.struck) m_Struck.Push(slot);
    results.struck.Clear();
    results.lost.Clear();
    results.touchedSleepers.Clear();
    results.watched.Clear();
    results.parted.Clear();
    results.resized.Clear();
    results.resizedManifolds.Clear();
    results.chainedLinks.Clear();
    // When a scene is loaded every contact is new, and that much room will not be needed again.
    if (results.met.Size() > m_ChunkSize / 2) results.met = {};
    results.met.Clear();
}

// In two stages, because the record says whether the manifold will be wanted.
void NarrowPhase::Prefetch(std::span<const uint> upcoming) const {
    if (upcoming.size() <= std::size_t{2} * kPrefetchDistance) return;
    PrefetchLine(&m_Contacts[upcoming[std::size_t{2} * kPrefetchDistance]]);
    const Contact& contact = m_Contacts[upcoming[kPrefetchDistance]];
    if (m_World.generalBodies > 0) {
        for (const uint slot : contact.bodies) {
            PrefetchLine(&m_World.bodies.states[slot]);
            PrefetchLine(&m_World.bodies.surfaces[slot].flags);
            PrefetchLine(&m_World.bodies.forms[slot]);
        }
    }
    const uint index = contact.manifold;
    if (index == kNone) return;
    PrefetchLine(&m_Contacts.Manifolds()[index].restitution);
    PrefetchLine(&m_Contacts.Manifolds()[index].points[0].anchorB);
    if (m_World.generalBodies == 0) return;
    PrefetchLine(&m_Contacts.Manifolds()[index].normal);
    PrefetchLine(&m_Contacts.Manifolds()[index].points[2].anchorA);
    PrefetchLine(&m_Contacts.Manifolds()[index].points[3].lands);
}

bool NarrowPhase::Examine(uint index, Link* links, ChunkResults& results, GeneralPair& general) {
    Contact& contact = m_Contacts[index];
    const auto [slotA, slotB] = contact.bodies;
    const BodySurface& a = m_World.bodies.surfaces[slotA];
    const BodySurface& b = m_World.bodies.surfaces[slotB];
    const bool mayTouch = m_BroadPhase.MayTouch(slotA, slotB) && !m_Throngs.Skips(slotA, slotB);
    if ((!mayTouch && !m_BroadPhase.BoxesOverlap(slotA, slotB)) ||
        (contact.edited && !m_World.CanCollide(slotA, slotB))) {
        results.lost.Push(index);
        return false;
    }
    if (!IsAwake(a) && !IsAwake(b) && !contact.edited) {
        contact.active = false;
        return false;
    }

    if (mayTouch && (contact.chained || general.Handles(contact))) {
        ExamineGeneral(index, links, results, general);
    } else {
        Manifold fresh;  // set only if the pair turns out to have points
        Manifold& manifold = contact.manifold != kNone ? m_Contacts.ManifoldOf(index) : fresh;
        const Array<BodyState>& states = m_World.bodies.states;
        if (!mayTouch) contact.cache.pointCount = 0;
        const bool renewed = mayTouch && UpdateManifold(contact.cache, manifold, contact.edited, states[slotA], a,
                                                        states[slotB], b, m_World.parameters);
        ListSingle(index, manifold, renewed, links, results);
    }
    contact.edited = false;
    return true;
}

// The pool cannot change while threads are at work, so a contact whose count of manifolds changes is left for later.
void NarrowPhase::ExamineGeneral(uint index, Link* links, ChunkResults& results, GeneralPair& general) {
    Contact& contact = m_Contacts[index];
    const std::optional<std::span<const SizedManifold>> found = general.Update(contact);
    if (!found) {
        if (!contact.chained) return ListSingle(index, m_Contacts.ManifoldOf(index), false, links, results);
        AppendLinks(index, false, results.chainedLinks);
        return NoteTouch(index, true, results);
    }

    static constexpr SizedManifold kNoPoints{};
    const auto& [first, pointCount] = found->empty() ? kNoPoints : found->front();
    const bool written = m_Contacts.Overwrite(index, *found);
    if (found->size() <= 1 && !contact.chained) {
        contact.cache.pointCount = pointCount;
        return ListSingle(index, first, true, links, results);
    }
    if (written) {
        AppendLinks(index, true, results.chainedLinks);
    } else {
        results.resized.Push({index, static_cast<uint>(found->size())});
        for (const SizedManifold& sized : *found) results.resizedManifolds.Push(sized);
    }
    for (const SizedManifold& sized : *found) NoteBlow(contact, sized.manifold, sized.pointCount, results);
    NoteTouch(index, pointCount > 0, results);
}

// For a contact that now has one manifold or none.
CAIRN_HOT_FN void NarrowPhase::ListSingle(uint index, const Manifold& manifold, bool renewed, Link* links,
                                          ChunkResults& results) const {
    const Contact& contact = m_Contacts[index];
    const uint pointCount = contact.cache.pointCount;
    NoteTouch(index, pointCount > 0, results);
    if (pointCount == 0) {
        if (contact.manifold != kNone) results.parted.Push(index);
        return;
    }
    if (contact.manifold == kNone) results.met.Push({index, results.links, manifold});
    if (renewed) NoteBlow(contact, manifold, pointCount, results);
    links[results.links++] = MakeLink(index, contact.manifold, manifold, pointCount, renewed);
}

// Lists a body that is about to strike the ground.
CAIRN_HOT_FN void NarrowPhase::NoteBlow(const Contact& contact, const Manifold& manifold, uint pointCount,
                                        ChunkResults& results) const {
    const Bodies& bodies = m_World.bodies;
    const auto [a, b] = contact.bodies;
    const bool groundIsB = IsDynamic(bodies.surfaces[a]);
    if (groundIsB && IsDynamic(bodies.surfaces[b])) return;
    const uint blows = BlowsDue(manifold, static_cast<int>(pointCount), bodies.states[a], bodies.states[b], groundIsB,
                                m_World.parameters);
    for (uint blow = 0; blow < blows; ++blow) results.struck.Push(groundIsB ? a : b);
}

// Lists the contact for events, and its bodies for waking.
CAIRN_HOT_FN void NarrowPhase::NoteTouch(uint index, bool hasPoints, ChunkResults& results) const {
    const Contact& contact = m_Contacts[index];
    if (!hasPoints) {
        if (contact.touching) results.watched.Push(index);
        return;
    }
    const Bodies& bodies = m_World.bodies;
    const auto [slotA, slotB] = contact.bodies;
    const BodySurface& a = bodies.surfaces[slotA];
    const BodySurface& b = bodies.surfaces[slotB];
    const auto wakes = [&](const BodySurface& body) {
        return IsDynamic(body) && !IsAwake(body) && ((a.flags | b.flags) & m_Reviewed) == 0;
    };
    if (wakes(a)) results.touchedSleepers.Push(slotA);
    if (wakes(b)) results.touchedSleepers.Push(slotB);
    if (contact.touching || ((a.flags | b.flags) & kBodyReportsContacts) != 0) results.watched.Push(index);
}

CAIRN_HOT_FN Link NarrowPhase::MakeLink(uint index, uint manifoldIndex, const Manifold& manifold, uint pointCount,
                                        bool renewed) const {
    const std::array<uint, 2>& slots = m_Contacts[index].bodies;
    const BodySurface& a = m_World.bodies.surfaces[slots[0]];
    const BodySurface& b = m_World.bodies.surfaces[slots[1]];
    return {.manifold = manifoldIndex,
            .contact = index,
            .bodies = slots,
            .load = manifold.load,
            .size = manifold.size,
            .moves = {IsDynamic(a) || IsAwake(a), IsDynamic(b) || IsAwake(b)},
            .pointCount = static_cast<std::uint8_t>(pointCount),
            .grounded = !IsDynamic(a) || !IsDynamic(b),
            .uneven = IsUneven(a, b),
            .renewed = renewed};
}

void NarrowPhase::AppendLinks(uint index, bool renewed, Array<Link>& links) const {
    m_Contacts.ForEachManifold(m_Contacts[index], [&](uint manifold, uint pointCount) {
        links.Push(MakeLink(index, manifold, m_Contacts.Manifolds()[manifold], pointCount, renewed));
    });
}

void NarrowPhase::ReportEvents() {
    const Array<BodySurface>& surfaces = m_World.bodies.surfaces;
    for (const uint index : m_Opened) {
        const Contact& contact = m_Contacts[index];
        const auto [a, b] = contact.bodies;
        if (!contact.touching || !(IsAwake(surfaces[a]) || IsAwake(surfaces[b]))) continue;
        m_Contacts.ForEachManifold(contact, [&](uint place, uint /*pointCount*/) {
            m_World.ReportContactSequel(contact.bodies[0], contact.bodies[1], m_Contacts.Manifolds()[place].impulse);
        });
    }
    m_Opened.Clear();
    for (const uint index : m_Watched) ReportEventOf(index);
}

// Of several manifolds that touch, the one that bore most speaks for the contact.
void NarrowPhase::ReportEventOf(uint index) {
    Contact& contact = m_Contacts[index];
    const auto [a, b] = contact.bodies;
    const Pose& poseA = m_World.bodies.previousPoses[a];
    const Pose& poseB = m_World.bodies.previousPoses[b];
    const Manifold* leader = nullptr;
    Touch touch{};
    float impulse = 0;
    m_Contacts.ForEachManifold(contact, [&](uint place, uint pointCount) {
        const Manifold& manifold = m_Contacts.Manifolds()[place];
        impulse += manifold.impulse;
        if (leader != nullptr && manifold.impulse <= leader->impulse) return;
        const Touch found = DescribeTouch(manifold, static_cast<int>(pointCount), poseA, poseB);
        if (!IsTouching(manifold, found, contact.touching)) return;
        leader = &manifold;
        touch = found;
    });
    if (std::exchange(contact.touching, leader != nullptr) == (leader != nullptr)) return;
    if (leader == nullptr) return m_World.ReportContactEnd(a, b);
    const auto parts = PartsOf(m_World.bodies, a, b, *leader, RelativePose(poseB, poseA).rotation, m_Pieces);
    if (m_World.ReportContactBegin(a, b, touch, impulse, parts)) m_Opened.Push(index);
}

}  // namespace cairn::detail
