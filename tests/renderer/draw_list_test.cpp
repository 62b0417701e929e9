#include <cairn/renderer/draw_list.h>

#include <gtest/gtest.h>

#include <numbers>
#include <stdexcept>

namespace cairn {
namespace {

/// By the divergence theorem. It is negative if the triangles face inwards.
float VolumeOf(const Mesh& mesh) {
    const auto corner = [&](std::size_t i) { return mesh.GetVertices()[mesh.GetIndices()[i]].position; };
    float volume = 0;
    for (std::size_t i = 0; i < mesh.GetIndices().size(); i += 3) {
        volume += glm::dot(corner(i), glm::cross(corner(i + 1), corner(i + 2))) / 6;
    }
    return volume;
}

TEST(Mesh, TheBuiltInShapesFaceOutAndHaveTheirVolumes) {
    constexpr float kPi = std::numbers::pi_v<float>;
    EXPECT_NEAR(VolumeOf(*Mesh::Cube()), 8, 1e-5f);
    EXPECT_NEAR(VolumeOf(*Mesh::Sphere()), 4 * kPi / 3, 0.1f);
    EXPECT_NEAR(VolumeOf(*Mesh::Tube()), 2 * kPi - 2 * kPi / 3, 0.1f);  // Less a cone at each open end.
}

TEST(Mesh, BadIndicesAreRefused) {
    const std::vector<Vertex> three(3);
    EXPECT_THROW(Mesh(three, {}), std::invalid_argument);
    EXPECT_THROW(Mesh(three, {0, 1}), std::invalid_argument);
    EXPECT_THROW(Mesh(three, {0, 1, 3}), std::invalid_argument);
}

TEST(DrawList, CopiesOfAMeshShareABatch) {
    DrawList list;
    list.AddBox({}, {1, 2, 3}, {});
    list.AddSphere({}, 1, {});
    list.AddBox({}, {3, 2, 1}, {});
    list.AddMesh(nullptr, {}, {1, 1, 1}, {});
    ASSERT_EQ(detail::Drawing::Of(list).batches.size(), 2U);
    EXPECT_EQ(detail::Drawing::Of(list).batches[0].instances.size(), 2U);
    EXPECT_EQ(detail::Drawing::Of(list).batches[1].instances.size(), 1U);
}

TEST(DrawList, LetsGoOfAMeshThatIsNoLongerDrawn) {
    const auto mesh = std::make_shared<const Mesh>(*Mesh::Cube());
    DrawList list;
    list.AddMesh(mesh, {}, {1, 1, 1}, {});
    for (int frame = 0; frame < 2; ++frame) {
        list.AddSphere({}, 1, {});
        list.Clear();
    }
    list.AddSphere({}, 1, {});
    EXPECT_EQ(mesh.use_count(), 1);
    ASSERT_EQ(detail::Drawing::Of(list).batches.size(), 1U);
    EXPECT_EQ(detail::Drawing::Of(list).batches[0].instances.size(), 1U);
}

}  // namespace
}  // namespace cairn
