// What every command does about its files.
#pragma once

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <iostream>
#include <stdexcept>
#include <string>
#include <string_view>

namespace cairn::program {

inline void Warn(std::string_view line) { std::cerr << "cairn: warning: " << line << '\n'; }

/// Catches the common mistakes before a long run, instead of after it.
inline void CheckOutput(const std::filesystem::path& input, const std::filesystem::path& output) {
    const auto refuse = [&](const char* why) {
        throw std::runtime_error("cannot write " + output.string() + ": " + why);
    };
    std::error_code absent;
    if (output.empty()) throw std::runtime_error("--output needs the name of a file");
    if (!std::filesystem::is_directory(std::filesystem::absolute(output).parent_path())) refuse("no such folder");
    if (std::filesystem::is_directory(output)) refuse("it is a folder");
    if (std::filesystem::equivalent(input, output, absent)) refuse("it is the file that is being read");
    std::string extension = output.extension().string();
    std::ranges::transform(extension, extension.begin(),
                           [](unsigned char c) { return static_cast<char>(std::tolower(c)); });
    if (std::filesystem::is_regular_file(output, absent) && extension != ".glb" && extension != ".gltf")
        refuse("it exists, and is not a .glb or .gltf file");
}

}  // namespace cairn::program
