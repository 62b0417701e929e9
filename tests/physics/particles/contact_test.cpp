// Particles against bodies and against each other.
#include "physics/particles/particle_scene.h"
#include "support/zoo.h"

#include <limits>
#include <random>

namespace cairn::test {
namespace {

float Level(float /*x*/, float /*z*/) { return 0; }

std::shared_ptr<Collider> FlatMesh(std::uint32_t cells, float width) {
    const TriangleMesh mesh = GridMesh(cells, width, Level);
    return std::make_shared<MeshCollider>(mesh.vertices, mesh.indices);
}

float DistanceToBodies(const ParticleScene& scene, Index particle) {
    QueryHit hit;
    return scene.physics.FindClosestPoint(scene.At(particle), 100, hit) ? hit.distance : 100;
}

using EveryCollider = BackendTestWith<Species>;
CAIRN_INSTANTIATE_FOR_CASES(EveryCollider, testing::ValuesIn(AllSpecies()));

TEST_P(EveryCollider, HoldsAParticleOneRadiusFromItsSurface) {
    const float hullGap = GetCase().Make()->GetType() == ColliderType::Convex ? ByBackend(0, 0.004f * 0.5f) : 0;
    for (const vec3& scale : {vec3{1}, vec3{1.5f, 0.7f, -1.1f}}) {
        ParticleScene scene({.friction = 100});
        scene.Add({.collider = GetCase().Make(scale), .type = BodyType::Static, .friction = 100});
        for (const vec3& start : {vec3{0.1f, 1, 0.05f}, vec3{-0.12f, 1.5f, 0.1f}}) scene.Throw(start, kZero);
        EXPECT_TRUE(scene.Settles(2));
        for (Index i = 0; i < scene.Count(); ++i) {
            EXPECT_NEAR(DistanceToBodies(scene, i), kRadius, 0.02 * kRadius + hullGap);
            EXPECT_GT(scene.At(i).y, -0.3f);
        }
    }
}

TEST_P(EveryCollider, TurnsBackAParticleOfAnySpeed) {
    for (const float speed : {20.0f, 3000.0f}) {
        ParticleScene scene({.friction = 100, .damping = 0});
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = GetCase().Make(), .type = BodyType::Static, .friction = 100});
        const vec3 start{0.15f, 2, 0.1f};
        RaycastHit hit;
        ASSERT_TRUE(scene.physics.Raycast(start, -kY, 5, hit));
        scene.Throw(start, -speed * kY);
        scene.Step(10);
        EXPECT_TRUE(Near(scene.At(0), hit.point, 4 * kRadius)) << speed;
        EXPECT_GT(DistanceToBodies(scene, 0), 0.95 * kRadius);
    }
}

TEST_P(EveryCollider, TakesTheMomentumOfParticlesThatHitIt) {
    if (!GetCase().IsMovable()) return;
    ParticleScene scene({.restitution = 0.3f, .damping = 0});
    scene.physics.SetGravity(kZero);
    const Body body = scene.Add({.collider = GetCase().Make(), .mass = 3, .restitution = 0.3f});
    for (int i = 0; i < 16; ++i)
        scene.Throw(vec3(0.08f * vec3(i % 4, 0, i / 4)) + vec3{-0.1f, 1, -0.1f}, -10.0f * kY, 0.1f);
    const vec3 before = scene.Momentum();
    const double energy = scene.Energy();
    scene.Run(0.5f);
    const vec3 velocity = body->GetLinearVelocity();
    EXPECT_TRUE(Near(scene.Momentum() + 3.0f * velocity, before, 1e-3));
    EXPECT_LT(velocity.y, -1);
    EXPECT_LT(scene.Energy() + 1.5 * glm::dot(velocity, velocity), energy);
}

CAIRN_BACKEND_SUITE(ParticleContact);

