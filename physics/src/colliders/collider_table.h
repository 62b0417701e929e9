#pragma once

#include "core/array.h"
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

    [[nodiscard]] const Log& GetLog() const { return m_Log; }

private:
    struct Entry {
        std::shared_ptr<Collider> collider;
        std::shared_ptr<const Geometry> geometry;
        std::vector<uint> slots;
    };

    struct Use {
        Entry* entry = nullptr;
        uint index = 0;  // in the entry's slots
    };

    [[nodiscard]] Use UseOf(uint slot) const { return slot < m_Uses.Size() ? m_Uses[slot] : Use(); }

    const Log& m_Log;
    BodyEditor& m_Editor;
    std::unordered_map<const Collider*, Entry> m_Entries;
    Array<Use> m_Uses;  // by slot
};

}  // namespace cairn::detail
