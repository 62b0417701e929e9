#pragma once

#include <cairn/engine/entity.h>

#include <memory>
#include <string>
#include <vector>

namespace cairn::detail {

/// An engine's entities, in order of creation. A destroyed one stays in memory until Sweep(), so that a component can
/// destroy any entity in the middle of a visit.
class EntityList {
public:
    std::shared_ptr<Entity> Create(Engine& engine, std::string name);
    void DestroyAll();
    /// Lets go of destroyed entities. Never call it during a visit.
    void Sweep();

    /// Visits the active components of active entities. What a visit adds is visited too, which is why it counts with
    /// indices: the vectors may move.
    template <class Visit>
    void ForEachActive(Visit visit) {
        for (std::size_t e = 0; e < m_Entities.size(); ++e) {
            const Entity& entity = *m_Entities[e];
            for (std::size_t c = 0; c < entity.m_Components.size() && entity.IsValid() && entity.IsActive(); ++c) {
                if (entity.m_Components[c]->IsActive()) visit(*entity.m_Components[c]);
            }
        }
    }

private:
    std::vector<std::shared_ptr<Entity>> m_Entities;
};

}  // namespace cairn::detail
