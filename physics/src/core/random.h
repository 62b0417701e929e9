#pragma once

#include <cstdint>
#include <random>

namespace cairn::detail {

// The standard fixes what its engines give, but not what its distributions make of that.
class Random {
public:
    explicit Random(std::uint32_t seed) : m_Engine(seed) {}

    // From 0 up to 1.
    double Share() { return static_cast<double>(m_Engine()) / 0x1p32; }
    double Between(double low, double high) { return low + (high - low) * Share(); }

private:
    std::mt19937 m_Engine;
};

}  // namespace cairn::detail
