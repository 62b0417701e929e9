#pragma once

#include <cairn/math.h>

namespace cairn {

/// An axis-aligned box, in metres.
struct Bounds {
    glm::vec3 low{0};
    glm::vec3 high{0};
};

}  // namespace cairn
