#pragma once

#include "layout.h"
#include "world/bodies.h"

namespace cairn::detail::vulkan {

// Fits the grid to a sample of the bodies, less its outliers, so that a body that has fallen out of the world
// does not squeeze all the others into one cell.
MortonGrid FitMortonGrid(const Bodies& bodies);

}  // namespace cairn::detail::vulkan
