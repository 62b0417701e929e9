// A concave collider that changes while bodies lie on it.
#pragma once

#include <cairn/physics/concave_collider.h>

#include <glm/glm.hpp>

#include <cstdint>
#include <functional>
#include <vector>

namespace cairn::samples {

/// A grid of cubes, each solid or empty, with one corner at the origin. A hit reports a voxel's number as its child.
class VoxelTerrain : public ConcaveCollider {
public:
    /// Takes the count of voxels along each axis, the length of one in metres, and a test of each one's centre.
    VoxelTerrain(const glm::ivec3& counts, float size, const std::function<bool(const glm::vec3&)>& isSolid)
        : m_Counts(counts), m_Size(size) {
        ForEachVoxel({glm::vec3(0), Extent()},
                     [&](const glm::vec3& center, std::uint32_t /*id*/) { m_Solid.push_back(isSolid(center)); });
    }

    [[nodiscard]] Bounds GetLocalBounds() const override { return {glm::vec3(0), Extent()}; }

    void FindParts(const Bounds& region, PartSink& parts) const override {
        ForEachVoxel(region, [&](const glm::vec3& center, std::uint32_t id) {
            if (m_Solid[id]) parts.AddBox(center, glm::vec3(m_Size / 2), id);
        });
    }

    /// Empties the voxels whose centres lie in a ball, in the terrain's own frame.
    void Dig(const glm::vec3& ballCenter, float radius) {
        const Bounds region{ballCenter - (radius + m_Size / 2), ballCenter + (radius + m_Size / 2)};
        ForEachVoxel(region, [&](const glm::vec3& center, std::uint32_t id) {
            if (glm::distance(center, ballCenter) <= radius) m_Solid[id] = false;
        });
        NotifyChanged(region);
    }

private:
    [[nodiscard]] glm::vec3 Extent() const { return glm::vec3(m_Counts) * m_Size; }

    /// Those that touch the region, in the order of their numbers.
    template <class Visit>
    void ForEachVoxel(const Bounds& region, const Visit& visit) const {
        const glm::vec3 highest(m_Counts - 1);
        const glm::ivec3 first(glm::clamp(glm::ceil(region.low / m_Size) - 1.0f, glm::vec3(0), highest));
        const glm::ivec3 last(glm::clamp(region.high / m_Size, glm::vec3(0), highest));
        for (int z = first.z; z <= last.z; ++z) {
            for (int y = first.y; y <= last.y; ++y) {
                for (int x = first.x; x <= last.x; ++x) {
                    visit((glm::vec3(x, y, z) + 0.5f) * m_Size,
                          static_cast<std::uint32_t>((z * m_Counts.y + y) * m_Counts.x + x));
                }
            }
        }
    }

    glm::ivec3 m_Counts;
    float m_Size;
    std::vector<bool> m_Solid;
};

}  // namespace cairn::samples
