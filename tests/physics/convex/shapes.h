// Shapes as a user would write them, and clouds of points.
#pragma once

#include "support/scene.h"

#include <cmath>
#include <functional>
#include <numbers>
#include <random>

namespace cairn::test {

constexpr float kPi = std::numbers::pi_v<float>;

class OneFunction : public ConvexCollider {
public:
    using Function = std::function<vec3(const vec3&)>;

    explicit OneFunction(Function support) : m_Support(std::move(support)) {}

    [[nodiscard]] vec3 Support(const vec3& direction) const override { return m_Support(direction); }

    void Become(Function support) {
        m_Support = std::move(support);
        NotifyChanged();
    }

private:
    Function m_Support;
};

inline std::shared_ptr<OneFunction> Custom(OneFunction::Function support) {
    return std::make_shared<OneFunction>(std::move(support));
}

// glm::sign(0) is 0, so this gives the middles of faces and edges too.
inline OneFunction::Function BoxSupport(const vec3& half) {
    return [=](const vec3& d) { return glm::sign(d) * half; };
}

inline OneFunction::Function EllipsoidSupport(const vec3& radii, const vec3& center = kZero) {
    return [=](const vec3& d) { return center + radii * glm::normalize(radii * d); };
}

inline vec3 RimPoint(const vec3& d, float radius, float y) {
    const float across = std::hypot(d.x, d.z);
    return across > 0 ? vec3(d.x / across * radius, y, d.z / across * radius) : vec3(0, y, 0);
}

inline OneFunction::Function CylinderSupport(float radius, float halfHeight) {
    return [=](const vec3& d) { return RimPoint(d, radius, std::copysign(halfHeight, d.y)); };
}

inline OneFunction::Function ConeSupport(float radius, float halfHeight) {
    return [=](const vec3& d) {
        const vec3 rim = RimPoint(d, radius, -halfHeight);
        return glm::dot(rim, d) > halfHeight * d.y ? rim : halfHeight * kY;
    };
}

// |x|^p + |y|^p + |z|^p <= 1, stretched by the radii.
inline OneFunction::Function SuperellipsoidSupport(const vec3& radii, float p) {
    return [=](const vec3& d) {
        const vec3 raised = glm::pow(glm::abs(d * radii), vec3(1 / (p - 1)));
        return radii * glm::sign(d) * raised / std::pow(glm::dot(raised, glm::abs(d * radii)), 1 / p);
    };
}

class Dice {
public:
    float Between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(m_Bits); }
    vec3 InCube(float half) { return {Between(-half, half), Between(-half, half), Between(-half, half)}; }
    vec3 Direction() { return glm::normalize(InCube(1)); }

    quat Rotation() {
        const vec3 axis = Direction();
        return glm::angleAxis(Between(0, 2 * kPi), axis);
    }

    std::vector<vec3> OnEllipsoid(std::size_t count, const vec3& radii) {
        std::vector<vec3> points(count);
        for (vec3& point : points) point = Direction() * radii;
        return points;
    }

private:
    std::mt19937 m_Bits{7};
};

inline std::vector<vec3> BoxCorners(const vec3& half) {
    std::vector<vec3> corners(8);
    for (std::size_t i = 0; i < 8; ++i) corners[i] = half * vec3(i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
    return corners;
}

inline std::vector<glm::vec2> RegularPolygon(int sides, float radius) {
    std::vector<glm::vec2> corners;
    for (int i = 0; i < sides; ++i) {
        const float angle = 2 * kPi * static_cast<float>(i) / static_cast<float>(sides);
        corners.emplace_back(radius * std::cos(angle), radius * std::sin(angle));
    }
    return corners;
}

}  // namespace cairn::test
