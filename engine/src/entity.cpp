#include <cairn/engine/entity.h>

namespace cairn {

void Entity::Destroy() {
    if (!std::exchange(m_Valid, false)) return;
    for (std::size_t i = m_Components.size(); i-- > 0;) m_Components[i]->OnDestroy();
}

Component& Entity::Attach(std::unique_ptr<Component> component) {
    Component& added = *m_Components.emplace_back(std::move(component));
    added.m_Entity = this;
    if (m_Valid) added.OnAttach();
    return added;
}

}  // namespace cairn
