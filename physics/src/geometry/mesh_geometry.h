#pragma once

#include "geometry/geometry.h"
#include "geometry/mesh_repair.h"
#include "geometry/triangle_tree.h"

#include <memory>
#include <span>

namespace cairn::detail {

// Triangles in a tree. Each keeps the user's number for it.
class MeshGeometry final : public Geometry {
public:
    // The vertices must be finite, and the indices in range. Throws std::invalid_argument if no triangle has an area.
    static std::shared_ptr<const MeshGeometry> Create(std::span<const Vec3> vertices, std::span<const uint> indices);

    // Throws std::runtime_error. docs/formats.md has the layout.
    static std::shared_ptr<const MeshGeometry> Load(std::span<const std::byte> bytes);
    [[nodiscard]] std::vector<std::byte> Save() const;

    MeshGeometry(const Summary& summary, RepairedMesh mesh, std::span<const uint> order);

    [[nodiscard]] bool IsClosed() const { return m_Mesh.closed; }
    [[nodiscard]] bool IsRoom() const { return m_Mesh.closed && m_Mesh.room; }
    // As the user gave them, with those that were dropped.
    [[nodiscard]] std::size_t TriangleCount() const { return m_Mesh.triangles.indices.size() / 3; }

    void FindParts(const Aabb& region, Array<Convex>& parts) const override;
    [[nodiscard]] float PieceCount() const override { return static_cast<float>(TriangleCount()); }
    Surface FindSurface(const Aabb& region, Array<NumberedTriangle>& triangles) const override;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;

private:
    RepairedMesh m_Mesh;
    TriangleTree m_Tree;
};

// An open surface has no thickness of its own, so it is given these.
struct Sheet {
    float size;       // for tolerances
    float thickness;  // for its mass
};

Sheet SheetOf(float area, const Aabb& bounds);

}  // namespace cairn::detail
