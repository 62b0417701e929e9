#include <cairn/engine/engine.h>

#include <cairn/physics_vulkan.h>
#include <cairn/renderer/renderer.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <optional>
#include <stdexcept>
#include <utility>

#include "collider_meshes.h"
#include "display.h"
#include "entity_list.h"

namespace cairn {
namespace {

using Clock = std::chrono::steady_clock;

/// A longer gap between frames is a stall, such as a breakpoint, and not time that the game should see. In seconds.
constexpr float kLongestFrame = 0.25f;
/// The largest picture that desktop GPUs draw, in pixels a side.
constexpr unsigned kLargestSize = 16384;

void CheckSize(glm::uvec2 size) {
    if (std::min(size.x, size.y) == 0 || std::max(size.x, size.y) > kLargestSize) {
        throw std::invalid_argument("EngineSettings: a size of " + std::to_string(size.x) + " by " +
                                    std::to_string(size.y) + " is not between 1 and " + std::to_string(kLargestSize));
    }
}

VulkanHandles HandlesOf(const gpu::Device& device) {
    const gpu::DeviceHandles& handles = device.GetHandles();
    return {handles.instance, handles.physicalDevice, handles.device,
            handles.queue,    handles.queueFamily,    handles.getInstanceProcAddr};
}

}  // namespace

/// Each member may use those above it: the physics borrows the display's device, and entities hold bodies.
struct Engine::State {
    explicit State(EngineSettings engineSettings) : settings(std::move(engineSettings)), physics(settings.physics) {}

    [[nodiscard]] detail::Window* GetWindow() const { return display ? display->window.get() : nullptr; }

    void LogError(std::string_view message) const {
        if (settings.log) {
            settings.log(LogLevel::Error, message);
        } else {
            std::cerr << "cairn: " << message << '\n';
        }
    }

    EngineSettings settings;
    Input input;
    Frame frame;
    detail::ColliderMeshes colliderMeshes;
    std::unique_ptr<detail::Display> display;
    PhysicsSystem physics;
    detail::EntityList entities;
    std::optional<Clock::time_point> lastFrameStart;
    bool running = false;
};

Engine::Engine() : Engine(EngineSettings{}) {}

Engine::Engine(const EngineSettings& settings) : m_State(std::make_unique<State>(settings)) {
    CheckSize(settings.size);
    m_State->physics.SetLogCallback(settings.log);
    m_State->physics.SetGPUBackend(CreateVulkanBackend());  // serves until the renderer has a device
}

Engine::~Engine() {
    Shutdown();
    m_State->entities.Sweep();
}

bool Engine::Initialize() {
    State& state = *m_State;
    if (state.display) {
        if (detail::Window* window = state.GetWindow()) window->KeepOpen();
        state.running = true;
        return true;
    }
    try {
        state.display = std::make_unique<detail::Display>(state.settings, state.input);
    } catch (const std::runtime_error& error) {
        state.LogError(error.what());
        return false;
    }
    const bool accelerated = state.physics.IsGPUAccelerationEnabled();
    state.physics.SetGPUBackend(CreateVulkanBackend(HandlesOf(state.display->device)));
    state.physics.SetGPUAccelerationEnabled(accelerated);
    state.lastFrameStart.reset();
    state.running = true;
    return state.physics.Initialize();
}

void Engine::Shutdown() {
    State& state = *m_State;
    state.running = false;
    state.entities.DestroyAll();
    state.physics.Shutdown();
    if (state.display) state.physics.SetGPUBackend(nullptr);  // It must let go of the device first.
    state.frame.drawList.Clear();
    state.display.reset();
}

void Engine::Run() {
    if (!Initialize()) return;
    while (IsRunning()) {
        const float deltaTime = BeginFrame();
        m_State->physics.Update(deltaTime);
        EndFrame();
    }
}

void Engine::Quit() { m_State->running = false; }

bool Engine::IsRunning() const {
    const detail::Window* window = m_State->GetWindow();
    return m_State->running && (window == nullptr || !window->ShouldClose());
}

float Engine::BeginFrame() {
    State& state = *m_State;
    float deltaTime = state.settings.physics.fixedTimeStep;
    if (detail::Window* window = state.GetWindow()) {
        window->PollEvents();
        const Clock::time_point now = Clock::now();
        if (const auto last = std::exchange(state.lastFrameStart, now)) {
            deltaTime = std::min(std::chrono::duration<float>(now - *last).count(), kLongestFrame);
        }
    }
    state.frame.drawList.Clear();
    state.entities.Sweep();
    state.colliderMeshes.Sweep();
    state.entities.ForEachActive([&](Component& component) { component.Update(deltaTime); });
    return deltaTime;
}

void Engine::EndFrame() {
    State& state = *m_State;
    state.entities.ForEachActive([](Component& component) { component.LateUpdate(); });
    state.entities.ForEachActive([&](Component& component) { component.Render(state.frame.drawList); });

    // With nobody to see it, a frame is drawn only if Capture() asks.
    const detail::Window* window = state.GetWindow();
    if (window == nullptr || !window->IsVisible() || !state.running) return;
    try {
        state.display->renderer.Present(state.frame, window->GetSize());
    } catch (const std::runtime_error& error) {
        state.LogError(error.what());
        Quit();
    }
}

void Engine::DrawBody(const RigidBody& body, Color color) {
    State& state = *m_State;
    const std::shared_ptr<Collider> collider = body.GetCollider();
    if (!collider) return;
    DrawList& list = state.frame.drawList;
    std::optional<VulkanPoses> poses = state.display ? GetVulkanPoses(state.physics) : std::nullopt;
    const bool shared = poses && poses->device == state.display->device.Get();
    const std::optional<std::uint32_t> anchor = shared ? FindVulkanPose(state.physics, body) : std::nullopt;
    if (!anchor) {
        state.colliderMeshes.Draw(list, *collider, {body.GetInterpolatedPosition(), body.GetInterpolatedRotation()},
                                  color);
        return;
    }
    detail::Drawing& drawing = detail::Drawing::Of(list);
    drawing.anchors = {poses->address, poses->blend, std::move(poses->owner)};
    drawing.anchor = *anchor;
    state.colliderMeshes.Draw(list, *collider, Pose(), color);
    drawing.anchor = detail::kNoAnchor;
}

Picture Engine::Capture() {
    if (!m_State->display) throw std::runtime_error("cannot capture a frame: the engine is not initialised");
    return m_State->display->renderer.Capture(m_State->frame, GetSize());
}

std::shared_ptr<Entity> Engine::CreateEntity(std::string name) {
    return m_State->entities.Create(*this, std::move(name));
}

PhysicsSystem& Engine::GetPhysicsSystem() { return m_State->physics; }
const Input& Engine::GetInput() const { return m_State->input; }
Camera& Engine::GetCamera() { return m_State->frame.camera; }
Environment& Engine::GetEnvironment() { return m_State->frame.environment; }
DrawList& Engine::GetDrawList() { return m_State->frame.drawList; }

bool Engine::IsHeadless() const { return m_State->GetWindow() == nullptr; }

glm::uvec2 Engine::GetSize() const { return IsHeadless() ? m_State->settings.size : m_State->GetWindow()->GetSize(); }

void Engine::SetTitle(const std::string& title) {
    if (!IsHeadless()) m_State->GetWindow()->SetTitle(title);
}

std::string Engine::GetDeviceName() const {
    return m_State->display ? std::string(m_State->display->device.GetName()) : std::string();
}

}  // namespace cairn
