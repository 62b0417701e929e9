#include "sandbox/sandbox.h"

#include <algorithm>
#include <cstdint>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <utility>

#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

/// A machine that cannot keep up shows slow motion, where catching up would cost it even more frames.
constexpr int kMaxStepsPerFrame = 4;
/// A time in which the view catches up with its subject altogether.
constexpr float kForever = std::numeric_limits<float>::infinity();
/// The size of debug marks, over the view's distance, so that zooming in sorts out a crowd of them.
constexpr float kMarkSize = 0.035f;
/// The share of the way to the camera that an outline is drawn at, so that its own surface does not hide it.
constexpr float kOutlineLift = 0.003f;

glm::vec2 ReadKeys(const Input& input, Key left, Key right, Key back, Key forward) {
    if (UserInterface::HasKeyboard()) return {0, 0};
    return glm::vec2(input.IsDown(right), input.IsDown(forward)) - glm::vec2(input.IsDown(left), input.IsDown(back));
}

/// The samples, and before them the file, if one is shown.
std::vector<const SceneInfo*> ScenesWith(const SceneInfo* first) {
    std::vector<const SceneInfo*> scenes(kScenes.begin(), kScenes.end());
    if (std::ranges::find(scenes, first) == scenes.end()) scenes.insert(scenes.begin(), first);
    return scenes;
}

}  // namespace

Sandbox::Sandbox(Options options)
    : m_Options(std::move(options)),
      m_Engine({.headless = m_Options.headless,
                .physics = {.maxStepsPerUpdate = kMaxStepsPerFrame},
                .log = [this](LogLevel level, std::string_view message) { Log(level, message); }}),
      m_Controls{.scenes = ScenesWith(m_Options.scene),
                 .scene = m_Options.scene,
                 .gpu = m_Options.gpu,
                 .layers = m_Options.layers} {
    if (!m_Engine.Initialize()) throw std::runtime_error(m_LastProblem);
    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    physics.SetGPUAccelerationEnabled(m_Options.gpu);
    RequireChosenBackend();

    physics.SetPreStepCallback([this](float /*timeStep*/) {
        m_Scene->BeforeStep(m_SceneSteps++);
        m_Pointer.BeforeStep();
    });
    LoadScene(*m_Options.scene);
}

void Sandbox::Run() {
    if (m_Engine.IsHeadless()) {
        RunHeadless();
    } else {
        RunInWindow();
    }
    PrintProblem();
}

void Sandbox::RequireChosenBackend() {
    if (m_Options.gpu && !m_Engine.GetPhysicsSystem().IsGPUAccelerationEnabled()) {
        throw std::runtime_error("--gpu cannot be honoured: " + m_LastProblem);
    }
}

void Sandbox::RunHeadless() {
    if (!m_Options.headless) std::cout << "There is no display, so this run is headless.\n";
    for (int step = 0; step < m_Options.frames.value_or(m_SceneInfo->showcaseStep); ++step) {
        m_Scene->Step();
        RequireChosenBackend();
    }
    DrawStill();
    const std::filesystem::path defaultPath = std::string("cairn-") + m_SceneInfo->name + ".png";
    SaveScreenshot(m_Options.screenshot.empty() ? defaultPath : m_Options.screenshot);
}

void Sandbox::DrawStill() {
    m_Interface.BeginFrame(m_Engine.BeginFrame());
    Draw(kForever);
    m_Interface.EndFrame();
    m_Engine.EndFrame();
}

void Sandbox::RunInWindow() {
    if (m_Options.frames == 0) DrawStill();
    const Input& input = m_Engine.GetInput();
    for (std::int64_t frame = 0; !m_Options.frames || frame < *m_Options.frames; ++frame) {
        const float deltaTime = m_Engine.BeginFrame();
        m_Interface.BeginFrame(deltaTime);
        ShowPanel(m_Controls, m_Engine, *m_Scene);
        ReadShortcuts(m_Controls, input);
        ApplyControls();
        ReadInput(deltaTime);
        Simulate(deltaTime);
        Draw(deltaTime);
        m_Interface.EndFrame();

        const bool isClosing = input.WasPressed(Key::Escape) || !m_Engine.IsRunning();
        m_Engine.EndFrame();
        if (isClosing) break;
        if (!m_Engine.IsRunning()) throw std::runtime_error(m_LastProblem);
        PrintProblem();
    }
    if (!m_Options.screenshot.empty()) SaveScreenshot(m_Options.screenshot);
}

void Sandbox::SaveScreenshot(const std::filesystem::path& path) {
    m_Engine.Capture().SavePng(path);
    const PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    const char* device = physics.GetStats().cpuFallback == CPUFallback::None ? "GPU" : "GPU and the CPU";
    std::cout << m_SceneInfo->name << ": " << physics.GetStats().bodies << " bodies after " << m_SceneSteps
              << " steps on the " << (physics.IsGPUAccelerationEnabled() ? device : "CPU") << ". The picture is "
              << std::filesystem::absolute(path).string() << '\n';
}

