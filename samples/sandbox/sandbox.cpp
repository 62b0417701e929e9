#include "sandbox/sandbox.h"

#include <cstdint>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "sandbox/user_interface.h"

namespace cairn::sandbox {
namespace {

/// A machine that cannot keep up shows slow motion, where catching up would cost it even more frames.
constexpr int kMaxStepsPerFrame = 4;

}  // namespace

Sandbox::Sandbox(Options options)
    : m_Options(std::move(options)),
      m_Engine({.headless = m_Options.headless,
                .physics = {.maxStepsPerUpdate = kMaxStepsPerFrame},
                .log = [this](LogLevel level, std::string_view message) { Log(level, message); }}),
      m_Controls{.scene = m_Options.scene, .gpu = m_Options.gpu} {
    if (!m_Engine.Initialize()) throw std::runtime_error(m_LastProblem);
    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    physics.SetGPUAccelerationEnabled(m_Options.gpu);
    RequireChosenBackend();

    physics.SetPreStepCallback([this](float /*timeStep*/) { m_Scene->BeforeStep(m_SceneSteps++); });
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
        m_Engine.GetPhysicsSystem().Step();
        RequireChosenBackend();
    }
    DrawStill();
    const std::filesystem::path defaultPath = std::string("cairn-") + m_SceneInfo->name + ".png";
    SaveScreenshot(m_Options.screenshot.empty() ? defaultPath : m_Options.screenshot);
}

void Sandbox::DrawStill() {
    m_Engine.BeginFrame();
    m_View.Apply(m_Engine.GetCamera(), m_Engine.GetEnvironment());
    m_Engine.EndFrame();
}

void Sandbox::RunInWindow() {
    if (m_Options.frames == 0) DrawStill();
    UserInterface ui(m_Engine);
    const Input& input = m_Engine.GetInput();
    for (std::int64_t frame = 0; !m_Options.frames || frame < *m_Options.frames; ++frame) {
        const float deltaTime = m_Engine.BeginFrame();
        ui.BeginFrame(deltaTime);
        ReadShortcuts(m_Controls, input);
        ShowPanel(m_Controls, m_Engine);
        ui.EndFrame();
        ApplyControls();

        if (!UserInterface::HasMouse()) {
            m_View.Steer(input, deltaTime, m_Engine.GetSize());
            if (input.WasPressed(MouseButton::Left)) {
                m_Scene->OnClick(m_Engine.GetCamera().GetRay(input.GetCursor(), m_Engine.GetSize()));
            }
        }
        Simulate(deltaTime);
        m_View.Apply(m_Engine.GetCamera(), m_Engine.GetEnvironment());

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
    const bool onDevice = physics.IsGPUAccelerationEnabled() && physics.GetStats().cpuFallback == CpuFallback::None;
    std::cout << m_SceneInfo->name << ": " << physics.GetStats().bodies << " bodies after " << m_SceneSteps
              << " steps on the " << (onDevice ? "GPU" : "CPU") << ". The picture is "
              << std::filesystem::absolute(path).string() << '\n';
}

void Sandbox::LoadScene(const SceneInfo& info) {
    if (m_SceneInfo != &info) m_View = info.view;
    m_SceneInfo = &info;
    m_SceneSteps = 0;
    m_Scene.reset();  // The old bodies go before the new ones take their place.
    m_Scene = info.create(m_Engine);
}

void Sandbox::ApplyControls() {
    if (std::exchange(m_Controls.reset, false) || m_Controls.scene != m_SceneInfo) LoadScene(*m_Controls.scene);
    m_Controls.paused |= m_Controls.step;

    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    if (m_Controls.gpu != physics.IsGPUAccelerationEnabled()) physics.SetGPUAccelerationEnabled(m_Controls.gpu);
    m_Controls.gpu = physics.IsGPUAccelerationEnabled();

    const std::string title = std::string("Cairn: ") + m_SceneInfo->name + (m_Controls.gpu ? ", GPU" : ", CPU") +
                              (m_Controls.paused ? ", paused" : "");
    if (std::exchange(m_Title, title) != title) m_Engine.SetTitle(title);
}

void Sandbox::Simulate(float deltaTime) {
    PhysicsSystem& physics = m_Engine.GetPhysicsSystem();
    if (std::exchange(m_Controls.step, false)) physics.Step();
    if (!m_Controls.paused) physics.Update(deltaTime);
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
