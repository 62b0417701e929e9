#include "window.h"

// After the Vulkan headers, so that GLFW declares its Vulkan functions.
#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <stdexcept>

namespace cairn::detail {
namespace {

constexpr double kHiddenFrameSeconds = 1.0 / 60.0;

static_assert(static_cast<int>(Key::Up) == GLFW_KEY_UP && static_cast<int>(Key::RightAlt) == GLFW_KEY_RIGHT_ALT &&
              static_cast<int>(MouseButton::Middle) == GLFW_MOUSE_BUTTON_MIDDLE);

[[noreturn]] void ThrowLastError(const std::string& action) {
    const char* cause = nullptr;
    glfwGetError(&cause);
    throw std::runtime_error("cannot " + action + ": " + (cause != nullptr ? cause : "no Vulkan driver can do so"));
}

Window& OwnerOf(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

// GLFW is never terminated: that would close the windows of a host that uses it too.
bool Window::IsAvailable() { return glfwInit() == GLFW_TRUE; }

Window::Window(const std::string& title, glm::uvec2 size, Input& input) : m_Input(input), m_Size(size) {
    glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
    m_Handle = glfwCreateWindow(static_cast<int>(size.x), static_cast<int>(size.y), title.c_str(), nullptr, nullptr);
    glfwDefaultWindowHints();
    if (m_Handle == nullptr) ThrowLastError("open a window");
    ReadSize();
    ListenForEvents();
}

Window::~Window() {
    glfwDestroyWindow(m_Handle);
    m_Input = {};
}

void Window::ListenForEvents() {
    glfwSetWindowUserPointer(m_Handle, this);
    glfwSetKeyCallback(m_Handle, [](GLFWwindow* handle, int key, int /*scancode*/, int action, int /*modifiers*/) {
        OwnerOf(handle).m_Input.Set(key, action != GLFW_RELEASE);
    });
    glfwSetMouseButtonCallback(m_Handle, [](GLFWwindow* handle, int button, int action, int /*modifiers*/) {
        OwnerOf(handle).m_Input.Set(button, action != GLFW_RELEASE);
    });
    glfwSetCursorPosCallback(m_Handle, [](GLFWwindow* handle, double x, double y) {
        Window& window = OwnerOf(handle);
        window.m_Input.MoveCursor(glm::vec2(x, y) * window.m_PixelsPerScreenUnit);
    });
    glfwSetScrollCallback(m_Handle, [](GLFWwindow* handle, double /*x*/, double y) {
        OwnerOf(handle).m_Input.m_Scroll += static_cast<float>(y);
    });
}

gpu::DeviceOptions Window::GetDeviceOptions() const {
    std::uint32_t count = 0;
    const char** extensions = glfwGetRequiredInstanceExtensions(&count);
    if (extensions == nullptr) ThrowLastError("draw to a window");
    const auto createSurface = [handle = m_Handle](VkInstance instance) {
        VkSurfaceKHR surface = VK_NULL_HANDLE;
        gpu::Check(glfwCreateWindowSurface(instance, handle, nullptr, &surface), "draw to a window");
        return surface;
    };
    return {.graphics = true, .instanceExtensions = {extensions, extensions + count}, .createSurface = createSurface};
}

void Window::PollEvents() {
    m_Input.BeginFrame();
    if (IsVisible()) {
        glfwPollEvents();
    } else {
        glfwWaitEventsTimeout(kHiddenFrameSeconds);
    }
    ReadSize();
}

void Window::ReadSize() {
    glm::ivec2 pixels;
    glm::ivec2 screenUnits;
    glfwGetFramebufferSize(m_Handle, &pixels.x, &pixels.y);
    glfwGetWindowSize(m_Handle, &screenUnits.x, &screenUnits.y);
    if (pixels.x <= 0 || pixels.y <= 0 || screenUnits.x <= 0 || screenUnits.y <= 0) return;
    m_Size = pixels;
    m_PixelsPerScreenUnit = glm::vec2(pixels) / glm::vec2(screenUnits);
}

bool Window::ShouldClose() const { return glfwWindowShouldClose(m_Handle) == GLFW_TRUE; }

void Window::KeepOpen() { glfwSetWindowShouldClose(m_Handle, GLFW_FALSE); }

bool Window::IsVisible() const {
    return glfwGetWindowAttrib(m_Handle, GLFW_VISIBLE) == GLFW_TRUE &&
           glfwGetWindowAttrib(m_Handle, GLFW_ICONIFIED) == GLFW_FALSE;
}

void Window::SetTitle(const std::string& title) { glfwSetWindowTitle(m_Handle, title.c_str()); }

}  // namespace cairn::detail
