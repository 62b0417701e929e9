#pragma once

#include "referee/world.h"

#include <random>

namespace referee {

/// The same numbers with every standard library, which std::uniform_real_distribution does not promise.
class Random {
public:
    float operator()(float low, float high) { return low + (high - low) * float(m_Bits() >> 8) / 16777216.0f; }
    /// A point in a cube about the origin.
    vec3 Cube(float half) { return vec3{(*this)(-half, half), (*this)(-half, half), (*this)(-half, half)}; }
    vec3 Direction() { return glm::normalize(Cube(1)); }

private:
    std::mt19937 m_Bits{20261225};
};

}  // namespace referee
