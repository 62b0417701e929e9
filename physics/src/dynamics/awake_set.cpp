#include "dynamics/awake_set.h"

namespace cairn::detail {

void AwakeSet::Wake(uint slot) {
    uint next = m_Slots.Size();
    List(slot);
    for (; next < m_Slots.Size(); ++next) {
        m_Contacts.ForEachOf(m_Slots[next], [&](uint contact, uint other) {
            m_Contacts.Activate(contact);
            if (m_Contacts[contact].cache.pointCount > 0) List(other);
        });
        m_Joints.ForEachPartner(m_Slots[next], [&](uint other) { List(other); });
    }
}

void AwakeSet::List(uint slot) {
    BodySurface& surface = m_Bodies.surfaces[slot];
    if (IsElsewhere(surface)) return;
    if (IsDynamic(surface) && !IsAwake(surface)) {
        surface.flags |= kBodyAwake;
        m_Bodies.editChanges.Note(slot);
        m_Woken.Push(slot);
    }
    if (m_Listed[slot] || !IsAwake(surface)) return;
    m_Listed.Edit(slot) = true;
    m_Slots.Push(slot);
    m_BroadPhase.Refile(slot);
}

void AwakeSet::PutToSleep(uint slot) {
    BodyState& state = m_Bodies.states[slot];
    state.linearVelocity = state.angularVelocity = Vec3(0);
    state.restTime = kTimeToSleep;
    m_Bodies.previousPoses[slot] = PoseOf(state);
    m_Bodies.surfaces[slot].flags &= ~kBodyAwake;
    m_Bodies.editChanges.Note(slot);
}

void AwakeSet::Prune() {
    m_Slots.RemoveIf([&](uint slot) {
        if (IsAwake(m_Bodies.surfaces[slot]) && !IsElsewhere(m_Bodies.surfaces[slot])) return false;
        m_Listed.Edit(slot) = false;
        m_BroadPhase.Refile(slot);
        return true;
    });
}

}  // namespace cairn::detail