TEST_P(ParticleContact, AHeadOnHitOnABodyFollowsTheLawOfRestitution) {
    for (const float mass : {0.001f, 1.0f, 100.0f}) {
        for (const float speed : {5.0f, 500.0f}) {
            constexpr float kBounce = 0.6f, kBodyMass = 2;
            ParticleScene scene({.restitution = kBounce, .damping = 0});
            scene.physics.SetGravity(kZero);
            const Body plate = scene.Add({.collider = Box({0.01f, 1, 1}), .mass = kBodyMass, .restitution = 1});
            scene.Throw(-kX, speed * kX, mass);
            scene.Run(0.5f);
            const float given = (1 + kBounce) * speed * mass / (mass + kBodyMass);
            EXPECT_TRUE(Near(plate->GetLinearVelocity(), given * kX, 0.002 * given)) << mass << " kg at " << speed;
            EXPECT_TRUE(Near(scene.particles->GetVelocity(0), (given - kBounce * speed) * kX, 0.002 * speed));
        }
    }
}

TEST_P(ParticleContact, AnOffCenterHitKeepsAngularMomentum) {
    ParticleScene scene({.restitution = 0.5f, .damping = 0});
    scene.physics.SetGravity(kZero);
    const Body cube = scene.Add({.mass = 4, .restitution = 1});
    scene.Throw({-1, 0.3f, 0.1f}, {4, 0, 1}, 0.5f);
    const vec3 before = scene.AngularMomentum();
    scene.Run(0.5f);
    const vec3 own = cube->GetInertiaTensor() * cube->GetAngularVelocity();
    EXPECT_GT(glm::length(own), 0.3f);
    EXPECT_TRUE(Near(scene.AngularMomentum() + own + 4.0f * glm::cross(cube->GetPosition(), cube->GetLinearVelocity()),
                     before, 0.02 * glm::length(before)));
}

TEST_P(ParticleContact, ABounceRisesToTheSquareOfTheRestitution) {
    ParticleScene scene({.restitution = 0.8f, .damping = 0});
    scene.AddGround(0.5f, 1);
    scene.Throw((1 + kRadius) * kY, kZero);
    scene.Run(0.5f);
    float top = 0;
    for (int step = 0; step < 36; ++step) {
        scene.Step();
        top = std::max(top, scene.At(0).y - kRadius);
    }
    EXPECT_NEAR(top, 0.64, 0.005);
}

TEST_P(ParticleContact, SlidesAsFarAsCoulombSaysOnABoxAMeshAndFlushBoxes) {
    for (const int floor : {0, 1, 2}) {
        ParticleScene scene({.friction = 0.2f, .damping = 0});
        if (floor == 0) scene.AddGround(0.8f);
        if (floor == 1) scene.Add({.collider = FlatMesh(60, 12), .type = BodyType::Static, .friction = 0.8f});
        for (int i = 0; floor == 2 && i < 6; ++i) {
            scene.Add({.type = BodyType::Static, .position = vec3(i, -0.5f, 0), .friction = 0.8f});
        }
        const vec3 velocity{5, 0, 0.5f};
        scene.Throw(kRadius * kY, velocity);
        for (int step = 0; step < 100; ++step) {
            scene.Step();
            ASSERT_NEAR(scene.At(0).y, kRadius, 2e-4) << floor;
        }
        EXPECT_TRUE(Near(scene.At(0), kRadius * kY + velocity * glm::length(velocity) / (2 * 0.4f * kGravity), 0.02))
            << floor;
    }
}

TEST_P(ParticleContact, HoldsOnASlopeUnderTheAngleOfFrictionAndSlidesAboveIt) {
    for (const float slope : {0.45f, 0.55f}) {
        ParticleScene scene({.damping = 0}, {.sleepingEnabled = false});
        const vec3 gravity = kGravity * glm::normalize(vec3{slope, -1, 0});
        scene.physics.SetGravity(gravity);
        scene.AddGround();
        scene.Throw(kRadius * kY, kZero);
        scene.Run(2);
        const double distance = 2 * std::max(gravity.x + 0.5 * gravity.y, 0.0);
        EXPECT_NEAR(scene.At(0).x, distance, 0.01 * distance + 1e-4);
    }
}

TEST_P(ParticleContact, AFastNearMissIsNotAHit) {
    for (const auto& collider : std::initializer_list<std::shared_ptr<Collider>>{Ball(), Box()}) {
        ParticleScene scene;
        scene.physics.SetGravity(kZero);
        scene.Add({.collider = collider, .type = BodyType::Static});
        for (int i = 0; i < 20; ++i)
            scene.Throw({-1 - 0.13f * static_cast<float>(i), 0.5f + 1.1f * kRadius, 0}, 100.0f * kX);
        scene.Step(4);
        for (Index i = 0; i < scene.Count(); ++i)
            EXPECT_TRUE(Near(scene.particles->GetVelocity(i), 100.0f * kX, 1e-3)) << i;
    }
}

