#include "geometry/mass_distribution.h"

#include "math/double3.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace cairn::detail {
namespace {

using Matrix = std::array<Double3, 3>;

using detail::Narrowed;
using detail::Widened;

Matrix Widened(const Symmetric3& m) { return {{{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}}}; }

Symmetric3 Narrowed(const Matrix& m) {
    const Vec3 diagonal = Narrowed(Double3{m[0][0], m[1][1], m[2][2]});
    const Vec3 rest = Narrowed(Double3{m[0][1], m[0][2], m[1][2]});
    return {diagonal.x, diagonal.y, diagonal.z, rest.x, rest.y, rest.z};
}

// The integrals of 1, r and r * transpose(r) over a shape. They are taken about a point near it, so that a shape far
// from the origin loses nothing.
class Moments {
public:
    explicit Moments(const Vec3& reference) : m_Reference(Widened(reference)) {}

    [[nodiscard]] Double3 Relative(const Vec3& point) const { return Widened(point) - m_Reference; }

    void AddPoint(const Double3& r, double volume) {
        m_Volume += volume;
        m_First += r * volume;
        AddSpread(r, volume);
    }

    void AddSpread(const Double3& r, double weight) {
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) m_Second[i][j] += weight * r[i] * r[j];
        }
    }

    void AddSpread(const Matrix& covariance, double volume) {
        for (std::size_t i = 0; i < 3; ++i) {
            for (std::size_t j = 0; j < 3; ++j) m_Second[i][j] += volume * covariance[i][j];
        }
    }

    // A triangle or a tetrahedron. The covariance of n corners' simplex is that of the corners, over n + 1.
    template <std::size_t Count>
    void AddSimplex(const std::array<Double3, Count>& corners, double volume) {
        Double3 center{};
        for (const Double3& corner : corners) center += corner / Count;
        AddPoint(center, volume);
        for (const Double3& corner : corners) AddSpread(corner - center, volume / (Count * (Count + 1)));
    }

    [[nodiscard]] MassDistribution Distribution() const {
        if (m_Volume == 0) return {0, Narrowed(m_Reference), {}};
        Double3 center{};
        Matrix covariance{};
        for (std::size_t i = 0; i < 3; ++i) {
            center[i] = m_Reference[i] + m_First[i] / m_Volume;
            for (std::size_t j = 0; j < 3; ++j)
                covariance[i][j] = (m_Second[i][j] - m_First[i] * m_First[j] / m_Volume) / m_Volume;
        }
        return {static_cast<float>(m_Volume), Narrowed(center), Narrowed(covariance)};
    }

private:
    Double3 m_Reference;
    double m_Volume = 0;
    Double3 m_First{};
    Matrix m_Second{};
};

template <class AddTriangle>
MassDistribution OverTriangles(std::span<const Vec3> vertices, std::span<const uint> indices, AddTriangle add) {
    Moments moments(indices.empty() ? Vec3(0) : vertices[indices[0]]);
    const auto corner = [&](std::size_t i) { return moments.Relative(vertices[indices[i]]); };
    for (std::size_t i = 0; i + 2 < indices.size(); i += 3) add(moments, corner(i), corner(i + 1), corner(i + 2));
    return moments.Distribution();
}

// Turns the frame about one of its axes, by at most 45 degrees, so that the other two are no longer coupled.
void JacobiRotate(Matrix& m, std::array<double, 4>& quaternion, std::size_t axis) {
    const std::size_t p = (axis + 1) % 3;
    const std::size_t q = (axis + 2) % 3;
    const double cotangentOfTwice = (m[p][p] - m[q][q]) / (2 * m[p][q]);
    const double tangent = std::copysign(1.0, cotangentOfTwice) /
                           (std::fabs(cotangentOfTwice) + std::sqrt(cotangentOfTwice * cotangentOfTwice + 1));
    const double cosine = 1 / std::sqrt(tangent * tangent + 1);
    const double sine = tangent * cosine;

    const Matrix old = m;
    m[p][p] += tangent * old[p][q];
    m[q][q] -= tangent * old[p][q];
    m[p][q] = m[q][p] = 0;
    m[axis][p] = m[p][axis] = cosine * old[axis][p] + sine * old[axis][q];
    m[axis][q] = m[q][axis] = cosine * old[axis][q] - sine * old[axis][p];

    const double halfCosine = std::sqrt((1 + cosine) / 2);
    const double halfSine = sine / (2 * halfCosine);
    const std::array<double, 4> before = quaternion;
    quaternion[axis] = halfCosine * before[axis] + halfSine * before[3];
    quaternion[p] = halfCosine * before[p] + halfSine * before[q];
    quaternion[q] = halfCosine * before[q] - halfSine * before[p];
    quaternion[3] = halfCosine * before[3] - halfSine * before[axis];
}

}  // namespace

