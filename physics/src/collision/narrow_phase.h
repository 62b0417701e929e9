#pragma once

#include "collision/broad_phase.h"
#include "collision/contacts.h"
#include "collision/general_pair.h"
#include "collision/link.h"
#include "collision/seams.h"
#include "collision/throngs.h"
#include "core/thread_pool.h"
#include "events/contact_review.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail {

// Brings the manifolds of active contacts up to date, retires the contacts that need no more visits, and reports
// the beginning and end of touch.
class NarrowPhase {
public:
    NarrowPhase(World& world, Contacts& contacts, const BroadPhase& broadPhase, ThreadPool& threads);

    void BeginStep();

    // Examines the contacts that have become active since the last call in this step. Returns the sleeping bodies
    // that turn out to be touched; waking them makes more contacts active.
    std::span<const uint> Collide();

    // Once all contacts are known. A body then neither catches on a seam, nor hops if it lands across one.
    void SmoothSeams();

    [[nodiscard]] std::span<const Link> Links() const { return m_Links; }

    // After the solve, which decides whether a contact that was still open did close.
    void ReportEvents();

private:
    friend struct StateAccess;

    // A manifold that has yet to be given a place in the pool.
    struct NewManifold {
        uint contact;
        uint link;  // among the chunk's
        Manifold manifold;
    };

    // A contact that has or had several manifolds, and now has more or fewer.
    struct Resized {
        uint contact;
        uint count;  // of its new ones
    };

    struct alignas(kCacheLine) ChunkResults {
        uint kept, links;  // written in place, from where the chunk begins
        Array<uint> lost, parted;
        Array<NewManifold> met;
        Array<Resized> resized;
        Array<SizedManifold> resizedManifolds;
        Array<Link> chainedLinks;  // of the other contacts with several manifolds
        Array<uint> touchedSleepers;
        Array<uint> watched;
        Array<uint> struck;
    };

    // Returns whether the contact stays active.
    bool Examine(uint index, Link* links, ChunkResults& results, GeneralPair& general);
    void ExamineGeneral(uint index, Link* links, ChunkResults& results, GeneralPair& general);
    void ListSingle(uint index, const Manifold& manifold, bool renewed, Link* links, ChunkResults& results) const;
    void NoteTouch(uint index, bool hasPoints, ChunkResults& results) const;
    void NoteBlow(const Contact& contact, const Manifold& manifold, uint pointCount, ChunkResults& results) const;
    void MarkLanding(uint slot);
    [[nodiscard]] Link MakeLink(uint index, uint manifoldIndex, const Manifold& manifold, uint pointCount,
                                bool renewed) const;
    void AppendLinks(uint index, bool renewed, Array<Link>& links) const;
    void ApplyChanges(ChunkResults& results, Link* links);
    void SetTerms(uint firstLink);
    void ReportEventOf(uint index);
    void Prefetch(std::span<const uint> upcoming) const;

    World& m_World;
    Contacts& m_Contacts;
    const BroadPhase& m_BroadPhase;
    ThreadPool& m_Threads;
    uint m_ChunkSize = 0;  // in contacts
    uint m_Examined = 0;   // of the active list, in this step
    uint m_Reviewed = 0;   // the flags of the bodies whose contacts the hooks want
    Array<Link> m_Links, m_ChainedLinks;
    Array<uint> m_Watched;  // the contacts that one of their bodies wants events for
    Array<uint> m_Opened;   // those whose hit the end of the last step cut in two
    Array<Convex> m_Pieces;
    Array<uint> m_TouchedSleepers;
    Array<uint> m_Struck;  // bodies, once for each blow on the ground; see BlowsDue()
    std::vector<ChunkResults> m_Results;
    std::vector<GeneralPair> m_GeneralPairs;  // by thread
    Seams m_Seams{m_World, m_Contacts};
    Throngs m_Throngs{m_World};
    ContactReview m_Review{m_World, m_Contacts};
};

}  // namespace cairn::detail
