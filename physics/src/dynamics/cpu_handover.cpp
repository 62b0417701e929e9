// How the CPU's stepper takes bodies and contacts from a device, and gives them back.
#include "dynamics/cpu_stepper.h"

namespace cairn::detail {

void CpuStepper::Adopt(std::span<const ContactRecord> contacts) {
    AddContacts(contacts);
    m_JustAdopted = true;
}

void CpuStepper::AddContacts(std::span<const ContactRecord> contacts) {
    ReserveBodies();
    Array<SizedManifold> manifolds;
    for (std::size_t first = 0; first < contacts.size(); first += manifolds.Size()) {
        const auto& [a, b, cache, touching, manifold] = contacts[first];
        manifolds.Clear();
        for (const ContactRecord& record : contacts.subspan(first)) {
            if (record.bodyA != a || record.bodyB != b) break;
            manifolds.Push({record.manifold, record.cache.pointCount});
        }
        const bool aIsDynamic = IsDynamic(m_World.bodies.surfaces[a]);
        if (!m_Share.IsEmpty() && m_Contacts.Exists(aIsDynamic ? a : b, aIsDynamic ? b : a)) continue;
        const uint index = m_Contacts.Create(a, b);
        m_Contacts[index].cache = cache;
        m_Contacts[index].touching = touching;
        m_Contacts[index].edited = false;
        m_Contacts.SetManifolds(index, manifolds);
    }
}

void CpuStepper::AppendRecords(const Contact& contact, std::vector<ContactRecord>& records) const {
    m_Contacts.ForEachManifold(contact, [&](uint manifold, uint pointCount) {
        records.push_back({contact.bodies[0],
                           contact.bodies[1],
                           {contact.cache.axis, pointCount},
                           contact.touching,
                           m_Contacts.Manifolds()[manifold]});
    });
}

std::vector<ContactRecord> CpuStepper::ExportContacts() {
    ReserveBodies();
    std::vector<ContactRecord> records;
    for (uint slot = 0; slot < m_World.bodies.SlotCount(); ++slot) {
        m_Contacts.ForEachOf(slot, [&](uint index, uint other) {
            if (other > slot) AppendRecords(m_Contacts[index], records);
        });
    }
    return records;
}

std::vector<ContactRecord> CpuStepper::ExportShare() {
    std::vector<ContactRecord> records;
    for (const uint slot : m_Share) {
        m_Contacts.ForEachOf(slot, [&](uint index, uint other) {
            if (other > slot || !HasInShare(other)) AppendRecords(m_Contacts[index], records);
        });
    }
    return records;
}

void CpuStepper::ListContacts(uint slot, std::vector<ContactRecord>& records) {
    if (slot >= m_SlotCount) return;
    m_Contacts.ForEachOf(slot, [&](uint index, uint /*other*/) { AppendRecords(m_Contacts[index], records); });
}

void CpuStepper::StepShare(const HostShare& share) {
    Array<BodySurface>& surfaces = m_World.bodies.surfaces;
    for (BodySurface& body : surfaces) body.flags |= IsDynamic(body) ? kBodyElsewhere : 0;
    for (const uint slot : share.bodies) surfaces[slot].flags &= ~kBodyElsewhere;
    m_Particles.Restrict(share.particleSets);
    const auto showAll = [&] {
        m_Particles.Restrict(std::nullopt);
        for (BodySurface& body : surfaces) body.flags &= ~kBodyElsewhere;
    };
    try {
        TakeShare(share);
        Step();
    } catch (...) {
        showAll();
        throw;
    }
    showAll();
}

void CpuStepper::TakeShare(const HostShare& share) {
    const Array<BodySurface>& surfaces = m_World.bodies.surfaces;
    // The narrow phase destroys these, as it would any pair that may not collide. Their events are the device's.
    for (const uint slot : m_Share) {
        m_Contacts.ForEachOf(slot, [&](uint index, uint other) {
            if (!IsElsewhere(surfaces[slot]) && !IsElsewhere(surfaces[other])) return;
            m_Contacts.RemoveManifolds(index);
            m_Contacts[index].cache.pointCount = 0;
            m_Contacts[index].touching = false;
            m_Contacts[index].edited = true;
            m_Contacts.Activate(index);
        });
    }
    m_Awake.Prune();

    AddContacts(share.contacts);
    for (const uint slot : share.bodies) {
        if (!HasInShare(slot)) m_BroadPhase.Renew(slot, Edit::Filter);
    }
    for (const uint slot : share.bodies) {
        if (IsAwake(surfaces[slot])) m_Awake.Wake(slot);
    }
    for (const uint slot : share.stirred) {
        m_Awake.Wake(slot);
        m_World.bodies.states[slot].restTime = 0;
    }
    m_Share.Clear();
    for (const uint slot : share.bodies) m_Share.Push(slot);
}

}  // namespace cairn::detail
