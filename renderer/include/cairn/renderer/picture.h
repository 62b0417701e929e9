#pragma once

#include <cairn/renderer/color.h>

#include <cairn/math.h>

#include <cstddef>
#include <filesystem>
#include <vector>

namespace cairn {

/// An image in host memory.
struct Picture {
    glm::uvec2 size{0};         ///< Width and height, in pixels.
    std::vector<Color> pixels;  ///< Row by row, from the top left corner.

    /// The pixel in column `x` of row `y`.
    [[nodiscard]] Color At(unsigned x, unsigned y) const { return pixels[std::size_t{y} * size.x + x]; }
    /// Throws std::runtime_error, with the path and the cause, if the file cannot be written.
    void SavePng(const std::filesystem::path& path) const;
};

}  // namespace cairn
