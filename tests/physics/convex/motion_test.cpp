// Convex shapes at rest and rolling.
#include "physics/convex/shapes.h"

#include <algorithm>

namespace cairn::test {
namespace {

using Shape = std::shared_ptr<Collider>;

const quat kLying = Turn(90, kX);  // the axis is then along Z, and the body rolls along X

std::array<Shape, 2> Cylinders(float radius, float halfHeight) {
    return {std::make_shared<CylinderCollider>(radius, halfHeight), Custom(CylinderSupport(radius, halfHeight))};
}

std::array<Shape, 2> Cones(float radius, float halfHeight) {
    return {std::make_shared<ConeCollider>(radius, halfHeight), Custom(ConeSupport(radius, halfHeight))};
}

// On the GPU a one-function shape is a hull, which neither rolls nor rocks as the curved shape does.
std::vector<Shape> TrulyRound(const std::array<Shape, 2>& shapes) {
    return {shapes.begin(), shapes.end() - (CurrentBackend() == Backend::CPU ? 0 : 1)};
}

vec3 CenterOfMass(const Body& body) {
    return body->GetPosition() + body->GetRotation() * body->GetCollider()->GetMassProperties().center;
}

// For a body of 1 kg.
float Energy(const Body& body) {
    const vec3 v = body->GetLinearVelocity();
    const vec3 spin = glm::conjugate(body->GetRotation()) * body->GetAngularVelocity();
    return (glm::dot(v, v) + glm::dot(spin, body->GetInertiaTensor() * spin)) / 2 + kGravity * CenterOfMass(body).y;
}

float Lowest(const Body& body, const OneFunction::Function& support) {
    return body->GetPosition().y + (body->GetRotation() * support(glm::conjugate(body->GetRotation()) * -kY)).y;
}

// Drops eight, far apart. Only their damping can stop one that rolls.
std::vector<Body> Tumble(Scene& scene, const Shape& shape) {
    Dice dice;
    std::vector<Body> bodies;
    for (int i = 0; i < 8; ++i) {
        bodies.push_back(scene.Add({.collider = shape,
                                    .position = {20 * i - 70, 1.5f, 0},
                                    .rotation = dice.Rotation(),
                                    .spin = dice.InCube(2)}));
        bodies.back()->SetAngularDamping(1);
    }
    return bodies;
}

// Shapes that are 1 m tall, each a little off the one below.
void ExpectTowerStands(const Shape& shape, int count, float seconds, bool sleeping) {
    Scene scene(CurrentBackend(), {.sleepingEnabled = sleeping});
    scene.AddGround();
    Dice dice;
    std::vector<std::pair<Body, vec3>> tower;
    for (int i = 0; i < count; ++i) {
        const vec3 place = dice.InCube(0.01f) * (kX + kZ) + (0.5f + static_cast<float>(i)) * kY;
        tower.emplace_back(scene.Add({.collider = shape, .position = place, .rotation = Turn(dice.Between(0, 90), kY)}),
                           place);
    }
    scene.Run(seconds);
    for (const auto& [body, place] : tower) {
        EXPECT_TRUE(Near(body->GetPosition(), place, 0.04));
        EXPECT_LT(glm::length(body->GetLinearVelocity()), 0.02f);
        EXPECT_EQ(body->IsSleeping(), sleeping);
    }
}

CAIRN_BACKEND_SUITE(ConvexRest);

TEST_P(ConvexRest, TenOneFunctionBoxesStandForHalfAMinute) {
    ExpectTowerStands(Custom(BoxSupport(vec3(0.5f))), 10, 30, false);
}

TEST_P(ConvexRest, CylindersStackAndSleep) {
    for (const Shape& cylinder : Cylinders(0.5f, 0.5f)) {
        SCOPED_TRACE(static_cast<int>(cylinder->GetType()));
        ExpectTowerStands(cylinder, 8, 20, false);
        ExpectTowerStands(cylinder, 8, 5, true);
    }
    ExpectTowerStands(std::make_shared<TaperedCylinderCollider>(0.6f, 0.4f, 0.5f), 6, 5, true);
}

// The flatter its top, the taller a stack that is stable at all.
TEST(Superellipsoids, StackAndSleep) {
    for (const auto& [power, count] :
         {std::pair(2.5f, 2), std::pair(4.0f, 3), std::pair(6.0f, 4), std::pair(8.0f, 5)}) {
        SCOPED_TRACE(power);
        const Shape shape = Custom(SuperellipsoidSupport({1, 0.5f, 1}, power));
        ExpectTowerStands(shape, count, 20, false);
        ExpectTowerStands(shape, count, 8, true);
    }
}

TEST_P(ConvexRest, TumblingOneFunctionShapesFallAsleepOnTheGround) {
    std::vector<OneFunction::Function> supports{CylinderSupport(0.5f, 0.2f), CylinderSupport(0.3f, 0.6f),
                                                ConeSupport(0.5f, 0.5f), EllipsoidSupport({0.7f, 0.3f, 0.5f})};
    for (const float power : {2.5f, 3.0f, 4.0f, 8.0f})
        supports.push_back(SuperellipsoidSupport({0.6f, 0.4f, 0.5f}, power));
    for (std::size_t kind = 0; kind < supports.size(); ++kind) {
        Scene scene;
        scene.AddGround();
        const std::vector<Body> bodies = Tumble(scene, Custom(supports[kind]));
        float deepest = 0;
        for (int step = 0; step < 25 * 60; ++step) {
            scene.Step();
            for (const Body& body : bodies) deepest = std::min(deepest, Lowest(body, supports[kind]));
        }
        EXPECT_GT(deepest, -0.03f) << kind;
        for (const Body& body : bodies) {
            EXPECT_TRUE(body->IsSleeping()) << kind;
            EXPECT_NEAR(Lowest(body, supports[kind]), 0, 3e-3) << kind;
        }
    }
}

TEST_P(ConvexRest, SmallFlatShapesThatLandHardRiseOutOfTheGroundAndSleep) {
    for (const auto& [shapes, support] : {std::pair(Cylinders(0.05f, 0.01f), CylinderSupport(0.05f, 0.01f)),
                                          std::pair(Cones(0.1f, 0.03f), ConeSupport(0.1f, 0.03f))}) {
        for (const Shape& shape : TrulyRound(shapes)) {
            Scene scene;
            scene.AddGround();
            const std::vector<Body> bodies = Tumble(scene, shape);
            scene.Run(25);
            for (const Body& body : bodies) {
                EXPECT_TRUE(body->IsSleeping()) << static_cast<int>(shape->GetType());
                EXPECT_NEAR(Lowest(body, support), 0, 1e-3) << static_cast<int>(shape->GetType());
            }
        }
    }
}

TEST_P(ConvexRest, AOneFunctionRodStandsOnItsEnd) {
    Scene scene;
    scene.AddGround();
    const Body rod =
        scene.Add({.collider = Custom(CylinderSupport(0.04f, 0.5f)), .position = 0.51f * kY, .rotation = Turn(1, kX)});
    scene.RunUntilAsleep(rod);
    EXPECT_NEAR(rod->GetPosition().y, 0.5, 1e-3);
}

TEST_P(ConvexRest, AConeThatIsSetDownTiltedSettlesOnItsBaseOnACylinder) {
    for (std::size_t i = 0; i < 2; ++i) {
        Scene scene;
        scene.AddGround();
        scene.Add({.collider = Cylinders(0.7f, 0.5f)[i], .position = 0.5f * kY});
        const Body cone =
            scene.Add({.collider = Cones(0.5f, 0.5f)[i], .position = 1.7f * kY, .rotation = Turn(15, kZ)});
        scene.RunUntilAsleep(cone);
        EXPECT_NEAR(cone->GetPosition().y, 1.5, 5e-3) << i;
        EXPECT_TRUE(Near(cone->GetRotation() * kY, kY, 5e-3)) << i;
    }
}

TEST_P(ConvexRest, ATaperedCapsuleLiesOnBothItsBalls) {
    Scene scene;
    scene.AddGround();
    const Body club = scene.Add(
        {.collider = std::make_shared<TaperedCapsuleCollider>(0.3f, 0.2f, 0.8f), .position = kY, .rotation = kLying});
    scene.RunUntilAsleep(club);
    EXPECT_NEAR((club->GetPosition() + club->GetRotation() * (-0.8f * kY)).y, 0.3, 2e-3);
    EXPECT_NEAR((club->GetPosition() + club->GetRotation() * (0.8f * kY)).y, 0.2, 2e-3);
}

TEST_P(ConvexRest, AMarginLeavesNoGap) {
    for (const Shape& shape :
         {Cylinders(0.5f, 0.5f)[0], Cylinders(0.5f, 0.5f)[1], Cones(0.8f, 0.5f)[0],
          Shape(Custom(BoxSupport(vec3(0.5f)))),
          Shape(std::make_shared<ConvexHullCollider>(RegularPolygon(8, 0.5f / std::cos(kPi / 8)), 0.5f))}) {
        shape->SetMargin(0.1f);
        if (shape->GetType() == ColliderType::ConvexHull) shape->SetRotation(Turn(22.5f, kZ));
        Scene scene;
        scene.AddGround();
        const Body body = scene.Add({.collider = shape, .position = 0.6f * kY});
        scene.RunUntilAsleep(body);
        EXPECT_NEAR(body->GetPosition().y, 0.5, 2e-3) << static_cast<int>(shape->GetType());
    }
}

// Friction keeps the angular momentum about the line of contact, which leaves 1 / (1 + I / m r^2) of the speed.
void ExpectSlideTurnsToSmoothRoll(const Shape& shape, float inertiaShare) {
    SCOPED_TRACE(static_cast<int>(shape->GetType()));
    Scene scene;
    scene.AddGround();
    const Body body =
        scene.Add({.collider = shape, .position = {-40, 0.5f, 0}, .rotation = kLying, .velocity = 6.0f * kX});
    scene.Run(1);
    const float speed = body->GetLinearVelocity().x;
    EXPECT_NEAR(speed, 6 / (1 + inertiaShare), 0.04);
    float bump = 0;
    float sink = 0;
    for (int step = 0; step < 600; ++step) {
        scene.Step();
        bump = std::max(bump, std::abs(body->GetLinearVelocity().y));
        sink = std::max(sink, std::abs(body->GetPosition().y - 0.5f));
    }
    EXPECT_LT(bump, 0.01f);
    EXPECT_LT(sink, 2e-3f);
    EXPECT_LT(body->GetLinearVelocity().x, 1.001f * speed);
    EXPECT_GT(body->GetLinearVelocity().x, 0.99f * speed);
    EXPECT_NEAR(body->GetPosition().z, 0, 0.05);
}

CAIRN_BACKEND_SUITE(ConvexRolling);

TEST_P(ConvexRolling, ASlidingCylinderRollsOnAtTwoThirdsOfItsSpeed) {
    for (const float halfHeight : {0.05f, 0.4f}) {
        for (const Shape& cylinder : TrulyRound(Cylinders(0.5f, halfHeight)))
            ExpectSlideTurnsToSmoothRoll(cylinder, 0.5f);
    }
}

TEST(OneFunctionBall, ThatSlidesRollsOnAtFiveSeventhsOfItsSpeed) {
    ExpectSlideTurnsToSmoothRoll(Custom(EllipsoidSupport(vec3(0.5f))), 0.4f);
}

// It turns about its line of contact, which here runs from the tip at the origin along Z.
TEST_P(ConvexRolling, AConeCirclesItsTipAndKeepsItsEnergy) {
    for (const Shape& cone : TrulyRound(Cones(0.5f, 0.6f))) {
        SCOPED_TRACE(static_cast<int>(cone->GetType()));
        Scene scene;
        scene.AddGround(1);
        const quat lying = Turn(-90 - glm::degrees(std::atan(0.5f / 1.2f)), kX);
        const vec3 spin = 3.0f * kZ;
        const vec3 center = lying * (-0.9f * kY);
        const Body body = scene.Add({.collider = cone,
                                     .position = lying * (-0.6f * kY),
                                     .rotation = lying,
                                     .velocity = glm::cross(spin, center),
                                     .spin = spin,
                                     .friction = 1});
        const float motion = Energy(body) - kGravity * center.y;
        float bump = 0;
        for (int step = 0; step < 300; ++step) {
            scene.Step();
            bump = std::max(bump, std::abs(CenterOfMass(body).y - center.y));
            ASSERT_LT(Energy(body) - kGravity * center.y, 1.01f * motion) << step;
        }
        EXPECT_LT(bump, 2e-3f);
        EXPECT_GT(Energy(body) - kGravity * center.y, 0.8f * motion);
        EXPECT_TRUE(Near(body->GetPosition() + body->GetRotation() * (0.6f * kY), kZero, 0.1));
    }
}

TEST_P(ConvexRolling, RockingAndWobblingShapesGainNoEnergy) {
    std::vector<Shape> shapes{Cylinders(0.5f, 0.1f)[0], Cylinders(0.5f, 0.1f)[1],
                              Custom(EllipsoidSupport({0.7f, 0.3f, 0.5f})),
                              std::make_shared<TaperedCapsuleCollider>(0.5f, 0.2f, 0.3f)};
    for (const float power : {2.5f, 4.0f, 8.0f})
        shapes.push_back(Custom(SuperellipsoidSupport({0.6f, 0.4f, 0.5f}, power)));
    for (std::size_t kind = 0; kind < shapes.size(); ++kind) {
        Scene scene(GetParam(), {.sleepingEnabled = false});
        scene.AddGround();
        const Body body =
            scene.Add({.collider = shapes[kind], .position = 0.8f * kY, .rotation = Turn(25, kZ), .spin = {1, 3, 0}});
        float least = Energy(body);
        float gain = 0;
        for (int step = 0; step < 1200; ++step) {
            scene.Step();
            least = std::min(least, Energy(body));
            gain = std::max(gain, Energy(body) - least);
        }
        EXPECT_LT(gain, kGravity * 0.01f) << kind << ": more than climbing out of a centimetre of overlap gives";
    }
}

TEST_P(ConvexRest, ARockingEggOrWeightedBallGainsNoEnergy) {
    for (const vec3& radii : {vec3{0.1f, 0.03f, 0.07f}, vec3{0.7f, 0.3f, 0.5f}, vec3{0.2f}}) {
        SCOPED_TRACE(radii.x);
        Scene scene;
        scene.AddGround();
        const auto egg = Ball(1);
        egg->SetScale(radii);
        const Body body = scene.Add({.collider = egg, .position = radii.y * kY, .spin = kZ});
        if (radii.x == radii.y) body->SetCenterOfMass(-0.1f * kY);
        float fastest = 0;
        for (int step = 0; step < 1200; ++step) {
            scene.Step();
            fastest = std::max(fastest, glm::length(body->GetAngularVelocity()));
        }
        EXPECT_LT(fastest, 1);
        body->SetAngularDamping(5);
        scene.Run(10);
        EXPECT_TRUE(body->IsSleeping());
    }
}

}  // namespace
}  // namespace cairn::test
