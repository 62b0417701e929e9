#pragma once

#include "value.h"

#include <filesystem>
#include <memory>
#include <span>

namespace cairn_tinygltf {
class Model;
}

namespace cairn::gltf {

using Bytes = std::vector<unsigned char>;

// The first `most` bytes of a regular file, or all of a shorter one. Throws std::runtime_error with the cause.
Bytes ReadFile(const std::filesystem::path& path, std::size_t most);

using Paths = std::vector<std::filesystem::path>;

// What an image's URI names; empty if that cannot be read. Its file is added to `sources`.
Bytes ReadImage(const std::string& uri, const std::filesystem::path& folder, Paths& sources);

// The buffers of a file and the accessors into them. tinygltf fetches and decodes them; it checks no range and names
// no place, so that is done here first.
class Storage {
public:
    // `chunk` is the binary chunk of a .glb.
    Storage(const Value& root, const std::filesystem::path& folder, std::span<const unsigned char> chunk);
    ~Storage();
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;

    // The accessor with this index, as `width` finite numbers for each element. Number is float or std::uint32_t.
    template <class Number>
    [[nodiscard]] std::vector<Number> Read(const Value& index, std::size_t width) const;
    // Counts toward kMostNumbers.
    void Spend(const Value& place, std::size_t numbers) const;
    void RenewBudget() const { m_Spent = 0; }

    // Empty for one that only stands in for compressed data.
    [[nodiscard]] std::span<const unsigned char> Buffer(std::size_t index) const;
    // The files that the buffers came from.
    [[nodiscard]] const Paths& Sources() const { return m_Sources; }

private:
    Value m_Accessors;
    Paths m_Sources;
    std::unique_ptr<cairn_tinygltf::Model> m_Model;
    mutable std::size_t m_Spent = 0;
};

}  // namespace cairn::gltf
