#pragma once

#include "world/bodies.h"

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
    bool uneven : 1;    // see IsUneven()
    bool renewed : 1;   // its points were found in this step
};

inline bool HasMaterialMarks(const Bodies& bodies, uint a, uint b) {
    return ((bodies.surfaces[a].flags | bodies.surfaces[b].flags) & kBodyHasMaterial) != 0 &&
           !(bodies.forms[a].geometry->Materials().empty() && bodies.forms[b].geometry->Materials().empty());
}

// For a pair that has them: the Convex::material that a manifold is on, for each of its bodies.
inline std::array<uint, 2> MaterialMarks(const Manifold& manifold) {
    return {static_cast<uint>(manifold.points[kMarkOfA].lands), static_cast<uint>(manifold.points[kMarkOfB].lands)};
}

inline void SetMaterialMarks(Manifold& manifold, const std::array<uint, 2>& materials) {
    manifold.points[kMarkOfA].lands = static_cast<float>(materials[0]);
    manifold.points[kMarkOfB].lands = static_cast<float>(materials[1]);
}

}  // namespace cairn::detail
