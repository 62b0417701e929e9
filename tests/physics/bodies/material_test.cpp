// Friction, rolling, bounce and belts, and which part of a body has which.
#include "support/scene.h"

#include <cmath>
#include <limits>

namespace cairn::test {
namespace {

constexpr PhysicsMaterial kIce{.dynamicFriction = 0, .restitution = 0};
constexpr PhysicsMaterial kRubber{.dynamicFriction = 0.5f, .restitution = 0};
constexpr PhysicsMaterial kSticky{.staticFriction = 0.8f, .dynamicFriction = 0.3f, .restitution = 0};

Body With(Body body, const PhysicsMaterial& material) {
    body->SetMaterial(material);
    return body;
}

std::shared_ptr<Collider> With(std::shared_ptr<Collider> collider, const PhysicsMaterial& material) {
    collider->SetMaterial(material);
    return collider;
}

/// Makes level ground a slope that falls along X, and returns the part of gravity that presses on it.
float Tilt(Scene& scene, float slope) {
    const float press = kGravity / std::sqrt(1 + slope * slope);
    scene.physics.SetGravity({slope * press, -press, 0});
    return press;
}

float SlideLength(float speed, float friction) { return speed * speed / (2 * friction * kGravity); }

/// The share of its speed with which the ball comes back from a wall at x = 0.
float Rebound(Scene& scene, const Body& ball, float speed) {
    scene.physics.SetGravity(kZero);
    ball->SetPosition(kX);
    ball->SetLinearVelocity(-speed * kX);
    scene.Run(0.3f);
    return ball->GetLinearVelocity().x / speed;
}

struct Combination {
    CombineRule a, b;
    float friction, restitution;  // of 0.2 with 0.8
};

constexpr Combination kCombinations[] = {
    {CombineRule::Default, CombineRule::Default, 0.4f, 0.2f},
    {CombineRule::Multiply, CombineRule::Default, 0.16f, 0.16f},
    {CombineRule::Multiply, CombineRule::Maximum, 0.8f, 0.8f},
    {CombineRule::Minimum, CombineRule::Maximum, 0.2f, 0.2f},
    {CombineRule::Minimum, CombineRule::Average, 0.5f, 0.5f},
};

CAIRN_BACKEND_SUITE(Combine);

TEST_P(Combine, TheLaterRuleGivesThePairsFriction) {
    Scene scene(GetParam());
    const Body ground = scene.AddGround();
    const Body box = scene.Add({.collider = Box({1, 0.5f, 1}), .position = 0.5f * kY});
    for (const Combination& rules : kCombinations) {
        ground->SetMaterial({.dynamicFriction = 0.2f, .restitution = 0, .frictionCombine = rules.a});
        box->SetMaterial({.dynamicFriction = 0.8f, .frictionCombine = rules.b});
        box->SetLinearVelocity(5.0f * kX);
        scene.Run(0.5f);
        EXPECT_NEAR(box->GetLinearVelocity().x, 5 - rules.friction * kGravity / 2, 0.03);
    }
}

TEST_P(Combine, TheLaterRuleGivesThePairsRestitution) {
    Scene scene(GetParam());
    const Body wall = scene.Add({.type = BodyType::Static, .position = -0.5f * kX});
    const Body ball = scene.Add({.collider = Ball()});
    for (const Combination& rules : kCombinations) {
        wall->SetMaterial({.restitution = 0.2f, .restitutionCombine = rules.a});
        ball->SetMaterial({.restitution = 0.8f, .restitutionCombine = rules.b});
        EXPECT_NEAR(Rebound(scene, ball, 5), rules.restitution, 0.005);
    }
}

TEST_P(Combine, ACollidersMaterialOverridesItsBodysUntilItIsTakenAway) {
    Scene scene(GetParam());
    const Body wall = scene.Add({.type = BodyType::Static, .position = -0.5f * kX, .restitution = 0.3f});
    const Body ball = scene.Add({.collider = Ball(), .restitution = 1});
    wall->GetCollider()->SetMaterial(PhysicsMaterial{.restitution = 0.9f});
    EXPECT_NEAR(Rebound(scene, ball, 5), 0.9, 0.005);
    wall->GetCollider()->SetMaterial(std::nullopt);
    EXPECT_NEAR(Rebound(scene, ball, 5), 0.3, 0.005);
}

TEST_P(Combine, ABeltCarriesABoxUntilItStops) {
    Scene scene(GetParam());
    const bool device = GetParam() != Backend::CPU;
    const Body belt = With(scene.AddGround(), {.restitution = 0, .surfaceVelocity = kX});
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), kX, 0.005));
    belt->SetMaterial(kRubber);
    scene.Step(3);
    EXPECT_EQ(scene.physics.GetStats().gpuBodies, device ? 1U : 0U);
}

