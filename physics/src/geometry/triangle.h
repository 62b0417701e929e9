// What meshes, height fields and users' terrain ask of one triangle.
#pragma once

#include "geometry/aabb.h"
#include "geometry/geometry.h"

#include <cmath>
#include <optional>
#include <span>

namespace cairn::detail {

// How far rounding may have moved a point, as a share of its largest coordinate: two to four units in the last place.
inline constexpr float kCoordinateRounding = 2.4e-7f;

struct Triangle {
    Vec3 a, b, c;

    static Triangle At(std::span<const Vec3> vertices, std::span<const uint> indices, std::size_t number) {
        return {vertices[indices[3 * number]], vertices[indices[3 * number + 1]], vertices[indices[3 * number + 2]]};
    }

    // Along the normal, and as long as twice the area.
    [[nodiscard]] Vec3 Span() const { return Cross(b - a, c - a); }
    [[nodiscard]] Aabb Bounds() const { return {Min(Min(a, b), c), Max(Max(a, b), c)}; }
    [[nodiscard]] float Rounding() const { return kCoordinateRounding * Largest(Max(Max(Abs(a), Abs(b)), Abs(c))); }

    // Whether it is wider than rounding. One that is not has no normal, and leaves no gap that a ray could find.
    [[nodiscard]] bool HasArea() const {
        const float longest = Sqrt(Max(Max(LengthSquared(b - a), LengthSquared(c - b)), LengthSquared(a - c)));
        return Length(Span()) > Max(longest * Rounding(), 1e-18f);  // below that, the square is not a normal float
    }

    // Whether its plane, and the strips of its edges in that plane, cross a box that overlaps its bounds. This leaves
    // out a few separating axes, and so may say yes to a near miss.
    [[nodiscard]] bool MayCross(const Aabb& box) const {
        const Aabb near = Intersection(box, Grown(Bounds(), Rounding()));
        const Vec3 low = near.low - a;
        const Vec3 high = near.high - a;
        const Vec3 center = (low + high) * 0.5f;
        const Vec3 half = (high - low) * 0.5f + Vec3(4 * Rounding());
        const auto beyond = [&](const Vec3& axis, const Vec3& from) {
            return Dot(axis, center - from) > Dot(Abs(axis), half);
        };
        const Vec3 span = Span();
        return !(beyond(span, Vec3(0)) || beyond(-span, Vec3(0)) || beyond(Cross(b - a, span), Vec3(0)) ||
                 beyond(Cross(c - b, span), b - a) || beyond(Cross(a - c, span), Vec3(0)));
    }

    [[nodiscard]] Vec3 NormalAgainst(const Vec3& direction) const {
        const Vec3 normal = Normalized(Span());
        return Dot(normal, direction) > 0 ? -normal : normal;
    }
};

struct NumberedTriangle {
    Triangle triangle;
    uint number;
};

// Looks along a ray, through a shear that makes it an axis (Woop, Benthin and Wald, "Watertight Ray/Triangle
// Intersection"). Every triangle then sees a shared corner at the same place, so no ray slips between two of them.
// A ray that misses by no more than rounding counts as a hit, which closes T-junctions too.
class RayView {
public:
    explicit RayView(const Ray& ray) {
        const Vec3 speeds = Abs(ray.direction);
        if (speeds.x > Max(speeds.y, speeds.z)) {
            std::swap(m_X, m_Z);
        } else if (speeds.y > speeds.z) {
            std::swap(m_Y, m_Z);
        }
        m_Origin = {ray.origin.*m_X, ray.origin.*m_Y, ray.origin.*m_Z};
        const double slowness = 1.0 / ray.direction.*m_Z;
        m_Shear = {ray.direction.*m_X * slowness, ray.direction.*m_Y * slowness, slowness};
        m_Rounding = kCoordinateRounding * Largest(Abs(ray.origin));
    }

    // How far along the ray the triangle is, from either side.
    [[nodiscard]] std::optional<float> DistanceTo(const Triangle& triangle) const {
        const Point a = See(triangle.a);
        const Point b = See(triangle.b);
        const Point c = See(triangle.c);
        double u = b.x * c.y - b.y * c.x;
        double v = c.x * a.y - c.y * a.x;
        double w = a.x * b.y - a.y * b.x;
        // With no weight against the others, they pick a point of the triangle: where the ray crosses, if it does.
        const double side = std::copysign(1.0, u + v + w);
        u = std::max(u * side, 0.0);
        v = std::max(v * side, 0.0);
        w = std::max(w * side, 0.0);
        const double total = u + v + w;
        const double miss = std::max(std::abs(u * a.x + v * b.x + w * c.x), std::abs(u * a.y + v * b.y + w * c.y));
        const double depth = u * a.z + v * b.z + w * c.z;
        if (!(miss < total * (m_Rounding + triangle.Rounding()) && depth >= 0)) return std::nullopt;
        return static_cast<float>(depth / total);
    }

private:
    struct Point {
        double x, y, z;
    };

    [[nodiscard]] Point See(const Vec3& point) const {
        const double ahead = point.*m_Z - m_Origin.z;
        return {point.*m_X - m_Origin.x - m_Shear.x * ahead, point.*m_Y - m_Origin.y - m_Shear.y * ahead,
                m_Shear.z * ahead};
    }

    float Vec3::* m_X = &Vec3::x;
    float Vec3::* m_Y = &Vec3::y;
    float Vec3::* m_Z = &Vec3::z;  // the axis along which the ray goes fastest
    Point m_Origin{};
    Point m_Shear{};
    float m_Rounding;
};

// The nearest of the triangles that it is shown. Of two that are as near, the lower number wins, so order is no matter.
class NearestTriangle {
public:
    NearestTriangle(const Ray& ray, float maxDistance)
        : m_View(ray), m_Direction(ray.direction), m_Distance(maxDistance) {}

    void Try(const Triangle& triangle, uint number) {
        const std::optional<float> distance = m_View.DistanceTo(triangle);
        if (!distance || *distance > m_Distance || (*distance == m_Distance && number > m_Number)) return;
        m_Distance = *distance;
        m_Number = number;
        m_Triangle = triangle;
    }

    // It shrinks with each hit.
    [[nodiscard]] const float& Distance() const { return m_Distance; }

    [[nodiscard]] std::optional<SurfaceHit> Hit() const {
        if (m_Number == kNone) return std::nullopt;
        return SurfaceHit{m_Distance, m_Triangle.NormalAgainst(m_Direction), {.triangle = m_Number}};
    }

private:
    RayView m_View;
    Vec3 m_Direction;
    float m_Distance;
    uint m_Number = kNone;
    Triangle m_Triangle{};
};

}  // namespace cairn::detail
