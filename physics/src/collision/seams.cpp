#include "collision/seams.h"

#include <algorithm>

namespace cairn::detail {

std::span<const uint> Seams::Smooth(std::span<Link> links) {
    m_FirstMembers.Extend(m_World.bodies.SlotCount(), kNone);
    m_Members.Clear();
    m_Bodies.Clear();
    m_Remade.Clear();
    for (uint index = 0; index < links.size(); ++index) {
        if (!links[index].grounded) continue;
        const auto [a, b] = links[index].bodies;
        const uint slot = IsDynamic(m_World.bodies.surfaces[a]) ? a : b;
        if (m_FirstMembers[slot] == kNone) m_Bodies.Push(slot);
        m_Members.Push({index, std::exchange(m_FirstMembers[slot], m_Members.Size())});
    }
    for (const uint slot : m_Bodies) {
        const Member& first = m_Members[m_FirstMembers[slot]];
        bool several = false;
        bool renewed = links[first.link].renewed;
        for (uint member = first.next; member != kNone; member = m_Members[member].next) {
            several = several || links[m_Members[member].link].contact != links[first.link].contact;
            renewed = renewed || links[m_Members[member].link].renewed;
        }
        if (several && renewed) SmoothBody(slot, links);
        m_FirstMembers[slot] = kNone;
    }
    return m_Remade;
}

Seams::Foothold Seams::Describe(const Link& link, uint index, uint side) const {
    const Manifold& manifold = m_Contacts.Manifolds()[link.manifold];
    const BodyState& body = m_World.bodies.states[link.bodies[side]];
    const BodyState& ground = m_World.bodies.states[link.bodies[1 - side]];
    const Vec3 normal = side == 0 ? Rotate(body.rotation, manifold.normal) : -Rotate(ground.rotation, manifold.normal);
    Foothold foothold{{normal, kFinite, kFinite}, {}, link.pointCount, index};
    for (uint i = 0; i < link.pointCount; ++i) {
        const ManifoldPoint& point = manifold.points[i];
        const Vec3 onBody = Rotate(body.rotation, side == 0 ? point.anchorA : point.anchorB);
        foothold.points[i] =
            ground.center - body.center + Rotate(ground.rotation, side == 0 ? point.anchorB : point.anchorA);
        foothold.footing.level = Min(foothold.footing.level, Dot(foothold.points[i], normal));
        foothold.footing.gap = Min(foothold.footing.gap, Dot(foothold.points[i] - onBody, normal));
    }
    return foothold;
}

void Seams::SmoothBody(uint slot, std::span<Link> links) {
    const float size = m_World.bodies.surfaces[slot].shape.size;
    const auto sideOf = [&](const Link& link) { return link.bodies[0] == slot ? 0U : 1U; };
    m_Footholds.Clear();
    for (uint member = m_FirstMembers[slot]; member != kNone; member = m_Members[member].next) {
        const uint index = m_Members[member].link;
        m_Footholds.Push(Describe(links[index], index, sideOf(links[index])));
    }
    std::ranges::sort(m_Footholds, {}, [](const Foothold& hold) { return std::pair(hold.footing.gap, hold.link); });

    m_Planes.Clear();
    for (const Foothold& hold : m_Footholds) {
        const auto isSame = [&](const Foothold& plane) { return IsSamePlane(plane.footing, hold.footing, size); };
        if (m_Planes.Size() < PatchSet::kMaxPatches && std::ranges::none_of(m_Planes, isSame)) m_Planes.Push(hold);
    }

    // The farthest go first, so that of two contacts which could each hide the other, the nearer stays.
    for (uint i = m_Footholds.Size(); i-- > 0;) {
        const Link& link = links[m_Footholds[i].link];
        if (link.pointCount == 0 || m_Pair.RoutineFor(m_Contacts[link.contact]) != nullptr) continue;
        FindFootingsOver(m_Footholds[i], size);
        if (!m_Footings.IsEmpty()) Remake(link.contact, sideOf(link), links);
    }
}

// A generous test, since the anchors of a turning body are only estimates.
void Seams::FindFootingsOver(const Foothold& foothold, float size) {
    m_Footings.Clear();
    for (const Foothold& plane : m_Planes) {
        const Footing& footing = plane.footing;
        if (IsSameDirection(footing.normal, foothold.footing.normal)) continue;
        const auto isUnder = [&](const Vec3& point) {
            return Dot(point, footing.normal) > footing.level - kMarginPerSize * size;
        };
        if (std::ranges::all_of(std::span(foothold.points).first(foothold.pointCount), isUnder))
            m_Footings.Push(footing);
    }
}

void Seams::Remake(uint contact, uint side, std::span<Link> links) {
    const std::span<const SizedManifold> manifolds = m_Pair.CollideOnFootings(m_Contacts[contact], side, m_Footings);
    m_Contacts.SetManifolds(contact, manifolds);
    m_Remade.Push(contact);
    for (const Foothold& hold : m_Footholds) {
        if (links[hold.link].contact == contact) links[hold.link].pointCount = 0;
    }

    // A plane that has vanished holds nothing.
    const Quat& rotationA = m_World.bodies.states[m_Contacts[contact].bodies[0]].rotation;
    m_Planes.RemoveIf([&](const Foothold& plane) {
        const Vec3 normal = InverseRotate(rotationA, side == 0 ? plane.footing.normal : -plane.footing.normal);
        return links[plane.link].contact == contact && std::ranges::none_of(manifolds, [&](const SizedManifold& kept) {
                   return Dot(kept.manifold.normal, normal) > kFaceCosine;
               });
    });
}

}  // namespace cairn::detail
