#pragma once

#include "geometry/polyhedron.h"

#include <memory>

namespace cairn::detail {

// A convex polyhedron, laid out for the narrow phase.
class HullGeometry final : public ConvexCore, public ConvexGeometry {
public:
    // FindFault() must have nothing to say of the shape.
    explicit HullGeometry(const Polyhedron& shape);

    [[nodiscard]] Polyhedron Shape() const;
    [[nodiscard]] std::span<const Vec3> Vertices() const { return m_Vertices; }
    [[nodiscard]] std::size_t FaceCount() const { return m_Planes.size(); }
    [[nodiscard]] std::span<const uint> CornersOf(std::size_t face) const { return m_Corners[face]; }

    [[nodiscard]] Vec3 Support(const Vec3& direction) const override { return m_Vertices[Farthest(direction)]; }
    void FindFace(const Vec3& direction, Face& face) const override;
    [[nodiscard]] std::variant<const HullGeometry*, RingPair> AsData() const override { return this; }

    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override { return detail::Triangulate(Shape()); }
    [[nodiscard]] float Reach(const Affine& map) const override;

private:
    static constexpr uint kBlockSize = 16;

    // Vertices by coordinate, so that a scan compiles to vector code. The last block repeats its last vertex.
    struct alignas(16) Block {
        std::array<float, kBlockSize> x, y, z;
    };

    struct Plane {
        Vec3 normal;
        float offset;

        [[nodiscard]] float Height(const Vec3& point) const { return Dot(normal, point) - offset; }
    };

    // Lists of indices, end to end.
    struct Lists {
        std::vector<uint> starts{0};
        std::vector<uint> items;

        [[nodiscard]] std::span<const uint> operator[](std::size_t list) const {
            return {items.data() + starts[list], items.data() + starts[list + 1]};
        }
        void EndList() { starts.push_back(static_cast<uint>(items.size())); }
    };

    HullGeometry(const Polyhedron& shape, const MassDistribution& mass);

    void LinkVertices(const Polyhedron& shape);
    void PrepareSearch();

    [[nodiscard]] uint Farthest(const Vec3& direction) const;
    [[nodiscard]] uint Scan(const Vec3& direction) const;
    [[nodiscard]] uint Climb(uint from, const Vec3& direction) const;
    void ThinFace(uint index, uint keptVertex, Face& face) const;

    std::vector<Block> m_Blocks;  // for a small hull only
    std::vector<Vec3> m_Vertices;
    std::vector<Plane> m_Planes;
    Lists m_Corners;  // of each face
    Lists m_FacesAt;  // each vertex

    // For a large hull only.
    Lists m_Neighbours;          // of each vertex
    std::vector<uint> m_Starts;  // where to climb from, for each of 3 x 3 x 3 rough directions
    Lists m_KeptCorners;         // of each face with too many: the places in its list of those that matter most
};

// The hull itself, or with its edges rounded by as much of the margin as fits.
std::shared_ptr<const Geometry> WithMargin(std::shared_ptr<const HullGeometry> hull, float margin);

}  // namespace cairn::detail
