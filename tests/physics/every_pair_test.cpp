// Every type of collider that can move, dropped on every type.
#include "referee/random.h"
#include "support/scene.h"
#include "support/zoo.h"

#include <algorithm>
#include <cmath>

namespace cairn::test {
namespace {

// As shares of the dropped body's size.
constexpr float kSupportSize = 5;
constexpr float kDropHeight = 0.5f;
constexpr float kMostSunk = 0.01f;
constexpr float kMostGap = 0.005f;
constexpr float kMostGain = 0.02f;  // of energy, as the height to which it would lift the body

/// Of a body of 1 kg, in J.
float EnergyOf(const RigidBody& body) {
    const vec3 spin = glm::conjugate(body.GetRotation()) * body.GetAngularVelocity();
    const vec3 center = body.GetPosition() + body.GetRotation() * body.GetCenterOfMass();
    const vec3 velocity = body.GetLinearVelocity();
    return kGravity * center.y + (glm::dot(velocity, velocity) + glm::dot(spin, body.GetInertiaTensor() * spin)) / 2;
}

/// Four upright walls with no friction. They keep a body from rolling off its support, and can bear none of its weight.
void AddChimney(Scene& scene, float halfWidth) {
    for (const vec3& side : {kX, -kX, kZ, -kZ}) {
        scene.Add({.collider = Box(halfWidth * vec3{1, 20, 1} + halfWidth * glm::abs(glm::cross(side, kY))),
                   .type = BodyType::Static,
                   .position = 2 * halfWidth * side,
                   .friction = 0});
    }
}

void ExpectCarried(const std::shared_ptr<Collider>& shape, const Species& carrier, float size,
                   referee::Random& random) {
    SCOPED_TRACE(testing::Message() << "on " << carrier << " at " << size << " m");
    Scene scene(CurrentBackend(), {.threadCount = 1});
    const PhysicsSystem& physics = scene.physics;
    shape->SetScale(vec3{size});
    const Body support = scene.Add({.collider = carrier.Make(vec3{kSupportSize * size}), .type = BodyType::Static});
    AddChimney(scene, 0.95f * size);
    const QueryFilter onlySupport{.accept = [&](BodyId id) { return id == support->GetId(); }};

    const vec3 sky = size * (10.0f * kY + random.Cube(0.15f));
    const quat rotation = Turn(random(0, 360), random.Direction());
    QueryHit below;
    ASSERT_TRUE(physics.ShapeCast(*shape, sky, rotation, -kY, INFINITY, below, onlySupport));
    const Body body = scene.Add(
        {.collider = shape, .position = sky - (below.distance - kDropHeight * size) * kY, .rotation = rotation});

    const int steps = static_cast<int>(120 * std::sqrt(std::max(size, 0.25f)));  // 2 s at 1 m
    const float released = EnergyOf(*body);
    float least = released, most = released, gain = 0;
    for (int step = 0; step < steps; ++step) {
        scene.Step();
        least = std::min(least, EnergyOf(*body));
        most = std::max(most, EnergyOf(*body));
        gain = std::max(gain, EnergyOf(*body) - least);
    }
    // A contact that an impact brings about is found a step later, and lifting the body out of it gives back some
    // energy.
    const float lastFall = std::sqrt(2 * kGravity * kDropHeight * size) * kStep;
    EXPECT_LT(gain / kGravity, std::max(kMostGain * size, lastFall));
    EXPECT_LT((most - released) / (kGravity * size), kMostGain);

    // Nothing else would stop a round body.
    body->SetLinearDamping(5 / std::sqrt(size));
    body->SetAngularDamping(5 / std::sqrt(size));
    scene.Step(steps / 2);
    const vec3 position = body->GetPosition();
    ASSERT_TRUE(physics.ShapeCast(*shape, position + size * kMostSunk * kY, body->GetRotation(), -kY, INFINITY, below,
                                  onlySupport))
        << "it fell through";
    std::vector<QueryHit> overlaps;
    if (physics.OverlapShape(*shape, position, body->GetRotation(), overlaps, onlySupport)) {
        EXPECT_NE(overlaps[0].normal, kZero) << "it is wholly inside";
        EXPECT_LT(-overlaps[0].distance / size, kMostSunk);
    } else {
        const float gap = (below.distance / size - kMostSunk) * below.normal.y;
        EXPECT_LT(gap, kMostGap);
    }
}

using Dropped = BackendTestWith<Species>;
CAIRN_INSTANTIATE_FOR_CASES(Dropped, testing::ValuesIn(MovableSpecies().begin(), MovableSpecies().end()));

TEST_P(Dropped, IsCarriedByEveryType) {
    referee::Random random;
    const std::shared_ptr<Collider> shape = GetCase().Make();
    for (const Species& carrier : AllSpecies()) ExpectCarried(shape, carrier, 1, random);
}

TEST_P(Dropped, IsCarriedAtTheSizeOfADieAndOfAHouse) {
    referee::Random random;
    const std::shared_ptr<Collider> shape = GetCase().Make();
    // Each takes a different quarter of the carriers.
    const std::span<const Species> all = AllSpecies();
    const auto index = std::ranges::find(all, GetCase().build, &Species::build) - all.begin();
    for (auto i = static_cast<std::size_t>(index % 4); i < all.size(); i += 4) {
        for (const float size : {0.02f, 20.0f}) ExpectCarried(shape, all[i], size, random);
    }
}

TEST(MixedHeap, SettlesAboveTheGroundAndIsTheSameOnAnyNumberOfThreads) {
    const auto run = [](int threadCount) {
        Scene scene(Backend::CPU, {.threadCount = threadCount});
        referee::Random random;
        // The kinds of ground show through one another.
        for (const Species& species : AllSpecies().subspan(MovableSpecies().size())) {
            scene.Add(
                {.collider = species.Make(vec3{6}), .type = BodyType::Static, .rotation = Turn(random(0, 360), kY)});
        }
        AddChimney(scene, 2.2f);
        std::vector<Body> bodies;
        for (int i = 0; i < 65; ++i) {
            const vec3 cell{i % 3 - 1, i / 9 + 1, i / 3 % 3 - 1};
            bodies.push_back(scene.Add({.collider = MovableSpecies()[bodies.size() % MovableSpecies().size()].Make(),
                                        .position = 1.45f * cell,
                                        .rotation = Turn(random(0, 360), random.Direction())}));
        }
        scene.Run(4);
        for (const Body& body : bodies) {
            EXPECT_GT(body->GetPosition().y, 0.1f);
            EXPECT_LT(glm::length(body->GetLinearVelocity()), 1);
        }
        return scene.physics.GetStateHash();
    };
    const std::uint64_t hash = run(1);
    EXPECT_EQ(run(2), hash);
    EXPECT_EQ(run(7), hash);
}

}  // namespace
}  // namespace cairn::test