TEST_P(ParticleContact, FastParticlesNeverLeaveARoomWithWallsOfNoThickness) {
    ParticleScene scene({.radius = 0.005f, .friction = 0, .restitution = 1, .damping = 0});
    for (const quat& turn : {Turn(0, kX), Turn(180, kX), Turn(90, kX), Turn(-90, kX), Turn(90, kZ), Turn(-90, kZ)}) {
        scene.Add({.collider = FlatMesh(2, 2.2f),
                   .type = BodyType::Static,
                   .position = turn * kY,
                   .rotation = turn,
                   .restitution = 1});
    }
    std::minstd_rand random;
    std::uniform_real_distribution<float> unit(-1, 1);
    for (int i = 1; i <= 100; ++i)
        scene.Throw(kZero, 0.1f * static_cast<float>(i * i) * vec3{unit(random), unit(random), unit(random)});
    const double energy = scene.Energy();
    for (int step = 0; step < 120; ++step) {
        scene.Step();
        for (Index i = 0; i < scene.Count(); ++i) {
            const vec3 reach = glm::abs(scene.At(i));
            ASSERT_LT(std::max({reach.x, reach.y, reach.z}), 1) << "particle " << i << " at step " << step;
        }
    }
    EXPECT_NEAR(scene.Energy() / energy, 1, 0.01);
}

TEST_P(ParticleContact, ASpringDoesNotSnatchAParticleThroughAWall) {
    ParticleScene scene;
    scene.Add({.collider = FlatMesh(1, 10), .type = BodyType::Static});
    scene.Tether(scene.Throw(0.3f * kY, kZero, 0.01f), -5.0f * kY, {.stiffness = 1000}, 0);
    for (int step = 0; step < 30; ++step) {
        scene.Step();
        ASSERT_GT(scene.At(0).y, 0.9 * kRadius);
    }
}

TEST_P(ParticleContact, AKinematicBodyCarriesParticlesAndBatsThem) {
    ParticleScene scene({.damping = 0});
    scene.Add({.collider = Box({5, 0.5f, 5}),
               .type = BodyType::Kinematic,
               .position = -0.5f * kY,
               .velocity = 0.001f * kX + kZ});
    scene.Add({.collider = Box({0.01f, 0.5f, 0.5f}),
               .type = BodyType::Kinematic,
               .position = {-2, 9, 0},
               .velocity = 50.0f * kX});
    scene.Throw(kRadius * kY, kZero);
    scene.Throw(9.0f * kY, kZero);
    scene.Run(1);
    EXPECT_TRUE(Near(scene.particles->GetVelocity(0), 0.001f * kX + kZ, 1e-4));
    EXPECT_NEAR(scene.particles->GetVelocity(1).x, 50, 0.01);
}

TEST_P(EveryCollider, LetsOutABuriedParticleWithoutThrowingIt) {
    if (GetCase().form == Species::Form::Sheet) return;
    ParticleScene scene;
    scene.physics.SetGravity(kZero);
    scene.Add({.collider = GetCase().Make(), .type = BodyType::Static});
    RaycastHit hit;
    ASSERT_TRUE(scene.physics.Raycast({0.15f, 2, 0.05f}, -kY, 5, hit));
    scene.Throw(hit.point - kRadius * hit.normal, kZero);
    scene.Run(0.5f);
    EXPECT_NEAR(DistanceToBodies(scene, 0), kRadius, 0.05 * kRadius);
    EXPECT_TRUE(Near(scene.particles->GetVelocity(0), kZero, 1e-3));
}

TEST_P(ParticleContact, FiltersApplyFromBothSides) {
    for (const int filter : {0, 1, 2}) {
        ParticleScene scene({.collisionGroup = 4, .collisionMask = filter == 1 ? 2U : 1U});
        scene.AddGround()->SetCollisionMask(filter == 2 ? 3 : 4);
        scene.Throw(0.1f * kY, kZero);
        scene.Run(0.5f);
        EXPECT_EQ(scene.At(0).y > 0, filter == 0);
    }
}

