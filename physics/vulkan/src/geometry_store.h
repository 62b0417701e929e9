#pragma once

#include "layout.h"
#include "world/form.h"

#include <cstddef>
#include <optional>
#include <span>
#include <unordered_map>
#include <vector>

namespace cairn::detail::vulkan {

// The host's copy of the buffer that piece_layout.inl describes. It only grows, until it is cleared and filled again.
class GeometryStore {
public:
    // Adds the geometry if it is new. The result is empty if that has too many pieces for the device.
    std::optional<BodyForm> FormOf(const Form& form);

    // The same for what a liquid sees of it.
    std::optional<uint> HulkOf(const Geometry& geometry);

    [[nodiscard]] std::span<const std::byte> Bytes() const { return m_Bytes; }

    // Whether it has grown so much since it was filled that most of it may belong to no body.
    [[nodiscard]] bool IsBloated() const;
    void Clear();
    void NoteFilled() { m_FilledSize = m_Bytes.size(); }

private:
    struct Entry {
        uint firstNode, endNode, firstMaterial;
    };

    using HullIndices = std::unordered_map<const HullGeometry*, uint>;

    Entry Add(const Geometry& geometry);
    uint AddSolid(const Convex& part, HullIndices& hulls);
    uint AddHull(const HullGeometry& hull);

    // The index that the next such record will have.
    template <class T>
    [[nodiscard]] uint NextIndex() const {
        return static_cast<uint>((m_Bytes.size() + sizeof(T) - 1) / sizeof(T));
    }
    // Returns the index of the first.
    template <class T>
    uint Append(const std::vector<T>& records);

    std::vector<std::byte> m_Bytes;
    std::unordered_map<std::uint64_t, Entry> m_Entries;              // by the geometry's stamp
    std::unordered_map<std::uint64_t, std::optional<uint>> m_Hulks;  // likewise
    std::size_t m_FilledSize = 0;
};

}  // namespace cairn::detail::vulkan
