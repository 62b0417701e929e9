// Concave shapes whose measures are known.
#pragma once

#include "support/scene.h"

#include <atomic>
#include <functional>
#include <random>

namespace cairn::test {

class Dice {
public:
    float operator()(float low, float high) { return std::uniform_real_distribution<float>(low, high)(m_Bits); }
    std::uint32_t Below(std::size_t end) { return static_cast<std::uint32_t>(m_Bits() % end); }
    vec3 InCube(float half) { return {(*this)(-half, half), (*this)(-half, half), (*this)(-half, half)}; }
    vec3 Direction() { return glm::normalize(InCube(1)); }
    quat Rotation() { return Turn((*this)(0, 360), Direction()); }

private:
    std::mt19937 m_Bits{7};
};

TriangleMesh CubeMesh(const vec3& center = kZero, const vec3& half = vec3{0.5f});
/// Turns an outline of (radius, height) about Y. It is closed if the outline is, or if that ends on the axis.
TriangleMesh LatheMesh(const std::vector<glm::vec2>& outline, int segments);
/// About Y.
TriangleMesh TorusMesh(float ring, float tube, int segments);
/// 1 m wide and 0.6 m high, with its foot at y = 0, and a wall and a bottom of 0.1 m.
TriangleMesh CupMesh();
/// A square of cells about the origin, level unless it is given heights.
TriangleMesh GridMesh(int cells, float cellSize, const std::function<float(float x, float z)>& height = {});
/// The square y = 0, 16 m wide, in strips whose corners lie on one another's edges.
TriangleMesh TJunctionMesh();

TriangleMesh Joined(TriangleMesh first, const TriangleMesh& second);
TriangleMesh InsideOut(TriangleMesh mesh);
/// Gives each triangle its own corners, each moved by up to `jitter`.
TriangleMesh Unwelded(const TriangleMesh& mesh, float jitter);

std::shared_ptr<MeshCollider> Mesh(const TriangleMesh& mesh);

/// Cubic cells from the origin, where a function says so. It counts the cells that it looks at.
class Voxels : public ConcaveCollider {
public:
    using Solid = std::function<bool(const glm::ivec3&)>;

    Voxels(const glm::ivec3& count, float side, Solid solid)
        : m_Count(count), m_Side(side), m_Solid(std::move(solid)) {}

    [[nodiscard]] Bounds GetLocalBounds() const override { return {kZero, vec3(m_Count) * m_Side}; }
    void FindParts(const Bounds& region, PartSink& parts) const override;

    [[nodiscard]] std::uint32_t IdOf(const glm::ivec3& cell) const;
    void Dig(const glm::ivec3& cell);

    mutable std::atomic<std::size_t> cellsSeen = 0;

private:
    glm::ivec3 m_Count;
    float m_Side;
    Solid m_Solid;
};

/// Gives the same parts for any region.
class FixedParts : public ConcaveCollider {
public:
    FixedParts(const Bounds& bounds, std::function<void(PartSink&)> add) : m_Bounds(bounds), m_Add(std::move(add)) {}

    [[nodiscard]] Bounds GetLocalBounds() const override { return m_Bounds; }
    void FindParts(const Bounds& /*region*/, PartSink& parts) const override { m_Add(parts); }
    [[nodiscard]] std::optional<MassProperties> ComputeMassProperties() const override { return mass; }

    std::optional<MassProperties> mass;

private:
    Bounds m_Bounds;
    std::function<void(PartSink&)> m_Add;
};

/// Those of a solid box, by the textbook.
MassProperties MassOfBox(const vec3& sides, const vec3& center = kZero);

/// Within a share of the expected volume, radius of gyration and moments.
testing::AssertionResult Near(const MassProperties& actual, const MassProperties& expected, float share);

/// Whether the call throws this kind of error, with these words in its message.
template <class Error>
testing::AssertionResult Throws(std::string_view words, const std::function<void()>& call) {
    try {
        call();
    } catch (const Error& error) {
        if (std::string_view(error.what()).find(words) != std::string_view::npos) return testing::AssertionSuccess();
        return testing::AssertionFailure() << "it said: " << error.what();
    }
    return testing::AssertionFailure() << "it threw nothing";
}

}  // namespace cairn::test
