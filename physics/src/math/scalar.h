// The step's own maths, one value at a time. glm stays at the boundary, because the linker may swap its inline
// functions for a host's copies, compiled with other flags.
#pragma once

#include "math/dialect.h"

#include <array>
#include <cmath>
#include <cstddef>

namespace cairn::detail {

using Real = float;
using Mask = bool;

CAIRN_HOT_FN float Abs(float a) { return std::fabs(a); }
CAIRN_HOT_FN float Sqrt(float a) { return std::sqrt(a); }
CAIRN_HOT_FN float Round(float a) { return std::nearbyint(a); }
CAIRN_HOT_FN float Min(float a, float b) { return a < b ? a : b; }
CAIRN_HOT_FN float Max(float a, float b) { return a > b ? a : b; }
CAIRN_HOT_FN float Select(bool mask, float yes, float no) { return mask ? yes : no; }
CAIRN_HOT_FN bool Any(bool mask) { return mask; }

#include "math/vec3.inl"
#include "portable/algebra.inl"

inline bool operator==(const Vec3& a, const Vec3& b) { return a.x == b.x && a.y == b.y && a.z == b.z; }
inline bool operator==(const Quat& a, const Quat& b) { return a.v == b.v && a.w == b.w; }
inline bool operator==(const Pose& a, const Pose& b) { return a.position == b.position && a.rotation == b.rotation; }

inline float Largest(const Vec3& a) { return Max(Max(a.x, a.y), a.z); }

inline Quat Identity() { return {Vec3(0), 1}; }

}  // namespace cairn::detail
