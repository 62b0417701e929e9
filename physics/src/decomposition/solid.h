#pragma once

#include "geometry/bvh.h"
#include "geometry/triangle.h"

#include <optional>
#include <span>
#include <vector>

namespace cairn::detail {

// What a soup of triangles holds, as lines through it tell.
//
// A line that enters as often as it leaves is believed. One that has passed through a crack is not, and others are
// asked instead. So the triangles need no shared corners, and shells that overlap count as their union.
class Solid {
public:
    // A stretch of a line, as distances along it.
    struct Span {
        float from, to;
    };

    explicit Solid(std::vector<Triangle> triangles);

    [[nodiscard]] std::span<const Triangle> Surface() const { return m_Triangles; }
    [[nodiscard]] const Aabb& Bounds() const { return m_Bounds; }
    // The longest side of its bounds.
    [[nodiscard]] float Size() const { return Largest(SidesOf(m_Bounds)); }
    // The share of the lines through its surface that pass through a hole in it.
    [[nodiscard]] float Openness() const;

    [[nodiscard]] bool Holds(const Vec3& point) const;
    // The normal or its opposite, whichever points out at this point of a triangle. Nothing, if neither side is air.
    [[nodiscard]] std::optional<Vec3> Outward(const Vec3& point, const Vec3& normal) const;
    [[nodiscard]] std::optional<SurfaceHit> Raycast(const Ray& ray) const;
    // What lies outside, of a ray with a unit direction, up to a distance.
    [[nodiscard]] std::vector<Span> AirAlong(const Ray& ray, float length) const;
    // How far the surface is from a point, or `least` if that is more. It is known to be within `most`.
    [[nodiscard]] float Clearance(const Vec3& point, float least, float most) const;

    // Of the size: a step that takes a point clear of its triangle, and through no wall.
    static constexpr float kNudge = 1e-4f;

private:
    struct Crossing {
        float distance;
        int turn;  // 1 through a triangle's front, and -1 through its back
    };

    // Of a whole line, in order.
    struct Crossings {
        std::vector<Crossing> all;

        // Whether the line is inside after so many of them, if it can tell.
        [[nodiscard]] std::optional<bool> IsInsideAfter(std::size_t count) const;
    };

    [[nodiscard]] Crossings CrossingsOf(const Ray& line) const;

    std::vector<Triangle> m_Triangles;
    Aabb m_Bounds = EmptyBox();
    Bvh m_Tree;
};

}  // namespace cairn::detail
