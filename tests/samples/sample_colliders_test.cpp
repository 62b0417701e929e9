// The colliders that docs/custom-colliders.md walks through.
#include "colliders/superellipsoid.h"
#include "colliders/voxel_terrain.h"
#include "support/scene.h"

#include <atomic>
#include <cmath>
#include <limits>

namespace cairn::test {
namespace {

using samples::Superellipsoid;
using samples::VoxelTerrain;

/// 20 m long, with its top at y = 3.
std::shared_ptr<VoxelTerrain> Plateau() {
    return std::make_shared<VoxelTerrain>(glm::ivec3(20, 4, 8), 1.0f, [](const vec3& p) { return p.y < 3; });
}

class Pebble : public Superellipsoid {
public:
    static constexpr ColliderType kType = CustomColliderType(0);
    using Superellipsoid::Superellipsoid;
    [[nodiscard]] ColliderType GetType() const override { return kType; }
};

ContactPatch PebbleOnPlane(const PlacedCollider& pebble, const PlacedCollider& plane, float range) {
    const vec3 down = plane.rotation * vec3(0, -1, 0);
    const vec3 own = static_cast<const Pebble&>(pebble.collider).Support(glm::conjugate(pebble.rotation) * down);
    const vec3 lowest = pebble.position + pebble.rotation * own;
    const float gap = glm::dot(plane.position - lowest, down);
    return {.normal = down, .points = {{{lowest, gap}}}, .pointCount = gap <= range ? 1U : 0U};
}

TEST(SampleColliders, TheCheckerFindsNothingWrong) {
    for (const float power : {1.3f, 2.0f, 8.0f}) {
        for (const ColliderProblem& problem : CheckCollider(Superellipsoid({1, 2, 3}, power)))
            ADD_FAILURE() << problem.message;
    }
    for (const ColliderProblem& problem : CheckCollider(*Plateau())) ADD_FAILURE() << problem.message;
}

TEST(SampleColliders, ThePairRoutineLetsAPebbleRockToRestOnAPlane) {
    Scene scene;
    std::atomic<int> calls = 0;
    scene.physics.SetPairRoutine(Pebble::kType, ColliderType::Plane, [&](const auto& a, const auto& b, float range) {
        ++calls;
        return PebbleOnPlane(a, b, range);
    });
    scene.Add({.collider = std::make_shared<PlaneCollider>(), .type = BodyType::Static});
    const Body body = scene.Add({.collider = std::make_shared<Pebble>(vec3(0.8, 0.3, 0.6), 2.0f),
                                 .position = {0, 1, 0},
                                 .rotation = Turn(20, kZ)});
    body->SetAngularDamping(4);
    scene.Run(4);
    EXPECT_GT(calls, 0);
    EXPECT_NEAR(body->GetPosition().y, 0.3, 0.005);
}

TEST(Superellipsoid, HasTheVolumeThatTheGammaFunctionGives) {
    for (const float power : {1.3f, 2.0f, 4.0f, 8.0f}) {
        const double volume = 8 * 6 * std::pow(std::tgamma(1 + 1.0 / power), 3) / std::tgamma(1 + 3.0 / power);
        EXPECT_NEAR(Superellipsoid({1, 2, 3}, power).GetMassProperties().volume, volume, 0.01 * volume) << power;
    }
}

TEST(Superellipsoid, ComesToRestOnItsFlattestSide) {
    Scene scene;
    scene.AddGround();
    const Body body = scene.Add({.collider = std::make_shared<Superellipsoid>(vec3(0.8, 0.3, 0.6), 4.0f),
                                 .position = {0, 1, 0},
                                 .rotation = Turn(20, kZ)});
    body->SetAngularDamping(2);
    scene.Run(3);
    EXPECT_NEAR(body->GetPosition().y, 0.3, 0.005);
}

TEST(VoxelTerrain, ABodyFallsIntoADugHoleWhileAFarSleeperSleepsOn) {
    Scene scene;
    const auto terrain = Plateau();
    terrain->SetScale({-1, 1, 1});
    terrain->SetOffset({20, 0, 0});
    const Body ground =
        scene.Add({.collider = terrain, .type = BodyType::Static, .position = {100, 0, 0}, .rotation = Turn(90, kY)});
    const auto world = [&](const vec3& own) {
        return ground->GetPosition() + ground->GetRotation() * (own * terrain->GetScale() + terrain->GetOffset());
    };
    const Body near = scene.Add({.collider = Box(vec3(0.4f)), .position = world({3.5, 3.4, 3.5})});
    const Body far = scene.Add({.collider = Box(vec3(0.4f)), .position = world({16, 3.4, 4})});
    scene.RunUntilAsleep(near);
    scene.RunUntilAsleep(far);
    const vec3 resting = far->GetPosition();

    terrain->Dig({3.5, 2.5, 3.5}, 1.1f);
    for (int step = 0; step < 90; ++step) {
        scene.Step();
        ASSERT_TRUE(far->IsSleeping());
    }
    EXPECT_TRUE(Near(near->GetPosition(), world({3.5, 1.4, 3.5}), 0.01));
    EXPECT_EQ(far->GetPosition(), resting);
}

TEST(VoxelTerrain, ARaySeesADigAtOnceAndNamesTheVoxel) {
    Scene scene;
    const auto terrain = Plateau();
    scene.Add({.collider = terrain, .type = BodyType::Static});
    terrain->Dig({3.5, 2.5, 5.5}, 0.1f);
    RaycastHit hit;
    ASSERT_TRUE(scene.physics.Raycast({3.5, 10, 5.5}, -kY, 100, hit));
    EXPECT_NEAR(hit.distance, 8, 1e-4);
    EXPECT_EQ(hit.child, (5 * 4 + 1) * 20 + 3U);
}

TEST(VoxelTerrain, ABadRegionIsReportedAndWakesEverything) {
    Scene scene;
    const auto terrain = Plateau();
    scene.Add({.collider = terrain, .type = BodyType::Static});
    const Body far = scene.Add({.position = {16, 3.5, 4}});
    scene.RunUntilAsleep(far);
    terrain->Dig({3.5, 2.5, 3.5}, -5);
    EXPECT_EQ(scene.TakeLog().size(), 1U);
    scene.Step();
    EXPECT_FALSE(far->IsSleeping());
}

TEST(SampleColliders, OneThatCannotBeBuiltIsRejectedAndTheBodyKeepsItsOwn) {
    Scene scene;
    const auto box = Box();
    const Body body = scene.Add({.collider = box});
    body->SetCollider(std::make_shared<Superellipsoid>(vec3(std::numeric_limits<float>::quiet_NaN()), 2.0f));
    EXPECT_EQ(scene.TakeLog().size(), 1U);
    EXPECT_EQ(body->GetCollider(), box);
}

}  // namespace
}  // namespace cairn::test
