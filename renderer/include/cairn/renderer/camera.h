#pragma once

#include <cairn/math.h>

namespace cairn {

/// A half-line in world space.
struct Ray {
    glm::vec3 origin{0};            ///< In metres.
    glm::vec3 direction{0, 0, -1};  ///< A unit vector.
};

/// A perspective view with +Y up and no far plane. Pixels count from the top left corner of the picture.
struct Camera {
    glm::vec3 position{8, 6, 12};  ///< In metres.
    glm::vec3 target{0, 1, 0};     ///< The point in the middle of the picture, in metres.
    float fieldOfView = 0.7f;      ///< From the top edge to the bottom, in radians.
    float nearPlane = 0.05f;       ///< Nothing closer is drawn. In metres.

    /// From world space to view space, which looks along -Z.
    [[nodiscard]] glm::mat4 GetView() const;
    /// From view space to Vulkan's clip space. Depth is reversed: 1 at the near plane, and 0 at infinity.
    [[nodiscard]] glm::mat4 GetProjection(glm::uvec2 pictureSize) const;
    /// The ray from the camera through a point of the picture, such as the cursor.
    [[nodiscard]] Ray GetRay(glm::vec2 pixel, glm::uvec2 pictureSize) const;
};

}  // namespace cairn
