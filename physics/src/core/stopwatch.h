#pragma once

#include <chrono>
#include <utility>

namespace cairn::detail {

// For statistics only: nothing in the simulation depends on the clock.
class Stopwatch {
public:
    // Milliseconds since the last lap, or since it was made.
    float Lap() {
        const auto now = std::chrono::steady_clock::now();
        return std::chrono::duration<float, std::milli>(now - std::exchange(m_Start, now)).count();
    }

private:
    std::chrono::steady_clock::time_point m_Start = std::chrono::steady_clock::now();
};

}  // namespace cairn::detail
