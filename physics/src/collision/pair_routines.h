// The shared narrow-phase code, as C++.
#pragma once

#include "portable/portable.h"

namespace cairn::detail {

// clang-format off
#include "portable/patch.inl"
#include "portable/collide_capsules.inl"
#include "portable/collide_box_capsule.inl"
#include "portable/collide_boxes.inl"
#include "portable/collide.inl"
#include "portable/sweep.inl"
#include "portable/manifold.inl"
// clang-format on

}  // namespace cairn::detail
