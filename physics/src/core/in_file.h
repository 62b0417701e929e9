#pragma once

#include <algorithm>
#include <filesystem>
#include <stdexcept>
#include <string>

namespace cairn::detail {

// Runs it, and puts these words before the cause of whatever it throws, on one line.
template <class Work>
auto WithContext(const std::string& words, const Work& work) {
    try {
        return work();
    } catch (const std::exception& error) {
        std::string line = words + error.what();
        std::ranges::replace(line, '\n', ' ');
        throw std::runtime_error(line);
    }
}

// The same, with a file and a place in it.
template <class Work>
auto InFile(const std::filesystem::path& path, const std::string& place, const Work& work) {
    const std::u8string name = path.u8string();
    return WithContext(std::string(name.begin(), name.end()) + ": " + place, work);
}

}  // namespace cairn::detail
