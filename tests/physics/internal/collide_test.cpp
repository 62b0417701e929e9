// The pair routines against a numerical search that knows only each shape's support function.
#include "colliders/collider_access.h"
#include "colliders/shape.h"
#include "collision/convex_patch.h"
#include "geometry/geometry.h"
#include "random.h"

#include <cairn/physics.h>

#include <gtest/gtest.h>

#include <memory>
#include <tuple>
#include <vector>

namespace cairn::detail {
namespace {

struct Placed {
    Shape shape;
    Pose pose;
};

Shape RandomShape(Random& random, uint type) {
    const Vec3 size(random.Between(0.2f, 1), random.Between(0.2f, 1), random.Between(0.2f, 1));
    if (type == kShapeBox) return MakeShape(type, size, 0);
    return MakeShape(type, Vec3(0, type == kShapeCapsule ? size.y : 0, 0), size.x);
}

float Reach(const Placed& placed, const Vec3& direction) {
    return Dot(Abs(InverseRotate(placed.pose.rotation, direction)), placed.shape.halfExtents) + placed.shape.radius;
}

float GapAlong(const Placed& a, const Placed& b, const Vec3& direction) {
    return Dot(b.pose.position - a.pose.position, direction) - Reach(a, direction) - Reach(b, direction);
}

// The signed distance is the largest gap along any direction. Hill climbing from many starts comes within a few mm.
template <class Piece>
float SearchSeparation(const Piece& a, const Piece& b, Random& random) {
    float best = -1e30f;
    for (int start = 0; start < 12; ++start) {
        Vec3 direction = random.Direction();
        float stride = 1;
        for (int trial = 0; trial < 700; ++trial) {
            const Vec3 moved = direction + random.InCube(stride);
            if (GapAlong(a, b, moved / Length(moved)) > GapAlong(a, b, direction)) direction = moved / Length(moved);
            stride *= 0.99f;
        }
        best = Max(best, GapAlong(a, b, direction));
    }
    return best;
}

float DistanceToSurface(const Placed& placed, const Vec3& point) {
    const Vec3 beyond =
        Abs(InverseRotate(placed.pose.rotation, point - placed.pose.position)) - placed.shape.halfExtents;
    return Length(Max(beyond, Vec3(0))) + Min(Max(Max(beyond.x, beyond.y), beyond.z), 0.0f) - placed.shape.radius;
}

Patch CollidePlaced(const Placed& a, const Placed& b, float margin) {
    Patch patch{};
    Collide(patch, a.shape, a.pose, b.shape, b.pose, margin);
    return patch;
}

class Collision : public testing::TestWithParam<std::tuple<uint, uint>> {};

TEST_P(Collision, ShallowContactsHaveTheTrueDepthAndPointsOnBothSurfaces) {
    Random random;
    for (int trial = 0; trial < 300; ++trial) {
        SCOPED_TRACE(trial);
        // Every other pair is nearly aligned, as resting bodies are.
        const Placed a{RandomShape(random, std::get<0>(GetParam())), {Vec3(0), random.Rotation()}};
        const Quat aligned = Multiply(a.pose.rotation, FromRotationVector(random.InCube(0.02f)));
        Placed b{RandomShape(random, std::get<1>(GetParam())),
                 {random.Direction() * 4, trial % 2 == 0 ? aligned : random.Rotation()}};
        const Vec3 inward = -b.pose.position / 4;
        while (CollidePlaced(a, b, 0).separation > -0.01f) b.pose.position += inward * 0.005f;

        const Patch patch = CollidePlaced(a, b, 0.02f);
        EXPECT_NEAR(patch.separation, SearchSeparation(a, b, random), 0.004f);
        EXPECT_NEAR(Length(patch.normal), 1, 1e-4f);
        ASSERT_GT(patch.count, 0);
        float deepest = 1;
        for (int i = 0; i < patch.count; ++i) {
            deepest = Min(deepest, patch.gaps[i]);
            // The ends of a capsule share the first point's normal, which is up to 8 degrees from their own.
            const float tolerance = 0.01f + (i > 0 ? 0.14f * Max(a.shape.radius, b.shape.radius) : 0);
            EXPECT_NEAR(DistanceToSurface(a, patch.points[i]), 0, tolerance);
            EXPECT_NEAR(DistanceToSurface(b, patch.points[i] + patch.normal * patch.gaps[i]), 0, tolerance);
        }
        EXPECT_NEAR(deepest, patch.separation, 0.004f);
    }
}

TEST_P(Collision, MovingAlongTheNormalEndsAnyOverlap) {
    Random random;
    for (int trial = 0; trial < 300; ++trial) {
        SCOPED_TRACE(trial);
        const Placed a{RandomShape(random, std::get<0>(GetParam())), {Vec3(0), Identity()}};
        const Placed b{RandomShape(random, std::get<1>(GetParam())),
                       trial == 0 ? a.pose : Pose{random.InCube(0.2f), random.Rotation()}};
        const Patch patch = CollidePlaced(a, b, 0.02f);
        ASSERT_GT(patch.count, 0);
        EXPECT_LT(patch.gaps[0], 0.02f);
        EXPECT_NEAR(GapAlong(a, b, patch.normal), patch.separation, 0.2f * Abs(patch.separation));
    }
}

INSTANTIATE_TEST_SUITE_P(EveryPair, Collision,
                         testing::Combine(testing::Values(kShapeSphere, kShapeCapsule, kShapeBox),
                                          testing::Values(kShapeSphere, kShapeCapsule, kShapeBox)));

// The same for the routine that takes any two convex pieces.

constexpr int kKinds = 8;

std::shared_ptr<Collider> RandomCollider(Random& random, int kind) {
    const glm::vec3 size(random.Between(0.2f, 1), random.Between(0.2f, 1), random.Between(0.2f, 1));
    switch (kind) {
        case 0: return std::make_shared<BoxCollider>(size);
        case 1: return std::make_shared<SphereCollider>(size.x);
        case 2: return std::make_shared<CapsuleCollider>(size.x, size.y);
        case 3: return std::make_shared<CylinderCollider>(size.x, size.y);
        case 4: return std::make_shared<ConeCollider>(size.x, size.y);
        case 5: return std::make_shared<TaperedCapsuleCollider>(size.x, size.z, size.y);
        default: break;
    }
    std::vector<glm::vec3> points(kind == 6 ? 16 : 200);
    for (glm::vec3& point : points) {
        const Vec3 direction = random.Direction();
        point = size * glm::vec3(direction.x, direction.y, direction.z);
    }
    return std::make_shared<ConvexHullCollider>(points);
}

struct Piece {
    std::shared_ptr<const Geometry> geometry;
    Convex convex;
};

// One in three is stretched and mirrored.
Piece RandomPiece(Random& random, int kind, const Quat& rotation) {
    const auto geometry = ColliderAccess::GeometryOf(*RandomCollider(random, kind));
    const Vec3 scale = random.Below(3) == 0 ? Vec3(-1, random.Between(0.5f, 2), random.Between(0.5f, 2)) : Vec3(1);
    Convex convex = *geometry->AsConvex();
    convex.Transform(ToAffine({Vec3(0), rotation}, scale), StretchOf(scale));
    return {geometry, convex};
}

TEST(ConvexPair, DistancesAndDepthsAreTheGreatestGapAlongAnyAxis) {
    Random random;
    for (int trial = 0; trial < 4 * kKinds * kKinds; ++trial) {
        SCOPED_TRACE(trial);
        const Piece a = RandomPiece(random, trial % kKinds, random.Rotation());
        Piece b = RandomPiece(random, trial / kKinds % kKinds, random.Rotation());
        b.convex.Translate(random.Direction() * random.Between(0, 3));
        const Separation found = FindSeparation(a.convex, b.convex, {.hint = random.Direction()});
        // The gap is a true one, and no search finds a greater.
        EXPECT_NEAR(found.distance, GapAlong(a.convex, b.convex, found.normal), 1e-5f);
        EXPECT_GT(found.distance,
                  SearchSeparation(a.convex, b.convex, random) - 1e-4f + 0.02f * Min(found.distance, 0.0f));
    }
}

float DistanceToSurface(const Convex& piece, const Vec3& point, Random& random) {
    return SearchSeparation(piece, Convex::Point(point), random);
}

TEST(ConvexPair, ShallowContactsHaveTheTrueDepthAndPointsOnBothSurfaces) {
    Random random;
    for (int trial = 0; trial < 6 * kKinds * kKinds; ++trial) {
        SCOPED_TRACE(trial);
        const Quat rotation = random.Rotation();
        const bool aligned = trial / (kKinds * kKinds) % 2 == 0;
        const Piece a = RandomPiece(random, trial % kKinds, rotation);
        Piece b =
            RandomPiece(random, trial / kKinds % kKinds,
                        aligned ? Multiply(rotation, FromRotationVector(random.InCube(0.02f))) : random.Rotation());
        const Vec3 outward = random.Direction();
        b.convex.Translate(outward * 9 + a.convex.center - b.convex.center);
        const std::optional<ConvexHit> hit = CastConvex(b.convex, -outward, 9, a.convex);
        if (!hit) FAIL() << "a cast from centre to centre missed";
        b.convex.Translate(outward * -hit->time);
        EXPECT_NEAR(SearchSeparation(a.convex, b.convex, random), 0, 0.004f);
        b.convex.Translate(hit->normal * -0.005f);

        Patch patch{};
        CollideConvex(patch, a.convex, b.convex, {{.hint = outward, .range = 0.02f}, 1});
        EXPECT_NEAR(patch.separation, -0.005f, 0.002f);
        EXPECT_NEAR(Length(patch.normal), 1, 1e-4f);
        ASSERT_GT(patch.count, 0);
        float deepest = 1;
        for (int i = 0; i < patch.count; ++i) {
            deepest = Min(deepest, patch.gaps[i]);
            // The ends of two edges share the normal of the place where they cross, up to 8 degrees from parallel.
            const float tolerance = i == 0 ? 0.02f : 0.14f;
            EXPECT_NEAR(DistanceToSurface(a.convex, patch.points[i], random), 0, tolerance);
            EXPECT_NEAR(DistanceToSurface(b.convex, patch.points[i] + patch.normal * patch.gaps[i], random), 0,
                        tolerance);
        }
        EXPECT_NEAR(deepest, patch.separation, 0.003f);
    }
}

}  // namespace
}  // namespace cairn::detail
