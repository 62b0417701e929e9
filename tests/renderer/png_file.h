#pragma once

#include <cairn/renderer/picture.h>

#include <stb_image.h>

#include <filesystem>

namespace cairn {

/// The picture in a PNG file, or an empty one if it cannot be read.
inline Picture LoadPng(const std::filesystem::path& path) {
    glm::ivec2 size(0);
    auto* pixels = reinterpret_cast<Color*>(stbi_load(path.c_str(), &size.x, &size.y, nullptr, sizeof(Color)));
    if (pixels == nullptr) return {};
    Picture picture{size, {pixels, pixels + std::ptrdiff_t{size.x} * size.y}};
    stbi_image_free(pixels);
    return picture;
}

}  // namespace cairn
