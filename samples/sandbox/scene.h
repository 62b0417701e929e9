#pragma once

#include <cairn/engine.h>

#include <memory>
#include <optional>
#include <random>
#include <vector>

#include "sandbox/orbit_camera.h"

namespace cairn::sandbox {

inline constexpr Color kClay = Color::FromHex(0xE2633A);
inline constexpr Color kOchre = Color::FromHex(0xF2B134);
inline constexpr Color kSand = Color::FromHex(0xEBDDC3);
inline constexpr Color kTeal = Color::FromHex(0x2A9D9A);
inline constexpr Color kSlate = Color::FromHex(0x35618C);

/// One demonstration. A subclass builds its world in its constructor, on a ground that is already there.
class Scene {
public:
    explicit Scene(Engine& engine);
    /// Destroys all that the scene added.
    virtual ~Scene();
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    /// Called before each fixed step, with the number of steps that the scene has had.
    virtual void BeforeStep([[maybe_unused]] int step) {}
    /// Called with the ray under the cursor when the user clicks in the scene.
    virtual void OnClick([[maybe_unused]] const Ray& ray) {}

protected:
    [[nodiscard]] PhysicsSystem& GetPhysics() const { return m_Engine.GetPhysicsSystem(); }

    /// Adds a dynamic body of 1 kg, drawn in a shade of `color` that differs a little from its neighbours'.
    std::shared_ptr<RigidBody> AddBody(const std::shared_ptr<Collider>& collider, const Pose& pose, Color color);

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
    std::minstd_rand m_Random;
};

/// What the sandbox knows of a scene before it builds it.
struct SceneInfo {
    const char* name;
    const char* summary;
    const char* clickAction;  ///< What a click does, for the panel.
    OrbitCamera view;
    int showcaseStep;  ///< The moment that a headless run pictures, unless it is told another.
    std::unique_ptr<Scene> (*create)(Engine& engine);
};

template <class Type>
std::unique_ptr<Scene> CreateScene(Engine& engine) {
    return std::make_unique<Type>(engine);
}

}  // namespace cairn::sandbox
