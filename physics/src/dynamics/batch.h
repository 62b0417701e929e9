#pragma once

#include "portable/portable.h"

#include <array>
#include <span>

namespace cairn::detail {

// A contact within a batch.
struct BatchLink {
    uint manifold;
    std::array<uint, 2> slots;
    std::array<uint, 2> places;  // 1 + the body's index in the batch, or 0 for one that does not move
    std::uint8_t pointCount;
    bool loaded = false;
    std::array<float, 2> shares{1, 1};  // that each body is split into; see Hubs
};

// Whole islands that take the same number of sub-steps, and are solved together from start to finish.
struct Batch {
    // The islands' own bodies, then a guest for each contact with a moving kinematic body. A guest is a private copy,
    // so a platform joins no islands and takes no colours.
    std::span<const uint> bodies;
    uint ownedBodies;
    std::span<const BatchLink> links;
    uint subSteps;
};

}  // namespace cairn::detail
