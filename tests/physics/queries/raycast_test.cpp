#include "referee/random.h"
#include "support/scene.h"

#include <algorithm>
#include <cmath>
#include <optional>

namespace cairn::test {
namespace {

/// Every collider is a box, which may be flat or a point, grown by a radius. That gives an exact signed distance.
class Solid {
public:
    explicit Solid(const Body& body) : m_Inverse(glm::conjugate(glm::dquat{body->GetRotation()})) {
        const Collider* collider = body->GetCollider().get();
        m_Center = body->GetPosition() + body->GetRotation() * collider->GetOffset();
        if (const auto* box = dynamic_cast<const BoxCollider*>(collider)) m_Core = box->GetHalfExtents();
        if (const auto* ball = dynamic_cast<const SphereCollider*>(collider)) m_Radius = ball->GetRadius();
        if (const auto* capsule = dynamic_cast<const CapsuleCollider*>(collider)) {
            m_Core.y = capsule->GetHalfHeight();
            m_Radius = capsule->GetRadius();
        }
    }

    [[nodiscard]] double Distance(const glm::dvec3& point) const {
        const glm::dvec3 beyond = glm::abs(m_Inverse * (point - m_Center)) - m_Core;
        return glm::length(glm::max(beyond, 0.0)) + std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0) - m_Radius;
    }

