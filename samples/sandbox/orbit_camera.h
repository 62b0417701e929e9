#pragma once

#include <cairn/engine.h>

#include <cstdint>

namespace cairn::sandbox {

/// How a view follows the scene's subject.
enum class Tracking : std::uint8_t {
    None,
    Position,  ///< The target is an offset from the subject.
    Heading,   ///< The yaw is too: at 0, the view looks along the subject's -Z.
};

/// A view that circles a point.
struct OrbitCamera {
    glm::vec3 target{0};
    float distance = 40;  ///< In metres.
    float yaw = 0;        ///< From +Z towards +X, in radians.
    float pitch = 0.3f;   ///< Above the horizon, in radians.
    Tracking tracking = Tracking::None;
    glm::vec3 origin{0};  ///< What Track() adds to the target.
    float heading = 0;    ///< What it adds to the yaw.

    /// The right button orbits, and the middle button pans.
    void Drag(const Input& input, glm::uvec2 pictureSize);
    /// Orbits for some seconds, to the right and upwards by keys that each give -1, 0 or 1.
    void Turn(glm::vec2 keys, float deltaTime);
    void Zoom(float notches);
    /// Catches up with a body, as far as it gets in this many seconds.
    void Track(const RigidBody& subject, float deltaTime);

    /// Turns right and forward, as this view shows them, into a level direction in the world.
    [[nodiscard]] glm::vec3 ToGround(glm::vec2 keys) const;
    /// Places the camera, and fits the reach of shadows and haze to its distance.
    void Apply(Camera& camera, Environment& environment) const;
};

}  // namespace cairn::sandbox
