#pragma once

#include <cairn/engine.h>

#include <cstdint>
#include <memory>
#include <optional>
#include <random>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "sandbox/grip.h"
#include "sandbox/orbit_camera.h"

namespace cairn::sandbox {

inline constexpr Color kClay = Color::FromHex(0xE2633A);
inline constexpr Color kOchre = Color::FromHex(0xF2B134);
inline constexpr Color kSand = Color::FromHex(0xEBDDC3);
inline constexpr Color kTeal = Color::FromHex(0x2A9D9A);
inline constexpr Color kSlate = Color::FromHex(0x35618C);

/// The pose halfway between two points, with its Y axis towards the second.
[[nodiscard]] Pose Between(const glm::vec3& from, const glm::vec3& to);
/// Where a body is shown in this frame.
[[nodiscard]] Pose DrawnPose(const RigidBody& body);

/// What the keys ask for: W, A, S and D or the arrows, and two more.
struct Steering {
    glm::vec2 keys{0};       ///< To the right and forward, each -1, 0 or 1.
    glm::vec3 direction{0};  ///< The same as the camera sees it: a level unit vector in the world, or zero.
    bool jump = false;       ///< E has just been pressed.
    bool crouch = false;     ///< C is being held.
};

/// Text that is shown at a place in the world.
struct Label {
    std::string text;
    glm::vec3 position;
};

/// One demonstration. A subclass builds its world in its constructor, by default on a ground that is already there.
class Scene {
public:
    enum class Ground : std::uint8_t { Level, None };

    explicit Scene(Engine& engine, Ground ground = Ground::Level);
    /// Destroys all that the scene added.
    virtual ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Runs one step, or those that are due in a frame. A scene with a timeline moves along that instead.
    virtual void Step() { GetPhysics().Step(); }
    virtual void Update(float deltaTime) { GetPhysics().Update(deltaTime); }
    /// Called before each fixed step, with the number of steps that the scene has had.
    virtual void BeforeStep([[maybe_unused]] int step) {}
    /// Called with the ray under the cursor when the user clicks in the scene.
    virtual void OnClick([[maybe_unused]] const Ray& ray) {}
    /// Takes hold of what is under the cursor, or returns null. By default that is the first body, if it can move.
    [[nodiscard]] virtual std::unique_ptr<Grip> Grab(const Ray& ray);
    /// Called in each frame of a window, before its steps, if the SceneInfo has a `steerAction`.
    virtual void Steer([[maybe_unused]] const Steering& steering) {}
    /// Adds the scene's own Dear ImGui widgets to the panel.
    virtual void ShowControls() {}
    /// Adds what is not a body to the frame. Called after the frame's steps.
    virtual void Draw([[maybe_unused]] DrawList& list) const {}
    /// Adjusts the first view, for a scene whose size is not known until it is built.
    virtual void FitView([[maybe_unused]] OrbitCamera& view) const {}
    /// The body that a view with Tracking follows, or null.
    [[nodiscard]] virtual const RigidBody* GetSubject() const { return nullptr; }

    [[nodiscard]] std::span<const Label> GetLabels() const { return m_Labels; }

protected:
    [[nodiscard]] Engine& GetEngine() const { return m_Engine; }
    [[nodiscard]] PhysicsSystem& GetPhysics() const { return m_Engine.GetPhysicsSystem(); }

    /// Adds a dynamic body of 1 kg, drawn in a shade of `color` that differs a little from its neighbours'.
    std::shared_ptr<RigidBody> AddBody(const std::shared_ptr<Collider>& collider, const Pose& pose, Color color);
    /// Has a body last as long as the scene. With a colour, it is drawn.
    void Adopt(const std::shared_ptr<RigidBody>& body, std::optional<Color> color);
    /// Adds a static box.
    void AddBlock(const glm::vec3& halfExtents, const Pose& pose, Color color);
    void AddLabel(std::string text, const glm::vec3& position) { m_Labels.push_back({std::move(text), position}); }

    /// What the ray hits first.
    [[nodiscard]] std::optional<RaycastHit> Pick(const Ray& ray) const;

    /// A number in a range. A scene draws the same ones each time that it is built.
    [[nodiscard]] float Random(float low, float high);
    [[nodiscard]] glm::quat RandomRotation();
    /// The hull of random points, about this many metres from its middle to its far end.
    [[nodiscard]] std::shared_ptr<Collider> Rock(float radius);
    /// The colour that lies a fraction of the way through the palette, from slate to clay.
    [[nodiscard]] static Color Gradient(float fraction);

private:
    Engine& m_Engine;
    std::vector<std::shared_ptr<Entity>> m_Entities;
    std::vector<Label> m_Labels;
    std::minstd_rand m_Random;
};

/// A view that the panel offers by name.
struct CameraPreset {
    const char* name;
    OrbitCamera view;
};

/// What the sandbox knows of a scene before it builds it.
struct SceneInfo {
    const char* name;
    const char* summary;
    const char* clickAction;            ///< What a click does, for the panel. Null if nothing.
    const char* steerAction = nullptr;  ///< What the keys steer. If null, the arrow keys orbit the camera instead.
    OrbitCamera view;
    std::span<const CameraPreset> presets{};
    bool drawsJoints = false;  ///< Whether it starts with their frames and limits shown.
    bool picksUp = true;       ///< Whether bodies can be dragged.
    int showcaseStep;          ///< The moment that a headless run pictures, unless it is told another.
    std::unique_ptr<Scene> (*create)(Engine& engine);  ///< Null for the scene of a file.
};

template <class Type>
std::unique_ptr<Scene> CreateScene(Engine& engine) {
    return std::make_unique<Type>(engine);
}

}  // namespace cairn::sandbox
