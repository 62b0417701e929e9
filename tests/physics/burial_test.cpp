// Bodies that start, or find themselves, partly inside concave shapes.
#include "support/scene.h"

#include <gtest/gtest.h>

#include <algorithm>

namespace cairn::test {
namespace {

using ColliderPointer = std::shared_ptr<Collider>;

ColliderPointer BoxMesh(const vec3& halfExtents = vec3{0.5f}, bool facingIn = false) {
    TriangleMesh mesh = *Box(halfExtents)->GetMesh();
    if (facingIn) std::ranges::reverse(mesh.indices);
    return std::make_shared<MeshCollider>(mesh.vertices, mesh.indices);
}

// Its feet are 0.5 m below its origin.
ColliderPointer Table() {
    std::vector<CompoundChild> parts{{Box({0.6f, 0.05f, 0.6f}), 0.45f * kY}};
    for (const vec3& corner : {kX + kZ, kX - kZ, kZ - kX, -kX - kZ})
        parts.push_back({Box({0.05f, 0.45f, 0.05f}), 0.5f * corner - 0.05f * kY});
    return std::make_shared<CompoundCollider>(parts);
}

ColliderPointer FlatField() {
    const auto field = std::make_shared<HeightFieldCollider>(
        HeightField{.columns = 41, .heights = std::vector<float>(std::size_t{41} * 41)});
    field->SetOffset({-20, 0, -20});
    return field;
}

CAIRN_BACKEND_SUITE(Burial);

TEST_P(Burial, AHeightFieldLiftsEveryShapeOut) {
    for (const ColliderPointer& shape : {ColliderPointer(Ball()), ColliderPointer(Box()), Table(), BoxMesh()}) {
        SCOPED_TRACE(static_cast<int>(shape->GetType()));
        Scene scene;
        scene.Add({.collider = FlatField(), .type = BodyType::Static});
        const Body body = scene.Add({.collider = shape, .position = {0.3f, -1, 0.1f}});
        scene.Run(6);
        EXPECT_NEAR(body->GetPosition().y, 0.5f, 0.01f);
    }
}

TEST_P(Burial, ASolidMeshPushesOutWhatIsPartlySunkInIt) {
    for (const auto& [shape, height] :
         {std::pair<ColliderPointer, float>{Ball(), -0.1f}, {Box(), -0.1f}, {Table(), 0.2f}, {BoxMesh(), 0.2f}}) {
        SCOPED_TRACE(static_cast<int>(shape->GetType()));
        Scene scene;
        scene.Add({.collider = BoxMesh({20, 5, 20}), .type = BodyType::Static, .position = -5.0f * kY});
        const Body body = scene.Add({.collider = shape, .position = {0.3f, height, 2}});
        scene.Run(4);
        EXPECT_NEAR(body->GetPosition().y, 0.5f, 0.01f);
    }
}

TEST_P(Burial, TwoSolidMeshesThatOverlapPart) {
    Scene scene;
    scene.AddGround();
    const Body lower = scene.Add({.collider = BoxMesh(), .position = 0.5f * kY});
    const Body upper = scene.Add({.collider = BoxMesh(), .position = 1.3f * kY});
    scene.Run(3);
    EXPECT_GT(glm::distance(upper->GetPosition(), lower->GetPosition()), 0.98f);
}

TEST_P(Burial, ABodyThatGrowsOnASheetStaysOnTopOfIt) {
    const std::vector<vec3> corners{{-20, 0, -20}, {-20, 0, 20}, {20, 0, 20}, {20, 0, -20}};
    for (const ColliderPointer& shape :
         {ColliderPointer(std::make_shared<ConeCollider>(0.5f, 0.5f)), Table(), BoxMesh()}) {
        SCOPED_TRACE(static_cast<int>(shape->GetType()));
        Scene scene;
        scene.Add({.collider = std::make_shared<MeshCollider>(corners, std::vector<std::uint32_t>{0, 1, 2, 0, 2, 3}),
                   .type = BodyType::Static});
        const Body body = scene.Add({.collider = shape, .position = {5, 0.5f, 0}});
        scene.Run(1);
        shape->SetScale(vec3{3});
        scene.Run(4);
        EXPECT_NEAR(body->GetPosition().y, 1.5f, 0.02f);
    }
}

TEST_P(Burial, ARoomHoldsItsFurnitureWhicheverWayItIsWound) {
    for (const bool facingIn : {false, true}) {
        Scene scene;
        scene.Add({.collider = BoxMesh(vec3{4}, facingIn), .type = BodyType::Static, .position = 4.0f * kY});
        const Body table = scene.Add({.collider = Table(), .position = kY});
        const Body box = scene.Add({.collider = BoxMesh(), .position = {2, 1, 0}});
        scene.Run(2);
        EXPECT_NEAR(table->GetPosition().y, 0.5f, 0.01f);
        EXPECT_NEAR(box->GetPosition().y, 0.5f, 0.01f);
    }
}

TEST_P(Burial, TerrainThatIsLeftDynamicStaysPut) {
    for (const ColliderPointer& terrain : {FlatField(), ColliderPointer(std::make_shared<PlaneCollider>())}) {
        Scene scene;
        const Body ground = scene.Add({.collider = terrain});
        const Body ball = scene.Add({.collider = Ball(), .position = kY});
        scene.Run(1);
        EXPECT_EQ(ground->GetInverseMass(), 0);
        EXPECT_NEAR(ball->GetPosition().y, 0.5f, 0.01f);
    }
}

CAIRN_BACKEND_SUITE(CompoundEvents);

TEST_P(CompoundEvents, TellOfThePartThatWasStruck) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const std::vector<CompoundChild> corner{{Box({5, 0.5f, 5}), -0.5f * kY}, {Box({0.5f, 5, 5}), 1.5f * kX}};
    scene.Add({.collider = std::make_shared<CompoundCollider>(corner), .type = BodyType::Static});
    scene.Add({.collider = Ball(), .position = 0.505f * kY, .velocity = 2.0f * kX})->SetContactEventsEnabled(true);
    for (int step = 0; step < 60 && scene.physics.GetContactEvents().empty(); ++step) scene.Step();
    ASSERT_EQ(scene.physics.GetContactEvents().size(), 1U);
    const CollisionInfo& hit = scene.physics.GetContactEvents()[0].collision;
    EXPECT_NEAR(hit.contactPoint.x, 1, 0.01f);
    EXPECT_NEAR(hit.normal.x, -1, 0.01f);
}

}  // namespace
}  // namespace cairn::test
