#pragma once

#include "collision/general_pair.h"
#include "collision/link.h"

#include <bitset>
#include <span>

namespace cairn::detail {

// Keeps a body from catching on the seams between flush bodies that are not dynamic.
//
// Each contact is found alone, so the edge of the next tile looks like a kerb. This finds the contacts whose points
// lie in the plane of another of the same body, and has them found again with that plane known; see PatchSet.
class Seams {
public:
    Seams(const World& world, Contacts& contacts) : m_World(world), m_Contacts(contacts) {}

    // Returns the contacts that have new manifolds, or none. Their links are left with a pointCount of 0.
    std::span<const uint> Smooth(std::span<Link> links);

private:
    struct Member {
        uint link;
        uint next;  // of the same body
    };

    // A manifold, as its dynamic body sees it.
    struct Foothold {
        Footing footing;
        std::array<Vec3, kMaxManifoldPoints> points;  // on the ground; the nearest only
        uint pointCount;
        uint link;
        uint plane;
    };

    static constexpr uint kMaxPlanes = 32;  // the nearest
    using PlaneSet = std::bitset<kMaxPlanes>;

    struct Plane {
        Footing footing;
        PlaneSet hiddenBy;  // the planes that all its points lie under
    };

    [[nodiscard]] Foothold Describe(const Link& link, uint index, uint side) const;
    void SmoothBody(uint slot, std::span<Link> links);
    static bool IsUnder(const Foothold& hold, const Footing& plane, float size);
    void FindPlanes(float size);

    const World& m_World;
    Contacts& m_Contacts;
    GeneralPair m_Pair{m_World, m_Contacts};
    Array<uint> m_FirstMembers;  // by slot; all kNone between calls
    Array<Member> m_Members;
    Array<uint> m_Bodies;
    Array<Foothold> m_Footholds;
    Array<Plane> m_Planes;
    Array<Footing> m_Footings;  // the planes that are trusted
    Array<uint> m_Remade;
};

}  // namespace cairn::detail
