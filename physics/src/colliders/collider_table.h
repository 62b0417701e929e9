#pragma once

#include "core/array.h"
#include "core/log.h"
#include "portable/portable.h"

#include <cairn/physics/collider.h>

#include <functional>
#include <memory>
#include <unordered_map>
#include <vector>

namespace cairn::detail {

// Which of one system's bodies use which collider, so that a change to a collider reaches them all.
class ColliderTable {
public:
    // `onChange` is called with the slot of each body whose collider has been edited.
    ColliderTable(const Log& log, std::function<void(uint slot)> onChange)
        : m_Log(log), m_OnChange(std::move(onChange)) {}
    ~ColliderTable();
    ColliderTable(const ColliderTable&) = delete;
    ColliderTable& operator=(const ColliderTable&) = delete;

    // The collider may be null.
    void Assign(uint slot, std::shared_ptr<Collider> collider);
    [[nodiscard]] std::shared_ptr<Collider> ColliderOf(uint slot) const;
    [[nodiscard]] Shape ShapeOf(uint slot) const;
    [[nodiscard]] Vec3 OffsetOf(uint slot) const;

    // These tell every system that uses the collider. If none does, a rejection goes to the default log.
    static void AnnounceChange(Collider& collider);
    static void AnnounceRejection(Collider& collider, std::string_view call, std::initializer_list<float> values,
                                  std::string_view why);

private:
    struct Entry {
        std::shared_ptr<Collider> collider;
        std::vector<uint> slots;
    };

    struct Use {
        Entry* entry = nullptr;
        uint index = 0;  // in the entry's slots
    };

    static std::vector<ColliderTable*> UsersOf(Collider& collider);
    void Release(uint slot);
    void Leave(Collider& collider);

    const Log& m_Log;
    std::function<void(uint)> m_OnChange;
    std::unordered_map<const Collider*, Entry> m_Entries;
    Array<Use> m_Uses;  // by slot
};

}  // namespace cairn::detail
