// The contact event queue.
#include "support/scene.h"

#include <algorithm>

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

}  // namespace
}  // namespace cairn::test