CAIRN_BACKEND_SUITE(StaticFriction);

TEST_P(StaticFriction, HoldsABoxOnASlopeDownWhichItSlidesOnceNudged) {
    for (const float slope : {0.4f, 0.6f, 0.75f}) {
        SCOPED_TRACE(slope);
        Scene scene(GetParam(), {.sleepingEnabled = false});
        const float press = Tilt(scene, slope);
        With(scene.AddGround(), kSticky);
        const Body box = With(scene.Add({.collider = Box({1, 0.5f, 1}), .position = 0.5f * kY}), kSticky);
        scene.Run(3);
        EXPECT_NEAR(box->GetPosition().x, 0, 0.005);
        box->SetLinearVelocity(0.5f * kX);
        scene.Run(1);
        EXPECT_NEAR(box->GetLinearVelocity().x, 0.5 + (slope - 0.3) * press, 0.1);
    }
}

TEST_P(StaticFriction, GivesWayToAGrowingForceAtItsLimit) {
    Scene scene;
    With(scene.AddGround(), kSticky);
    const Body box = With(scene.Add({.collider = Box({1, 0.2f, 1}), .position = 0.2f * kY}), kSticky);
    float force = 0;
    while (box->GetLinearVelocity().x < 0.02f && force < kGravity) {
        box->ApplyForce((force += 0.02f) * kX);
        scene.Step();
    }
    EXPECT_NEAR(force, 0.8 * kGravity, 0.2);
}

TEST_P(StaticFriction, DoesNotShortenASlide) {
    Scene scene;
    With(scene.AddGround(), kSticky);
    const Body box = With(scene.Add({.position = 0.5f * kY, .velocity = 4.0f * kX}), kSticky);
    scene.RunUntilAsleep(box);
    EXPECT_NEAR(box->GetPosition().x, SlideLength(4, 0.3f), 0.03);
}

CAIRN_BACKEND_SUITE(RollingResistance);

// A torque of c R m g slows a body whose inertia is k m R² by c g / (1 + k).
TEST_P(RollingResistance, SlowsWhatRollsAtAnySizeAndThenStopsIt) {
    for (const float radius : {0.02f, 0.5f, 5.0f}) {
        const std::pair<std::shared_ptr<Collider>, float> rollers[] = {
            {Ball(radius), 0.4f}, {std::make_shared<CylinderCollider>(radius, radius), 0.5f}};
        for (const auto& [collider, inertia] : rollers) {
            SCOPED_TRACE(testing::Message() << radius << " " << inertia);
            Scene scene;
            With(scene.AddGround(), {.rollingResistance = 0.1f});
            const Body body = scene.Add({.collider = collider,
                                         .position = radius * kY,
                                         .rotation = Turn(90, kX),
                                         .velocity = kX,
                                         .spin = -kZ / radius});
            const float slowing = 0.1f * kGravity / (1 + inertia);
            scene.Run(1);
            EXPECT_TRUE(Near(body->GetLinearVelocity(), (1 - slowing) * kX, 0.02));
            scene.RunUntilAsleep(body);
            EXPECT_NEAR(body->GetPosition().x, 0.5 / slowing, 0.03);
        }
    }
}

