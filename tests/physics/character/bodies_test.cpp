// A character among things that move, and its handle.
#include <algorithm>
#include <limits>

#include "physics/character/course.h"

namespace cairn::test {
namespace {

/// A character that stands on a kinematic slab, 2 m from its middle.
class Riding : public testing::Test, protected Course {
protected:
    using Course::Run;

    Riding() { Start(2.0f * kX); }

    [[nodiscard]] vec3 OnDeck() const { return glm::conjugate(deck->GetRotation()) * (Feet() - deck->GetPosition()); }
    void ExpectToStayPut(float seconds) {
        const vec3 place = OnDeck();
        Walk(kZero, seconds, [&] {
            ASSERT_TRUE(hero->IsOnGround());
            ASSERT_TRUE(Near(OnDeck(), place, 2e-3));
        });
    }

    Body deck = Add({.collider = Box({4, 0.5f, 4}), .type = BodyType::Kinematic, .position = -0.5f * kY});
};

TEST_F(Riding, APlatformOrLiftCarriesItWithNoLagThroughAnyChangeOfSpeed) {
    Run(1);
    for (const vec3& velocity : {vec3(5, 0, 0), vec3(-5, 0, 3), vec3(0, 6, 0), kZero, vec3(0, -12, 0), 0.01f * kX}) {
        deck->SetLinearVelocity(velocity);
        ExpectToStayPut(1);
        EXPECT_TRUE(Near(hero->GetVelocity(), velocity, 1e-3));
    }
}

TEST_F(Riding, ATurntableCarriesItRoundACircle) {
    deck->SetAngularVelocity(2.0f * kY);
    ExpectToStayPut(10);
}

TEST_F(Riding, ItJumpsWithThePlatformsVelocityAndLandsWhereItLeft) {
    deck->SetLinearVelocity({6, 2, 0});
    Step();
    hero->Jump(4);
    EXPECT_NEAR(static_cast<float>(CountAirborne(kZero, 1.5f)) * kStep, 2 * 4 / kGravity, 2 * kStep);
    EXPECT_TRUE(Near(OnDeck(), {2, 0.5f, 0}, 0.01));
}

TEST_F(Riding, AConveyorAddsToItsWalk) {
    Run(1);
    deck->SetMaterial({.surfaceVelocity = -2.0f * kX});
    Walk(kZero, 1);
    EXPECT_TRUE(Near(Feet(), kZero, 2e-3));
    Walk({2, 0, 1}, 1);
    EXPECT_TRUE(Near(Feet(), kZ, 2e-3));
}

TEST_F(Riding, ItFallsWhenItsGroundIsDestroyedEvenInItsSleep) {
    Run(1);
    ASSERT_TRUE(hero->GetBody()->IsSleeping());
    physics.DestroyRigidBody(deck);
    EXPECT_FALSE(hero->IsOnGround());
    Run(1);
    EXPECT_NEAR(Feet().y, -kGravity / 2, 0.01f);
}

TEST_F(Riding, AMovingWallShovesItAlong) {
    Add({.collider = Box({0.05f, 2, 2}), .type = BodyType::Kinematic, .position = {3, 2, 0}, .velocity = -3.0f * kX});
    Walk(kX, 1.5f);
    EXPECT_TRUE(Near(Feet(), (3 - 4.5f - 0.05f - kRadius) * kX, 0.01));
}

TEST_F(Riding, ABlowSlidesItAsFarAsItsBrakingAllowsAndOneUpwardThrowsIt) {
    hero->GetBody()->ApplyImpulse(-8 * kMass * kX);
    Run(1);
    EXPECT_NEAR(2 - Feet().x, 8 * 8 / (2 * CharacterSettings().braking), 8 * kStep);
    hero->GetBody()->ApplyImpulse(3 * kMass * kY);
    EXPECT_NEAR(static_cast<float>(CountAirborne(kZero, 1)) * kStep, 2 * 3 / kGravity, 2 * kStep);
}

TEST_F(Riding, AForceMovesItOnlyIfItBeatsItsBrakingOrItsWeight) {
    Walk(kZero, 1, [&] { hero->GetBody()->ApplyForce(kMass * vec3(15, 0.9f * kGravity, 0)); });
    EXPECT_TRUE(Near(Feet(), 2.0f * kX, 1e-3));
    Walk(kZero, 1, [&] { hero->GetBody()->ApplyForce(kMass * 2 * kGravity * kY); });
    EXPECT_NEAR(hero->GetVelocity().y, kGravity, 0.4f);
}

/// How far a crate has gone after the character has walked into it at 2 m/s for 2 s.
float PushCrate(float mass, float half = 0.5f) {
    Course course;
    course.AddGround();
    const vec3 start{kRadius + half, half, 0};
    const Body crate = course.Add({.collider = Box(vec3(half)), .position = start, .mass = mass});
    course.Start(kZero);
    course.Run(1);
    course.Walk(2.0f * kX, 2, [&] { ASSERT_LT(course.Feet().y, 0.01f) << mass; });
    EXPECT_NEAR(crate->GetPosition().x - start.x, course.Feet().x, 0.05f) << mass;
    return crate->GetPosition().x - start.x;
}

TEST(CharacterAndBodies, ItPushesWithItsForceAndNoMore) {
    const float force = CharacterSettings().pushForce;
    EXPECT_NEAR(PushCrate(1), 4, 0.1f);
    EXPECT_NEAR(PushCrate(0.2f, 0.12f), 4, 0.1f);
    EXPECT_NEAR(PushCrate(90), (force / 90 - 0.5f * kGravity) * 2 * 2 / 2, 0.05f);
    EXPECT_NEAR(PushCrate(1.1f * force / (0.5f * kGravity)), 0, 0.002f);
}

TEST(CharacterAndBodies, ItPushesNothingThroughAWallAndClimbsWhatWillNotBudge) {
    Course course;
    course.AddGround();
    const Body slab = course.Add({.collider = Box({1, 0.12f, 1}), .position = {2, 0.12f, 0}, .mass = 300});
    course.AddBlock({4, 0, -3}, {4.01f, 3, 3});
    const Body behind = course.Add({.position = {4.511f, 0.5f, 0}});
    course.Start(kZero);
    course.Walk(5.0f * kX, 2);
    EXPECT_TRUE(Near(course.Feet(), (4 - kRadius) * kX, 0.005));
    EXPECT_NEAR(slab->GetPosition().x, 2, 0.01f);
    EXPECT_NEAR(behind->GetPosition().x, 4.511f, 1e-3f);
}

TEST(CharacterAndBodies, ItWeighsOnASprungPlatformStandingOrWalking) {
    constexpr float kStiffness = 4000;
    Course course;
    const Body scale = course.Add({.collider = Box({4, 0.1f, 4}), .position = -0.1f * kY, .mass = 20});
    scale->SetGravityEnabled(false);
    const auto joint = course.physics.CreateJoint<SliderJoint>(nullptr, scale, -0.1f * kY, kY);
    joint->Travel().SetSpring({.stiffness = kStiffness, .damping = 800});
    course.Start(kZero);
    course.Run(3);
    EXPECT_NEAR(course.Feet().y, -kMass * kGravity / kStiffness, 0.005f);
    EXPECT_TRUE(course.hero->GetBody()->IsSleeping());
    EXPECT_EQ(course.CountAirborne(kX, 2), 0);
    EXPECT_TRUE(Near(course.Feet(), {2, -kMass * kGravity / kStiffness, 0}, 0.005));
}

TEST(CharacterAndBodies, ItRestsOnALightCrateAndRidesAHeavyCart) {
    Course course;
    course.AddGround(0);
    const Body cart = course.Add({.collider = Box({3, 0.25f, 3}), .position = 0.25f * kY, .mass = 400});
    const Body crate = course.Add({.position = kY});
    course.Start({0.3f, 1.5f, 0.2f});
    course.Run(3);
    EXPECT_TRUE(Near(course.Feet(), {0.3f, 1.5f, 0.2f}, 0.02));
    EXPECT_TRUE(crate->IsSleeping());
    course.Walk(kZero, 1, [&] { cart->ApplyForce((400 + 1 + kMass) * kX); });
    EXPECT_TRUE(Near(course.hero->GetVelocity(), kX, 0.05));
    EXPECT_NEAR(course.Feet().x - cart->GetPosition().x, 0.3f, 0.02f);
}

TEST(CharacterAndBodies, ABallBouncesOffItAndAWreckingBallSweepsItAway) {
    Course course;
    course.AddGround();
    course.Start(kZero);
    course.hero->GetBody()->SetContactEventsEnabled(true);
    const Body pebble = course.Add({.collider = Ball(0.1f), .position = {-1, 1.2f, 0}, .velocity = 20.0f * kX});
    bool struck = false;
    course.Walk(kZero, 0.3f, [&] {
        for (const ContactEvent& event : course.physics.GetContactEvents()) {
            struck = struck || event.collision.bodyA == pebble->GetId() || event.collision.bodyB == pebble->GetId();
        }
    });
    EXPECT_TRUE(struck);
    EXPECT_LT(pebble->GetPosition().x, -kRadius);
    EXPECT_TRUE(Near(course.Feet(), kZero, 0.01));

    const Body wrecker =
        course.Add({.collider = Ball(), .position = {0, 1.2f, -1}, .velocity = 10.0f * kZ, .mass = 2000});
    course.Run(0.1f);
    EXPECT_NEAR(wrecker->GetLinearVelocity().z, 10 * 2000 / (2000 + kMass), 0.2f);
    EXPECT_GT(course.Feet().z, wrecker->GetPosition().z + 0.75f);
}

TEST(CharacterAndBodies, OneThatIsStrongerThanAnothersBrakingPushesItAlong) {
    Course course({.pushForce = 2 * kMass * CharacterSettings().braking});
    course.AddGround();
    const auto other = course.physics.CreateCharacter();
    other->SetPosition(2 * kRadius * kX);
    course.Start(kZero);
    course.Walk(kX, 2);
    EXPECT_NEAR(other->GetPosition().x, 2 + 2 * kRadius, 0.2f);
    EXPECT_NEAR(course.Feet().x, 2, 0.2f);
}

TEST(CharacterAndBodies, CharactersBlockEachOtherUnlessTheirFiltersSayNot) {
    Course course;
    course.AddGround();
    const auto other = course.physics.CreateCharacter();
    other->SetPosition(2.0f * kX);
    course.Start(kZero);
    course.Walk(3.0f * kX, 1);
    EXPECT_TRUE(Near(course.Feet(), (2 - 2 * kRadius) * kX, 0.005));
    EXPECT_TRUE(Near(other->GetPosition(), 2.0f * kX, 0.005));
    other->GetBody()->SetCollisionGroup(2);
    course.hero->GetBody()->SetCollisionMask(1);
    EXPECT_NEAR(course.Travel(3.0f * kX, 1), 3, 0.005f);
}

CAIRN_BACKEND_SUITE(CharacterOnEachBackEnd);

TEST_P(CharacterOnEachBackEnd, ItClimbsJumpsAndPushes) {
    Course course({}, {}, GetParam());
    course.AddGround();
    course.AddBlock({1, 0, -2}, {9, 0.25f, 2});
    const Body crate = course.Add({.position = {3, 0.75f, 0}, .mass = 10});
    course.Start(kZero);
    EXPECT_EQ(course.CountAirborne(4.0f * kX, 0.5f), 0);
    course.hero->Jump(2);
    EXPECT_NEAR(static_cast<float>(course.CountAirborne(kZero, 0.5f)) * kStep, 2 * 2 / kGravity, 2 * kStep);
    course.Walk(kX, 1);
    EXPECT_TRUE(Near(course.Feet(), {3, 0.25f, 0}, 0.05));
    EXPECT_NEAR(crate->GetPosition().x, 3.5f + kRadius, 0.05f);
    EXPECT_EQ(course.physics.GetStats().cpuFallback, CPUFallback::None);
}

TEST(CharacterHandle, RejectsBadSettingsWithTheCause) {
    constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
    const std::vector<std::pair<CharacterSettings, std::string>> cases{
        {{.radius = 0}, "radius"},         {{.height = 0.5f}, "height"},   {{.mass = 0}, "mass"},
        {{.stepHeight = 2}, "stepHeight"}, {{.maxSlope = 45}, "maxSlope"}, {{.pushForce = -1}, "pushForce"},
        {{.braking = kNan}, "braking"},    {{.up = kZero}, "Settings::up"}};
    for (const auto& [settings, name] : cases) {
        Course course(settings);
        EXPECT_FALSE(course.hero->IsValid());
        EXPECT_EQ(course.physics.GetStats().bodies, 0U);
        const std::vector<std::string> log = course.TakeLog();
        ASSERT_EQ(log.size(), 1U);
        EXPECT_NE(log[0].find(name), std::string::npos) << log[0];
    }

    Course course;
    course.AddGround();
    course.Start(kZero);
    course.hero->SetPosition(vec3(kNan));
    course.hero->SetWalkVelocity(1e9f * kX);
    course.hero->SetUp(kZero);
    EXPECT_FALSE(course.hero->Jump(-1));
    EXPECT_FALSE(course.hero->SetHeight(0.1f));
    course.physics.DestroyCharacter(nullptr);
    course.physics.DestroyCharacter(Course().hero);
    EXPECT_EQ(course.TakeLog().size(), 7U);
    course.Step();
    EXPECT_TRUE(Near(course.Feet(), kZero, 1e-3));
}

TEST(CharacterHandle, IsSafeOnceItItsBodyOrItsSystemIsGone) {
    std::vector<std::shared_ptr<Character>> gone;
    {
        Course course;
        course.AddGround();
        gone = {course.hero, course.physics.CreateCharacter(), course.physics.CreateCharacter()};
        course.physics.DestroyCharacter(gone[0]);
        course.physics.DestroyRigidBody(gone[1]->GetBody());
        course.hero = gone[2];
        course.Start(kZero);
        EXPECT_NEAR(course.Travel(kX, 1), 1, 1e-3f);
    }
    for (const auto& character : gone) {
        character->SetWalkVelocity(kX);
        character->SetPosition(kX);
        character->SetUp(kX);
        EXPECT_FALSE(character->IsValid() || character->IsOnGround() || character->Jump(1) || character->SetHeight(1));
        EXPECT_EQ(character->GetVelocity() + character->GetWalkVelocity(), kZero);
    }
}

TEST(CharacterHandle, ADisabledOneWaitsWhereItIs) {
    Course course;
    course.AddGround();
    course.Start(kZero);
    course.hero->GetBody()->SetEnabled(false);
    EXPECT_EQ(course.Travel(kX, 1), 0);
    course.hero->GetBody()->SetEnabled(true);
    EXPECT_NEAR(course.Travel(kX, 1), 1, 2e-3f);
}

}  // namespace
}  // namespace cairn::test
