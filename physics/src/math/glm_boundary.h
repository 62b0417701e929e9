// Conversions to and from the public interface's types. They copy, and do no arithmetic.
#pragma once

#include "math/scalar.h"

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace cairn::detail {

inline Vec3 FromGlm(const glm::vec3& a) { return {a.x, a.y, a.z}; }
inline Quat FromGlm(const glm::quat& q) { return {{q.x, q.y, q.z}, q.w}; }
inline glm::vec3 ToGlm(const Vec3& a) { return {a.x, a.y, a.z}; }
inline glm::mat3 ToGlm(const Symmetric3& m) { return {m.xx, m.xy, m.xz, m.xy, m.yy, m.yz, m.xz, m.yz, m.zz}; }

// By member, because the order of the constructor's arguments is a glm setting.
inline glm::quat ToGlm(const Quat& q) {
    glm::quat result{};
    result.x = q.v.x;
    result.y = q.v.y;
    result.z = q.v.z;
    result.w = q.w;
    return result;
}

}  // namespace cairn::detail
