#pragma once

#include <glm/gtc/quaternion.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

namespace cairn::gltf {

// A file may nest offsets and scales that floats would round away.
struct DoublePose {
    glm::dvec3 position{0};
    glm::dquat rotation = glm::identity<glm::dquat>();
};

// An affine map. A matrix cannot say which axes were mirrored, and a node's rotation depends on that, so it is kept.
struct Transform {
    glm::dmat3 linear{1};
    glm::dvec3 origin{0};
    glm::dvec3 mirror{1};  // the sign of each axis's scale

    static Transform Of(const DoublePose& pose, const glm::dvec3& scale = glm::dvec3(1));
    // From 16 numbers, column by column.
    static Transform OfMatrix(const double* matrix);

    [[nodiscard]] glm::dvec3 operator()(const glm::dvec3& point) const { return linear * point + origin; }
    [[nodiscard]] Transform operator*(const Transform& inner) const {
        return {linear * inner.linear, (*this)(inner.origin), mirror * inner.mirror};
    }
    [[nodiscard]] Transform Inverse() const;
    // The same map, but into the space of something that stands at this pose.
    [[nodiscard]] Transform Within(const DoublePose& pose) const;
    // Without scale, mirroring and shear.
    [[nodiscard]] DoublePose Rigid() const;
};

// A matrix is outer * diagonal(stretch) * inner, with two rotations and no stretch below 0.
struct Factors {
    glm::dmat3 outer;
    glm::dvec3 stretch;
    glm::dmat3 inner;  // exactly the identity, unless there is shear

    [[nodiscard]] bool Shears() const { return inner != glm::dmat3(1); }
};

// The determinant must not be negative.
Factors Factor(const glm::dmat3& matrix);
// Leaves out the mirroring.
Factors Factor(const Transform& transform);

glm::dmat3 Diagonal(const glm::dvec3& values);
// With rounding errors made exactly 0, which keeps an upright box on the step's fast path.
glm::quat ToRotation(const glm::dmat3& axes);

}  // namespace cairn::gltf
