// A vector in double precision, for building shapes. As in scalar.h, glm is kept out so that the bits cannot vary.
#pragma once

#include "math/affine.h"

#include <array>
#include <cmath>
#include <cstddef>

namespace cairn::detail {

struct Double3 {
    double x = 0, y = 0, z = 0;

    double& operator[](std::size_t axis) { return this->*kMembers[axis]; }
    double operator[](std::size_t axis) const { return this->*kMembers[axis]; }

    static constexpr std::array kMembers{&Double3::x, &Double3::y, &Double3::z};
};

inline Double3 Widened(const Vec3& a) { return {a.x, a.y, a.z}; }
inline Vec3 Narrowed(const Double3& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

inline Double3 operator-(const Double3& a) { return {-a.x, -a.y, -a.z}; }
inline Double3 operator+(const Double3& a, const Double3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
inline Double3 operator-(const Double3& a, const Double3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
inline Double3 operator*(const Double3& a, double s) { return {a.x * s, a.y * s, a.z * s}; }
inline Double3 operator/(const Double3& a, double s) { return {a.x / s, a.y / s, a.z / s}; }
inline void operator+=(Double3& a, const Double3& b) { a = a + b; }

inline double Dot(const Double3& a, const Double3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
inline Double3 Cross(const Double3& a, const Double3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
inline double LengthSquared(const Double3& a) { return Dot(a, a); }
inline double Length(const Double3& a) { return std::sqrt(Dot(a, a)); }

inline Double3 Apply(const Affine& map, const Double3& point) {
    const auto& [x, y, z] = map.linear;
    return Widened(map.origin) + Widened(x) * point.x + Widened(y) * point.y + Widened(z) * point.z;
}

}  // namespace cairn::detail
