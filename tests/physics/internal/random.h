#pragma once

#include "math/scalar.h"

#include <random>

namespace cairn::detail {

class Random {
public:
    float Between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(m_Bits); }
    uint Below(uint end) { return std::uniform_int_distribution<uint>(0, end - 1)(m_Bits); }
    Vec3 InCube(float half) { return {Between(-half, half), Between(-half, half), Between(-half, half)}; }
    Quat Rotation() { return Normalize({InCube(1), Between(-1, 1)}); }

    Vec3 Direction() {
        const Vec3 point = InCube(1);
        return point / Length(point);
    }

private:
    std::mt19937 m_Bits{1};
};

}  // namespace cairn::detail
