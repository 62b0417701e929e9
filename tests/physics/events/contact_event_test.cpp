// Contact events, and a body's current contacts.
#include "support/scene.h"

#include <algorithm>
#include <map>

namespace cairn::test {
namespace {

/// Spells events as a string: B for each Begin and E for each End.
std::string Spell(std::span<const ContactEvent> events) {
    std::string letters;
    for (const ContactEvent& event : events) letters += event.type == ContactEventType::Begin ? 'B' : 'E';
    return letters;
}

bool Joins(const ContactEvent& event, const Body& a, const Body& b) {
    return std::minmax({event.collision.bodyA, event.collision.bodyB}) == std::minmax({a->GetId(), b->GetId()});
}

/// A ball that asks for events, just above the ground.
class Events : public BackendTest {
protected:
    Events() { ball->SetContactEventsEnabled(true); }

    std::vector<ContactEvent> Collect(float seconds) {
        std::vector<ContactEvent> all;
        for (int step = 0; step < int(seconds / kStep); ++step) {
            scene.Step();
            std::ranges::copy(scene.physics.GetContactEvents(), std::back_inserter(all));
        }
        return all;
    }

    Scene scene{GetParam()};
    Body ground = scene.AddGround(0.5f, 1);
    Body ball = scene.Add({.collider = Ball(), .position = {2, 0.7f, 3}});
};

CAIRN_INSTANTIATE_FOR_BACKENDS(Events);

TEST_P(Events, ALandingBeginsOneContactWhereTheBodiesTouch) {
    const std::vector<ContactEvent> events = Collect(0.5f);
    ASSERT_EQ(Spell(events), "B");
    const CollisionInfo& collision = events[0].collision;
    EXPECT_TRUE(Joins(events[0], ground, ball));
    EXPECT_TRUE(Near(collision.contactPoint, {2, 0, 3}, 0.04));  // It falls 3.3 cm in its last step.
    EXPECT_TRUE(Near(collision.normal, collision.bodyA == ground->GetId() ? kY : -kY, 1e-4));
    EXPECT_GE(collision.penetrationDepth, 0);
    EXPECT_LT(collision.penetrationDepth, 0.04);
}

TEST_P(Events, AnOverlapReportsItsDepth) {
    ball->SetPosition(0.3f * kY);
    scene.Step();
    ASSERT_EQ(Spell(scene.physics.GetContactEvents()), "B");
    EXPECT_NEAR(scene.physics.GetContactEvents()[0].collision.penetrationDepth, 0.2, 0.01);
}

TEST_P(Events, AHopEndsTheContactOnceAndBeginsItOnce) {
    Collect(0.5f);
    ball->SetLinearVelocity(2.0f * kY);
    const std::vector<ContactEvent> events = Collect(1);
    ASSERT_EQ(Spell(events), "EB");
    EXPECT_TRUE(Joins(events[0], ground, ball));
}

TEST_P(Events, EveryBounceIsHeard) {
    ball->SetRestitution(1);
    ball->SetPosition((0.5f + kGravity / 32) * kY);  // It lands after 0.25 s, 0.75 s and 1.25 s.
    EXPECT_EQ(Spell(Collect(1.5f)), "BEBEBE");
}

TEST_P(Events, ARollingBallStaysInContact) {
    ball->SetLinearVelocity(5.0f * kX);
    EXPECT_EQ(Spell(Collect(1.5f)), "B");
}

TEST_P(Events, PassingCloseByIsNotAContact) {
    ball->SetGravityEnabled(false);
    ball->SetPosition(0.51f * kY);
    ball->SetLinearVelocity(kX);
    EXPECT_EQ(Spell(Collect(0.25f)), "");
}

TEST_P(Events, OnlyBodiesThatAskAreReportedAndAPairOnlyOnce) {
    ball->SetContactEventsEnabled(false);
    const Body left = scene.Add({.position = {10, 0.5f, 0}});
    const Body right = scene.Add({.position = {10, 1.5f, 0}});
    for (const Body& body : {left, right}) body->SetContactEventsEnabled(true);
    const std::vector<ContactEvent> events = Collect(0.5f);
    ASSERT_EQ(Spell(events), "BB");
    EXPECT_EQ(std::ranges::count_if(events, [&](const auto& event) { return Joins(event, left, right); }), 1);
    EXPECT_EQ(std::ranges::count_if(events, [&](const auto& event) { return Joins(event, left, ground); }), 1);
}

TEST_P(Events, SleepingAndWakingNeitherEndNorBeginAContact) {
    EXPECT_EQ(Spell(Collect(2)), "B");
    ASSERT_TRUE(ball->IsSleeping());
    ball->WakeUp();
    EXPECT_EQ(Spell(Collect(0.25f)), "");
}

TEST_P(Events, AnEditThatLeavesBodiesTouchingIsSilent) {
    Collect(0.5f);
    ball->SetMass(5);
    ball->SetFriction(0.1f);
    ball->SetCollisionGroup(2);
    ball->SetPosition(ball->GetPosition() + 0.01f * kX);
    EXPECT_EQ(Spell(Collect(0.25f)), "");
}

TEST_P(Events, DestroyingASleeperEndsItsContact) {
    scene.RunUntilAsleep(ball);
    scene.physics.DestroyRigidBody(ball);
    const std::vector<ContactEvent> events = Collect(0.1f);
    ASSERT_EQ(Spell(events), "E");
    EXPECT_TRUE(Joins(events[0], ground, ball));
}

TEST_P(Events, FilteringAPairOutEndsItsContact) {
    Collect(0.5f);
    ground->SetCollisionMask(0);
    EXPECT_EQ(Spell(Collect(0.1f)), "E");
}

TEST_P(Events, UpdateKeepsThoseOfAllItsStepsUntilTheNextCall) {
    ball->SetPosition(0.55f * kY);
    ball->SetLinearVelocity(-3.0f * kY);
    ball->SetRestitution(1);
    scene.physics.Update(7.5f * kStep);
    EXPECT_EQ(Spell(scene.physics.GetContactEvents()), "BE");
    scene.physics.Update(0.1f * kStep);  // Too short for a step.
    EXPECT_EQ(Spell(scene.physics.GetContactEvents()), "");
}

TEST_P(Events, ABulletCanDestroyItselfAndItsTargetWhileTheyAreRead) {
    const Body target = scene.Add({.position = {10, 0.5f, 0}});
    ball->SetPosition({8, 0.7f, 0});
    ball->SetLinearVelocity(20.0f * kX);
    scene.physics.SetPostStepCallback([&](float /*timeStep*/) {
        for (const ContactEvent& event : scene.physics.GetContactEvents()) {
            for (const BodyId id : {event.collision.bodyA, event.collision.bodyB})
                if (const Body body = scene.physics.GetBody(id)) scene.physics.DestroyRigidBody(body);
        }
    });
    scene.physics.Update(7.5f * kStep);
    EXPECT_FALSE(ball->IsValid());
    EXPECT_FALSE(target->IsValid());
    EXPECT_EQ(scene.physics.GetStats().bodies, 1U);
    EXPECT_EQ(Spell(scene.physics.GetContactEvents()), "BE");
}

TEST_P(Events, EachCallbackMeetsEachEventOnce) {
    ball->SetPosition(0.55f * kY);
    ball->SetLinearVelocity(-3.0f * kY);
    ball->SetRestitution(1);
    std::string before;
    std::string after;
    scene.physics.SetPreStepCallback([&](float /*timeStep*/) { before += Spell(scene.physics.GetContactEvents()); });
    scene.physics.SetPostStepCallback([&](float /*timeStep*/) { after += Spell(scene.physics.GetContactEvents()); });
    for (const float steps : {1.0f, 0.5f, 7.0f}) scene.physics.Update(steps * kStep);
    EXPECT_EQ(before, "BE");
    EXPECT_EQ(after, "BE");
}

// The offsets put the hit in every sub-step, and across the end of a step.
TEST_P(Events, AHitReportsAllTheMomentumThatItTook) {
    scene.physics.SetGravity(kZero);
    ball->SetMass(2);
    for (const float restitution : {0.0f, 0.6f}) {
        ball->SetRestitution(restitution);
        for (int offset = 0; offset < 10; ++offset) {
            ball->SetPosition((0.7f + 0.0101f * float(offset)) * kY);
            ball->SetLinearVelocity(kZero);
            scene.Step();
            ball->SetLinearVelocity(-6.0f * kY);
            const std::vector<ContactEvent> events = Collect(0.1f);
            ASSERT_EQ(Spell(events).substr(0, 1), "B");
            EXPECT_NEAR(events[0].collision.impulse, 2 * 6 * (1 + restitution), 0.12) << offset;
        }
    }
}

TEST_P(Events, AFastHitIsReportedWhereItLands) {
    ball->SetPosition({0, 2.5f, 0});
    ball->SetLinearVelocity({150, -300, 0});
    const std::vector<ContactEvent> events = Collect(0.04f);
    ASSERT_FALSE(events.empty());
    EXPECT_TRUE(Near(events[0].collision.contactPoint, {1, 0, 0}, 0.01));
}

TEST_P(Events, ABounceWithinTheSameStepIsReportedWithItsImpulse) {
    scene.physics.SetGravity(kZero);
    const Body roof =
        scene.Add({.collider = Box({5, 0.5f, 5}), .type = BodyType::Static, .position = 3.5f * kY, .restitution = 1});
    ball->SetRestitution(1);
    ball->SetPosition(1.5f * kY);
    ball->SetLinearVelocity(-240.0f * kY);  // 4 m a step: 1 m down to the ground, and 2 m up to the roof.
    const std::vector<ContactEvent> events = Collect(1.5f * kStep);
    const auto hit = std::ranges::find_if(events, [&](const auto& event) { return Joins(event, ball, roof); });
    ASSERT_NE(hit, events.end());
    EXPECT_NEAR(hit->collision.impulse, 2 * 240, 1);
}

TEST_P(Events, BeginAndEndAlternateForRodsThatRattleRoundARoom) {
    for (const vec3& side : {kX, -kX, kY, kZ, -kZ})
        scene.Add({.collider = Box(vec3{2}), .type = BodyType::Static, .position = 4.0f * side + kY, .restitution = 1});
    for (int i = 0; i < 8; ++i) {
        const auto n = float(i);
        const Body rod = scene.Add({.collider = Capsule(0.2f, 0.3f),
                                    .position = {0.45f * n - 1.6f, 1.5f, 0},
                                    .velocity = {40 * n - 150, 130, 200 - 30 * n},
                                    .spin = {n, 0, 20},
                                    .restitution = 0.9f});
        rod->SetContactEventsEnabled(true);
    }
    std::map<std::pair<BodyId, BodyId>, bool> touching;
    const std::vector<ContactEvent> events = Collect(0.5f);
    EXPECT_GT(events.size(), 100U);
    for (const auto& [type, collision] : events) {
        const bool begins = type == ContactEventType::Begin;
        ASSERT_NE(std::exchange(touching[{collision.bodyA, collision.bodyB}], begins), begins);
    }
}

TEST_P(Events, TheFloorReportsTheWeightOfAHeavyCubeOnALightOne) {
    const Body light = scene.Add({.position = {10, 0.5f, 0}});
    const Body heavy = scene.Add({.position = {10, 1.5f, 0}, .mass = 100});
    scene.RunUntilAsleep(heavy);
    const std::vector<CollisionInfo> contacts = light->GetContacts();
    ASSERT_EQ(contacts.size(), 2U);
    EXPECT_EQ(contacts[0].bodyA, light->GetId());
    EXPECT_EQ(contacts[0].bodyB, ground->GetId());
    EXPECT_TRUE(Near(contacts[0].normal, -kY, 1e-3));
    EXPECT_TRUE(Near(contacts[0].contactPoint, {10, 0, 0}, 0.01));
    EXPECT_NEAR(contacts[0].impulse / kStep, 101 * kGravity, 9.9);
    EXPECT_EQ(contacts[1].bodyB, heavy->GetId());
    EXPECT_NEAR(contacts[1].impulse / kStep, 100 * kGravity, 9.8);
}

TEST_P(Events, ARollingBallsContactIsUnderIt) {
    ball->SetLinearVelocity(5.0f * kX);
    scene.Run(0.6f);
    const std::vector<CollisionInfo> contacts = ball->GetContacts();
    ASSERT_EQ(contacts.size(), 1U);
    EXPECT_TRUE(Near(contacts[0].contactPoint, ball->GetPosition() - 0.5f * kY, 0.01));
    EXPECT_TRUE(Near(contacts[0].normal, -kY, 1e-3));
}

TEST_P(Events, ContactsAreNotListedForWhatIsApartMovedAwayOrGone) {
    EXPECT_TRUE(ball->GetContacts().empty());
    scene.Step();
    EXPECT_TRUE(ball->GetContacts().empty());
    const Body cube = scene.Add({.position = {10, 0.5f, 0}});
    EXPECT_TRUE(cube->GetContacts().empty());
    scene.Run(0.4f);
    EXPECT_EQ(ground->GetContacts().size(), 2U);
    cube->SetPosition({20, 0.5f, 0});
    EXPECT_EQ(ground->GetContacts().size(), 1U);
    scene.physics.DestroyRigidBody(ball);
    EXPECT_TRUE(ground->GetContacts().empty());
    EXPECT_TRUE(ball->GetContacts().empty());
}

CAIRN_BACKEND_SUITE(ContactParts);

TEST_P(ContactParts, AnEventNamesTheChildAndTheTriangleThatMet) {
    Scene scene;
    const std::vector<vec3> corners{{-5, 0, -5}, {-5, 0, 5}, {5, 0, 5}, {5, 0, -5}};
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};  // The second triangle is where x > z.
    scene.Add({.collider = std::make_shared<MeshCollider>(corners, indices), .type = BodyType::Static});
    const auto snowman =
        std::make_shared<CompoundCollider>(std::vector<CompoundChild>{{Ball(0.3f), 0.7f * kY}, {Ball(), kZero}});
    for (const std::uint32_t triangle : {0U, 1U}) {
        const Body body = scene.Add({.collider = snowman, .position = {triangle == 1 ? 2 : -2, 0.6f, 0}});
        body->SetContactEventsEnabled(true);
        for (int step = 0; step < 30 && (step == 0 || scene.physics.GetContactEvents().empty()); ++step) scene.Step();
        ASSERT_EQ(Spell(scene.physics.GetContactEvents()), "B");
        const CollisionInfo& hit = scene.physics.GetContactEvents()[0].collision;
        EXPECT_EQ(std::tuple(hit.childA, hit.triangleA, hit.childB, hit.triangleB),
                  std::tuple(kNoPart, triangle, 1U, kNoPart));
        const CollisionInfo seen = body->GetContacts().at(0);
        EXPECT_EQ(std::tuple(seen.childA, seen.triangleB), std::tuple(1U, triangle));
    }
}

}  // namespace
}  // namespace cairn::test
