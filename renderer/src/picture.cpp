#include <cairn/renderer/picture.h>

// A private copy of the encoder cannot clash with a host's.
#define STB_IMAGE_WRITE_STATIC
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>

#include <cerrno>
#include <fstream>
#include <stdexcept>
#include <system_error>

namespace cairn {

void Picture::SavePng(const std::filesystem::path& path) const {
    const std::string failure = "cannot write " + path.string();
    if (pixels.empty() || pixels.size() != std::size_t{size.x} * size.y) {
        throw std::runtime_error(failure + ": the picture is empty, or its size does not match its pixels");
    }
    const auto append = [](void* file, void* bytes, int count) {
        static_cast<std::ofstream*>(file)->write(static_cast<const char*>(bytes), count);
    };
    std::ofstream file(path, std::ios::binary);
    const bool encoded = file && stbi_write_png_to_func(append, &file, static_cast<int>(size.x),
                                                        static_cast<int>(size.y), sizeof(Color), pixels.data(), 0) != 0;
    if (!encoded || !file.flush()) throw std::system_error(errno, std::generic_category(), failure);
}

}  // namespace cairn