Symmetric3 Transformed(const Symmetric3& tensor, const Mat3& map) {
    const Mat3 transposed = Transposed(map);
    const Matrix rows{Widened(transposed.x), Widened(transposed.y), Widened(transposed.z)};
    const Matrix given = Widened(tensor);
    Matrix mapped{};
    for (std::size_t i = 0; i < 3; ++i) {
        const Double3 product{Dot(given[0], rows[i]), Dot(given[1], rows[i]), Dot(given[2], rows[i])};
        for (std::size_t j = i; j < 3; ++j) mapped[i][j] = Dot(product, rows[j]);
    }
    return Narrowed(mapped);
}

MassDistribution Transformed(const MassDistribution& mass, const Affine& map) {
    return {mass.volume * Abs(Determinant(map.linear)), Apply(map, mass.center),
            Transformed(mass.covariance, map.linear)};
}

MassDistribution Combined(std::span<const MassDistribution> parts) {
    Moments moments(parts.empty() ? Vec3(0) : parts.front().center);
    for (const MassDistribution& part : parts) {
        moments.AddPoint(moments.Relative(part.center), part.volume);
        moments.AddSpread(Widened(part.covariance), part.volume);
    }
    return moments.Distribution();
}

MassDistribution SolidMass(std::span<const Vec3> vertices, std::span<const uint> indices) {
    return OverTriangles(vertices, indices, [](Moments& moments, const Double3& a, const Double3& b, const Double3& c) {
        moments.AddSimplex(std::array{Double3{}, a, b, c}, Dot(a, Cross(b, c)) / 6);
    });
}

MassDistribution ShellMass(std::span<const Vec3> vertices, std::span<const uint> indices, float thickness) {
    const double depth = thickness;
    return OverTriangles(vertices, indices,
                         [=](Moments& moments, const Double3& a, const Double3& b, const Double3& c) {
                             const Double3 normal = Cross(b - a, c - a);
                             const double normalSquared = Dot(normal, normal);
                             if (normalSquared == 0) return;
                             const double volume = std::sqrt(normalSquared) / 2 * depth;
                             moments.AddSimplex(std::array{a, b, c}, volume);
                             moments.AddSpread(normal, volume * depth * depth / (12 * normalSquared));
                         });
}

Symmetric3 InertiaOf(const Symmetric3& covariance) {
    const auto& [xx, yy, zz, xy, xz, yz] = covariance;
    return {yy + zz, xx + zz, xx + yy, 0 - xy, 0 - xz, 0 - yz};
}

Symmetric3 CovarianceOf(const Symmetric3& unitInertia) {
    const auto& [xx, yy, zz, xy, xz, yz] = unitInertia;
    return {(yy + zz - xx) / 2, (xx + zz - yy) / 2, (xx + yy - zz) / 2, 0 - xy, 0 - xz, 0 - yz};
}

PrincipalAxes Diagonalize(const Symmetric3& tensor) {
    constexpr double kRounding = 1e-6;  // of the largest moment: what turning a float tensor leaves off its diagonal
    constexpr int kMaxSweeps = 12;      // convergence is quadratic, and four is usual

    Matrix m = Widened(tensor);
    const double negligible = kRounding * std::max({std::fabs(m[0][0]), std::fabs(m[1][1]), std::fabs(m[2][2])});
    std::array<double, 4> quaternion{0, 0, 0, 1};
    bool turned = true;
    for (int sweep = 0; turned && sweep < kMaxSweeps; ++sweep) {
        turned = false;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            if (std::fabs(m[(axis + 1) % 3][(axis + 2) % 3]) <= negligible) continue;
            JacobiRotate(m, quaternion, axis);
            turned = true;
        }
    }
    return {{Narrowed(Double3{quaternion[0], quaternion[1], quaternion[2]}), static_cast<float>(quaternion[3])},
            Narrowed(Double3{m[0][0], m[1][1], m[2][2]})};
}

}  // namespace cairn::detail
