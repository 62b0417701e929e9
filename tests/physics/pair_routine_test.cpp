// A user's routine for one pair of collider types.
#include "support/scene.h"

#include <gtest/gtest.h>

#include <limits>

namespace cairn::test {
namespace {

// To a ball, and to nothing else, this box is a ball of radius 2.
class Bubble : public BoxCollider {
public:
    static constexpr ColliderType kType = CustomColliderType(0);
    Bubble() : BoxCollider(vec3{3}) {}
    [[nodiscard]] ColliderType GetType() const override { return kType; }
};

ContactPatch BubbleAndBall(const PlacedCollider& bubble, const PlacedCollider& ball, float range) {
    EXPECT_EQ(bubble.collider.GetType(), Bubble::kType);
    const vec3 normal = glm::normalize(ball.position - bubble.position);
    const float radius = static_cast<const SphereCollider&>(ball.collider).GetRadius();
    const float gap = glm::distance(ball.position, bubble.position) - 2 - radius;
    return {normal, {{{bubble.position + 2.0f * normal, gap}}}, gap <= range ? 1U : 0U};
}

CAIRN_BACKEND_SUITE(PairRoutines);

TEST_P(PairRoutines, ServesItsPairInEitherOrderAndAtAnySpeed) {
    for (const bool ballFirst : {false, true}) {
        Scene scene;
        scene.physics.SetPairRoutine(Bubble::kType, ColliderType::Sphere, BubbleAndBall);
        const BodyDefinition falling{.collider = Ball(), .position = 9.0f * kY, .velocity = -300.0f * kY};
        Body ball = ballFirst ? scene.Add(falling) : nullptr;
        const auto bubble = std::make_shared<Bubble>();
        bubble->SetOffset(kY);
        scene.Add({.collider = bubble, .type = BodyType::Static});
        if (!ballFirst) ball = scene.Add(falling);
        const Body box = scene.Add({.position = {2, 5, 2}});
        scene.Run(1);
        EXPECT_NEAR(ball->GetPosition().y, 3.5f, 0.005f);
        EXPECT_NEAR(box->GetPosition().y, 4.5f, 0.005f);
    }
}

TEST_P(PairRoutines, OnceRemovedLeavesThePairToTheBuiltInOne) {
    Scene scene;
    scene.physics.SetPairRoutine(Bubble::kType, ColliderType::Sphere, BubbleAndBall);
    scene.physics.SetPairRoutine(ColliderType::Sphere, Bubble::kType, nullptr);
    scene.Add({.collider = std::make_shared<Bubble>(), .type = BodyType::Static});
    const Body ball = scene.Add({.collider = Ball(), .position = 4.0f * kY});
    scene.Run(1);
    EXPECT_NEAR(ball->GetPosition().y, 3.5f, 0.005f);
}

TEST_P(PairRoutines, ThatFindsNoPointsLetsASleeperFallEvenIfItWhirls) {
    Scene scene;
    scene.AddGround();
    const Body still = scene.Add({.collider = Capsule(), .position = kY});
    scene.RunUntilAsleep(still);
    scene.physics.SetPairRoutine(ColliderType::Box, ColliderType::Capsule,
                                 [](const auto&, const auto&, float) { return ContactPatch{}; });
    const Body whirling = scene.Add({.collider = Capsule(), .position = {5, 1, 0}, .spin = 60.0f * kY});
    scene.Run(1);
    EXPECT_NEAR(still->GetLinearVelocity().y, -kGravity, 0.01f);
    EXPECT_NEAR(whirling->GetLinearVelocity().y, -kGravity, 0.01f);
}

TEST_P(PairRoutines, PointsThatAreNotFiniteAreLeftOut) {
    Scene scene;
    scene.physics.SetPairRoutine(ColliderType::Box, ColliderType::Sphere, [](const auto&, const auto&, float) {
        return ContactPatch{kY, {{{vec3{std::numeric_limits<float>::quiet_NaN()}, -1}}}, 1};
    });
    scene.AddGround();
    const Body ball = scene.Add({.collider = Ball(), .position = 0.5f * kY});
    scene.Run(0.5f);
    EXPECT_NEAR(ball->GetLinearVelocity().y, -0.5f * kGravity, 1e-3f);
}

}  // namespace
}  // namespace cairn::test
