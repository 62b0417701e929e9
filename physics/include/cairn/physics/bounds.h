#pragma once

#include <cairn/math.h>

namespace cairn {

/// An axis-aligned box, in metres.
struct Bounds {
    glm::vec3 low{0};   ///< The least corner.
    glm::vec3 high{0};  ///< The greatest.
};

}  // namespace cairn
