// The shared code of effectors, as C++.
#pragma once

#include "math/affine.h"

namespace cairn::detail::loads {

// clang-format off
#include "portable/integration.inl"
#include "portable/loads.inl"
// clang-format on

}  // namespace cairn::detail::loads
