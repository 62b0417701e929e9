#pragma once

#include "world/world.h"

#include <optional>

namespace cairn::detail {

struct RayHit {
    uint slot;
    float distance;
    Vec3 normal;
};

// The nearest hit on a body whose group is in the mask; of equals, the lowest slot. The trees must be fresh.
std::optional<RayHit> CastRay(const World& world, const Ray& ray, float maxDistance, uint mask);

}  // namespace cairn::detail
