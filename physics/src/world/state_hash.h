#pragma once

#include "world/bodies.h"

#include <cstdint>

namespace cairn::detail {

// FNV-1a over the bits of each slot's pose, velocity and wakefulness.
std::uint64_t HashState(const Bodies& bodies);

}  // namespace cairn::detail
