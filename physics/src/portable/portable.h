// The shared code that is written over float, as C++. The solver is compiled in dynamics/, once for each vector width.
#pragma once

#include "math/scalar.h"

namespace cairn::detail {

// clang-format off
#include "portable/constants.inl"
#include "portable/records.inl"
#include "portable/tolerances.inl"
#include "portable/combine.inl"
#include "portable/locks.inl"
#include "portable/bounds.inl"
#include "portable/effort.inl"
#include "portable/materials.inl"
#include "portable/locked_turns.inl"
#include "portable/joint_rules.inl"
#include "portable/particle_terms.inl"
// clang-format on

}  // namespace cairn::detail
