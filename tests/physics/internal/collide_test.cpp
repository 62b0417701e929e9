// The pair routines against a numerical search that knows only each shape's support function.
#include "colliders/shape.h"
#include "collision/pair_routines.h"
#include "random.h"

#include <gtest/gtest.h>

#include <tuple>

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
float SearchSeparation(const Placed& a, const Placed& b, Random& random) {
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

}  // namespace
}  // namespace cairn::detail
