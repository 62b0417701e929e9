#pragma once

#include <cairn/math.h>

namespace cairn {

/// Where something is and which way it faces.
struct Pose {
    glm::vec3 position{0};                            ///< In metres.
    glm::quat rotation = glm::identity<glm::quat>();  ///< A unit quaternion.

    /// The pose that lies at `offset` in this one's own space.
    [[nodiscard]] Pose Moved(const glm::vec3& offset) const { return {position + rotation * offset, rotation}; }
};

}  // namespace cairn
