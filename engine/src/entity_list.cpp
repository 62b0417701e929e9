#include "entity_list.h"

namespace cairn::detail {

std::shared_ptr<Entity> EntityList::Create(Engine& engine, std::string name) {
    return m_Entities.emplace_back(std::make_shared<Entity>(Entity::Permit(), engine, std::move(name)));
}

void EntityList::DestroyAll() {
    // OnDestroy() may create entities, and those go too.
    for (std::size_t i = 0; i < m_Entities.size(); ++i) m_Entities[i]->Destroy();
}

void EntityList::Sweep() {
    // Components are destructed once the list is whole again, since a destructor may call back into the engine.
    std::vector<std::shared_ptr<Entity>> destroyed;
    for (std::shared_ptr<Entity>& entity : m_Entities) {
        if (!entity->IsValid()) destroyed.push_back(std::move(entity));
    }
    if (!destroyed.empty()) std::erase(m_Entities, nullptr);
}

}  // namespace cairn::detail
