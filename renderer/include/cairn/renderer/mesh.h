#pragma once

#include <cairn/math.h>

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace cairn {

/// A corner of a triangle.
struct Vertex {
    glm::vec3 position{0};      ///< In metres.
    glm::vec3 normal{0, 1, 0};  ///< An outward unit vector.
};

/// Markings that make the motion of a plain shape readable.
enum class Finish : std::uint8_t {
    Plain,      ///< One colour, with a highlight.
    Bevelled,   ///< Worn edges, which tell touching boxes apart. For a mesh that spans -1 to 1 on each axis.
    Quartered,  ///< Darker in alternate octants, so that spin shows.
    Matte,      ///< Plain, with hardly any highlight. For flat faces and for ground.
};

/// Immutable triangles to draw. All that share one are drawn in one call.
class Mesh {
public:
    /// Takes three indices a triangle, anticlockwise seen from outside. Throws std::invalid_argument, with the cause,
    /// if there is no triangle, one is incomplete, or an index is out of range.
    Mesh(std::vector<Vertex> vertices, std::vector<std::uint32_t> indices, Finish finish = Finish::Plain);

    /// The cube from -1 to 1.
    [[nodiscard]] static const std::shared_ptr<const Mesh>& Cube();
    /// The sphere of radius 1.
    [[nodiscard]] static const std::shared_ptr<const Mesh>& Sphere();
    /// The open cylinder of radius 1, from -1 to 1 along Y.
    [[nodiscard]] static const std::shared_ptr<const Mesh>& Tube();

    /// These three are as it was given them.
    [[nodiscard]] std::span<const Vertex> GetVertices() const { return m_Vertices; }
    [[nodiscard]] std::span<const std::uint32_t> GetIndices() const { return m_Indices; }
    [[nodiscard]] Finish GetFinish() const { return m_Finish; }

private:
    std::vector<Vertex> m_Vertices;
    std::vector<std::uint32_t> m_Indices;
    Finish m_Finish;
};

}  // namespace cairn
