#pragma once

#include <cairn/engine.h>

#include <memory>
#include <optional>

#include "sandbox/scene.h"

namespace cairn::sandbox {

/// The left mouse button in the scene. A press on something loose is a drag once the cursor moves, and a click if the
/// button comes up first. A press anywhere else is a click at once.
class Pointer {
public:
    /// Reads this frame's input. A drag that has begun goes on over the panel.
    void Update(Engine& engine, Scene& scene, bool isOverPanel);
    void BeforeStep();
    void Draw(DrawList& list) const;
    /// Must come before the scene is destroyed.
    void LetGo();

    [[nodiscard]] bool IsDragging() const { return m_Target.has_value(); }

private:
    std::unique_ptr<Grip> m_Grip;
    glm::vec2 m_PressedAt{0};
    float m_Depth = 0;  ///< How far ahead of the camera the target is kept, in metres.
    std::optional<glm::vec3> m_Target;
};

}  // namespace cairn::sandbox
