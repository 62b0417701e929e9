#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace cairn {

/// Where something is and which way it faces.
struct Pose {
    glm::vec3 position{0};           ///< In metres.
    glm::quat rotation{1, 0, 0, 0};  ///< A unit quaternion.

    /// The pose that lies at `offset` in this one's own space.
    [[nodiscard]] Pose Moved(const glm::vec3& offset) const { return {position + rotation * offset, rotation}; }
};

}  // namespace cairn
