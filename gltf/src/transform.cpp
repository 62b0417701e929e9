#include "transform.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace cairn::gltf {
namespace {

// One step of the one-sided Jacobi method: turns two columns in their plane until they are at right angles.
bool Square(glm::dmat3& matrix, glm::dmat3& turns, int i, int j) {
    constexpr double kSquareCosine = 1e-6;  // above the rounding of a file's floats
    const double along = glm::dot(matrix[i], matrix[j]);
    const double first = glm::dot(matrix[i], matrix[i]);
    const double second = glm::dot(matrix[j], matrix[j]);
    if (!(std::abs(along) > kSquareCosine * std::sqrt(first * second))) return false;
    const double cotangent = (second - first) / (2 * along);
    const double tangent = std::copysign(1.0, cotangent) / (std::abs(cotangent) + std::sqrt(1 + cotangent * cotangent));
    const double cosine = 1 / std::sqrt(1 + tangent * tangent);
    for (glm::dmat3* turned : {&matrix, &turns}) {
        const glm::dvec3 a = (*turned)[i];
        const glm::dvec3 b = (*turned)[j];
        (*turned)[i] = (a - b * tangent) * cosine;
        (*turned)[j] = (b + a * tangent) * cosine;
    }
    return true;
}

// The rotation whose axes lie along the columns, of which any may be zero.
glm::dmat3 AxesAlong(const glm::dmat3& columns, const glm::dvec3& lengths) {
    std::array<int, 3> order{0, 1, 2};
    std::ranges::sort(order, {}, [&](int axis) { return std::pair(-lengths[axis], axis); });
    const auto [longest, middle, shortest] = order;
    glm::dmat3 axes(1);
    if (lengths[longest] == 0) return axes;
    const glm::dvec3 first = columns[longest] / lengths[longest];
    glm::dvec3 second = columns[middle];
    if (lengths[middle] <= 1e-12 * lengths[longest]) second = axes[std::abs(first[middle]) < 0.9 ? middle : shortest];
    axes[longest] = first;
    axes[middle] = glm::normalize(second - first * glm::dot(first, second));
    axes[shortest] = glm::cross(axes[(shortest + 1) % 3], axes[(shortest + 2) % 3]);
    return axes;
}

}  // namespace

glm::dmat3 Diagonal(const glm::dvec3& values) { return {values.x, 0, 0, 0, values.y, 0, 0, 0, values.z}; }

Transform Transform::Of(const DoublePose& pose, const glm::dvec3& scale) {
    const auto sign = [](double factor) { return factor < 0 ? -1.0 : 1.0; };
    return {
        glm::mat3_cast(pose.rotation) * Diagonal(scale), pose.position, {sign(scale.x), sign(scale.y), sign(scale.z)}};
}

Transform Transform::OfMatrix(const double* matrix) {
    const auto column = [&](std::size_t first) {
        return glm::dvec3(matrix[first], matrix[first + 1], matrix[first + 2]);
    };
    const glm::dmat3 linear(column(0), column(4), column(8));
    return {linear, column(12), {glm::determinant(linear) < 0 ? -1 : 1, 1, 1}};
}

Transform Transform::Inverse() const {
    const glm::dmat3 inverse = glm::inverse(linear);
    return {inverse, -(inverse * origin), mirror};
}

Transform Transform::Within(const DoublePose& pose) const {
    const glm::dmat3 back = glm::transpose(glm::mat3_cast(pose.rotation));
    return {back * linear, back * (origin - pose.position), mirror};
}

DoublePose Transform::Rigid() const {
    const Factors factors = Factor(*this);
    return {origin, glm::normalize(glm::quat_cast(factors.outer * factors.inner))};
}

Factors Factor(const glm::dmat3& matrix) {
    constexpr int kMostSweeps = 30;
    glm::dmat3 columns = matrix;
    glm::dmat3 turns(1);
    for (int sweep = 0; sweep < kMostSweeps; ++sweep) {
        bool turned = false;
        for (int i = 0; i < 3; ++i) turned = Square(columns, turns, i, (i + 1) % 3) || turned;
        if (!turned) break;
    }
    const glm::dvec3 stretch(glm::length(columns[0]), glm::length(columns[1]), glm::length(columns[2]));
    return {AxesAlong(columns, stretch), stretch, glm::transpose(turns)};
}

Factors Factor(const Transform& transform) { return Factor(transform.linear * Diagonal(transform.mirror)); }

glm::quat ToRotation(const glm::dmat3& axes) {
    const glm::dquat exact = glm::normalize(glm::quat_cast(axes));
    const auto clean = [](double part) { return std::abs(part) < 1e-7 ? 0.0f : static_cast<float>(part); };
    return {clean(exact.w), clean(exact.x), clean(exact.y), clean(exact.z)};
}

}  // namespace cairn::gltf
