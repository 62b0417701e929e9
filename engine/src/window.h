#pragma once

#include <cairn/engine/input.h>
#include <cairn/gpu/device.h>

#include <glm/vec2.hpp>

#include <string>

struct GLFWwindow;

namespace cairn::detail {

/// A GLFW window that Vulkan can present to, and that reports its events to an Input.
class Window {
public:
    /// Whether there is a display to open one on.
    [[nodiscard]] static bool IsAvailable();

    /// Throws std::runtime_error, with the cause. The input must outlive the window.
    Window(const std::string& title, glm::uvec2 size, Input& input);
    ~Window();
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;

    /// What a device needs to present here. The window must outlive that device.
    [[nodiscard]] gpu::DeviceOptions GetDeviceOptions() const;

    /// Starts the input's next frame. While the window is hidden it waits a moment, as presenting would have.
    void PollEvents();
    [[nodiscard]] bool ShouldClose() const;
    /// Forgets that the user asked to close it.
    void KeepOpen();
    [[nodiscard]] bool IsVisible() const;
    /// In pixels. When the window is minimised, it is the last size that it had.
    [[nodiscard]] glm::uvec2 GetSize() const { return m_Size; }
    void SetTitle(const std::string& title);

private:
    void ListenForEvents();
    void ReadSize();

    Input& m_Input;
    GLFWwindow* m_Handle = nullptr;
    glm::uvec2 m_Size;
    glm::vec2 m_PixelsPerScreenUnit{1};
};

}  // namespace cairn::detail