    /// How far a ray goes before it is within `skin` of the solid, found by advancing by the distance to it.
    [[nodiscard]] double March(const glm::dvec3& origin, const glm::dvec3& direction, double skin, double limit) const {
        double travelled = 0;
        while (travelled < limit) {
            const double distance = Distance(origin + travelled * direction) - skin;
            if (distance < 1e-5) return travelled;
            travelled += distance;
        }
        return limit;
    }

private:
    glm::dquat m_Inverse;
    glm::dvec3 m_Center{0};
    glm::dvec3 m_Core{0};
    double m_Radius = 0;
};

/// Bodies of every shape and type, drifting and turning without colliding.
std::vector<Body> AddDriftingCloud(Scene& scene, referee::Random& random) {
    std::vector<Body> bodies;
    for (std::size_t i = 0; i < 150; ++i) {
        const vec3 size = random.Cube(0.5f) + 0.6f;
        const std::shared_ptr<Collider> shapes[] = {Box(size), Ball(size.x), Capsule(size.x, size.y)};
        constexpr BodyType kTypes[] = {BodyType::Static, BodyType::Kinematic, BodyType::Dynamic, BodyType::Dynamic};
        shapes[i % 3]->SetOffset(random.Cube(0.5f));
        bodies.push_back(scene.Add({.collider = shapes[i % 3],
                                    .type = kTypes[i % 4],
                                    .position = random.Cube(10),
                                    .rotation = Turn(120, random.Direction()),
                                    .velocity = random.Cube(8),
                                    .spin = random.Cube(5)}));
        bodies.back()->SetCollisionMask(0);
    }
    return bodies;
}

std::optional<float> Cast(const Scene& scene, const vec3& origin, const vec3& direction, float range = INFINITY,
                          std::uint32_t mask = ~0U) {
    RaycastHit hit;
    return scene.physics.Raycast(origin, direction, range, hit, {.mask = mask}) ? std::optional(hit.distance)
                                                                                : std::nullopt;
}

CAIRN_BACKEND_SUITE(Raycast);

TEST(RayDirection, MayHaveAnyLength) {
    Scene scene;
    scene.AddGround();
    for (const float length : {1e-36f, 1e-22f, 1.0f, 1e20f, 1e37f})
        EXPECT_NEAR(Cast(scene, 4.0f * kY, length * vec3{3, -4, 0}).value_or(0), 5, 1e-5) << length;
}

TEST_P(Raycast, AgreesWithMarchingThroughEveryBody) {
    constexpr float kRange = 15;
    constexpr double kSkin = 2e-4;  // The hit must lie between those on solids this much larger and smaller.
    Scene scene(GetParam());
    referee::Random random;
    const std::vector<Body> bodies = AddDriftingCloud(scene, random);
    scene.Step(20);
    const std::vector<Solid> solids(bodies.begin(), bodies.end());

    int hits = 0;
    for (int ray = 0; ray < 2000; ++ray) {
        SCOPED_TRACE(ray);
        const vec3 origin = random.Cube(10), direction = random.Direction();
        double soonest = kRange, latest = kRange;
        for (const Solid& solid : solids) {
            if (solid.Distance(origin) < 0) continue;
            soonest = solid.March(origin, direction, kSkin, soonest);
            latest = solid.March(origin, direction, -kSkin, latest);
        }
        RaycastHit hit;
        hit.distance = kRange;
        const bool found = scene.physics.Raycast(origin, 3.0f * direction, kRange, hit);
        ASSERT_GE(hit.distance, soonest);
        ASSERT_LE(hit.distance, latest);
        if (!found) continue;
        ++hits;
        ASSERT_TRUE(Near(hit.point, origin + hit.distance * direction, 1e-4));
        // Only along the normal does a point get a metre from the body by moving a metre.
        ASSERT_NEAR(Solid(hit.body).Distance(hit.point + hit.normal), 1, kSkin);
    }
    EXPECT_GT(hits, 400);
}

TEST_P(Raycast, SeesEveryEditAtOnce) {
    Scene scene(GetParam());
    const auto shape = Box({1, 2, 3});
    const Body body = scene.Add({.collider = shape, .type = BodyType::Static});
    const auto distance = [&] { return Cast(scene, {10, 50, 0}, -kX).value_or(-1); };
    scene.Step();
    EXPECT_EQ(distance(), -1);
    body->SetPosition(50.0f * kY);
    EXPECT_NEAR(distance(), 9, 1e-5);
    body->SetRotation(Turn(90, kY));
    EXPECT_NEAR(distance(), 7, 1e-5);
    shape->SetHalfExtents(vec3{4});
    EXPECT_NEAR(distance(), 6, 1e-5);
    shape->SetOffset(kZ);
    EXPECT_NEAR(distance(), 5, 1e-5);
    body->SetType(BodyType::Dynamic);
    EXPECT_NEAR(distance(), 5, 1e-5);
    body->SetCollider(Ball(2));
    EXPECT_NEAR(distance(), 8, 1e-5);
    scene.physics.DestroyRigidBody(body);
    EXPECT_EQ(distance(), -1);
    scene.Add({.position = 50.0f * kY});
    EXPECT_NEAR(distance(), 9.5, 1e-5);
}

TEST_P(Raycast, FindsASleeperWithoutWakingIt) {
    Scene scene(GetParam());
    scene.AddGround();
    const Body box = scene.Add({.position = kY});
    scene.RunUntilAsleep(box);
    RaycastHit hit;
    ASSERT_TRUE(scene.physics.Raycast(5.0f * kY, -kY, 10, hit));
    EXPECT_EQ(hit.body, box);
    EXPECT_TRUE(Near(hit.point, kY, 0.005));
    EXPECT_TRUE(box->IsSleeping());
}

TEST_P(Raycast, CastingRaysDoesNotChangeTheSimulation) {
    Scene watched(GetParam()), unwatched(GetParam());
    for (Scene* scene : {&watched, &unwatched}) {
        scene->AddGround();
        for (int i = 0; i < 20; ++i) {
            scene->Add({.position = {0.9 * (i % 5), 0.6 + 0.3 * i, 0}, .spin = kX});
            if (scene == &watched) Cast(watched, 10.0f * kY, -kY);
            scene->Step(2);
        }
    }
    EXPECT_EQ(watched.physics.GetStateHash(), unwatched.physics.GetStateHash());
}

TEST(Ray, NeverHitsTheBodyThatItStartsIn) {
    referee::Random random;
    for (const auto& shape : std::vector<std::shared_ptr<Collider>>{Box({0.3f, 1, 0.6f}), Ball(), Capsule()}) {
        Scene scene;
        const Solid solid(scene.Add({.collider = shape, .rotation = Turn(50, {1, 2, 3})}));
        for (int rays = 0; rays < 100000;) {
            const vec3 origin = random.Cube(1.2f);
            if (solid.Distance(origin) > -1e-5) continue;
            ASSERT_FALSE(Cast(scene, origin, random.Direction())) << "ray " << rays;
            ++rays;
        }
    }
}

TEST(Ray, AlongAnAxisOfAShapeHitsItsEnd) {
    for (const auto& shape : std::vector<std::shared_ptr<Collider>>{Box(vec3{1}), Ball(1), Capsule(), Capsule(1, 0)}) {
        Scene scene;
        scene.Add({.collider = shape});
        EXPECT_NEAR(Cast(scene, 5.0f * kY, -kY).value_or(-1), 4, 1e-5);
        EXPECT_NEAR(Cast(scene, -5.0f * kY, kY).value_or(-1), 4, 1e-5);
        EXPECT_FALSE(Cast(scene, 5.0f * kY, kY));
        EXPECT_FALSE(Cast(scene, {1.01f, 5, 0}, -kY));
    }
}

TEST(Ray, FromAKilometreAwayTellsAMarbleFromAMiss) {
    for (const auto& shape : std::vector<std::shared_ptr<Collider>>{Ball(0.01f), Capsule(0.01f, 0.01f)}) {
        Scene scene;
        scene.Add({.collider = shape});
        EXPECT_NEAR(Cast(scene, {1000, 0, 0.006f}, -kX).value_or(-1), 1000 - 0.008, 1e-3);
        EXPECT_FALSE(Cast(scene, {1000, 0, 0.012f}, -kX));
    }
}

TEST(Ray, StopsAtItsRangeAndThenLeavesTheHitAlone) {
    Scene scene;
    scene.Add({.position = 10.0f * kX});
    EXPECT_TRUE(Cast(scene, kZero, 0.01f * kX, 9.51f));
    RaycastHit hit;
    hit.distance = 123;
    EXPECT_FALSE(scene.physics.Raycast(kZero, 100.0f * kX, 9.49f, hit));
    EXPECT_EQ(hit.distance, 123);
    EXPECT_EQ(hit.body, nullptr);
}

TEST(Ray, PassesThroughGroupsOutsideItsMask) {
    Scene scene;
    scene.Add({.position = 2.0f * kX})->SetCollisionGroup(0b01);
    scene.Add({.position = 4.0f * kX})->SetCollisionGroup(0b10);
    EXPECT_NEAR(Cast(scene, kZero, kX, 10, 0b11).value_or(-1), 1.5, 1e-5);
    EXPECT_NEAR(Cast(scene, kZero, kX, 10, 0b10).value_or(-1), 3.5, 1e-5);
    EXPECT_FALSE(Cast(scene, kZero, kX, 10, 0b100));
}

}  // namespace
}  // namespace cairn::test
