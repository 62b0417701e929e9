#include "sandbox/orbit_camera.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cairn::sandbox {
namespace {

constexpr float kRadiansPerPictureHeight = 3;
constexpr float kRadiansPerSecond = 1.5f;
constexpr float kZoomPerNotch = 0.9f;
constexpr float kLowestPitch = 0.02f;
constexpr float kHighestPitch = 1.55f;
constexpr float kNearest = 1;
constexpr float kFarthest = 1000;
/// The view takes this many seconds to follow a bump or a turn, so that the subject is seen to make it.
constexpr float kTrackingLag = 0.3f;

glm::quat Facing(const OrbitCamera& orbit) { return glm::quat(glm::vec3(-orbit.pitch, orbit.yaw + orbit.heading, 0)); }

void Orbit(OrbitCamera& orbit, glm::vec2 turn) {
    if (turn == glm::vec2(0)) return;  // A scene may start beyond the limits, which only bind the user.
    orbit.yaw += turn.x;
    orbit.pitch = std::clamp(orbit.pitch + turn.y, kLowestPitch, kHighestPitch);
}

}  // namespace

void OrbitCamera::Drag(const Input& input, glm::uvec2 pictureSize) {
    const auto height = static_cast<float>(pictureSize.y);
    Orbit(*this, glm::vec2(-1, 1) * kRadiansPerPictureHeight * input.GetDrag(MouseButton::Right) / height);

    // What is at the target stays under the cursor.
    const float metresPerPixel = 2 * distance * std::tan(Camera().fieldOfView / 2) / height;
    const glm::vec2 pan = metresPerPixel * input.GetDrag(MouseButton::Middle);
    if (pan == glm::vec2(0)) return;
    target += Facing(*this) * glm::vec3(-pan.x, pan.y, 0);
    target.y = std::max(target.y, 0.0f);
}

void OrbitCamera::Turn(glm::vec2 keys, float deltaTime) { Orbit(*this, kRadiansPerSecond * deltaTime * keys); }

void OrbitCamera::Zoom(float notches) {
    if (notches != 0) distance = std::clamp(distance * std::pow(kZoomPerNotch, notches), kNearest, kFarthest);
}

void OrbitCamera::Track(const RigidBody& subject, float deltaTime) {
    if (tracking == Tracking::None) return;
    const float share = 1 - std::exp(-deltaTime / kTrackingLag);
    const glm::vec3 position = subject.GetInterpolatedPosition();
    origin = {position.x, glm::mix(origin.y, position.y, share), position.z};
    if (tracking != Tracking::Heading) return;

    const glm::vec3 back = subject.GetInterpolatedRotation() * glm::vec3(0, 0, 1);
    heading += share * std::remainder(std::atan2(back.x, back.z) - heading, 2 * std::numbers::pi_v<float>);
}

glm::vec3 OrbitCamera::ToGround(glm::vec2 keys) const {
    const glm::vec3 direction = glm::angleAxis(yaw + heading, glm::vec3(0, 1, 0)) * glm::vec3(keys.x, 0, -keys.y);
    return direction / std::max(glm::length(direction), 1.0f);
}

void OrbitCamera::Apply(Camera& camera, Environment& environment) const {
    camera.target = origin + target;
    camera.position = camera.target + Facing(*this) * glm::vec3(0, 0, distance);
    environment.shadowDistance = std::max(3.5f * distance, 40.0f);
    environment.fogDistance = std::max(6 * distance, 200.0f);
}

}  // namespace cairn::sandbox
