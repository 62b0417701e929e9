#pragma once

#include <cstdint>

namespace cairn {

/// The motions that a body is denied, along and about the world's axes. Join them with `|`.
enum class AxisLocks : std::uint8_t {
    None = 0,
    TranslationX = 1,
    TranslationY = 2,
    TranslationZ = 4,
    RotationX = 8,
    RotationY = 16,
    RotationZ = 32,

    Translation = TranslationX | TranslationY | TranslationZ,  ///< It only turns, about its centre of mass.
    Rotation = RotationX | RotationY | RotationZ,              ///< It never turns.
    All = Translation | Rotation,

    PlaneXY = TranslationZ | RotationX | RotationY,  ///< 2D physics, seen from the front.
    PlaneXZ = TranslationY | RotationX | RotationZ,  ///< 2D physics, seen from above.
    PlaneYZ = TranslationX | RotationY | RotationZ,  ///< 2D physics, seen from the side.
};

/// The locks of either.
constexpr AxisLocks operator|(AxisLocks a, AxisLocks b) {
    return static_cast<AxisLocks>(static_cast<unsigned>(a) | static_cast<unsigned>(b));
}

/// The locks of both.
constexpr AxisLocks operator&(AxisLocks a, AxisLocks b) {
    return static_cast<AxisLocks>(static_cast<unsigned>(a) & static_cast<unsigned>(b));
}

}  // namespace cairn
