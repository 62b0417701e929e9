// Bodies that touch: resting, friction, bouncing and overlap.
#include "support/scene.h"

#include <algorithm>
#include <cmath>

namespace cairn::test {
namespace {

/// The greatest height that the body reaches while moving up, within a time.
float Apex(Scene& scene, const Body& body, float seconds) {
    float apex = -INFINITY;
    for (int step = 0; step < int(seconds / kStep); ++step) {
        const bool rising = body->GetLinearVelocity().y > 0;
        scene.Step();
        if (rising) apex = std::max(apex, body->GetPosition().y);
    }
    return apex;
}

CAIRN_BACKEND_SUITE(Resting);

TEST_P(Resting, EveryColliderRestsOnEveryOther) {
    const BodyDefinition poses[] = {
        {.collider = Box()},
        {.collider = Box(), .rotation = Turn(45, kY)},
        {.collider = Ball()},
        {.collider = Capsule(), .rotation = Turn(90, kX)},
        {.collider = Capsule(), .rotation = Turn(90, kZ)},
        {.collider = Capsule(0.3f, 0.2f)},
    };  // Each is 1 m high.
    Scene scene(GetParam(), {.sleepingEnabled = false});
    std::vector<std::pair<Body, vec3>> rests;
    for (std::size_t i = 0; i < std::size(poses); ++i) {
        for (std::size_t j = 0; j < std::size(poses); ++j) {
            BodyDefinition lower = poses[i], upper = poses[j];
            lower.type = BodyType::Static;
            lower.position = {4 * i, 0, 4 * j};
            upper.position = lower.position + 1.05f * kY;
            scene.Add(lower);
            rests.emplace_back(scene.Add(upper), lower.position + kY);
        }
    }
    scene.Run(0.75f);  // Many of these are balanced on a point, and rounding would topple them in the end.
    for (const auto& [body, rest] : rests) {
        EXPECT_TRUE(Near(body->GetPosition(), rest, 0.005));
        EXPECT_TRUE(Near(body->GetLinearVelocity(), kZero, 0.02)) << "at " << rest.x << ", " << rest.z;
    }
}

TEST_P(Resting, CrossedBoxEdgesHoldEachOtherApart) {
    Scene scene(GetParam());
    scene.Add({.type = BodyType::Static, .rotation = Turn(45, kX)});
    const Body upper = scene.Add({.position = 1.45f * kY, .rotation = Turn(45, kZ)});
    scene.Run(0.5f);
    EXPECT_TRUE(Near(upper->GetPosition(), std::sqrt(2.0f) * kY, 0.005));
}

TEST_P(Resting, TiltedBodiesToppleAndLieFlat) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 1.5f * kY, .rotation = Turn(35, {1, 0, 2})});
    const Body capsule = scene.Add({.collider = Capsule(0.2f, 0.6f), .position = {8, 1, 0}, .rotation = Turn(30, kX)});
    scene.Run(2.5f);
    EXPECT_NEAR(box->GetPosition().y, 0.5, 0.005);
    EXPECT_TRUE(box->IsSleeping());
    EXPECT_NEAR(capsule->GetPosition().y, 0.2, 0.005);
    EXPECT_NEAR((capsule->GetRotation() * kY).y, 0, 0.005);
}

TEST_P(Resting, ABoxTipsOffALedgeOnlyIfItsCentreOfMassOverhangs) {
    Scene scene(GetParam());
    scene.Add({.collider = Box({5, 0.5f, 5}), .type = BodyType::Static, .position = {-5, -0.5f, 0}});
    const Body safe = scene.Add({.position = {-0.05f, 0.5f, -2}});
    const Body doomed = scene.Add({.position = {0.05f, 0.5f, 2}});
    scene.Run(2);
    EXPECT_TRUE(Near(safe->GetPosition(), {-0.05f, 0.5f, -2}, 0.005));
    EXPECT_LT(doomed->GetPosition().y, -0.5);
}

