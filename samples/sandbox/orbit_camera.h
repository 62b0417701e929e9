#pragma once

#include <cairn/engine.h>

namespace cairn::sandbox {

/// A view that circles a point.
struct OrbitCamera {
    glm::vec3 target{0};
    float distance = 40;  ///< In metres.
    float yaw = 0;        ///< From +Z towards +X, in radians.
    float pitch = 0.3f;   ///< Above the horizon, in radians.

    /// The right button or the arrow keys orbit, the middle button pans, and the wheel zooms.
    void Steer(const Input& input, float deltaTime, glm::uvec2 pictureSize);
    /// Places the camera, and fits the reach of shadows and haze to its distance.
    void Apply(Camera& camera, Environment& environment) const;
};

}  // namespace cairn::sandbox
