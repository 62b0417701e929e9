#pragma once

#include <cairn/engine/entity.h>
#include <cairn/engine/input.h>
#include <cairn/physics/log.h>
#include <cairn/physics/physics_system.h>
#include <cairn/renderer/camera.h>
#include <cairn/renderer/draw_list.h>
#include <cairn/renderer/environment.h>
#include <cairn/renderer/picture.h>
#include <cairn/renderer/render_quality.h>

#include <cairn/math.h>

#include <memory>
#include <optional>
#include <string>

namespace cairn {

/// What is fixed for the life of an Engine.
struct EngineSettings {
    /// The window's first title.
    std::string title = "Cairn";
    /// The window's first size or, headless, that of the picture. In pixels.
    glm::uvec2 size{1280, 720};
    /// Whether to open no window even if there is a display.
    bool headless = false;
    /// By default it is Full, except in a window on a device that draws in software.
    std::optional<RenderQuality> quality{};
    /// Passed on to the PhysicsSystem.
    PhysicsSettings physics{};
    /// Receives the log of the engine and of its physics. The default is standard error.
    LogCallback log{};
};

/// A window, a renderer, a PhysicsSystem and the entities that tie them together. Use it from the main thread.
class Engine {
public:
    /// With the default settings.
    Engine();
    /// Throws std::invalid_argument, with the cause, if a setting is out of range.
    explicit Engine(const EngineSettings& settings);
    ~Engine();
    Engine(const Engine&) = delete;
    Engine& operator=(const Engine&) = delete;

    /// Opens the window, or goes headless if there is no display, and offers the renderer's device to the physics.
    /// With no usable Vulkan device it logs why and returns false; the physics still works, on the CPU.
    /// After Quit(), or the user's asking to close the window, it only makes IsRunning() true again.
    bool Initialize();
    /// Destroys every entity and body, and closes the window. The destructor does so too. Initialize() starts again.
    void Shutdown();

    /// Runs frames, physics included, until Quit() is called or the window is closed. It initialises if need be.
    void Run();
    /// Makes IsRunning() false, so that Run() returns after this frame.
    void Quit();
    /// True from Initialize() until Quit(), Shutdown(), the closing of the window or a failure of the device.
    [[nodiscard]] bool IsRunning() const;

    /// For a game with its own loop: reads input and updates the components, but never steps the physics. Returns the
    /// seconds since the last frame, at most a quarter. Headless, a frame always lasts one fixed step.
    float BeginFrame();
    /// Ends what BeginFrame() began: moves entities to their bodies, renders the components and shows the result.
    void EndFrame();
    /// Adds a body's collider to this frame, where the body is to be drawn. While the GPU steps it on the renderer's
    /// device, the vertex shader reads that from the device's own memory. Call it after the frame's steps.
    void DrawBody(const RigidBody& body, Color color);
    /// Draws the last frame again, into memory. Call it after EndFrame(). Throws std::runtime_error on failure.
    [[nodiscard]] Picture Capture();

    /// An entity at the origin with no components. It lives until Entity::Destroy() or Shutdown(), whoever holds it.
    std::shared_ptr<Entity> CreateEntity(std::string name = {});

    /// The simulation, which is usable from construction on.
    [[nodiscard]] PhysicsSystem& GetPhysicsSystem();
    /// The keyboard and mouse.
    [[nodiscard]] const Input& GetInput() const;
    /// The view, to read or to move.
    [[nodiscard]] Camera& GetCamera();
    /// The sun, haze and ground grid, to read or to change.
    [[nodiscard]] Environment& GetEnvironment();
    /// What this frame will show, for adding debug lines or an overlay. BeginFrame() empties it.
    [[nodiscard]] DrawList& GetDrawList();

    /// Whether there is no window.
    [[nodiscard]] bool IsHeadless() const;
    /// The size of the picture in pixels, which follows the window and is never 0.
    [[nodiscard]] glm::uvec2 GetSize() const;
    /// Retitles the window, if there is one.
    void SetTitle(const std::string& title);
    /// The driver's name for the device that draws. Empty unless the engine is initialised.
    [[nodiscard]] std::string GetDeviceName() const;

private:
    struct State;
    std::unique_ptr<State> m_State;
};

}  // namespace cairn
