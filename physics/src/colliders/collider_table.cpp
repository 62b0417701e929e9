#include "colliders/collider_table.h"

#include "colliders/collider_access.h"

#include <stdexcept>

namespace cairn::detail {

ColliderTable::~ColliderTable() {
    for (auto& [key, entry] : m_Entries) ColliderAccess::RemoveUser(*entry.collider, *this);
}

void ColliderTable::Assign(uint slot, std::shared_ptr<Collider> collider) {
    std::shared_ptr<const Geometry> geometry;
    try {
        if (collider) geometry = ColliderAccess::GeometryOf(*collider);
    } catch (const std::invalid_argument& error) {
        m_Log.Reject("RigidBody::SetCollider", {}, error.what());
        return;
    }
    m_Editor.SetCollider(slot, collider.get(), geometry.get());
    Release(slot);
    if (!collider) return;

    Entry& entry = m_Entries[collider.get()];
    if (!entry.collider) {
        ColliderAccess::AddUser(*collider, *this);
        entry.collider = std::move(collider);
        entry.geometry = std::move(geometry);
    }
    m_Uses.Extend(slot + 1, {});
    m_Uses[slot] = {&entry, static_cast<uint>(entry.slots.size())};
    entry.slots.push_back(slot);
}

void ColliderTable::Release(uint slot) {
    const auto [entry, index] = UseOf(slot);
    if (entry == nullptr) return;
    entry->slots[index] = entry->slots.back();
    m_Uses[entry->slots.back()].index = index;
    entry->slots.pop_back();
    m_Uses[slot] = {};
    if (!entry->slots.empty()) return;
    ColliderAccess::RemoveUser(*entry->collider, *this);
    m_Entries.erase(entry->collider.get());
}

std::shared_ptr<Collider> ColliderTable::ColliderOf(uint slot) const {
    const Entry* entry = UseOf(slot).entry;
    return entry != nullptr ? entry->collider : nullptr;
}

void ColliderTable::Renew(const Collider& collider, const std::optional<Aabb>& region) {
    Entry& entry = m_Entries.at(&collider);
    // The bodies' Forms point to the old one until each has been told.
    const std::shared_ptr<const Geometry> old = std::exchange(entry.geometry, ColliderAccess::GeometryOf(collider));
    for (const uint slot : entry.slots) {
        if (region) {
            m_Editor.ChangeRegion(slot, *entry.geometry, *region);
        } else {
            m_Editor.SetCollider(slot, &collider, entry.geometry.get());
        }
    }
}

}  // namespace cairn::detail
