// The sub-problem of GJK: the point of a segment, triangle or tetrahedron that is nearest the origin.
#pragma once

#include "math/scalar.h"

#include <array>
#include <cstddef>

// In doubles, because a die that rests on a field makes triangles a million times wider than they are far.
namespace cairn::detail::precise {

using Real = double;

inline double Abs(double a) { return std::fabs(a); }
inline double Min(double a, double b) { return a < b ? a : b; }
inline double Max(double a, double b) { return a > b ? a : b; }

#include "math/vec3.inl"

inline Vec3 Widened(const detail::Vec3& a) { return {a.x, a.y, a.z}; }
inline detail::Vec3 Narrowed(const Vec3& a) {
    return {static_cast<float>(a.x), static_cast<float>(a.y), static_cast<float>(a.z)};
}

// Up to four points of the Minkowski difference of two shapes, each with the point of the first that gave it.
class Simplex {
public:
    void Add(const Vec3& point, const detail::Vec3& source) {
        m_Points[m_Count] = point;
        m_Sources[m_Count++] = source;
    }

    void Translate(const Vec3& shift) {
        for (std::size_t i = 0; i < m_Count; ++i) m_Points[i] += shift;
    }

    // Returns the nearest point, which is 0 if the origin is enclosed, and drops the corners that it does not need.
    Vec3 Reduce() {
        Nearest nearest{m_Points[0], Dot(m_Points[0], m_Points[0]), {1, 0, 0, 0}};
        if (m_Count == 2) nearest = OnSegment(0, 1);
        if (m_Count == 3) nearest = OnTriangle(0, 1, 2);
        if (m_Count == 4) nearest = OnTetrahedron();
        std::size_t kept = 0;
        for (std::size_t i = 0; i < m_Count; ++i) {
            m_Points[kept] = m_Points[i];
            m_Sources[kept] = m_Sources[i];
            m_Weights[kept] = nearest.weights[i];
            kept += nearest.weights[i] > 0 ? 1 : 0;
        }
        m_Count = kept;
        return nearest.point;
    }

    // The point of the first shape that goes with the last Reduce().
    [[nodiscard]] detail::Vec3 Witness() const {
        Vec3 sum(0);
        for (std::size_t i = 0; i < m_Count; ++i) sum += Widened(m_Sources[i]) * m_Weights[i];
        return Narrowed(sum);
    }

private:
    struct Nearest {
        Vec3 point;
        double squared;
        std::array<double, 4> weights;
    };

    static void KeepNearer(Nearest& best, const Nearest& other) {
        if (other.squared < best.squared) best = other;
    }

    [[nodiscard]] Nearest OnSegment(std::size_t i, std::size_t j) const {
        const Vec3 edge = m_Points[j] - m_Points[i];
        const double share = Clamp(-Dot(m_Points[i], edge) / Max(Dot(edge, edge), 1e-200), 0, 1);
        const Vec3 point = m_Points[i] + edge * share;
        Nearest nearest{point, Dot(point, point), {}};
        nearest.weights[i] = 1 - share;
        nearest.weights[j] = share;
        return nearest;
    }

    [[nodiscard]] Nearest OnTriangle(std::size_t i, std::size_t j, std::size_t k) const {
        const Vec3& a = m_Points[i];
        const Vec3 u = m_Points[j] - a;
        const Vec3 v = m_Points[k] - a;
        const Vec3 normal = Cross(u, v);
        const double total = Dot(normal, normal);
        const Vec3 across = Cross(a, normal);
        const double alongU = Dot(across, v);
        const double alongV = -Dot(across, u);
        const double rest = total - alongU - alongV;
        const bool flat = !(total > 1e-24 * Dot(u, u) * Dot(v, v));
        Nearest nearest{a, 1e300, {}};
        if (!flat && rest >= 0 && alongU >= 0 && alongV >= 0) {
            const double scale = 1 / total;
            nearest.point = normal * (Dot(normal, a) * scale);
            nearest.squared = Dot(nearest.point, nearest.point);
            nearest.weights[i] = rest * scale;
            nearest.weights[j] = alongU * scale;
            nearest.weights[k] = alongV * scale;
            return nearest;
        }
        if (flat || rest < 0) KeepNearer(nearest, OnSegment(j, k));
        if (flat || alongU < 0) KeepNearer(nearest, OnSegment(i, k));
        if (flat || alongV < 0) KeepNearer(nearest, OnSegment(i, j));
        return nearest;
    }

    // The last corner was added because it lies nearer than the others' triangle, so the answer is on one of its faces.
    [[nodiscard]] Nearest OnTetrahedron() const {
        const Vec3& apex = m_Points[3];
        const std::array edges{m_Points[0] - apex, m_Points[1] - apex, m_Points[2] - apex};
        Nearest nearest{Vec3(0), 1e300, {0, 0, 0, 1}};
        for (std::size_t i = 0; i < 3; ++i) {
            const std::size_t j = (i + 1) % 3;
            const Vec3 normal = Cross(edges[i], edges[j]);
            if (Dot(normal, edges[(i + 2) % 3]) * Dot(normal, apex) >= 0) KeepNearer(nearest, OnTriangle(i, j, 3));
        }
        return nearest;
    }

    std::array<Vec3, 4> m_Points;
    std::array<detail::Vec3, 4> m_Sources;
    std::array<double, 4> m_Weights;
    std::size_t m_Count = 0;
};

}  // namespace cairn::detail::precise
