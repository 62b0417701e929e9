#include "sandbox/orbit_camera.h"

#include <algorithm>
#include <cmath>

namespace cairn::sandbox {
namespace {

constexpr float kRadiansPerPictureHeight = 3;
constexpr float kRadiansPerSecond = 1.5f;
constexpr float kZoomPerNotch = 0.9f;
constexpr float kLowestPitch = 0.02f;
constexpr float kHighestPitch = 1.55f;
constexpr float kNearest = 1;
constexpr float kFarthest = 1000;

float Axis(const Input& input, Key negative, Key positive) {
    return static_cast<float>(input.IsDown(positive)) - static_cast<float>(input.IsDown(negative));
}

glm::quat Facing(const OrbitCamera& orbit) { return glm::quat(glm::vec3(-orbit.pitch, orbit.yaw, 0)); }

}  // namespace

void OrbitCamera::Steer(const Input& input, float deltaTime, glm::uvec2 pictureSize) {
    const auto height = static_cast<float>(pictureSize.y);
    const glm::vec2 keys(Axis(input, Key::Right, Key::Left), Axis(input, Key::Down, Key::Up));
    const glm::vec2 turn =
        kRadiansPerPictureHeight * input.GetDrag(MouseButton::Right) / height + kRadiansPerSecond * deltaTime * keys;
    yaw -= turn.x;
    pitch = std::clamp(pitch + turn.y, kLowestPitch, kHighestPitch);
    distance = std::clamp(distance * std::pow(kZoomPerNotch, input.GetScroll()), kNearest, kFarthest);

    // What is at the target stays under the cursor.
    const float metresPerPixel = 2 * distance * std::tan(Camera().fieldOfView / 2) / height;
    const glm::vec2 pan = metresPerPixel * input.GetDrag(MouseButton::Middle);
    target += Facing(*this) * glm::vec3(-pan.x, pan.y, 0);
    target.y = std::max(target.y, 0.0f);
}

void OrbitCamera::Apply(Camera& camera, Environment& environment) const {
    camera.target = target;
    camera.position = target + Facing(*this) * glm::vec3(0, 0, distance);
    environment.shadowDistance = std::max(3.5f * distance, 40.0f);
    environment.fogDistance = std::max(6 * distance, 200.0f);
}

}  // namespace cairn::sandbox
