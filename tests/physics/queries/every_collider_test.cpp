// Each query, on each type of collider, against brute force.
#include "physics/queries/brute_force.h"
#include "referee/random.h"
#include "support/scene.h"

namespace cairn::test {
namespace {

using Form = Species::Form;

constexpr float kExact = 1e-4f;   // m
constexpr float kChord = 0.012f;  // m; how far inside a round collider its mesh may lie

/// A collider at a random pose. Every other one is stretched, mirrored, turned and moved within its body too.
struct Specimen {
    Specimen(const Species& kind, int number, const vec3& at, referee::Random& random)
        : species(kind),
          collider(kind.Make(number % 2 == 0 ? vec3{1} : vec3{-1.2f, 0.7f, 1})),
          position(at),
          rotation(Turn(random(0, 360), random.Direction())),
          tolerance(kind.round ? kChord : kExact) {
        if (number % 2 == 0) return;
        const quat turn = Turn(random(0, 360), random.Direction());
        collider->SetRotation(turn);
        collider->SetOffset(turn * collider->GetOffset() + random.Cube(0.2f));
    }

    [[nodiscard]] Body AddTo(Scene& scene) const {
        const BodyType type = species.IsMovable() ? BodyType::Dynamic : BodyType::Static;
        return scene.Add({.collider = collider, .type = type, .position = position, .rotation = rotation});
    }

    [[nodiscard]] BruteForce MovedBy(const vec3& shift) const {
        return {species, *collider, position + shift, rotation};
    }

    const Species& species;
    std::shared_ptr<Collider> collider;
    vec3 position;
    quat rotation;
    float tolerance;
};

class EveryCollider : public testing::TestWithParam<Species> {
protected:
    /// Calls check(physics, body, brute) for scenes that each hold one body of the type under test.
    template <class Check>
    void ForEachBody(const Check& check) {
        for (int number = 0; number < 4; ++number) {
            SCOPED_TRACE(number);
            Scene scene;
            const Specimen body(GetParam(), number, random.Cube(3), random);
            id = body.AddTo(scene)->GetId();
            check(scene.physics, body, body.MovedBy(kZero));
        }
    }

    /// The same, with a shape of every type placed near the body. Two planes have no edge or corner to compare.
    template <class Check>
    void ForEachPair(float spread, const Check& check) {
        const auto isPlane = [](const Specimen& one) { return one.collider->GetType() == ColliderType::Plane; };
        ForEachBody([&](const PhysicsSystem& physics, const Specimen& body, const BruteForce& brute) {
            for (const Species& species : AllSpecies()) {
                SCOPED_TRACE(species.name);
                const Specimen shape(species, static_cast<int>(random(0, 2)), body.position + random.Cube(spread),
                                     random);
                if (!isPlane(shape) || !isPlane(body)) check(physics, body, brute, shape);
            }
        });
    }

