#include "colliders/collider_table.h"

#include "colliders/shape.h"
#include "math/glm_boundary.h"

namespace cairn::detail {

ColliderTable::~ColliderTable() {
    for (auto& [key, entry] : m_Entries) Leave(*entry.collider);
}

void ColliderTable::Assign(uint slot, std::shared_ptr<Collider> collider) {
    m_Uses.Extend(slot + 1, {});
    Release(slot);
    if (!collider) return;
    Entry& entry = m_Entries[collider.get()];
    if (!entry.collider) {
        const std::scoped_lock lock(collider->m_UsersMutex);
        collider->m_Users.push_back(this);
        entry.collider = std::move(collider);
    }
    m_Uses[slot] = {&entry, static_cast<uint>(entry.slots.size())};
    entry.slots.push_back(slot);
}

void ColliderTable::Release(uint slot) {
    const auto [entry, index] = m_Uses[slot];
    if (entry == nullptr) return;
    entry->slots[index] = entry->slots.back();
    m_Uses[entry->slots.back()].index = index;
    entry->slots.pop_back();
    m_Uses[slot] = {};
    if (!entry->slots.empty()) return;
    Leave(*entry->collider);
    m_Entries.erase(entry->collider.get());
}

void ColliderTable::Leave(Collider& collider) {
    const std::scoped_lock lock(collider.m_UsersMutex);
    std::erase(collider.m_Users, this);
}

std::shared_ptr<Collider> ColliderTable::ColliderOf(uint slot) const {
    return m_Uses[slot].entry != nullptr ? m_Uses[slot].entry->collider : nullptr;
}

Shape ColliderTable::ShapeOf(uint slot) const {
    return m_Uses[slot].entry != nullptr ? m_Uses[slot].entry->collider->Describe() : NoShape();
}

Vec3 ColliderTable::OffsetOf(uint slot) const {
    return m_Uses[slot].entry != nullptr ? FromGlm(m_Uses[slot].entry->collider->GetOffset()) : Vec3(0);
}

std::vector<ColliderTable*> ColliderTable::UsersOf(Collider& collider) {
    const std::scoped_lock lock(collider.m_UsersMutex);
    return collider.m_Users;
}

void ColliderTable::AnnounceChange(Collider& collider) {
    for (ColliderTable* table : UsersOf(collider)) {
        for (const uint slot : table->m_Entries.at(&collider).slots) table->m_OnChange(slot);
    }
}

void ColliderTable::AnnounceRejection(Collider& collider, std::string_view call, std::initializer_list<float> values,
                                      std::string_view why) {
    const std::vector<ColliderTable*> users = UsersOf(collider);
    if (users.empty()) Log().Reject(call, values, why);
    for (const ColliderTable* table : users) table->m_Log.Reject(call, values, why);
}

}  // namespace cairn::detail
