#pragma once

#include <cairn/renderer/draw_list.h>

namespace cairn {

class Entity;

/// A piece of behaviour or appearance. Subclass it, override what you need, and give it to Entity::AddComponent().
///
/// In each frame every active component gets Update(), then physics runs, then each gets LateUpdate(), and then each
/// gets Render(). Any of these may add components, and create and destroy entities, its own included.
class Component {
public:
    Component() = default;
    virtual ~Component() = default;
    Component(const Component&) = delete;
    Component& operator=(const Component&) = delete;

    /// Called once, when the component has joined its entity.
    virtual void OnAttach() {}
    /// Before physics: read input and apply forces. `deltaTime` is the length of the frame, in seconds.
    virtual void Update([[maybe_unused]] float deltaTime) {}
    /// After physics: follow bodies and read contact events.
    virtual void LateUpdate() {}
    /// Adds what the component looks like to this frame.
    virtual void Render([[maybe_unused]] DrawList& list) {}
    /// Called once, active or not, when the entity is destroyed. The engine and its physics are still there.
    virtual void OnDestroy() {}

    /// An inactive component is neither updated nor rendered. It starts active.
    void SetActive(bool active) { m_Active = active; }
    [[nodiscard]] bool IsActive() const { return m_Active; }

    /// The owner. It is known from OnAttach() on, and so not in the constructor.
    [[nodiscard]] Entity& GetEntity() const { return *m_Entity; }

private:
    friend class Entity;

    Entity* m_Entity = nullptr;
    const void* const* m_Type = nullptr;
    bool m_Active = true;
};

}  // namespace cairn