TEST_P(RollingResistance, IsTheSteepestSlopeThatHoldsABall) {
    for (const float slope : {0.18f, 0.25f}) {
        Scene scene(GetParam(), {.sleepingEnabled = false});
        const float press = Tilt(scene, slope);
        scene.AddGround();
        const Body ball = With(scene.Add({.collider = Ball(), .position = 0.5f * kY}), {.rollingResistance = 0.2f});
        scene.Run(1);  // in the first step, the ball has yet to press with its whole weight
        const vec3 before = ball->GetLinearVelocity();
        scene.Run(1);
        EXPECT_NEAR(ball->GetLinearVelocity().x - before.x, std::max(slope - 0.2f, 0.0f) * press / 1.4f, 0.002);
        EXPECT_EQ(ball->GetPosition().x < 0.002f, slope < 0.2f);
    }
}

CAIRN_BACKEND_SUITE(Belt);

TEST_P(Belt, WakesItsLoadAndBringsItUpToSpeedAlongItsOwnAxes) {
    for (const bool beltFirst : {true, false}) {
        Scene scene;
        Body belt = beltFirst ? scene.AddGround() : nullptr;
        const Body box = scene.Add({.position = 0.5f * kY});
        if (!belt) belt = scene.AddGround();
        belt->SetRotation(Turn(90, kY));
        scene.RunUntilAsleep(box);
        belt->SetMaterial({.surfaceVelocity = {0, 7, 2}});  // what leaves the surface does nothing
        scene.Run(1);
        EXPECT_TRUE(Near(box->GetLinearVelocity(), 2.0f * kX, 0.005));
        EXPECT_TRUE(Near(box->GetPosition(), {2 - SlideLength(2, 0.5f), 0.5f, 0}, 0.02));
    }
}

TEST_P(Belt, CreepsOnAtASpeedThatWouldLetABodySleep) {
    Scene scene;
    With(scene.AddGround(), {.surfaceVelocity = 0.005f * kX});
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.Run(4);
    EXPECT_NEAR(box->GetPosition().x, 0.02, 5e-4);
}

TEST_P(Belt, DrivesTheBodyThatHasItTheOtherWay) {
    Scene scene;
    scene.AddGround();
    const Body tank = With(scene.Add({.collider = Box({2, 0.5f, 1}), .position = 0.5f * kY}), {.surfaceVelocity = -kX});
    scene.Run(1);
    EXPECT_TRUE(Near(tank->GetLinearVelocity(), kX, 0.005));
}

// Friction acts until the ball rolls on the belt, which leaves it 2/7 of the belt's speed.
TEST_P(Belt, ThrowsABallThatBouncesOnIt) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    With(scene.AddGround(), {.restitution = 1, .surfaceVelocity = 3.5f * kX});
    const Body ball = scene.Add({.collider = Ball(), .position = kY, .velocity = -5.0f * kY, .restitution = 1});
    scene.Run(0.3f);
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), {1, 5, 0}, 0.01));
}

/// Level ground from x = 0 to 20 and z = 0 to 10, whose halves have these materials.
std::vector<std::shared_ptr<Collider>> TwoToneGrounds(const PhysicsMaterial& near, const PhysicsMaterial& far) {
    const PhysicsMaterial materials[] = {near, far};
    const std::uint8_t indices[] = {0, 0, 1, 1};
    const auto mesh = std::make_shared<MeshCollider>(
        std::vector<vec3>{{0, 0, 0}, {10, 0, 0}, {20, 0, 0}, {0, 0, 10}, {10, 0, 10}, {20, 0, 10}},
        std::vector<std::uint32_t>{0, 3, 1, 1, 3, 4, 1, 4, 2, 2, 4, 5});
    mesh->SetTriangleMaterials(materials, indices);
    const auto field = std::make_shared<HeightFieldCollider>(
        HeightField{.columns = 3, .heights = std::vector(6, 0.0f), .spacing = {10, 10}});
    field->SetTriangleMaterials(materials, indices);
    const auto tiles = std::make_shared<CompoundCollider>(
        std::vector<CompoundChild>{{With(Box({5, 1, 5}), near), {5, -1, 5}}, {Box({5, 1, 5}), {15, -1, 5}}});
    tiles->SetMaterial(far);
    const auto nested = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{Ball(), -9.0f * kY}, {mesh}});
    return {mesh, field, tiles, nested};
}

CAIRN_BACKEND_SUITE(PartMaterial);

