#include "sandbox/panel.h"

#include <imgui.h>

#include <algorithm>

#include "sandbox/user_interface.h"

namespace cairn::sandbox {
namespace {

constexpr float kMargin = 12;
constexpr float kWidth = 250;
/// Leaves room for a label of 14 letters beside a slider.
constexpr float kSliderWidth = 125;

void ShowControls(Controls& controls) {
    if (ImGui::Button(controls.paused ? "Resume###pause" : "Pause###pause", {70, 0})) {
        controls.paused = !controls.paused;
    }
    ImGui::SameLine();
    controls.step |= ImGui::Button("Step", {70, 0});
    ImGui::SameLine();
    controls.reset |= ImGui::Button("Reset", {70, 0});

    if (ImGui::BeginCombo("Scene", controls.scene->name)) {
        for (const SceneInfo* scene : controls.scenes) {
            if (ImGui::Selectable(scene->name, scene == controls.scene)) controls.scene = scene;
        }
        ImGui::EndCombo();
    }

    if (ImGui::RadioButton("CPU", !controls.gpu)) controls.gpu = false;
    ImGui::SameLine();
    if (ImGui::RadioButton("GPU", controls.gpu)) controls.gpu = true;
}

void ShowLayers(DebugLayerSet& layers) {
    constexpr std::size_t kColumns = 3;
    constexpr float kColumnWidth = 78;
    for (std::size_t i = 0; i < layers.size(); ++i) {
        if (const std::size_t column = i % kColumns; column > 0) {
            ImGui::SameLine(ImGui::GetStyle().WindowPadding.x + kColumnWidth * static_cast<float>(column));
        }
        bool shown = layers[i];
        if (ImGui::Checkbox(kDebugLayers[i].name, &shown)) layers[i] = shown;
    }
}

void ShowPresets(Controls& controls, std::span<const CameraPreset> presets) {
    if (presets.empty() || !ImGui::BeginCombo("Camera", "Go to...")) return;
    for (const CameraPreset& preset : presets) {
        if (ImGui::Selectable(preset.name)) controls.preset = &preset;
    }
    ImGui::EndCombo();
}

void ShowStage(const char* name, float milliseconds) {
    ImGui::Text("%-16s %7.2f ms", name, static_cast<double>(milliseconds));
}

void ShowStatistics(const PhysicsStats& stats) {
    ImGui::Text("%-16s %7.1f", "Frames a second", static_cast<double>(ImGui::GetIO().Framerate));
    ShowStage("Step", stats.milliseconds.total);
    ShowStage("  broad phase", stats.milliseconds.broadPhase);
    ShowStage("  narrow phase", stats.milliseconds.narrowPhase);
    ShowStage("  islands", stats.milliseconds.islands);
    ShowStage("  solve", stats.milliseconds.solve);
    ImGui::Text("%-16s %7u", "Bodies", stats.bodies);
    ImGui::Text("%-16s %7u", "  awake", stats.awakeBodies);
    ImGui::Text("%-16s %7u", "  on the GPU", stats.gpuBodies);
    if (stats.cpuFallback != CPUFallback::None) ImGui::TextDisabled("  (the rest need the CPU)");
    ImGui::Text("%-16s %7u", "Contacts", stats.contacts);
}

void ShowHelp(const SceneInfo& scene) {
    if (scene.steerAction != nullptr) ImGui::TextDisabled("WASD, arrows %s", scene.steerAction);
    if (scene.clickAction != nullptr) ImGui::TextDisabled("Click        %s", scene.clickAction);
    if (scene.picksUp) ImGui::TextDisabled("Left drag    pick up");
    ImGui::TextDisabled("Right drag   orbit");
    ImGui::TextDisabled("Middle drag  pan");
    ImGui::TextDisabled("Wheel        zoom");
    ImGui::TextDisabled("Space, N, R  pause, step, reset");
    ImGui::TextDisabled("Tab, G       scene, GPU");
    ImGui::TextDisabled("1 to 5, J    debug drawing");
}

}  // namespace

void ShowPanel(Controls& controls, Engine& engine, Scene& scene) {
    const SceneInfo& info = *controls.scene;  // The widgets may choose another, which is not built yet.
    ImGui::SetNextWindowPos({kMargin, kMargin}, ImGuiCond_Once);
    ImGui::SetNextWindowSize({kWidth, 0});
    if (ImGui::Begin("Cairn", nullptr, ImGuiWindowFlags_NoResize)) {
        ShowControls(controls);
        ShowLayers(controls.layers);
        ImGui::PushItemWidth(kSliderWidth);
        ShowPresets(controls, info.presets);
        scene.ShowControls();
        ImGui::PopItemWidth();
        ImGui::Separator();
        ImGui::TextWrapped("%s", engine.GetDeviceName().c_str());
        ShowStatistics(engine.GetPhysicsSystem().GetStats());
        ImGui::Separator();
        ShowHelp(info);
    }
    ImGui::End();
}

void ReadShortcuts(Controls& controls, const Input& input) {
    if (input.WasPressed(Key::Space)) controls.paused = !controls.paused;
    if (input.WasPressed(Key::G)) controls.gpu = !controls.gpu;
    for (std::size_t i = 0; i < kDebugLayers.size() && !UserInterface::HasKeyboard(); ++i) {
        if (input.WasPressed(kDebugLayers[i].key)) controls.layers.flip(i);
    }
    controls.step |= input.WasPressed(Key::N);
    controls.reset |= input.WasPressed(Key::R);
    if (input.WasPressed(Key::Tab)) {
        const auto next = std::ranges::find(controls.scenes, controls.scene) + 1;
        controls.scene = next != controls.scenes.end() ? *next : controls.scenes.front();
    }
}

}  // namespace cairn::sandbox
