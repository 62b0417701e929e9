#include "audit.h"
#include "meshes/props.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <numbers>

namespace cairn::test {
namespace {

TEST(MeshTools, ATorusHasTheTextbookVolumeAndInertia) {
    constexpr double kRing = 2;
    constexpr double kTube = 0.5;
    const vec3 place{30, -4, 7};
    const MassProperties mass =
        MeasureMesh(Transformed(samples::Torus(kRing, kTube, 256, 128), glm::translate(glm::mat4(1), place)));
    EXPECT_NEAR(mass.volume, 2 * std::numbers::pi * std::numbers::pi * kRing * kTube * kTube, 0.01);
    EXPECT_TRUE(Near(mass.center, place, 1e-4));
    EXPECT_NEAR(mass.unitInertia[1][1], kRing * kRing + 0.75 * kTube * kTube, 0.005);
    EXPECT_NEAR(mass.unitInertia[0][0], kRing * kRing / 2 + 0.625 * kTube * kTube, 0.005);
    EXPECT_NEAR(mass.unitInertia[0][1], 0, 1e-4);
}

TEST(MeshTools, WindingAndWeldingDoNotMatter) {
    TriangleMesh mesh = Unwelded(BoxMesh({0, 0, 0}, {1, 2, 3}));
    std::ranges::reverse(mesh.indices);
    EXPECT_NEAR(MeasureMesh(mesh).volume, 6, 1e-5);
    std::swap(mesh.indices[0], mesh.indices[1]);
    EXPECT_NEAR(MeasureMesh(mesh).volume, 6, 1e-5);
}

TEST(MeshTools, CenteringMovesTheOriginToTheCenterOfMass) {
    TriangleMesh mesh = Joined(std::array{BoxMesh({0, 0, 0}, {1, 1, 1}), BoxMesh({2, 0, 0}, {5, 1, 1})});
    const vec3 corner = mesh.vertices[0];
    const vec3 expected{(0.5f + 3 * 3.5f) / 4, 0.5f, 0.5f};
    EXPECT_TRUE(Near(CenterMesh(mesh), expected, 1e-5));
    EXPECT_TRUE(Near(mesh.vertices[0], corner - expected, 1e-5));
    EXPECT_TRUE(Near(MeasureMesh(mesh).center, kZero, 1e-5));
}

TEST(MeshTools, AMeshWithNoVolumeIsRefusedAndLeftAlone) {
    TriangleMesh open = BoxMesh({0, 0, 0}, {1, 1, 1});
    open.indices.resize(30);
    const std::vector<vec3> before = open.vertices;
    EXPECT_PRED2(Says, TryCenterMesh(open).error, "it is open");
    EXPECT_EQ(open.vertices, before);
    EXPECT_PRED2(Says, TryMeasureMesh({}).error, "empty");
    EXPECT_PRED2(Says, TryMeasureMesh({{kZero, kX, kY}, {0, 1, 2, 2, 1, 0}}).error, "one plane");
    EXPECT_PRED2(Says, TryMeasureMesh({{kZero, kX, kY}, {0, 1, 3}}).error, "index 3");
    EXPECT_THROW(std::ignore = MeasureMesh({}), std::invalid_argument);
}

}  // namespace
}  // namespace cairn::test