    referee::Random random;
    BodyId id = BodyId::None;
    int found = 0;
};

INSTANTIATE_TEST_SUITE_P(, EveryCollider, testing::ValuesIn(AllSpecies().begin(), AllSpecies().end()),
                         testing::PrintToStringParamName());

TEST_P(EveryCollider, StopsARayAtItsSurface) {
    ForEachBody([&](const PhysicsSystem& physics, const Specimen& body, const BruteForce& brute) {
        for (int i = 0; i < 100; ++i) {
            SCOPED_TRACE(i);
            const vec3 origin = body.position + random.Cube(2);
            const vec3 direction = glm::normalize(body.position + random.Cube(0.6f) - origin);
            if (brute.Holds(origin) || brute.Distance(origin) < body.tolerance) continue;
            const auto expected = brute.Raycast(origin, direction);
            RaycastHit hit;
            if (!physics.Raycast(origin, direction, INFINITY, hit)) {
                ASSERT_FALSE(expected);
                continue;
            }
            ++found;
            ASSERT_TRUE(Near(hit.point, origin + hit.distance * direction, kExact));
            ASSERT_LE(brute.Distance(hit.point), body.tolerance);
            if (expected) {
                ASSERT_LE(hit.distance, expected->distance + kExact / -glm::dot(direction, hit.normal));
            }
            if (body.species.round) {
                ASSERT_NEAR(brute.Distance(hit.point + hit.normal), 1, kChord);
            } else {
                ASSERT_TRUE(expected && Near(hit.normal, vec3{expected->normal}, 1e-3));
            }
        }
    });
    EXPECT_GT(found, 50);
}

TEST_P(EveryCollider, HoldsThePointsInsideItAndKnowsTheDistanceToTheRest) {
    ForEachBody([&](const PhysicsSystem& physics, const Specimen& body, const BruteForce& brute) {
        for (int i = 0; i < 100; ++i) {
            SCOPED_TRACE(i);
            const vec3 point = body.position + random.Cube(i % 4 == 0 ? 5.0f : 0.6f);
            const auto distance = static_cast<float>(brute.Distance(point));
            if (distance < 2 * body.tolerance) continue;
            std::vector<QueryHit> holders;
            ASSERT_EQ(physics.OverlapPoint(point, holders), brute.Holds(point));
            QueryHit hit;
            ASSERT_TRUE(physics.FindClosestPoint(point, INFINITY, hit));
            ASSERT_EQ(hit.body, id);
            if (!holders.empty()) {
                ++found;
                ASSERT_EQ(holders[0].body, id);
                ASSERT_EQ(hit.distance, 0);
                ASSERT_EQ(hit.point, point);
                continue;
            }
            ASSERT_NEAR(hit.distance, distance, body.tolerance);
            ASSERT_LE(brute.Distance(hit.point), body.tolerance);
            // Along a curve, a point may be a little aside with no loss in its distance.
            const double aside = body.species.round ? 0.003 * hit.distance + 1e-3 : kExact;
            ASSERT_TRUE(Near(hit.point + hit.distance * hit.normal, point, aside));
            ASSERT_TRUE(physics.FindClosestPoint(point, distance + body.tolerance, hit));
            ASSERT_FALSE(physics.FindClosestPoint(point, distance - body.tolerance, hit));
        }
    });
    EXPECT_EQ(found > 0, GetParam().form != Form::Sheet);
}

TEST_P(EveryCollider, OverlapsAShapeIfTheirSurfacesCrossOrOneHoldsTheOther) {
    ForEachPair(
        0.9f, [&](const PhysicsSystem& physics, const Specimen& body, const BruteForce& brute, const Specimen& shape) {
            const BruteForce other = shape.MovedBy(kZero);
            const float tolerance = body.tolerance + shape.tolerance;
            const bool overlap = brute.Crosses(other) || brute.Encloses(other) || other.Encloses(brute);
            std::vector<QueryHit> hits;
            if (!physics.OverlapShape(*shape.collider, shape.position, shape.rotation, hits)) {
                EXPECT_FALSE(overlap);
                return;
            }
            ++found;
            ASSERT_EQ(hits.size(), 1);
            const QueryHit& hit = hits[0];
            EXPECT_EQ(hit.body, id);
            if (hit.normal == kZero) {
                for (const BruteForce* each : {&brute, &other}) {
                    EXPECT_TRUE(each->Holds(hit.point) || each->Distance(hit.point) < tolerance);
                }
                return;
            }
            EXPECT_TRUE(overlap || hit.distance > -tolerance);
            if (body.species.form != Form::Convex || shape.species.form != Form::Convex) return;
            const auto gapAlong = [&](const vec3& axis) { return -brute.Extent(axis) - other.Extent(-axis); };
            EXPECT_LE(brute.Distance(hit.point), tolerance);
            EXPECT_NEAR(hit.distance, gapAlong(hit.normal), tolerance);
            for (int i = 0; i < 10; ++i) EXPECT_GE(hit.distance, gapAlong(random.Direction()) - tolerance);
        });
    EXPECT_GT(found, 10);
}

TEST_P(EveryCollider, StopsACastShapeWhereTheyFirstTouch) {
    constexpr float kRange = 7;
    ForEachPair(3, [&](const PhysicsSystem& physics, const Specimen& body, const BruteForce& brute,
                       const Specimen& shape) {
        const vec3 direction = glm::normalize(body.position + random.Cube(0.7f) - shape.position);
        std::vector<QueryHit> overlaps;
        const auto overlapsAt = [&](float distance) {
            return physics.OverlapShape(*shape.collider, shape.position + distance * direction, shape.rotation,
                                        overlaps);
        };
        QueryHit hit{.distance = kRange};
        const bool stopped = physics.ShapeCast(*shape.collider, shape.position, shape.rotation, direction, kRange, hit);
        if (overlapsAt(0)) {
            EXPECT_TRUE(stopped && hit.distance == 0 && hit.normal == overlaps[0].normal);
            return;
        }
        for (int i = 0; i < 30; ++i) {
            const float before = (hit.distance - 1e-3f) * static_cast<float>(i + 1) / 30;
            // A shape can enter a height field from the side, where it has no surface and so no depth.
            if (overlapsAt(before)) {
                ASSERT_GT(overlaps[0].distance, -kExact) << before << " of " << hit.distance;
            }
        }
        if (!stopped) return;
        ++found;
        EXPECT_EQ(hit.body, id);
        const float tolerance = body.tolerance + shape.tolerance;
        EXPECT_LE(brute.Distance(hit.point), tolerance);
        const BruteForce other = shape.MovedBy(hit.distance * direction);
        EXPECT_LE(other.Distance(hit.point), tolerance);
        EXPECT_LT(glm::dot(hit.normal, direction), 0);
        if (body.species.form == Form::Convex) {
            EXPECT_NEAR(brute.Extent(hit.normal), glm::dot(hit.point, hit.normal), tolerance + 2e-3);
        }
    });
    EXPECT_GT(found, 10);
}

}  // namespace
}  // namespace cairn::test
