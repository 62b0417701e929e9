#pragma once

#include <cairn/engine.h>

#include <memory>
#include <string>

namespace cairn::sandbox {

/// Connects Dear ImGui to an engine: the mouse goes in, and an overlay comes out.
class UserInterface {
public:
    explicit UserInterface(Engine& engine);
    ~UserInterface();
    UserInterface(const UserInterface&) = delete;
    UserInterface& operator=(const UserInterface&) = delete;

    /// Widgets go between these two, which go between the engine's own.
    void BeginFrame(float deltaTime);
    void EndFrame();
    /// Centres text on a point of the world, as the engine's camera now sees it.
    void ShowLabel(const std::string& text, const glm::vec3& position) const;
    /// A line of the world that nothing hides.
    void ShowLine(const glm::vec3& from, const glm::vec3& to, Color color) const;

    /// Whether the cursor is busy with a widget, so that the scene should ignore it.
    [[nodiscard]] static bool HasMouse();
    /// Likewise for the keys.
    [[nodiscard]] static bool HasKeyboard();

private:
    Engine& m_Engine;
    std::shared_ptr<const Picture> m_Atlas;
};

}  // namespace cairn::sandbox
