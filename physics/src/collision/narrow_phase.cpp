#include "collision/narrow_phase.h"

#include "collision/pair_routines.h"

#include <hwy/cache_control.h>

#include <cstring>

namespace cairn::detail {
namespace {

constexpr uint kContactsPerChunk = 256;
constexpr uint kPrefetchDistance = 4;  // contacts

template <class T>
void MoveDown(Array<T>& array, uint& to, uint from, uint count) {
    if (to != from) std::memmove(&array[to], &array[from], count * sizeof(T));
    to += count;
}

}  // namespace

void NarrowPhase::BeginStep() {
    m_Examined = 0;
    m_Links.Clear();
    m_Watched.Clear();
}

std::span<const uint> NarrowPhase::Collide() {
    Array<uint>& active = m_Contacts.Active();
    const uint firstContact = m_Examined;
    const uint firstLink = m_Links.Size();
    const uint count = active.Size() - firstContact;
    const uint chunks = ChunkCount(count, kContactsPerChunk);
    if (m_Results.size() < chunks) m_Results.resize(chunks);
    m_Links.Resize(firstLink + count);

    m_Threads.ForEachChunk(count, kContactsPerChunk, [&](const Chunk& chunk) {
        ChunkResults& results = m_Results[chunk.index];
        results.kept = results.links = 0;
        const std::span<uint> contacts = active.Slice(firstContact + chunk.begin, chunk.end - chunk.begin);
        for (std::size_t i = 0; i < contacts.size(); ++i) {
            Prefetch(contacts.subspan(i));
            if (Examine(contacts[i], &m_Links[firstLink + chunk.begin], results))
                contacts[results.kept++] = contacts[i];
        }
    });

    uint linkCount = firstLink;
    m_TouchedSleepers.Clear();
    for (uint chunk = 0; chunk < chunks; ++chunk) {
        ChunkResults& results = m_Results[chunk];
        ApplyChanges(results, &m_Links[firstLink + chunk * kContactsPerChunk]);
        MoveDown(active, m_Examined, firstContact + chunk * kContactsPerChunk, results.kept);
        MoveDown(m_Links, linkCount, firstLink + chunk * kContactsPerChunk, results.links);
    }
    active.Resize(m_Examined);
    m_Links.Resize(linkCount);
    return m_TouchedSleepers;
}

void NarrowPhase::ApplyChanges(ChunkResults& results, Link* links) {
    for (const uint index : results.parted) m_Contacts.RemoveManifold(index);
    for (const NewManifold& met : results.met)
        links[met.link].manifold = m_Contacts.AddManifold(met.contact, met.manifold);
    for (const uint index : results.lost) {
        const Contact& contact = m_Contacts[index];
        if (contact.touching) m_World.ReportContactEnd(contact.bodies[0], contact.bodies[1]);
        m_Contacts.Destroy(index);
    }
    for (const uint slot : results.touchedSleepers) m_TouchedSleepers.Push(slot);
    for (const Watched& watched : results.watched) m_Watched.Push(watched);
    results.lost.Clear();
    results.touchedSleepers.Clear();
    results.watched.Clear();
    results.parted.Clear();
    // When a scene is loaded every contact is new, and that much room will not be needed again.
    if (results.met.Size() > kContactsPerChunk / 2) results.met = {};
    results.met.Clear();
}

// In two stages, because the record says whether the manifold will be wanted.
void NarrowPhase::Prefetch(std::span<const uint> upcoming) const {
    if (upcoming.size() <= std::size_t{2} * kPrefetchDistance) return;
    hwy::Prefetch(&m_Contacts[upcoming[std::size_t{2} * kPrefetchDistance]]);
    const uint index = m_Contacts[upcoming[kPrefetchDistance]].manifold;
    if (index == kNone) return;
    hwy::Prefetch(&m_Contacts.Manifolds()[index].restitution);
    hwy::Prefetch(&m_Contacts.Manifolds()[index].points[0].anchorB);
}

bool NarrowPhase::Examine(uint index, Link* links, ChunkResults& results) {
    Contact& contact = m_Contacts[index];
    const auto [slotA, slotB] = contact.bodies;
    const BodySurface& a = m_World.bodies.surfaces[slotA];
    const BodySurface& b = m_World.bodies.surfaces[slotB];
    const bool mayTouch = m_BroadPhase.MayTouch(slotA, slotB);
    if ((!mayTouch && !m_BroadPhase.BoxesOverlap(slotA, slotB)) || (contact.edited && !CanCollide(a, b))) {
        results.lost.Push(index);
        return false;
    }
    if (!IsAwake(a) && !IsAwake(b) && !contact.edited) {
        contact.active = false;
        return false;
    }

    const BodyState& stateA = m_World.bodies.states[slotA];
    const BodyState& stateB = m_World.bodies.states[slotB];
    Manifold fresh;  // set only if the pair turns out to have points
    const bool hadPoints = contact.manifold != kNone;
    Manifold& manifold = hadPoints ? m_Contacts.ManifoldOf(index) : fresh;
    if (mayTouch) {
        UpdateManifold(contact.cache, manifold, contact.edited, stateA, a, stateB, b, m_World.parameters);
    } else {
        contact.cache.pointCount = 0;
    }
    contact.edited = false;
    const uint points = contact.cache.pointCount;
    if (points == 0) {
        if (hadPoints) results.parted.Push(index);
        if (contact.touching) results.watched.Push({index, {}});
        return true;
    }

    if (IsDynamic(a) && !IsAwake(a)) results.touchedSleepers.Push(slotA);
    if (IsDynamic(b) && !IsAwake(b)) results.touchedSleepers.Push(slotB);
    if (contact.touching || ((a.flags | b.flags) & kBodyReportsContacts) != 0) {
        results.watched.Push(
            {index, DescribeTouch(manifold, static_cast<int>(points), PoseOf(stateA), PoseOf(stateB))});
    }
    if (!hadPoints) results.met.Push({index, results.links, fresh});
    links[results.links++] = {.manifold = contact.manifold,
                              .bodies = contact.bodies,
                              .load = manifold.load,
                              .size = manifold.size,
                              .moves = {IsDynamic(a) || IsAwake(a), IsDynamic(b) || IsAwake(b)},
                              .pointCount = static_cast<std::uint8_t>(points)};
    return true;
}

void NarrowPhase::ReportEvents() {
    for (const auto& [index, touch] : m_Watched) {
        Contact& contact = m_Contacts[index];
        const bool touching =
            contact.cache.pointCount > 0 && IsTouching(m_Contacts.ManifoldOf(index), touch, contact.touching);
        if (touching == contact.touching) continue;
        contact.touching = touching;
        if (touching) {
            m_World.ReportContactBegin(contact.bodies[0], contact.bodies[1], touch);
        } else {
            m_World.ReportContactEnd(contact.bodies[0], contact.bodies[1]);
        }
    }
}

}  // namespace cairn::detail
