// Comparisons for EXPECT_TRUE that print both sides. A NaN is near nothing.
#pragma once

#include <gtest/gtest.h>
#include <glm/gtc/quaternion.hpp>
#include <glm/vec3.hpp>

namespace cairn::test {

/// Whether two vectors are within a distance of each other.
testing::AssertionResult Near(const glm::vec3& actual, const glm::vec3& expected, double distance);

/// Whether two rotations are within an angle of each other, in radians.
testing::AssertionResult Near(const glm::quat& actual, const glm::quat& expected, double angle);

}  // namespace cairn::test
