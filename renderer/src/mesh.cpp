#include <cairn/renderer/mesh.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <stdexcept>
#include <string>
#include <utility>

namespace cairn {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;
/// Sides of a round shape. With these, its outline is within 0.5% of a circle.
constexpr std::uint32_t kSegments = 32;

/// Builds a mesh from patches, each a function from the unit square whose u and v directions turn anticlockwise.
class Patchwork {
public:
    template <class Surface>
    Patchwork& Add(std::uint32_t columns, std::uint32_t rows, Surface surface) {
        const auto fraction = [](std::uint32_t i, std::uint32_t n) {
            return static_cast<float>(i) / static_cast<float>(n);
        };
        for (std::uint32_t row = 0; row <= rows; ++row) {
            for (std::uint32_t column = 0; column <= columns; ++column) {
                const auto here = static_cast<std::uint32_t>(m_Vertices.size());
                const std::uint32_t above = here + columns + 1;
                m_Vertices.push_back(surface(fraction(column, columns), fraction(row, rows)));
                if (row == rows || column == columns) continue;
                m_Indices.insert(m_Indices.end(), {here, here + 1, above + 1, here, above + 1, above});
            }
        }
        return *this;
    }

    [[nodiscard]] std::shared_ptr<const Mesh> Build(Finish finish) const {
        return std::make_shared<const Mesh>(m_Vertices, m_Indices, finish);
    }

private:
    std::vector<Vertex> m_Vertices;
    std::vector<std::uint32_t> m_Indices;
};

glm::vec3 AroundY(float turns) { return {std::sin(2 * kPi * turns), 0, std::cos(2 * kPi * turns)}; }

Vertex OnSphere(float u, float v) {
    const glm::vec3 normal = std::sin(kPi * v) * AroundY(u) - glm::vec3(0, std::cos(kPi * v), 0);
    return {normal, normal};
}

Vertex OnTube(float u, float v) { return {AroundY(u) + glm::vec3(0, 2 * v - 1, 0), AroundY(u)}; }

std::shared_ptr<const Mesh> BuildCube() {
    Patchwork faces;
    for (const glm::vec3 normal : {glm::vec3{1, 0, 0}, {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}}) {
        const glm::vec3 across(normal.z, normal.x, normal.y);
        const glm::vec3 up = glm::cross(normal, across);
        faces.Add(1, 1,
                  [&](float u, float v) { return Vertex{normal + (2 * u - 1) * across + (2 * v - 1) * up, normal}; });
    }
    return faces.Build(Finish::Bevelled);
}

}  // namespace

Mesh::Mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices, Finish finish)
    : m_Vertices(std::move(vertices)), m_Indices(std::move(indices)), m_Finish(finish) {
    if (m_Indices.empty() || m_Indices.size() % 3 != 0) {
        throw std::invalid_argument("Mesh: " + std::to_string(m_Indices.size()) + " indices do not make triangles");
    }
    const std::uint32_t highest = *std::ranges::max_element(m_Indices);
    if (highest >= m_Vertices.size()) {
        throw std::invalid_argument("Mesh: index " + std::to_string(highest) + " is beyond its " +
                                    std::to_string(m_Vertices.size()) + " vertices");
    }
}

const std::shared_ptr<const Mesh>& Mesh::Cube() {
    static const auto kMesh = BuildCube();
    return kMesh;
}

const std::shared_ptr<const Mesh>& Mesh::Sphere() {
    static const auto kMesh = Patchwork().Add(kSegments, kSegments / 2, OnSphere).Build(Finish::Quartered);
    return kMesh;
}

const std::shared_ptr<const Mesh>& Mesh::Tube() {
    static const auto kMesh = Patchwork().Add(kSegments, 1, OnTube).Build(Finish::Quartered);
    return kMesh;
}

}  // namespace cairn