TEST_P(Resting, AnOffsetColliderRestsWithItsOriginElsewhere) {
    Scene scene(GetParam());
    scene.AddGround();
    const auto shape = Box();
    shape->SetOffset({3, 2, 0});
    const Body box = scene.Add({.collider = shape, .position = -1.4f * kY});
    scene.Run(1);
    EXPECT_TRUE(Near(box->GetPosition(), -1.5f * kY, 0.005));
    EXPECT_TRUE(Near(box->GetRotation(), Turn(0, kY), 0.002));
}

TEST_P(Resting, ADieAndAFiftyMetreBlockBothLandAtTheSameSettings) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body die = scene.Add({.collider = Box(vec3{0.005f}), .position = 0.01f * kY, .mass = 0.001f});
    const Body block = scene.Add({.collider = Box(vec3{25}), .position = {50, 26, 0}, .mass = 3e8f});
    scene.RunUntilAsleep(die);
    scene.RunUntilAsleep(block);
    EXPECT_NEAR(die->GetPosition().y, 0.005, 0.01 * 0.01);  // 1% of its size.
    EXPECT_NEAR(block->GetPosition().y, 25, 0.001 * 50);
}

TEST_P(Resting, TenThousandBodiesPileUpWhereRoomWasReservedForTen) {
    Scene scene(GetParam());
    scene.physics.SetMaxGPUObjects(10);
    scene.AddGround();
    scene.Step();
    const auto cube = Box();
    std::vector<std::pair<Body, float>> rests;
    for (int x = -25; x < 25; ++x) {
        for (int z = -25; z < 25; ++z) {
            for (int level = 0; level < 4; ++level) {
                const vec3 position = 1.05f * vec3{x, level + 0.5, z};
                rests.emplace_back(scene.Add({.collider = cube, .position = position}), level + 0.5);
            }
        }
    }
    scene.Run(0.5f);
    for (const auto& [body, height] : rests) ASSERT_NEAR(body->GetPosition().y, height, 0.02);
}

/// Adds a slope, and a body at rest on it with its centre 0.5 m above the surface. Downhill is the body's -X.
Body AddOnSlope(Scene& scene, float degrees, const std::shared_ptr<Collider>& collider) {
    const quat tilt = Turn(30, kY) * Turn(degrees, kZ);
    scene.Add({.collider = Box({20, 0.5f, 20}), .type = BodyType::Static, .position = tilt * -kY, .rotation = tilt});
    return scene.Add({.collider = collider, .rotation = tilt});
}

CAIRN_BACKEND_SUITE(Friction);

TEST_P(Friction, HoldsABoxOnASlopeBelowTheFrictionAngle) {
    Scene scene(GetParam(), {.sleepingEnabled = false});
    const Body box = AddOnSlope(scene, 25, Box());  // atan 0.5 is 26.6°.
    scene.Run(2);
    EXPECT_TRUE(Near(box->GetPosition(), kZero, 0.005));
}

TEST_P(Friction, LetsABoxSlideDownASteeperSlope) {
    Scene scene(GetParam());
    const Body box = AddOnSlope(scene, 35, Box());
    const vec3 downhill = box->GetRotation() * -kX;
    scene.Run(1);
    const float speed = kGravity * (std::sin(glm::radians(35.0f)) - 0.5f * std::cos(glm::radians(35.0f)));
    EXPECT_TRUE(Near(box->GetLinearVelocity(), speed * downhill, 0.01 * speed));
}

TEST_P(Friction, RollsABallDownASlopeAtFiveSeventhsOfTheSlidingRate) {
    Scene scene(GetParam());
    const Body ball = AddOnSlope(scene, 20, Ball());
    const quat tilt = ball->GetRotation();
    scene.Run(1);
    const float speed = 5.0f / 7 * kGravity * std::sin(glm::radians(20.0f));
    EXPECT_TRUE(Near(ball->GetLinearVelocity(), speed * (tilt * -kX), 0.01 * speed));
    EXPECT_TRUE(Near(ball->GetAngularVelocity(), speed / 0.5f * (tilt * kZ), 0.02 * speed));
}