TEST_P(PartMaterial, APuckGlidesOverIceAndStopsOnTheRubberBeyond) {
    for (const auto& ground : TwoToneGrounds(kIce, kRubber)) {
        SCOPED_TRACE(int(ground->GetType()));
        Scene scene;
        scene.Add({.collider = ground, .type = BodyType::Static, .friction = 2});
        const Body puck =
            scene.Add({.collider = Box({0.1f, 0.05f, 0.1f}), .position = {5, 0.05f, 4}, .velocity = 4.0f * kX});
        scene.Run(1);
        EXPECT_TRUE(Near(puck->GetLinearVelocity(), 4.0f * kX, 0.005));
        scene.RunUntilAsleep(puck);
        EXPECT_TRUE(Near(puck->GetPosition(), {10 + SlideLength(4, 0.5f), 0.05f, 4}, 0.12));
    }
}

TEST_P(PartMaterial, ABallBouncesAsThePartThatItStrikes) {
    for (const auto& ground : TwoToneGrounds({.restitution = 0.3f}, {.restitution = 0.8f})) {
        for (const auto& [x, restitution] : {std::pair{9.0f, 0.3f}, {11.0f, 0.8f}}) {
            Scene scene;
            scene.physics.SetGravity(kZero);
            const Body ball =
                scene.Add({.collider = Ball(), .position = {x, 1, 4}, .velocity = -5.0f * kY, .restitution = 1});
            scene.Add({.collider = ground, .type = BodyType::Static});
            scene.Run(0.3f);
            EXPECT_TRUE(Near(ball->GetLinearVelocity(), 5 * restitution * kY, 0.01));
        }
    }
}

TEST_P(PartMaterial, ABeltTurnsWithItsCollider) {
    for (const auto& ground : TwoToneGrounds({.surfaceVelocity = kZ}, kRubber)) {
        Scene scene;
        scene.Add({.collider = ground, .type = BodyType::Static});
        const Body box = scene.Add({.position = {3, 0.5f, -5}});
        ground->SetRotation(Turn(90, kY));
        scene.Run(1);
        EXPECT_TRUE(Near(box->GetLinearVelocity(), kX, 0.005));
        ground->SetRotation(Turn(0, kY));
    }
}

TEST_P(PartMaterial, AChildThatIsMadeIcyLetsGoOfASleeper) {
    Scene scene;
    const float press = Tilt(scene, 0.2f);
    const auto slab = Box({20, 1, 5});
    scene.Add({.collider = std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{slab, -kY}}),
               .type = BodyType::Static});
    const Body box = scene.Add({.position = 0.5f * kY});
    scene.RunUntilAsleep(box);
    slab->SetMaterial(kIce);
    scene.Run(1);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), 0.2f * press * kX, 0.01));
}

// It is so low that each runner bears half the weight.
TEST_P(PartMaterial, ASledWithOneRoughRunnerHasHalfTheFriction) {
    Scene scene;
    scene.AddGround();
    const vec3 runner{0.2f, 0.02f, 1};
    const auto sled = std::make_shared<CompoundCollider>(
        std::vector<CompoundChild>{{With(Box(runner), kIce), 2.0f * kX}, {Box(runner), -2.0f * kX}});
    const Body body = scene.Add({.collider = sled, .position = 0.02f * kY, .velocity = 3.0f * kX});
    scene.Run(0.5f);
    EXPECT_NEAR(body->GetLinearVelocity().x, 3 - 0.25 * kGravity / 2, 0.03);
}

// The second bounce is in the same step as the first, so it is found by following the ball.
TEST_P(PartMaterial, ServesABounceWithinAStep) {
    for (const auto& ground : TwoToneGrounds({.restitution = 0.3f}, {.restitution = 0.8f})) {
        Scene scene;
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = ground, .type = BodyType::Static});
        scene.Add({.type = BodyType::Static, .position = {15, 2.6f, 4}, .restitution = 1});
        const Body ball =
            scene.Add({.collider = Ball(0.1f), .position = {15, 1.5f, 4}, .velocity = 200.0f * kY, .restitution = 1});
        scene.Step();
        EXPECT_TRUE(Near(ball->GetLinearVelocity(), 160.0f * kY, 1));
    }
}

