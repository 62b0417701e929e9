#pragma once

#include <cairn/engine/component.h>
#include <cairn/physics/rigid_body.h>

#include <memory>
#include <optional>
#include <utility>

namespace cairn {

/// Ties an entity to a body. The entity takes the body's interpolated pose, and destroying it destroys the body.
class BodyComponent : public Component {
public:
    /// Given a colour, it also draws the body's collider. Without one, add a MeshComponent for the looks.
    explicit BodyComponent(std::shared_ptr<RigidBody> body, std::optional<Color> color = std::nullopt)
        : m_Body(std::move(body)), m_Color(color) {}

    /// The body that it was given. If that is null or destroyed, the component does nothing.
    [[nodiscard]] const std::shared_ptr<RigidBody>& GetBody() const { return m_Body; }
    /// The colour to draw the collider in, or none to hide it.
    void SetColor(std::optional<Color> color) { m_Color = color; }

    /// These give the entity its body's pose, draw the body, and destroy it with the entity.
    void OnAttach() override;
    void LateUpdate() override;
    void Render(DrawList& list) override;
    void OnDestroy() override;

private:
    [[nodiscard]] bool HasBody() const { return m_Body && m_Body->IsValid(); }

    std::shared_ptr<RigidBody> m_Body;
    std::optional<Color> m_Color;
};

}  // namespace cairn
