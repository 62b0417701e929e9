// What BodyComponent puts in the draw list, which needs no device.
#include <cairn/engine.h>

#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

namespace cairn {
namespace {

using glm::vec3;

class ColliderDrawing : public testing::Test {
public:
    void Add(const std::shared_ptr<Collider>& collider) {
        const auto body = engine.GetPhysicsSystem().CreateRigidBody();
        body->SetCollider(collider);
        engine.CreateEntity()->AddComponent<BodyComponent>(body, Color{});
    }

    /// Runs a frame, and gives the corners of its triangles as the vertex shader places them.
    std::vector<Vertex> Draw() {
        engine.BeginFrame();
        engine.EndFrame();
        std::vector<Vertex> corners;
        for (const auto& [mesh, instances] : detail::Drawing::Of(engine.GetDrawList()).batches) {
            for (const detail::Drawing::Instance& copy : instances) {
                const glm::quat turn(copy.rotation.w, vec3(copy.rotation));
                for (const std::uint32_t index : mesh->GetIndices()) {
                    const Vertex& vertex = mesh->GetVertices()[index];
                    corners.push_back({copy.position + turn * (copy.scale * vertex.position),
                                       turn * glm::normalize(vertex.normal / copy.scale)});
                }
            }
        }
        return corners;
    }

    Engine engine;
};

TEST_F(ColliderDrawing, WhatIsDrawnHasTheCollidersVolumeAndCenterUnderAnyScale) {
    const std::array corners{vec3(0), vec3(1, 0, 0), vec3(0, 2, 0), vec3(0, 0, 3)};
    const auto rounded = std::make_shared<BoxCollider>(vec3(1));
    rounded->SetMargin(0.5f);
    const auto body = engine.GetPhysicsSystem().CreateRigidBody();
    engine.CreateEntity()->AddComponent<BodyComponent>(body, Color{});
    for (const auto& collider : std::vector<std::shared_ptr<Collider>>{
             std::make_shared<ConvexHullCollider>(corners), std::make_shared<ConeCollider>(1.0f, 1.0f), rounded,
             std::make_shared<BoxCollider>(vec3(1, 2, 3)), std::make_shared<SphereCollider>(1.0f),
             std::make_shared<CapsuleCollider>(1.0f, 1.0f)}) {
        body->SetCollider(collider);
        collider->SetOffset({1, 2, 3});
        collider->SetRotation(glm::angleAxis(1.0f, vec3(0.6f, 0, 0.8f)));
        for (int signs = 0; signs < 8; ++signs) {
            collider->SetScale(vec3(0.5f, 1, 2) * vec3(1 - 2 * (glm::ivec3(signs, signs / 2, signs / 4) % 2)));
            const std::vector<Vertex> drawn = Draw();
            float volume = 0;
            vec3 moment(0);
            for (std::size_t i = 0; i < drawn.size(); i += 3) {
                const glm::mat3 triangle(drawn[i].position, drawn[i + 1].position, drawn[i + 2].position);
                volume += glm::determinant(triangle) / 6;
                moment += glm::determinant(triangle) / 6 * (triangle * vec3(0.25f));
            }
            const MassProperties mass = collider->GetMassProperties();
            EXPECT_NEAR(volume, mass.volume, 0.02f * mass.volume);
            EXPECT_LT(glm::distance(moment / volume, mass.center), 0.01f);
            for (const Vertex& corner : drawn) ASSERT_GT(glm::dot(corner.normal, corner.position - mass.center), 0);
        }
    }
}

TEST_F(ColliderDrawing, ACylinderIsSmoothRoundItsSideAndSharpAtItsRims) {
    Add(std::make_shared<CylinderCollider>(1.0f, 1.0f));
    const std::vector<Vertex> drawn = Draw();
    ASSERT_FALSE(drawn.empty());
    for (const auto& [position, normal] : drawn) {
        const vec3 expected = position * (std::abs(normal.y) > 0.5f ? vec3(0, 1, 0) : vec3(1, 0, 1));
        EXPECT_LT(glm::distance(normal, expected), 0.01f);
    }
}

TEST_F(ColliderDrawing, AnOpenSurfaceFacesBothWays) {
    Add(std::make_shared<PlaneCollider>());
    const std::vector<Vertex> drawn = Draw();
    ASSERT_EQ(drawn.size(), 12U);
    float lean = 0;
    for (std::size_t i = 0; i < drawn.size(); i += 3) {
        const vec3 front =
            glm::cross(drawn[i + 1].position - drawn[i].position, drawn[i + 2].position - drawn[i].position);
        EXPECT_GT(glm::dot(front, drawn[i].normal), 100 * 100);
        lean += drawn[i].normal.y;
    }
    EXPECT_EQ(lean, 0);
}

TEST_F(ColliderDrawing, BodiesShareOneMeshUntilTheShapeChanges) {
    const auto cone = std::make_shared<ConeCollider>(1.0f, 1.0f);
    Add(cone);
    Add(cone);
    Draw();
    const std::weak_ptr<const Mesh> first = detail::Drawing::Of(engine.GetDrawList()).batches.front().mesh;
    cone->SetScale(vec3(2));
    Draw();
    ASSERT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches.size(), 1U);
    EXPECT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches.front().mesh, first.lock());
    EXPECT_EQ(detail::Drawing::Of(engine.GetDrawList()).batches.front().instances.size(), 2U);

    cone->SetHalfHeight(5);
    float top = 0;
    for (const Vertex& corner : Draw()) top = std::max(top, corner.position.y);
    EXPECT_FLOAT_EQ(top, 10);
    Draw();
    EXPECT_TRUE(first.expired());
}

TEST_F(ColliderDrawing, AShapeThatClaimsToBeABoxIsDrawnAsWhatItIs) {
    struct Impostor final : ConvexCollider {
        [[nodiscard]] ColliderType GetType() const override { return ColliderType::Box; }
        [[nodiscard]] vec3 Support(const vec3& direction) const override { return 2.0f * glm::normalize(direction); }
    };
    Add(std::make_shared<Impostor>());
    const std::vector<Vertex> corners = Draw();
    ASSERT_FALSE(corners.empty());
    for (const Vertex& corner : corners) ASSERT_NEAR(glm::length(corner.position), 2, 0.02f);
}

}  // namespace
}  // namespace cairn
