#pragma once

#include "geometry/aabb.h"
#include "geometry/compound_geometry.h"
#include "geometry/geometry.h"

#include <functional>
#include <optional>
#include <vector>

namespace cairn::detail {

// What a user's shape has offered, including what was skipped.
struct PartAudit {
    Aabb bounds = EmptyBox();
    bool outOfRange = false;
    bool notConvex = false;

    void Note(bool inRange, const Aabb& part) {
        if (inRange) bounds = Union(bounds, part);
        outOfRange = outOfRange || !inRange;
    }
};

// What is asked of a user's shape, and where the answer goes.
struct PartList {
    Aabb region;
    Array<Convex>& parts;
    // If set, a part that has a geometry of its own goes here instead, which leaves plain boxes and triangles.
    std::vector<PlacedGeometry>* shapes = nullptr;
    PartAudit* audit = nullptr;  // for CheckCollider()
};

// A shape that is known only by the parts that it lists for a region. It may be far too large to list whole.
class ConcaveGeometry final : public Geometry {
public:
    // Appends the parts that reach into the list's region.
    using Source = std::function<void(PartList&)>;

    ConcaveGeometry(const Source& source, const Aabb& bounds, const std::optional<MassDistribution>& mass);

    void List(PartList& list) const { m_Source(list); }

    void FindParts(const Aabb& region, Array<Convex>& parts) const override;
    [[nodiscard]] float PieceCount() const override;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] Triangles Triangulate() const override;

private:
    ConcaveGeometry(const Source& source, const Aabb& bounds, const std::optional<MassDistribution>& mass, float grain);

    Source m_Source;
    float m_Grain;  // the length of a typical part, by which the cost of listing a region is judged
};

}  // namespace cairn::detail