TEST_P(ParticleContact, ThePinsOfASheetBearTheWeightOfABallThatLiesInIt) {
    for (const float mass : {0.1f, 5.0f, 100.0f}) {
        ParticleScene scene({.radius = 0.04f, .damping = 3});
        scene.Stretch(2, 0, 15, {.particleMass = 0.02f, .stretch = {2e4f, 500}, .shear = {2e3f, 50}});
        const Body ball = scene.Add({.collider = Ball(0.4f), .position = {0.05f, 1, 0}, .mass = mass});
        ball->SetAngularDamping(2);
        EXPECT_TRUE(scene.Settles(12)) << mass;
        EXPECT_TRUE(ball->IsSleeping());
        double lift = 0;
        for (Index i = 0; i < scene.particles->GetSpringCount(); ++i) {
            const ParticleSpringState spring = scene.particles->GetSpringState(i);
            const int sign = (scene.particles->IsPinned(spring.particleA) ? 1 : 0) -
                             (scene.particles->IsPinned(spring.particleB) ? 1 : 0);
            lift += static_cast<float>(sign) * spring.tension *
                    glm::normalize(scene.At(spring.particleA) - scene.At(spring.particleB)).y;
        }
        EXPECT_NEAR(lift / ((mass + 13 * 13 * 0.02) * kGravity), 1, 0.02) << mass;
    }
}

TEST_P(ParticleContact, ASheetDrapesOverABallWithoutEnteringItAndSleeps) {
    ParticleScene scene({.damping = 2});
    scene.AddGround();
    scene.Add({.collider = Ball(), .type = BodyType::Static, .position = 0.5f * kY});
    scene.particles->AddSheet(
        {.corner = {-1, 1.2f, -1}, .across = 2.0f * kX, .along = 2.0f * kZ, .columns = 21, .rows = 21});
    EXPECT_TRUE(scene.Settles(10));
    for (Index i = 0; i < scene.Count(); ++i) ASSERT_GT(DistanceToBodies(scene, i), 0.97 * kRadius);
    EXPECT_NEAR(scene.At(220).y, 1 + kRadius, 0.01);
    EXPECT_LT(scene.At(0).y, 0.2);
}

TEST_P(ParticleContact, ABoxRestsOnGrainsThatLieOnTheGround) {
    ParticleScene scene;
    scene.AddGround();
    for (int i = 0; i < 25; ++i) scene.Throw(0.2f * vec3(i % 5 - 2, 0, i / 5 - 2) + kRadius * kY, kZero, 0.01f);
    const Body box = scene.Add({.position = 0.6f * kY, .mass = 10});
    EXPECT_TRUE(scene.Settles(3));
    EXPECT_NEAR(box->GetPosition().y, 0.5 + 2 * kRadius, 0.1 * kRadius);
}

TEST_P(ParticleContact, GrainsLoadABodyThatAlsoCarriesManyOthers) {
    // The tray touches enough boxes to be solved in shares. It hangs from four springs, which weigh it all.
    ParticleScene scene({.damping = 0}, {.sleepingEnabled = false});
    const Body tray = scene.Add({.collider = Box({1, 0.1f, 1}), .position = -0.1f * kY, .mass = 10});
    for (int i = 0; i < 16; ++i)
        scene.Add({.collider = Box(vec3{0.1f}), .position = 0.4f * vec3(i % 4, 0, i / 4) + vec3{-0.6f, 0.1f, -0.6f}});
    for (const vec3& corner : {kX + kZ, kX - kZ, -kX + kZ, -kX - kZ}) {
        const Index hook = scene.Throw(corner, kZero, 0.5f);
        scene.particles->Attach(hook, tray);
        scene.Tether(hook, corner + kY, {.stiffness = 1000, .damping = 150});
        scene.Throw(0.4f * corner + kRadius * kY, kZero, 3);
    }
    scene.Run(3);
    const double stretch = (10 + 16 + 4 * 3.5) * kGravity / 4000;
    EXPECT_NEAR(-0.1 - tray->GetPosition().y, stretch, 0.01 * stretch);
}

