#include "sandbox/user_interface.h"

#include <imgui.h>

#include <algorithm>

namespace cairn::sandbox {
namespace {

/// ImGui insists that time passes. In seconds.
constexpr float kShortestFrame = 1e-6f;

std::shared_ptr<const Picture> BuildAtlas() {
    unsigned char* rgba = nullptr;
    glm::ivec2 size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&rgba, &size.x, &size.y);
    const auto* pixels = reinterpret_cast<const Color*>(rgba);
    return std::make_shared<const Picture>(Picture{size, {pixels, pixels + std::ptrdiff_t{size.x} * size.y}});
}

}  // namespace

UserInterface::UserInterface(Engine& engine) : m_Engine(engine) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    m_Atlas = BuildAtlas();

    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 6;
    style.FrameRounding = 3;
    style.WindowBorderSize = 0;
}

UserInterface::~UserInterface() {
    m_Engine.GetDrawList().SetOverlay({});
    ImGui::DestroyContext();
}

void UserInterface::BeginFrame(float deltaTime) {
    const Input& input = m_Engine.GetInput();
    const glm::vec2 size = m_Engine.GetSize();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = {size.x, size.y};
    io.DeltaTime = std::max(deltaTime, kShortestFrame);
    io.MousePos = {input.GetCursor().x, input.GetCursor().y};
    io.MouseWheel = input.GetScroll();
    for (const MouseButton button : {MouseButton::Left, MouseButton::Right, MouseButton::Middle}) {
        // A click that is shorter than a frame is held for one.
        io.MouseDown[static_cast<int>(button)] = input.IsDown(button) || input.WasPressed(button);
    }
    ImGui::NewFrame();
}

void UserInterface::EndFrame() {
    ImGui::Render();
    m_Engine.GetDrawList().SetOverlay({ImGui::GetDrawData(), m_Atlas});
}

bool UserInterface::HasMouse() { return ImGui::GetIO().WantCaptureMouse; }

}  // namespace cairn::sandbox
