// A convex collider in one function.
#pragma once

#include <cairn/physics/convex_collider.h>

#include <glm/glm.hpp>

#include <cmath>

namespace cairn::samples {

/// The solid |x/a|^p + |y/b|^p + |z/c|^p <= 1. It is an ellipsoid at a power of 2, and goes towards an octahedron at 1
/// and a box at infinity.
class Superellipsoid : public ConvexCollider {
public:
    /// Takes a, b and c, in metres, and a power above 1.
    Superellipsoid(const glm::vec3& radii, float power) : m_Radii(radii), m_DualPower(power / (power - 1)) {}

    // The farthest point is where Hölder's inequality is an equality.
    [[nodiscard]] glm::vec3 Support(const glm::vec3& direction) const override {
        const glm::vec3 pull = glm::normalize(glm::abs(direction) * m_Radii);
        const glm::vec3 point = glm::pow(pull, glm::vec3(m_DualPower - 1));
        return glm::sign(direction) * m_Radii * point / std::pow(glm::dot(point, pull), 1 - 1 / m_DualPower);
    }

private:
    glm::vec3 m_Radii;
    float m_DualPower;
};

}  // namespace cairn::samples
