#include "support/near.h"

#include <glm/geometric.hpp>

#include <cmath>

namespace cairn::test {
namespace {

std::string Describe(const glm::vec3& v) {
    return (testing::Message() << '(' << v.x << ", " << v.y << ", " << v.z << ')').GetString();
}

std::string Describe(const glm::quat& q) {
    return (testing::Message() << glm::angle(q) << " rad about " << Describe(glm::axis(q))).GetString();
}

template <class T>
testing::AssertionResult Within(const T& actual, const T& expected, double error, double limit) {
    return testing::AssertionResult(error <= limit)
           << Describe(actual) << " is " << error << " from " << Describe(expected) << ", and the limit is " << limit;
}

}  // namespace

testing::AssertionResult Near(const glm::vec3& actual, const glm::vec3& expected, double distance) {
    return Within(actual, expected, glm::distance(actual, expected), distance);
}

testing::AssertionResult Near(const glm::quat& actual, const glm::quat& expected, double angle) {
    const glm::quat turn = actual * glm::conjugate(expected);
    const float error = 2 * std::atan2(glm::length(glm::vec3{turn.x, turn.y, turn.z}), std::abs(turn.w));
    return Within(actual, expected, error, angle);
}

}  // namespace cairn::test
