#pragma once

#include "world/world.h"

#include <cstdint>

namespace cairn::detail {

// FNV-1a over the bits of each slot's pose, velocity and wakefulness.
std::uint64_t HashState(const World& world);

}  // namespace cairn::detail
