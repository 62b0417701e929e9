#pragma once

#include <glm/gtc/matrix_transform.hpp>

namespace cairn::render {

/// The rotation from world space to a view that looks along `direction` with +Y up, or with -Z up if it is vertical.
inline glm::mat3 LookAlong(const glm::vec3& direction) {
    if (direction == glm::vec3(0)) return glm::mat3(1);
    const bool vertical = direction.x == 0 && direction.z == 0;
    return glm::lookAtRH(glm::vec3(0), direction, vertical ? glm::vec3(0, 0, -1) : glm::vec3(0, 1, 0));
}

}  // namespace cairn::render
