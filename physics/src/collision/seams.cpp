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
    const Array<BodyState>& states = m_World.bodies.states;
    const ManifoldView view{manifold, states[link.bodies[side]], states[link.bodies[1 - side]], side == 0};
    const Vec3 normal = view.Normal();
    Foothold foothold{{normal, kFinite, kFinite}, {}, 0, index, 0};
    std::array<float, kMaxManifoldPoints> gaps{};
    for (uint i = 0; i < link.pointCount; ++i) {
        foothold.points[i] = view.OnGround(i);
        gaps[i] = Dot(foothold.points[i] - view.OnBody(i), normal);
        foothold.footing.gap = Min(foothold.footing.gap, gaps[i]);
    }
    for (uint i = 0; i < link.pointCount; ++i) {
        if (gaps[i] > foothold.footing.gap + kMarginPerSize * manifold.size) continue;
        foothold.footing.level = Min(foothold.footing.level, Dot(foothold.points[i], normal));
        foothold.points[foothold.pointCount++] = foothold.points[i];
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

    FindPlanes(size);

    for (const Foothold& hold : m_Footholds) {
        const Link& link = links[hold.link];
        if (link.pointCount == 0 || m_Pair.HasRoutine(m_Contacts[link.contact])) continue;
        if (std::ranges::none_of(m_Footings, [&](const Footing& plane) { return IsUnder(hold, plane, size); }))
            continue;
        m_Contacts.SetManifolds(link.contact,
                                m_Pair.CollideOnFootings(m_Contacts[link.contact], sideOf(link), m_Footings));
        m_Remade.Push(link.contact);
        for (const Foothold& other : m_Footholds) {
            if (links[other.link].contact == link.contact) links[other.link].pointCount = 0;
        }
    }
}

// A generous test, since the anchors of a turning body are only estimates.
bool Seams::IsUnder(const Foothold& hold, const Footing& plane, float size) {
    return !IsSameDirection(plane.normal, hold.footing.normal) &&
           std::ranges::all_of(std::span(hold.points).first(hold.pointCount), [&](const Vec3& point) {
               return Dot(point, plane.normal) > plane.level - kMarginPerSize * size;
           });
}

// A plane that another hides may itself be a seam, and must hide nothing. Two that seem to hide each other
// are left for PatchSet to judge by their shapes; but it could drop both of two that are alike, so there the nearer
// wins.
void Seams::FindPlanes(float size) {
    m_Planes.Clear();
    for (Foothold& hold : m_Footholds) {
        const auto isSame = [&](const Plane& plane) { return IsSamePlane(plane.footing, hold.footing, size); };
        hold.plane = static_cast<uint>(std::ranges::find_if(m_Planes, isSame) - m_Planes.begin());
        if (hold.plane == m_Planes.Size() && hold.plane < kMaxPlanes) m_Planes.Push({hold.footing, PlaneSet().set()});
    }
    for (const Foothold& hold : m_Footholds) {
        for (uint other = 0; other < m_Planes.Size() && hold.plane < kMaxPlanes; ++other) {
            if (!IsUnder(hold, m_Planes[other].footing, size)) m_Planes[hold.plane].hiddenBy[other] = false;
        }
    }
    m_Footings.Clear();
    for (uint index = 0; index < m_Planes.Size(); ++index) {
        bool trusted = true;
        for (uint other = 0; other < m_Planes.Size(); ++other) {
            const bool alike = Dot(m_Planes[index].footing.normal, m_Planes[other].footing.normal) > kMergeCosine;
            const bool yields = !m_Planes[other].hiddenBy[index] || (alike && other < index);
            trusted = trusted && !(m_Planes[index].hiddenBy[other] && yields);
        }
        if (trusted) m_Footings.Push(m_Planes[index].footing);
    }
}

}  // namespace cairn::detail
