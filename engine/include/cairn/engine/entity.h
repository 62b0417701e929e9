#pragma once

#include <cairn/engine/component.h>
#include <cairn/pose.h>

#include <concepts>
#include <memory>
#include <string>
#include <utility>
#include <vector>

namespace cairn {

class Engine;

namespace detail {

class EntityList;

// Its address names a type. It points to itself, so that no linker can merge two.
template <class Type>
inline const void* const kTypeTag = static_cast<const void*>(&kTypeTag<Type>);

}  // namespace detail

/// A thing in the game: a name, a pose and the components that it owns. Engine::CreateEntity() makes one.
class Entity {
public:
    /// Only the engine can make an entity.
    class Permit {
        friend class detail::EntityList;
        Permit() = default;
    };

    Entity(Permit /*permit*/, Engine& engine, std::string name) : m_Engine(&engine), m_Name(std::move(name)) {}

    /// False once it has been destroyed, or its engine shut down. Its components then get no more calls.
    [[nodiscard]] bool IsValid() const { return m_Valid; }
    /// Tells each component, with OnDestroy(), and takes the entity out of the game. A second call does nothing.
    void Destroy();

    /// The engine that made it. Do not call this once that engine is gone.
    [[nodiscard]] Engine& GetEngine() const { return *m_Engine; }
    /// What it was called at its creation. Names need not be unique.
    [[nodiscard]] const std::string& GetName() const { return m_Name; }

    /// Where it is drawn. With a BodyComponent, move the body instead.
    void SetPose(const Pose& pose) { m_Pose = pose; }
    [[nodiscard]] Pose GetPose() const { return m_Pose; }

    /// No component of an inactive entity is updated or rendered, but its body still collides. It starts active.
    void SetActive(bool active) { m_Active = active; }
    [[nodiscard]] bool IsActive() const { return m_Active; }

    /// Makes a component from these arguments. It lives as long as the entity, and runs after those added before it.
    template <std::derived_from<Component> Type, class... Arguments>
    Type& AddComponent(Arguments&&... arguments) {
        std::unique_ptr<Component> component = std::make_unique<Type>(std::forward<Arguments>(arguments)...);
        component->m_Type = &detail::kTypeTag<Type>;
        return static_cast<Type&>(Attach(std::move(component)));
    }

    /// The first component of this type or of a subclass, or null. Without RTTI, it finds only the very type.
    template <std::derived_from<Component> Type>
    [[nodiscard]] Type* GetComponent() const {
        for (const std::unique_ptr<Component>& component : m_Components) {
            if (component->m_Type == &detail::kTypeTag<Type>) return static_cast<Type*>(component.get());
#ifdef __cpp_rtti
            if (auto* match = dynamic_cast<Type*>(component.get())) return match;
#endif
        }
        return nullptr;
    }

private:
    friend class detail::EntityList;

    Component& Attach(std::unique_ptr<Component> component);

    Engine* m_Engine;
    std::string m_Name;
    Pose m_Pose;
    std::vector<std::unique_ptr<Component>> m_Components;
    bool m_Active = true;
    bool m_Valid = true;
};

}  // namespace cairn
