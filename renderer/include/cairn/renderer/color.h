#pragma once

#include <cstdint>

namespace cairn {

/// An sRGB colour with opacity.
struct Color {
    std::uint8_t red = 0;      ///< From 0 to 255.
    std::uint8_t green = 0;    ///< Likewise.
    std::uint8_t blue = 0;     ///< Likewise.
    std::uint8_t alpha = 255;  ///< 255 is opaque.

    /// The opaque colour 0xRRGGBB.
    [[nodiscard]] static constexpr Color FromHex(std::uint32_t rgb) {
        return {static_cast<std::uint8_t>(rgb >> 16U), static_cast<std::uint8_t>(rgb >> 8U),
                static_cast<std::uint8_t>(rgb)};
    }

    friend bool operator==(Color, Color) = default;
};

}  // namespace cairn
