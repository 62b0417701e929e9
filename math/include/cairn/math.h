// The vector types of Cairn's interface, which are glm's.
#pragma once

// <windows.h> defines these, and glm has functions of the same names.
#pragma push_macro("min")
#pragma push_macro("max")
#undef min
#undef max
#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/mat4x4.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>
#pragma pop_macro("max")
#pragma pop_macro("min")

#include <cstddef>
#include <type_traits>

// A host may have any of glm's settings but those that would give its types another layout or name than the library's.
static_assert(std::is_same_v<glm::length_t, int>, "Cairn cannot be used with GLM_FORCE_SIZE_T_LENGTH");
static_assert(glm::defaultp == glm::packed_highp && std::is_same_v<glm::vec3, glm::highp_vec3>,
              "Cairn cannot be used with GLM_FORCE_DEFAULT_ALIGNED_GENTYPES, or with another default precision");
static_assert(offsetof(glm::quat, x) == 0, "Cairn cannot be used with GLM_FORCE_QUAT_DATA_WXYZ");
// Some settings give the types copy constructors, and a function then returns them in another way.
static_assert(std::is_trivially_copy_constructible_v<glm::vec3> && std::is_trivially_copy_constructible_v<glm::quat>,
              "Cairn cannot be used with GLM_FORCE_CTOR_INIT in this glm, or with GLM_FORCE_CXX98 or GLM_FORCE_CXX03");
#ifndef _M_X64  // Windows passes them by address anyway.
static_assert(
    GLM_CONFIG_SWIZZLE != GLM_SWIZZLE_OPERATOR,
    "Cairn cannot be used with GLM_FORCE_SWIZZLE together with intrinsics, which passes vectors in other registers");
#endif