TEST_P(Friction, OfAPairIsTheGeometricMean) {
    Scene scene(GetParam());
    scene.AddGround(0.8f);
    const Body rough = scene.Add({.position = 0.5f * kY, .velocity = 5.0f * kX, .friction = 0.2f});
    const Body smooth = scene.Add({.position = {0, 0.5f, 3}, .velocity = 5.0f * kX, .friction = 0});
    scene.Run(0.5f);
    EXPECT_NEAR(rough->GetLinearVelocity().x, 5 - 0.4 * kGravity * 0.5, 0.02);
    EXPECT_NEAR(smooth->GetLinearVelocity().x, 5, 1e-3);
}

TEST_P(Friction, StopsABoxThatSpinsOnTheGround) {
    // With 1 N m s to lose, it takes 0.29 s if the weight is on the corners and 0.53 s if it is spread evenly.
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = 0.5f * kY, .spin = 6.0f * kY});
    scene.Run(0.25f);
    EXPECT_GT(box->GetAngularVelocity().y, 0.5);
    scene.Run(0.35f);
    EXPECT_TRUE(Near(box->GetAngularVelocity(), kZero, 0.01));
    EXPECT_TRUE(Near(box->GetPosition(), 0.5f * kY, 0.005));
}

CAIRN_BACKEND_SUITE(Impact);

TEST_P(Impact, ABoxDroppedFlatRisesStraightToTheSquareOfTheSmallerRestitution) {
    Scene scene(GetParam());
    scene.AddGround(0.5f, 0.9f);
    const Body box = scene.Add({.position = 2.5f * kY, .restitution = 0.6f});
    EXPECT_NEAR(Apex(scene, box, 1.2f) - 0.5, 2 * 0.6 * 0.6, 0.02);
    EXPECT_TRUE(Near(box->GetAngularVelocity(), kZero, 0.05));
    EXPECT_TRUE(Near(box->GetLinearVelocity() * (kX + kZ), kZero, 0.02));
}

TEST_P(Impact, ACubeDroppedFlatWithNoRestitutionStaysWhereItLands) {
    for (const float side : {0.01f, 1.0f}) {
        Scene scene(GetParam());
        scene.AddGround();
        const Body cube = scene.Add({.collider = Box(vec3{side / 2}), .position = 1.5f * side * kY});
        scene.RunUntilAsleep(cube);
        EXPECT_TRUE(Near(cube->GetPosition(), side / 2 * kY, 0.01 * side));
    }
}

TEST_P(Impact, WithNoRestitutionADroppedBallStaysDown) {
    Scene scene(GetParam());
    scene.AddGround(0.5f, 1);
    const Body ball = scene.Add({.collider = Ball(), .position = 2.5f * kY});
    EXPECT_LT(Apex(scene, ball, 1.2f), 0.505);
    EXPECT_NEAR(ball->GetPosition().y, 0.5, 0.005);
}

TEST_P(Impact, AFastElasticBallLeavesAWallAsFastAsItCame) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    scene.Add({.collider = Box({1, 50, 50}), .type = BodyType::Static, .position = kX, .restitution = 1});
    std::vector<Body> balls;
    for (int start = 0; start < 20; ++start) {  // The starts span the 1 m that a ball covers in a step.
        const vec3 position{-3 - 0.05 * start, 0, 2 * start};
        balls.push_back(
            scene.Add({.collider = Ball(), .position = position, .velocity = 60.0f * kX, .restitution = 1}));
    }
    scene.Step(10);
    for (const Body& ball : balls) ASSERT_TRUE(Near(ball->GetLinearVelocity(), -60.0f * kX, 0.6));
}

TEST_P(Impact, BallsThatMeetHeadOnPartAtRestitutionTimesTheirClosingSpeed) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const Body light = scene.Add({.collider = Ball(), .velocity = 6.0f * kX, .restitution = 0.5f});
    const Body heavy =
        scene.Add({.collider = Ball(), .position = 2.0f * kX, .velocity = -kX, .mass = 3, .restitution = 0.5f});
    scene.Run(0.5f);
    const float shared = (6 - 3) / 4.0f, parting = 0.5f * 7;
    EXPECT_TRUE(Near(light->GetLinearVelocity(), (shared - 0.75f * parting) * kX, 0.02));
    EXPECT_TRUE(Near(heavy->GetLinearVelocity(), (shared + 0.25f * parting) * kX, 0.02));
}