std::shared_ptr<ParticleSystem> AddGrain(Scene& scene, const vec3& foot) {
    auto grains = scene.physics.CreateParticleSystem({.damping = 0});
    grains->AddParticle(foot + 0.02f * kY, 0.001f);
    return grains;
}

CAIRN_BACKEND_SUITE(ParticleMaterial);

TEST_P(ParticleMaterial, AGrainSlidesByTheRuleOfThePartUnderIt) {
    const PhysicsMaterial rough{.dynamicFriction = 0.1f, .frictionCombine = CombineRule::Average};
    for (const auto& ground : TwoToneGrounds(kIce, rough)) {
        Scene scene;
        scene.Add({.collider = ground, .type = BodyType::Static});
        const auto grain = AddGrain(scene, {9, 0, 4});
        grain->SetVelocity(0, 3.0f * kX);
        scene.Run(2);
        EXPECT_NEAR(grain->GetPosition(0).x, 10 + SlideLength(3, 0.3f), 0.08);
    }
}

TEST_P(ParticleMaterial, ABeltCarriesAGrainHoweverSlowly) {
    for (const BodyType type : {BodyType::Static, BodyType::Dynamic}) {
        for (const float speed : {0.002f, 1.0f}) {
            Scene scene;
            const Body belt = scene.Add({.collider = Box({5, 1, 5}), .type = type, .position = -kY, .mass = 1e6f});
            belt->SetGravityEnabled(false);
            belt->SetMaterial({.surfaceVelocity = speed * kX});
            const auto grain = AddGrain(scene, kZero);
            scene.Run(2);
            EXPECT_NEAR(grain->GetPosition(0).x, 2 * speed - SlideLength(speed, 0.5f), 0.02 * speed);
        }
    }
}

TEST_P(ParticleMaterial, StaticFrictionHoldsAGrainUntilItIsNudged) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    const float press = Tilt(scene, 0.65f);
    With(scene.AddGround(), {.staticFriction = 0.8f, .dynamicFriction = 0.3f, .frictionCombine = CombineRule::Maximum});
    const auto grain = AddGrain(scene, kZero);
    scene.Run(2);
    EXPECT_NEAR(grain->GetPosition(0).x, 0, 0.002);
    grain->SetVelocity(0, kX);
    scene.Run(1);
    EXPECT_NEAR(grain->GetVelocity(0).x, 1 + (0.65 - 0.5) * press, 0.05);
}

TEST(BadMaterial, IsRejectedWholeWhereverItIsGiven) {
    Scene scene;
    const auto mesh = std::static_pointer_cast<MeshCollider>(TwoToneGrounds(kIce, kIce).front());
    const Body body = scene.Add({.collider = mesh, .type = BodyType::Static});
    const PhysicsMaterial before = body->GetMaterial();
    const PhysicsMaterial bad[] = {{.staticFriction = -1},
                                   {.dynamicFriction = 1001},
                                   {.rollingResistance = std::numeric_limits<float>::infinity()},
                                   {.restitution = 1.1f},
                                   {.surfaceVelocity = std::nanf("") * kX}};
    const std::uint8_t zeros[4] = {};
    for (const PhysicsMaterial& material : bad) {
        body->SetMaterial(material);
        mesh->SetMaterial(material);
        mesh->SetTriangleMaterials({&material, 1}, zeros);
    }
    const std::uint8_t beyond[] = {0, 0, 0, 1};
    mesh->SetTriangleMaterials({&kRubber, 1}, beyond);
    mesh->SetTriangleMaterials({&kRubber, 1}, std::span(zeros).first(3));
    EXPECT_EQ(scene.TakeLog().size(), 17U);
    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 17U);
    EXPECT_EQ(body->GetMaterial(), before);
    EXPECT_FALSE(mesh->GetMaterial());

    const Body box = scene.Add({.position = {5, 0.5f, 5}, .velocity = kX});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), kX, 0.005));
    mesh->SetTriangleMaterials({}, {});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(box->GetLinearVelocity(), kZero, 0.005));
}

}  // namespace
}  // namespace cairn::test
