#include <cairn/renderer/camera.h>

#include <cmath>

#include "look_along.h"

namespace cairn {

glm::mat4 Camera::GetView() const { return glm::translate(glm::mat4(render::LookAlong(target - position)), -position); }

glm::mat4 Camera::GetProjection(glm::uvec2 pictureSize) const {
    const float focalLength = 1 / std::tan(fieldOfView / 2);
    glm::mat4 projection(0);
    projection[0][0] = focalLength * static_cast<float>(pictureSize.y) / static_cast<float>(pictureSize.x);
    projection[1][1] = -focalLength;  // Vulkan's Y points down.
    projection[2][3] = -1;
    projection[3][2] = nearPlane;
    return projection;
}

Ray Camera::GetRay(glm::vec2 pixel, glm::uvec2 pictureSize) const {
    const glm::mat4 projection = GetProjection(pictureSize);
    const glm::vec2 clip = 2.0f * pixel / glm::vec2(pictureSize) - 1.0f;
    const glm::vec3 inView(clip.x / projection[0][0], clip.y / projection[1][1], -1);
    return {position, glm::normalize(glm::transpose(glm::mat3(GetView())) * inView)};
}

}  // namespace cairn
