#include "colliders/collider_table.h"

#include "colliders/collider_access.h"

#include <stdexcept>

namespace cairn::detail {

ColliderTable::~ColliderTable() {
    for (const Entry& entry : m_Entries) {
        if (entry.collider) ColliderAccess::RemoveUser(*entry.collider, *this);
    }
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

    const auto known = m_IndexOfCollider.find(collider.get());
    const uint index = known != m_IndexOfCollider.end() ? known->second : NewIndex();
    if (!m_Entries[index].collider) Enter(index, {std::move(collider), std::move(geometry)});
    m_IndexOfSlot.Extend(slot + 1, kNone);
    m_IndexOfSlot.Edit(slot) = index;
    m_Slots.Add(slot, {index, kNone});
}

uint ColliderTable::NewIndex() {
    const uint index = m_Free.IsEmpty() ? static_cast<uint>(m_Entries.size()) : m_Free.Pop();
    if (index == m_Entries.size()) m_Entries.emplace_back();
    m_Slots.ReserveBodies(index + 1);
    m_Changes.Note(index);
    return index;
}

void ColliderTable::Release(uint slot) {
    const uint index = IndexOf(slot);
    if (index == kNone) return;
    m_IndexOfSlot.Edit(slot) = kNone;
    m_Slots.Remove(slot, {index, kNone});
    if (m_Slots.HasAny(index)) return;
    m_Changes.Note(index);
    m_Free.Push(index);
    Vacate(index);
}

void ColliderTable::Enter(uint index, Entry entry) {
    ColliderAccess::AddUser(*entry.collider, *this);
    m_IndexOfCollider[entry.collider.get()] = index;
    m_Entries[index] = std::move(entry);
}

void ColliderTable::Vacate(uint index) {
    const Entry entry = std::exchange(m_Entries[index], {});
    ColliderAccess::RemoveUser(*entry.collider, *this);
    m_IndexOfCollider.erase(entry.collider.get());
}

std::shared_ptr<Collider> ColliderTable::ColliderOf(uint slot) const {
    return IndexOf(slot) != kNone ? m_Entries[IndexOf(slot)].collider : nullptr;
}

void ColliderTable::Renew(const Collider& collider, const std::optional<Aabb>& region) {
    const uint index = m_IndexOfCollider.at(&collider);
    if (m_Deferred) return m_Deferred->push_back(&collider);
    Entry& entry = m_Entries[index];
    m_Changes.Note(index);
    // The bodies' Forms point to the old one until each has been told.
    const std::shared_ptr<const Geometry> old = std::exchange(entry.geometry, ColliderAccess::GeometryOf(collider));
    m_Slots.ForEachOf(index, [&](uint slot, uint /*side*/) {
        if (region) {
            m_Editor.ChangeRegion(slot, *entry.geometry, *region);
        } else {
            m_Editor.SetCollider(slot, &collider, entry.geometry.get());
        }
    });
}

void ColliderTable::CatchUp() {
    for (const Collider* collider : std::exchange(m_Deferred, std::nullopt).value_or(std::vector<const Collider*>())) {
        if (m_IndexOfCollider.contains(collider)) Renew(*collider, std::nullopt);
    }
}

void ColliderTable::Save(Saved& saved) {
    m_Changes.Checkpoint();
    saved.states.resize(m_Entries.size());
    m_Changes.ForEachDifference(saved.changes, static_cast<uint>(m_Entries.size()), [&](uint begin, uint end) {
        for (uint index = begin; index < end; ++index) {
            if (m_Entries[index].collider) {
                ColliderAccess::Save(m_Entries[index].collider, saved.states[index]);
            } else {
                saved.states[index] = {};
            }
        }
    });
    saved.changes.Match(m_Changes);
}

// All that leave go first, since a collider may have had another index.
void ColliderTable::Restore(const Saved& saved) {
    m_Changes.ForEachDifference(saved.changes, static_cast<uint>(m_Entries.size()), [&](uint begin, uint end) {
        for (uint index = begin; index < end; ++index) {
            const std::shared_ptr<Collider>& collider = m_Entries[index].collider;
            if (collider && (index >= saved.states.size() || saved.states[index].collider != collider)) Vacate(index);
        }
    });
    m_Entries.resize(saved.states.size());
    m_Changes.ForEachDifference(saved.changes, static_cast<uint>(m_Entries.size()), [&](uint begin, uint end) {
        for (uint index = begin; index < end; ++index) {
            const ColliderState& state = saved.states[index];
            if (!state.collider) continue;
            if (!m_Entries[index].collider) Enter(index, {state.collider, nullptr});
            m_Entries[index].geometry = state.geometry;
            ColliderAccess::Restore(state, *this);
        }
    });
    m_Changes.Match(saved.changes);
}

}  // namespace cairn::detail
