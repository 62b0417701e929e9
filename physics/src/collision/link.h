#pragma once

#include "portable/portable.h"

#include <array>
#include <cstdint>

namespace cairn::detail {

// A manifold that this step is to solve, with all that the island builder needs to know of it.
struct Link {
    uint manifold;
    uint contact;
    std::array<uint, 2> bodies;  // slots
    float load, size;            // the manifold's
    std::array<bool, 2> moves;   // false for a static body, or a kinematic one that stands still
    std::uint8_t pointCount;
    bool grounded : 1;  // one of the bodies is not dynamic
    bool renewed : 1;   // its points were found in this step
};

}  // namespace cairn::detail
