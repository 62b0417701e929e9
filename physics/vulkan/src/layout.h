// What the shaders' memory looks like to the host.
#pragma once

#include "collision/pair_routines.h"
#include "effectors/loads.h"

#include <cstdint>

namespace cairn::detail::vulkan {

using loads::Field;
using loads::kMaxFields;

// A buffer reference, as GLSL calls it.
template <class T>
struct Pointer {
    std::uint64_t address = 0;
};

// clang-format off
#include "layouts.inl"

#define CAIRN_POINTER(Type) Pointer<Type>
#include "push_constants.inl"
#undef CAIRN_POINTER
// clang-format on

// The flag, if it is to be set.
inline uint Bit(bool set, uint flag) { return set ? flag : 0; }

// The block at binding 0; see step.glsl.
struct Inputs {
#define CAIRN_ARRAY(Type, name) Pointer<Type> name;
#define CAIRN_VIEW CAIRN_ARRAY
#include "arrays.inl"
    Frame frame{};
};

// What the passes over the world are told.
struct PassConstants {
    uint launch, subStep;
};

inline constexpr std::uint32_t kInputsBinding = 0;
inline constexpr std::uint32_t kTallyBinding = 1;
inline constexpr std::uint32_t kBindingCount = 2;

}  // namespace cairn::detail::vulkan
