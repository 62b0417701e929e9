#pragma once

#include <cairn/math.h>

namespace cairn {

/// How a shape of even density spreads its mass.
struct MassProperties {
    float volume = 0;          ///< In m³.
    glm::vec3 center{0};       ///< The centre of mass, in metres.
    glm::mat3 unitInertia{0};  ///< The inertia tensor of 1 kg about that centre, in m².
};

}  // namespace cairn