/// What an isolated group of bodies conserves, or in the case of energy cannot gain.
struct Totals {
    explicit Totals(const std::vector<Body>& bodies) {
        for (const Body& body : bodies) {
            const vec3 velocity = body->GetLinearVelocity(), spin = body->GetAngularVelocity();
            const quat rotation = body->GetRotation();
            const vec3 linear = body->GetMass() * velocity;
            const vec3 angular = rotation * (body->GetInertiaTensor() * (glm::conjugate(rotation) * spin));
            momentum += linear;
            angularMomentum += angular + glm::cross(body->GetPosition(), linear);
            energy += (glm::dot(linear, velocity) + glm::dot(angular, spin)) / 2;
        }
    }

    vec3 momentum{0};
    vec3 angularMomentum{0};
    float energy = 0;
};

TEST_P(Impact, AGlancingCollisionKeepsMomentumAndLosesEnergy) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const std::vector<Body> bodies{
        scene.Add({.collider = Box({0.4f, 0.9f, 0.6f}), .spin = {0, 1, 2}, .mass = 3, .restitution = 0.5f}),
        scene.Add({.collider = Capsule(), .position = {-3, 0.7f, 0}, .velocity = 5.0f * kX, .restitution = 0.5f}),
        scene.Add({.collider = Ball(), .position = {0, -0.5f, 3}, .velocity = -4.0f * kZ, .mass = 2}),
    };
    const Totals before(bodies);
    scene.Run(1.5f);
    const Totals after(bodies);
    EXPECT_GT(glm::length(bodies[0]->GetLinearVelocity()), 0.5) << "The box was not hit.";
    EXPECT_TRUE(Near(after.momentum, before.momentum, 1e-4 * glm::length(before.momentum)));
    EXPECT_TRUE(Near(after.angularMomentum, before.angularMomentum, 0.02 * glm::length(before.angularMomentum)));
    EXPECT_LT(after.energy, before.energy);
}

CAIRN_BACKEND_SUITE(Overlap);

TEST_P(Overlap, AHalfBuriedBodyRisesToTheSurfaceAndNoFarther) {
    Scene scene(GetParam());
    scene.AddGround(0.5f, 1);
    const std::vector<Body> bodies{
        scene.Add({.restitution = 1}),
        scene.Add({.collider = Ball(), .position = 3.0f * kX, .restitution = 1}),
        scene.Add({.collider = Capsule(), .position = 6.0f * kX, .rotation = Turn(90, kX), .restitution = 1}),
    };
    for (int step = 0; step < 90; ++step) {
        scene.Step();
        for (const Body& body : bodies) ASSERT_LT(body->GetPosition().y, 0.52) << "at step " << step;
    }
    for (const Body& body : bodies) EXPECT_NEAR(body->GetPosition().y, 0.5, 0.005);
}

TEST_P(Overlap, BodiesMadeInTheSamePlacePartWithoutBeingLaunched) {
    Scene scene(GetParam());
    scene.physics.SetGravity(kZero);
    const std::shared_ptr<Collider> shapes[] = {Box(), Ball(), Capsule()};
    std::vector<std::pair<Body, Body>> pairs;
    for (const auto& first : shapes) {
        for (const auto& second : shapes) {
            const vec3 position{10 * pairs.size(), 0, 0};
            const Body body = scene.Add({.collider = first, .position = position});
            pairs.emplace_back(body, scene.Add({.collider = second, .position = position}));
        }
    }
    scene.Run(2);
    for (const auto& [a, b] : pairs) {
        SCOPED_TRACE(a->GetPosition().x);
        EXPECT_GT(glm::distance(a->GetPosition(), b->GetPosition()), 0.99);  // Each holds a ball 1 m across.
        EXPECT_TRUE(Near(a->GetLinearVelocity(), b->GetLinearVelocity(), 0.1));
    }
}

}  // namespace
}  // namespace cairn::test
