#include "shapes.h"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace cairn::test {
namespace {

constexpr float kTurn = 2 * std::numbers::pi_v<float>;

// The corners go anticlockwise.
void AddQuad(TriangleMesh& mesh, const vec3& a, const vec3& b, const vec3& c, const vec3& d) {
    const auto i = static_cast<std::uint32_t>(mesh.vertices.size());
    mesh.vertices.insert(mesh.vertices.end(), {a, b, c, d});
    mesh.indices.insert(mesh.indices.end(), {i, i + 1, i + 2, i, i + 2, i + 3});
}

}  // namespace

TriangleMesh CubeMesh(const vec3& center, const vec3& half) {
    TriangleMesh mesh;
    for (const vec3& out : {kX, kY, kZ, -kX, -kY, -kZ}) {
        const vec3 u{out.y, out.z, out.x};
        const vec3 v = glm::cross(out, u);
        const auto corner = [&](float s, float t) { return center + half * (out + s * u + t * v); };
        AddQuad(mesh, corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
    }
    return mesh;
}

TriangleMesh LatheMesh(const std::vector<glm::vec2>& outline, int segments) {
    const auto at = [&](std::size_t i, int segment) {
        const float angle = kTurn * static_cast<float>(segment) / static_cast<float>(segments);
        return vec3{outline[i].x * std::sin(angle), outline[i].y, outline[i].x * std::cos(angle)};
    };
    TriangleMesh mesh;
    for (std::size_t i = 0; i + 1 < outline.size(); ++i) {
        for (int s = 0; s < segments; ++s) AddQuad(mesh, at(i, s), at(i, s + 1), at(i + 1, s + 1), at(i + 1, s));
    }
    return mesh;
}

TriangleMesh TorusMesh(float ring, float tube, int segments) {
    std::vector<glm::vec2> outline;
    for (int i = 0; i <= segments; ++i) {
        const float angle = kTurn * static_cast<float>(i) / static_cast<float>(segments);
        outline.emplace_back(ring + tube * std::cos(angle), tube * std::sin(angle));
    }
    return LatheMesh(outline, segments);
}

TriangleMesh CupMesh() {
    return LatheMesh({{0, 0}, {0.5f, 0}, {0.5f, 0.6f}, {0.4f, 0.6f}, {0.4f, 0.1f}, {0, 0.1f}}, 16);
}

TriangleMesh GridMesh(int cells, float cellSize, const std::function<float(float, float)>& height) {
    const auto at = [&](int column, int row) {
        const glm::vec2 p = (glm::vec2(column, row) - static_cast<float>(cells) / 2) * cellSize;
        return vec3{p.x, height ? height(p.x, p.y) : 0, p.y};
    };
    TriangleMesh mesh;
    for (int z = 0; z < cells; ++z) {
        for (int x = 0; x < cells; ++x) AddQuad(mesh, at(x, z), at(x, z + 1), at(x + 1, z + 1), at(x + 1, z));
    }
    return mesh;
}

TriangleMesh TJunctionMesh() {
    TriangleMesh mesh;
    for (int strip = -8; strip < 8; ++strip) {
        const auto x = static_cast<float>(strip);
        const int pieces = strip % 2 == 0 ? 7 : 23;
        const auto z = [&](int i) { return 16 * static_cast<float>(i) / static_cast<float>(pieces) - 8; };
        for (int i = 0; i < pieces; ++i)
            AddQuad(mesh, {x, 0, z(i)}, {x, 0, z(i + 1)}, {x + 1, 0, z(i + 1)}, {x + 1, 0, z(i)});
    }
    return mesh;
}

TriangleMesh Joined(TriangleMesh first, const TriangleMesh& second) {
    const auto offset = static_cast<std::uint32_t>(first.vertices.size());
    first.vertices.insert(first.vertices.end(), second.vertices.begin(), second.vertices.end());
    for (const std::uint32_t index : second.indices) first.indices.push_back(offset + index);
    return first;
}

TriangleMesh InsideOut(TriangleMesh mesh) {
    for (std::size_t i = 0; i < mesh.indices.size(); i += 3) std::swap(mesh.indices[i], mesh.indices[i + 1]);
    return mesh;
}

TriangleMesh Unwelded(const TriangleMesh& mesh, float jitter) {
    Dice dice;
    TriangleMesh soup;
    for (const std::uint32_t index : mesh.indices) {
        soup.indices.push_back(static_cast<std::uint32_t>(soup.vertices.size()));
        soup.vertices.push_back(mesh.vertices[index] + dice.InCube(1) * jitter);
    }
    return soup;
}

std::shared_ptr<MeshCollider> Mesh(const TriangleMesh& mesh) {
    return std::make_shared<MeshCollider>(mesh.vertices, mesh.indices);
}

void Voxels::FindParts(const Bounds& region, PartSink& parts) const {
    const glm::ivec3 low(region.low / m_Side);
    const glm::ivec3 high = glm::min(glm::ivec3(region.high / m_Side), m_Count - 1);
    for (int z = low.z; z <= high.z; ++z) {
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) {
                ++cellsSeen;
                if (m_Solid({x, y, z}))
                    parts.AddBox((vec3(x, y, z) + 0.5f) * m_Side, vec3(m_Side / 2), IdOf({x, y, z}));
            }
        }
    }
}

std::uint32_t Voxels::IdOf(const glm::ivec3& cell) const {
    const glm::uvec3 at(cell);
    const glm::uvec3 count(m_Count);
    return (at.z * count.y + at.y) * count.x + at.x;
}

void Voxels::Dig(const glm::ivec3& cell) {
    m_Solid = [before = m_Solid, cell](const glm::ivec3& at) { return at != cell && before(at); };
    NotifyChanged({vec3(cell) * m_Side, vec3(cell + 1) * m_Side});
}

MassProperties MassOfBox(const vec3& sides, const vec3& center) {
    const vec3 s = sides * sides / 12.0f;
    return {sides.x * sides.y * sides.z, center, {s.y + s.z, 0, 0, 0, s.x + s.z, 0, 0, 0, s.x + s.y}};
}

testing::AssertionResult Near(const MassProperties& actual, const MassProperties& expected, float share) {
    if (!(std::abs(actual.volume - expected.volume) <= share * expected.volume)) {
        return testing::AssertionFailure() << "the volume is " << actual.volume << ", not " << expected.volume;
    }
    const glm::mat3& inertia = expected.unitInertia;
    const float moment = (inertia[0].x + inertia[1].y + inertia[2].z) / 3;
    testing::AssertionResult result = Near(actual.center, expected.center, share * std::sqrt(moment))
                                      << " (the centre)";
    for (int i = 0; i < 3 && result; ++i) {
        result = Near(actual.unitInertia[i], inertia[i], share * moment) << " (column " << i << " of the inertia)";
    }
    return result;
}

}  // namespace cairn::test
