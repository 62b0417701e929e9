#pragma once

#include "core/changes.h"
#include "geometry/convex.h"
#include "geometry/mass_distribution.h"

#include <cairn/physics/physics_material.h>

#include <optional>
#include <vector>

// GCC makes one vector instruction of a loop over four floats only if it has not unrolled the loop first.
#if defined(__GNUC__) && !defined(__clang__)
#define CAIRN_KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define CAIRN_KEEP_LOOP
#endif

namespace cairn::detail {

// Distances along a ray count in lengths of its direction, so they are the same in any frame.
struct Ray {
    Vec3 origin;
    Vec3 direction;
};

struct SurfaceHit {
    float distance;
    Vec3 normal;  // a unit vector, against the ray
    PartId id;
};

// Anticlockwise, seen from outside.
struct Triangles {
    std::vector<Vec3> vertices;
    std::vector<uint> indices;
};

struct NumberedTriangle;

// What a shape is within some region.
enum class Surface : std::uint8_t {
    Broken,  // anything but triangles that go on in all directions, joined corner to corner
    Sheet,   // those, with two like sides
    Solid,   // those, with a solid behind them
};

// The shape of a collider, before its scale, rotation and offset. It never changes, and any thread may use it.
//
// To collision detection, every shape is a source of convex pieces.
class Geometry {
public:
    struct Summary {
        Aabb bounds;
        MassDistribution mass;  // its volume is positive
        float size;             // the least thickness, or a typical one; tolerances follow it
    };

    explicit Geometry(const Summary& summary, const Convex* whole = nullptr) : m_Whole(whole), m_Summary(summary) {}
    virtual ~Geometry() = default;
    Geometry(const Geometry&) = delete;
    Geometry& operator=(const Geometry&) = delete;

    [[nodiscard]] const Aabb& Bounds() const { return m_Summary.bounds; }
    [[nodiscard]] const MassDistribution& Mass() const { return m_Summary.mass; }
    [[nodiscard]] float Size() const { return m_Summary.size; }

    // Unlike its address, this is never another's.
    [[nodiscard]] std::uint64_t Stamp() const { return m_Stamp; }

    // Of the pieces that have their own, with surface velocities in this frame. A convex shape has none.
    [[nodiscard]] std::span<const PhysicsMaterial> Materials() const { return m_Materials; }

    // The one piece that is the whole shape, or null.
    [[nodiscard]] const Convex* AsConvex() const { return m_Whole; }

    // Appends the pieces that reach into the region, and perhaps a few more, in an order that no tree decides.
    virtual void FindParts(const Aabb& region, Array<Convex>& parts) const = 0;

    // About how many that would list for the whole shape.
    [[nodiscard]] virtual float PieceCount() const { return 1; }

    // A quicker FindParts() for terrain. Unless the surface is broken, it replaces the triangles with its own.
    virtual Surface FindSurface(const Aabb& /*region*/, Array<NumberedTriangle>& /*triangles*/) const {
        return Surface::Broken;
    }

    // The Convex::material of one of those triangles. It is 0 for all of them or for none, and 0 past the last.
    [[nodiscard]] virtual uint MaterialOf(uint /*triangle*/) const { return 0; }

    // The nearest hit. A ray does not hit a convex piece that it starts inside, and hits a triangle from either side.
    [[nodiscard]] virtual std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const = 0;

    // Which piece holds the point, if the shape does. An open surface holds nothing.
    [[nodiscard]] virtual std::optional<PartId> Locate(const Vec3& point) const = 0;

    [[nodiscard]] virtual Triangles Triangulate() const = 0;

    // No point of the mapped shape is farther than this from the origin.
    [[nodiscard]] virtual float Reach(const Affine& map) const;

protected:
    void SetMaterials(std::vector<PhysicsMaterial> materials) { m_Materials = std::move(materials); }

private:
    const Convex* m_Whole;
    Summary m_Summary;
    std::uint64_t m_Stamp = NewStamp();
    std::vector<PhysicsMaterial> m_Materials;
};

// A shape of one piece. Everything but its triangles follows from that piece; a subclass overrides what it does faster.
class ConvexGeometry : public Geometry {
public:
    ConvexGeometry(const Summary& summary, const Convex& convex) : Geometry(summary, &m_Convex), m_Convex(convex) {}

    void FindParts(const Aabb& /*region*/, Array<Convex>& parts) const final { parts.Push(m_Convex); }
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray, float maxDistance) const override;
    [[nodiscard]] std::optional<PartId> Locate(const Vec3& point) const override;
    [[nodiscard]] float Reach(const Affine& map) const override;

private:
    Convex m_Convex;
};

// The same questions of any one piece.
std::optional<SurfaceHit> Raycast(const Convex& convex, const Ray& ray, float maxDistance);
bool Contains(const Convex& convex, const Vec3& point);

}  // namespace cairn::detail