CAIRN_BACKEND_SUITE(SelfCollision);

TEST_P(SelfCollision, TwoParticlesFollowTheLawOfRestitutionOnlyIfAsked) {
    for (const bool asked : {false, true}) {
        for (const float speed : {2.0f, 60.0f}) {
            ParticleScene scene({.restitution = 0.5f, .damping = 0, .selfCollision = asked});
            scene.physics.SetGravity(kZero);
            scene.Throw(-0.53f * kX, speed * kX, 1);
            scene.Throw(kZero, kZero, 3);
            scene.Run(0.5f);
            const float given = asked ? 1.5f * speed / 4 : 0;
            EXPECT_TRUE(Near(scene.particles->GetVelocity(1), given * kX, 1e-3 * speed));
            EXPECT_TRUE(Near(scene.Momentum(), speed * kX, 1e-4 * speed));
        }
    }
}

TEST_P(SelfCollision, GrainsFillABinWithoutOverlapAndSleep) {
    constexpr float kGrain = 0.05f;
    ParticleScene scene({.radius = kGrain, .friction = 0.1f, .selfCollision = true});
    scene.AddGround();
    for (const vec3& side : {kX, -kX, kZ, -kZ}) {
        scene.Add({.collider = Box({0.5f, 3, 0.5f}), .type = BodyType::Static, .position = 0.8f * side});
    }
    std::minstd_rand random;
    std::uniform_real_distribution<float> jitter(-0.01f, 0.01f);
    for (int i = 0; i < 320; ++i) {
        scene.Throw(
            0.13f * vec3(i % 4, i / 16, i / 4 % 4) + vec3{-0.195f + jitter(random), 0.1f, -0.195f + jitter(random)},
            kZero, 0.1f);
    }
    EXPECT_TRUE(scene.Settles(15));
    float nearest = std::numeric_limits<float>::max(), height = 0;
    for (Index i = 0; i < scene.Count(); ++i) {
        height += scene.At(i).y / 320;
        ASSERT_GT(DistanceToBodies(scene, i), 0.97 * kGrain);
        for (Index j = 0; j < i; ++j) nearest = std::min(nearest, glm::distance(scene.At(i), scene.At(j)));
    }
    EXPECT_GT(nearest, 1.9 * kGrain);
    // Balls that are poured fill from a half to two thirds of the space.
    const double filled = 320 * 4.19 * std::pow(kGrain, 3) / (0.6 * 0.6 * 2 * height);
    EXPECT_TRUE(filled > 0.45 && filled < 0.66) << filled;
}

TEST_P(SelfCollision, APyramidStandsOnlyIfFrictionCanHoldIt) {
    // With no rolling, the top grain pushes each of the four below it outward by as much as downward, less friction.
    for (const float friction : {0.05f, 0.6f}) {
        ParticleScene scene({.friction = friction, .selfCollision = true}, {.sleepingEnabled = false});
        scene.AddGround(friction);
        for (const vec3& corner : {kX + kZ, kX - kZ, -kX + kZ, -kX - kZ}) scene.Throw(kRadius * (corner + kY), kZero);
        const float height = (1 + std::sqrt(2.0f)) * kRadius;
        scene.Throw(height * kY, kZero);
        scene.Run(5);
        EXPECT_NEAR(scene.At(4).y, friction > 0.5f ? height : kRadius, 0.03 * kRadius);
    }
}

TEST_P(SelfCollision, ARopeWhoseParticlesOverlapKeepsItsLengthAndCoilsOnItself) {
    ParticleScene scene({.radius = 0.03f, .damping = 1, .selfCollision = true});
    scene.AddGround();
    scene.particles->AddRope({.start = 0.1f * kY, .end = {0.05f, 2.1f, 0.02f}, .segments = 80});
    scene.Run(4);
    float length = 0;
    for (Index i = 0; i < 80; ++i) {
        length += glm::distance(scene.At(i), scene.At(i + 1));
        for (Index j = i + 3; j <= 80; ++j) ASSERT_GT(glm::distance(scene.At(i), scene.At(j)), 0.055f);
    }
    EXPECT_NEAR(length, 2, 0.02);
}

}  // namespace
}  // namespace cairn::test
