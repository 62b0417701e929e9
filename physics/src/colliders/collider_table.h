#pragma once

#include "colliders/collider_state.h"
#include "core/adjacency.h"
#include "core/log.h"
#include "world/body_editor.h"

#include <cairn/physics/collider.h>

#include <memory>
#include <optional>
#include <unordered_map>
#include <vector>

namespace cairn::detail {

// Which of one system's bodies use which collider, so that a change to a collider reaches them all. It keeps alive
// what their Forms point to.
class ColliderTable {
public:
    ColliderTable(const Log& log, BodyEditor& editor) : m_Log(log), m_Editor(editor) {}
    ~ColliderTable();
    ColliderTable(const ColliderTable&) = delete;
    ColliderTable& operator=(const ColliderTable&) = delete;

    // The collider may be null. One whose geometry cannot be built is rejected.
    void Assign(uint slot, std::shared_ptr<Collider> collider);
    // Lets go of the collider of a body that is being destroyed.
    void Release(uint slot);
    [[nodiscard]] std::shared_ptr<Collider> ColliderOf(uint slot) const;

    // Passes a change on to the collider's bodies. The region is in the collider's own frame.
    void Renew(const Collider& collider, const std::optional<Aabb>& region);

    // Keeps changes from the bodies, until CatchUp().
    void Defer() { m_Deferred.emplace(); }
    void CatchUp();

    // The colliders in a snapshot, which holds the table's arrays as it does any others.
    struct Saved {
        Changes changes;
        std::vector<ColliderState> states;  // by index
    };

    void Save(Saved& saved);
    // It tells no body, so their Forms must be restored too.
    void Restore(const Saved& saved);

    [[nodiscard]] const Log& GetLog() const { return m_Log; }

private:
    friend struct StateAccess;

    struct Entry {
        std::shared_ptr<Collider> collider;  // null while the index is free
        std::shared_ptr<const Geometry> geometry;
    };

    [[nodiscard]] uint IndexOf(uint slot) const { return slot < m_IndexOfSlot.Size() ? m_IndexOfSlot[slot] : kNone; }
    uint NewIndex();
    void Enter(uint index, Entry entry);
    void Vacate(uint index);

    const Log& m_Log;
    BodyEditor& m_Editor;
    Changes m_Changes;  // to the entries, or to their colliders
    std::vector<Entry> m_Entries;
    std::unordered_map<const Collider*, uint> m_IndexOfCollider;
    Tracked<uint> m_Free;
    Tracked<uint> m_IndexOfSlot;
    Adjacency m_Slots;  // for each entry, a list of the slots that use it
    std::optional<std::vector<const Collider*>> m_Deferred;
};

}  // namespace cairn::detail
