// Mass properties, and the scale, rotation and offset of colliders.
#include "support/scene.h"

#include <algorithm>
#include <array>
#include <functional>
#include <limits>
#include <map>
#include <numbers>
#include <random>

namespace cairn::test {
namespace {

using glm::mat3;

constexpr float kPi = std::numbers::pi_v<float>;
constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
const quat kAskew = Turn(50, glm::normalize(vec3(1, 2, -3)));

mat3 Tensor(const vec3& moments, const quat& axes = Turn(0, kY)) {
    const mat3 turn = glm::mat3_cast(axes);
    return turn * mat3(moments.x, 0, 0, 0, moments.y, 0, 0, 0, moments.z) * glm::transpose(turn);
}

/// For 1 kg, from the mean square of each coordinate.
vec3 Moments(const vec3& spread) { return {spread.y + spread.z, spread.x + spread.z, spread.x + spread.y}; }

void ExpectNear(const mat3& actual, const mat3& expected, double tolerance) {
    for (int column = 0; column < 3; ++column) EXPECT_TRUE(Near(actual[column], expected[column], tolerance));
}

vec3 AngularMomentum(const Body& body) {
    const quat rotation = body->GetRotation();
    return rotation * (body->GetInertiaTensor() * (glm::conjugate(rotation) * body->GetAngularVelocity()));
}

vec3 WorldCenter(const Body& body) { return body->GetPosition() + body->GetRotation() * body->GetCenterOfMass(); }

TEST(Mass, AMirroredTurnedAndOffsetBoxIsTheBoxOfThatSize) {
    const auto box = Box({1, 2, 3});
    box->SetScale({-2, 0.25, 1});
    box->SetRotation(kAskew);
    box->SetOffset({4, 5, 6});
    const vec3 half{2, 0.5, 3};
    const MassProperties mass = box->GetMassProperties();
    EXPECT_NEAR(mass.volume, 24, 1e-4);
    EXPECT_EQ(mass.center, vec3(4, 5, 6));
    ExpectNear(mass.unitInertia, Tensor(Moments(half * half / 3.0f), kAskew), 1e-5);

    const vec3 reach = glm::abs(kAskew * kX) * half.x + glm::abs(kAskew * kY) * half.y + glm::abs(kAskew * kZ) * half.z;
    EXPECT_TRUE(Near(box->GetBounds().low, mass.center - reach, 1e-5));
    EXPECT_TRUE(Near(box->GetBounds().high, mass.center + reach, 1e-5));
}

TEST(Mass, AStretchedBallIsAnEllipsoid) {
    const vec3 radii{1, 2, 3};
    const auto ball = Ball(1);
    ball->SetScale(radii);
    EXPECT_NEAR(ball->GetMassProperties().volume, 8 * kPi, 1e-4);
    ExpectNear(ball->GetMassProperties().unitInertia, Tensor(Moments(radii * radii / 5.0f)), 1e-5);
    EXPECT_TRUE(Near(ball->GetBounds().high, radii, 1e-5));
}

TEST(Mass, ARoundedBoxAgreesWithASumOverAGrid) {
    constexpr int kCells = 60;
    constexpr float kMargin = 0.4f;
    const vec3 half{0.5, 0.8, 1.2};
    glm::dvec3 squares(0);
    double inside = 0;
    for (int i = 0; i < kCells * kCells * kCells; ++i) {
        const vec3 point =
            (vec3(glm::ivec3(i, i / kCells, i / kCells / kCells) % kCells) + 0.5f) * half / (1.0f * kCells);
        if (glm::length(glm::max(point - (half - kMargin), 0.0f)) > kMargin) continue;
        squares += point * point;
        ++inside;
    }
    const auto box = Box(half);
    box->SetMargin(kMargin);
    EXPECT_NEAR(box->GetMassProperties().volume, 8 * 0.48 * inside / (kCells * kCells * kCells), 0.005);
    ExpectNear(box->GetMassProperties().unitInertia, Tensor(Moments(squares / inside)), 0.001);
    EXPECT_TRUE(Near(box->GetBounds().high, half, 1e-6));
}

TEST(Mass, ThePrimitivesMeshesAreClosedAndHoldTheirVolumes) {
    const auto rounded = Box({0.5, 0.8, 1.2});
    rounded->SetMargin(0.3f);
    for (const auto& collider : std::vector<std::shared_ptr<Collider>>{Box({1, 2, 3}), Ball(), Capsule(), rounded}) {
        const auto& [vertices, indices] = *collider->GetMesh();
        std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
        float volume = 0;
        for (std::size_t i = 0; i < indices.size(); i += 3) {
            volume +=
                glm::determinant(mat3(vertices[indices[i]], vertices[indices[i + 1]], vertices[indices[i + 2]])) / 6;
            for (std::size_t k = 0; k < 3; ++k) ++edges[{indices[i + k], indices[i + (k + 1) % 3]}];
        }
        for (const auto& [edge, count] : edges) EXPECT_TRUE(count == 1 && edges.contains({edge.second, edge.first}));
        EXPECT_NEAR(volume / collider->GetMassProperties().volume, 0.99, 0.0101);
    }
}

TEST(Mass, WithADensityItFollowsTheVolumeUntilItIsFixedAgain) {
    Scene scene;
    const auto box = Box();
    const Body body = scene.Add({.collider = box, .mass = 3});
    EXPECT_FLOAT_EQ(body->GetDensity(), 3);
    body->SetDensity(100);
    box->SetScale({2, -3, 1});
    EXPECT_FLOAT_EQ(body->GetMass(), 600);
    body->ApplyImpulse({60, 0, 0});
    EXPECT_FLOAT_EQ(body->GetLinearVelocity().x, 0.1f);

    const auto ball = Ball(3);
    body->SetCollider(ball);
    EXPECT_NEAR(body->GetMass(), 3600 * kPi, 0.01);
    EXPECT_EQ(body->GetDensity(), 100);

    body->SetMass(body->GetMass());
    ball->SetRadius(1);
    EXPECT_NEAR(body->GetMass(), 3600 * kPi, 0.01);
    body->SetDensity(0);
    EXPECT_EQ(body->GetInverseMass(), 0);
}

TEST(Mass, AnImpulseActsThroughTheOverriddenCenterAndTensor) {
    Scene scene;
    const auto box = Box({1, 2, 3});
    box->SetRotation(Turn(20, kX));
    const quat rotation = Turn(70, kY);
    const Body body = scene.Add({.collider = box, .position = {1, 2, 3}, .rotation = rotation, .mass = 2});
    const mat3 natural = body->GetInertiaTensor();
    const mat3 tensor = Tensor({2, 3, 4}, kAskew);
    body->SetCenterOfMass({0.5, 0, -1});
    body->SetInertiaTensor(tensor);
    EXPECT_EQ(body->GetPosition(), vec3(1, 2, 3));
    EXPECT_EQ(body->GetRotation(), rotation);
    EXPECT_EQ(body->GetCenterOfMass(), vec3(0.5, 0, -1));
    ExpectNear(body->GetInertiaTensor(), tensor, 1e-6);

    const vec3 impulse{1, -2, 0.5};
    const vec3 point{2, 2, 2};
    body->ApplyImpulse(impulse, point);
    EXPECT_TRUE(Near(AngularMomentum(body), glm::cross(point - WorldCenter(body), impulse), 1e-5));

    body->ResetMassProperties();
    EXPECT_EQ(body->GetCenterOfMass(), kZero);
    EXPECT_EQ(body->GetInertiaTensor(), natural);
}

TEST(Mass, ABodyWithAnOffAxisTensorTumblesAboutItsCenterAndKeepsItsMomentum) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const Body body = scene.Add({.spin = {3, 1, -2}});
    body->SetInertiaTensor(Tensor({1, 2, 2.5}, kAskew));
    body->SetCenterOfMass({1, 0, 0});
    const vec3 momentum = AngularMomentum(body);
    float wander = 0;
    for (int step = 0; step < 600; ++step) {
        scene.Step();
        wander = std::max(wander, glm::distance(body->GetAngularVelocity(), {3, 1, -2}));
    }
    EXPECT_GT(wander, 0.5);
    EXPECT_TRUE(Near(AngularMomentum(body), momentum, 1e-3 * glm::length(momentum)));
    EXPECT_TRUE(Near(WorldCenter(body), kX, 1e-5));
}

TEST(Mass, ABallWeightedOnOneSideRollsThatSideDown) {
    Scene scene;
    scene.AddGround();
    const Body ball = scene.Add({.collider = Ball(), .position = {0, 0.5, 0}});
    ball->SetCenterOfMass({0.3, 0, 0});
    ball->SetAngularDamping(4);
    scene.Run(5);
    EXPECT_TRUE(Near(ball->GetRotation() * kX, -kY, 0.05));
    EXPECT_NEAR(ball->GetPosition().y, 0.5, 0.005);
}

TEST(BodyFrame, SettersGiveTheSameBitsInAnyOrder) {
    const auto hashAfter = [](std::minstd_rand::result_type seed) {
        Scene scene(Backend::CPU, {.threadCount = 1});
        const auto box = Box({1, 2, 3});
        const Body body = scene.physics.CreateRigidBody();
        body->SetType(BodyType::Static);
        std::vector<std::function<void()>> setters{[&] { body->SetCollider(box); },
                                                   [&] { body->SetType(BodyType::Dynamic); },
                                                   [&] { body->SetPosition({0.1, -7.3, 100.7}); },
                                                   [&] { body->SetRotation(Turn(33, kZ)); },
                                                   [&] { body->SetDensity(7); },
                                                   [&] { body->SetInertiaTensor(Tensor({2, 3, 4}, kAskew)); },
                                                   [&] { body->SetAngularVelocity({1, 2, 3}); },
                                                   [&] { box->SetScale({-1, 0.3, 2}); },
                                                   [&] { box->SetRotation(Turn(10, kX)); },
                                                   [&] { box->SetOffset({0.3, 0.7, 0}); }};
        std::ranges::shuffle(setters, std::minstd_rand(seed));
        for (const auto& set : setters) set();
        EXPECT_EQ(body->GetPosition(), vec3(0.1, -7.3, 100.7));
        EXPECT_EQ(body->GetRotation(), Turn(33, kZ));
        scene.Step(5);
        return scene.physics.GetStateHash();
    };
    const std::uint64_t first = hashAfter(1);
    for (std::minstd_rand::result_type seed = 2; seed < 200; ++seed) EXPECT_EQ(hashAfter(seed), first) << seed;
}

TEST(BodyFrame, TeleportsDoNotDisturbTheRotation) {
    Scene scene;
    std::array<Body, 2> bodies;
    for (Body& body : bodies) {
        body = scene.Add({.spin = {3, 1, -2}});
        body->SetCollisionMask(0);
        body->SetInertiaTensor(Tensor({1, 2, 2.5}, kAskew));
        body->SetCenterOfMass({1, 0, 0});
    }
    for (int step = 0; step < 100; ++step) {
        scene.Step();
        const vec3 position(0.1 * step, 0.3, 0.7);
        bodies[0]->SetPosition(position);
        EXPECT_EQ(bodies[0]->GetPosition(), position);
    }
    EXPECT_EQ(bodies[0]->GetRotation(), bodies[1]->GetRotation());
}

TEST(BodyFrame, TheDrawnPoseIsTheBodysWhateverItsColliderDoes) {
    Scene scene;
    scene.physics.SetGravity(kZero);
    const auto ball = Ball();
    const Body body = scene.Add({.collider = ball, .velocity = {60, 0, 0}, .spin = {0, 6, 0}});
    scene.physics.Update(2.5f * kStep);
    ball->SetRotation(kAskew);
    body->SetInertiaTensor(Tensor({1, 2, 2.5}, Turn(25, kX)));
    EXPECT_TRUE(Near(body->GetInterpolatedPosition(), {1.5, 0, 0}, 1e-4));
    EXPECT_TRUE(Near(body->GetInterpolatedRotation(), glm::angleAxis(0.15f, kY), 1e-3));
}

TEST(Scale, AMirroredCubeHasItsMassAndRestsOnTheGround) {
    Scene scene;
    scene.AddGround();
    const auto box = Box();
    box->SetScale({-1, 1, 1});
    const Body cube = scene.Add({.collider = box, .position = {0, 1, 0}});
    cube->SetDensity(5);
    scene.RunUntilAsleep(cube);
    EXPECT_FLOAT_EQ(cube->GetMass(), 5);
    EXPECT_NEAR(cube->GetPosition().y, 0.5, 0.003);
}

TEST(Scale, ASleeperFollowsItsShapeAsThatGrowsAndShrinks) {
    for (const auto& shape : std::vector<std::shared_ptr<Collider>>{Box(), Ball()}) {
        Scene scene;
        scene.AddGround();
        const Body body = scene.Add({.collider = shape, .position = {0, 0.5, 0}});
        for (const vec3& scale : {vec3(1), vec3(2), vec3(2, 0.5, 3), vec3(-1, -0.8, -1)}) {
            shape->SetScale(scale);
            EXPECT_FALSE(body->IsSleeping());
            scene.RunUntilAsleep(body);
            EXPECT_TRUE(Near(body->GetPosition(), {0, std::abs(scale.y) / 2, 0}, 0.01));
        }
    }
}

TEST(Mass, BadInputIsRejectedByNameAndChangesNothing) {
    Scene scene;
    const auto box = Box();
    const Body body = scene.Add({.collider = box});
    const mat3 tensor = body->GetInertiaTensor();
    const auto expectRejected = [&](const std::string& call, const std::string& why) {
        const std::vector<std::string> log = scene.TakeLog();
        ASSERT_EQ(log.size(), 1U) << call;
        EXPECT_TRUE(log[0].find(call) != std::string::npos && log[0].find(why) != std::string::npos) << log[0];
    };
    for (const float bad : {kNan, std::numeric_limits<float>::infinity(), -1e30f}) {
        box->SetScale({1, bad, 1});
        expectRejected("SetScale", "factor");
        box->SetRotation({1, 0, bad, 0});
        expectRejected("SetRotation", "quaternion");
        box->SetMargin(bad);
        expectRejected("SetMargin", "margin");
        body->SetDensity(bad);
        expectRejected("SetDensity", "density");
        body->SetCenterOfMass({0, 0, bad});
        expectRejected("SetCenterOfMass", "coordinate");
        for (int entry = 0; entry < 9; ++entry) {
            mat3 spoilt(1);
            spoilt[entry / 3][entry % 3] = spoilt[entry % 3][entry / 3] = bad;
            body->SetInertiaTensor(spoilt);
            expectRejected("SetInertiaTensor", "tensor");
        }
    }
    box->SetScale({1, 0, 1});
    expectRejected("SetScale", "factor");
    body->SetInertiaTensor({1, 0.5, 0, 0, 1, 0, 0, 0, 1});
    expectRejected("SetInertiaTensor", "symmetric");
    body->SetInertiaTensor({1, 2, 0, 2, 1, 0, 0, 0, 1});
    expectRejected("SetInertiaTensor", "positive definite");

    EXPECT_EQ(scene.physics.GetStats().rejectedCalls, 3 * 14 + 3U);
    EXPECT_EQ(body->GetInertiaTensor(), tensor);
    EXPECT_EQ(body->GetCenterOfMass(), kZero);
    EXPECT_EQ(box->GetBounds().high, vec3(0.5));
}

TEST(Mass, TheExtremesOfSizeScaleAndDensityStayFinite) {
    for (const float length : {1e-5f, 1e6f}) {
        for (const vec3& scale : {vec3(1e-4f), vec3(1e4), vec3(1e-4, -1e4, 1)}) {
            for (const float density : {1e-6f, 1e9f}) {
                Scene scene(Backend::CPU, {.threadCount = 1});
                scene.AddGround();
                for (const auto& shape : std::vector<std::shared_ptr<Collider>>{Box(vec3(length)), Ball(length)}) {
                    shape->SetScale(scale);
                    const Body body = scene.Add({.collider = shape, .rotation = kAskew, .spin = {1, 2, 3}});
                    body->SetDensity(density);
                    scene.Step(5);
                    EXPECT_GT(body->GetMass(), 0);
                    EXPECT_TRUE(std::isfinite(glm::length(body->GetPosition() + body->GetAngularVelocity())));
                }
            }
        }
    }
}

TEST(BodyFrame, ADestroyedBodyLeavesNothingToTheNextInItsSlot) {
    Scene scene;
    const Body old = scene.Add({});
    old->SetCenterOfMass(kX);
    old->SetInertiaTensor(mat3(9));
    old->SetDensity(9);
    old->SetBullet(true);
    EXPECT_TRUE(old->IsBullet());
    scene.physics.DestroyRigidBody(old);
    old->SetInertiaTensor(mat3(9));
    old->ResetMassProperties();
    scene.Step();
    for (const Body& body : {old, scene.physics.CreateRigidBody()}) {
        EXPECT_EQ(body->GetCenterOfMass(), kZero);
        ExpectNear(body->GetInertiaTensor(), mat3(0.1f), 1e-6);
        EXPECT_NEAR(body->GetDensity(), 6 / kPi, 1e-5);
        EXPECT_FALSE(body->IsBullet());
    }
}

}  // namespace
}  // namespace cairn::test
