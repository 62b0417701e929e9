// What portable/ needs in order to compile as C++. Its GLSL twin is shaders/physics/dialect.glsl.
#pragma once

#include <cstdint>

#define CAIRN_FN inline
#if defined(CAIRN_NO_FORCED_INLINING) || (defined(__GNUC__) && !defined(__OPTIMIZE__))  // it would only slow the build
#define CAIRN_HOT_FN inline
#elif defined(_MSC_VER)
#define CAIRN_HOT_FN __forceinline
#else
#define CAIRN_HOT_FN inline __attribute__((always_inline))
#endif
#define CAIRN_IN(Type) const Type&
#define CAIRN_INOUT(Type) Type&
#define CAIRN_PRECISE const  // a value whose arithmetic must not be rearranged

namespace cairn::detail {

using uint = std::uint32_t;  // GLSL's name

}  // namespace cairn::detail
