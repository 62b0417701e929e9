#include <cairn/renderer/camera.h>

#include <gtest/gtest.h>
#include <glm/geometric.hpp>

#include <cmath>

namespace cairn {
namespace {

constexpr glm::uvec2 kSize{800, 600};

TEST(Camera, TheMiddleOfThePictureLooksAtTheTarget) {
    for (const glm::vec3 position : {glm::vec3(3, 4, 5), glm::vec3(0, 9, 0), glm::vec3(0, -9, 0)}) {
        const Ray ray = Camera{position, {0, 0, 0}}.GetRay({400, 300}, kSize);
        EXPECT_EQ(ray.origin, position);
        EXPECT_LT(glm::distance(ray.direction, -glm::normalize(position)), 1e-6f);
    }
}

TEST(Camera, TheTopEdgeIsHalfTheFieldOfViewUp) {
    const Camera camera{.position = {0, 0, 0}, .target = {0, 0, -1}, .fieldOfView = 1};
    EXPECT_LT(glm::distance(camera.GetRay({400, 0}, kSize).direction, {0, std::sin(0.5f), -std::cos(0.5f)}), 1e-6f);
}

TEST(Camera, APointOnAPixelsRayProjectsToThatPixel) {
    const Camera camera;
    const Ray ray = camera.GetRay({600, 150}, kSize);
    const glm::vec4 clip = camera.GetProjection(kSize) * camera.GetView() * glm::vec4(ray.origin + ray.direction, 1);
    EXPECT_NEAR(clip.x / clip.w, 0.5f, 1e-4f);
    EXPECT_NEAR(clip.y / clip.w, -0.5f, 1e-4f);
}

}  // namespace
}  // namespace cairn
