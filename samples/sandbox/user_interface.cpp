#include "sandbox/user_interface.h"

#include <imgui.h>

#include <algorithm>
#include <optional>

#include "sandbox/press.h"

namespace cairn::sandbox {
namespace {

/// ImGui insists that time passes. In seconds.
constexpr float kShortestFrame = 1e-6f;
constexpr glm::vec2 kLabelPadding{6, 3};
constexpr float kLineWidth = 1.5f;

std::shared_ptr<const Picture> BuildAtlas() {
    unsigned char* rgba = nullptr;
    glm::ivec2 size;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&rgba, &size.x, &size.y);
    const auto* pixels = reinterpret_cast<const Color*>(rgba);
    return std::make_shared<const Picture>(Picture{size, {pixels, pixels + std::ptrdiff_t{size.x} * size.y}});
}

/// Where a point of the world is in the picture, unless it is behind the camera.
std::optional<glm::vec2> Project(Engine& engine, const glm::vec3& point) {
    const Camera& camera = engine.GetCamera();
    const glm::vec4 clip = camera.GetProjection(engine.GetSize()) * (camera.GetView() * glm::vec4(point, 1));
    if (clip.w < camera.nearPlane) return std::nullopt;
    return (glm::vec2(clip) / clip.w + 1.0f) * glm::vec2(engine.GetSize()) / 2.0f;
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
    // A press belongs to the widget that it was on, wherever the cursor went in the rest of that frame.
    const glm::vec2 cursor = PressOrCursor(input);
    io.MousePos = {cursor.x, cursor.y};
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

void UserInterface::ShowLabel(const std::string& text, const glm::vec3& position) const {
    const std::optional<glm::vec2> middle = Project(m_Engine, position);
    if (!middle) return;
    const ImVec2 extent = ImGui::CalcTextSize(text.c_str());
    const glm::vec2 size(extent.x, extent.y);
    const glm::vec2 corner = glm::round(*middle - size / 2.0f);
    const glm::vec2 low = corner - kLabelPadding;
    const glm::vec2 high = corner + size + kLabelPadding;
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled({low.x, low.y}, {high.x, high.y}, ImGui::GetColorU32(ImGuiCol_WindowBg, 0.8f),
                       ImGui::GetStyle().FrameRounding);
    list.AddText({corner.x, corner.y}, ImGui::GetColorU32(ImGuiCol_Text), text.c_str());
}

void UserInterface::ShowLine(const glm::vec3& from, const glm::vec3& to, Color color) const {
    const std::optional<glm::vec2> start = Project(m_Engine, from);
    const std::optional<glm::vec2> end = Project(m_Engine, to);
    if (!start || !end) return;
    ImGui::GetBackgroundDrawList()->AddLine({start->x, start->y}, {end->x, end->y},
                                            IM_COL32(color.red, color.green, color.blue, color.alpha), kLineWidth);
}

bool UserInterface::HasMouse() { return ImGui::GetIO().WantCaptureMouse; }
bool UserInterface::HasKeyboard() { return ImGui::GetIO().WantCaptureKeyboard; }

}  // namespace cairn::sandbox