void Sandbox::LoadScene(const SceneInfo& info) {
    const bool isNew = m_SceneInfo != &info;
    if (isNew) {
        m_View = info.view;
        m_Controls.layers[kJointLayer] = info.drawsJoints || m_Options.layers[kJointLayer];
    }
    m_SceneInfo = &info;
    m_SceneSteps = 0;
    m_Pointer.LetGo();
    m_Scene.reset();  // The old bodies go before the new ones take their place.
#ifdef CAIRN_WITH_GLTF
    if (info.create == nullptr) m_Scene = CreateFileScene(m_Engine, m_Options.file);
#endif
    if (info.create != nullptr) m_Scene = info.create(m_Engine);
    if (isNew) m_Scene->FitView(m_View);
    Look(kForever);
}

void Sandbox::ApplyControls() {
    if (const CameraPreset* preset = std::exchange(m_Controls.preset, nullptr)) {
        m_View = preset->view;
        Look(kForever);
    }
    if (std::exchange(m_Controls.reset, false) || m_Controls.scene != m_SceneInfo) LoadScene(*m_Controls.scene);
    m_Controls.paused |= m_Controls.step;

    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    if (m_Controls.gpu != physics.IsGPUAccelerationEnabled()) physics.SetGPUAccelerationEnabled(m_Controls.gpu);
    m_Controls.gpu = physics.IsGPUAccelerationEnabled();

    const std::string title = std::string("Cairn: ") + m_SceneInfo->name + (m_Controls.gpu ? ", GPU" : ", CPU") +
                              (m_Controls.paused ? ", paused" : "");
    if (std::exchange(m_Title, title) != title) m_Engine.SetTitle(title);
}

void Sandbox::ReadInput(float deltaTime) {
    const Input& input = m_Engine.GetInput();
    const glm::vec2 arrows = ReadKeys(input, Key::Left, Key::Right, Key::Down, Key::Up);
    if (m_SceneInfo->steerAction != nullptr) {
        const glm::vec2 keys = glm::sign(arrows + ReadKeys(input, Key::A, Key::D, Key::S, Key::W));
        m_Scene->Steer({keys, m_View.ToGround(keys), input.WasPressed(Key::E), input.IsDown(Key::C)});
    } else {
        m_View.Turn(arrows, deltaTime);
    }

    m_Pointer.Update(m_Engine, *m_Scene, UserInterface::HasMouse());
    if (UserInterface::HasMouse()) return;
    m_View.Drag(input, m_Engine.GetSize());
    if (!m_Pointer.IsDragging()) m_View.Zoom(input.GetScroll());
}

void Sandbox::Simulate(float deltaTime) {
    if (std::exchange(m_Controls.step, false)) m_Scene->Step();
    if (!m_Controls.paused) m_Scene->Update(deltaTime);
}

void Sandbox::Look(float deltaTime) {
    // A view that followed a dragged subject would carry the cursor's target along, and so the subject, without end.
    const RigidBody* subject = m_Scene->GetSubject();
    if (subject != nullptr && !m_Pointer.IsDragging()) m_View.Track(*subject, deltaTime);
    m_View.Apply(m_Engine.GetCamera(), m_Engine.GetEnvironment());
}

void Sandbox::Draw(float deltaTime) {
    Look(deltaTime);
    DrawList& list = m_Engine.GetDrawList();
    m_Scene->Draw(list);
    m_Pointer.Draw(list);
    for (std::size_t i = 0; i < kDebugLayers.size(); ++i) {
        if (m_Controls.layers[i]) DrawLayer(kDebugLayers[i]);
    }
    for (const Label& label : m_Scene->GetLabels()) m_Interface.ShowLabel(label.text, label.position);
}

void Sandbox::DrawLayer(const DebugLayer& layer) {
    const glm::vec3 eye = m_Engine.GetCamera().position;
    const auto show = [&](const glm::vec3& from, const glm::vec3& to, DebugColor meaning) {
        const Color color = Color::FromHex(static_cast<std::uint32_t>(meaning));
        if (layer.showsThrough) {
            m_Interface.ShowLine(from, to, color);
        } else {
            m_Engine.GetDrawList().AddLine(glm::mix(from, eye, kOutlineLift), glm::mix(to, eye, kOutlineLift), color);
        }
    };
    (DebugDraw(show, kMarkSize * m_View.distance).*layer.draw)(m_Engine.GetPhysicsSystem());
}

void Sandbox::Log(LogLevel level, std::string_view message) {
    if (level == LogLevel::Info) return;
    PrintProblem();
    m_LastProblem = message;
}

void Sandbox::PrintProblem() {
    if (!m_LastProblem.empty()) std::cerr << "cairn-sandbox: " << std::exchange(m_LastProblem, {}) << '\n';
}

}  // namespace cairn::sandbox
