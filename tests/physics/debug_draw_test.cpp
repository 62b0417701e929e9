#include "support/scene.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <stdexcept>

namespace cairn::test {
namespace {

constexpr float kSize = 2;
constexpr float kTolerance = 1e-3f;
constexpr vec3 kPivot{1, 2, 3};

/// A weightless body at the pivot, and the ends of the lines that its joints are drawn with.
class DebugDrawing : public testing::Test, protected Scene {
protected:
    using Scene::Run;

    DebugDrawing() { physics.SetGravity(kZero); }

    /// From the pivot.
    [[nodiscard]] std::vector<vec3> Ends(DebugColor wanted) const {
        std::vector<vec3> ends;
        const auto keep = [&](const vec3& from, const vec3& to, DebugColor color) {
            EXPECT_TRUE(std::isfinite(glm::distance(from, to)));
            if (color == wanted) ends.insert(ends.end(), {from - kPivot, to - kPivot});
        };
        DebugDraw(keep, kSize).DrawJoints(physics);
        return ends;
    }

    [[nodiscard]] bool Reaches(DebugColor color, const vec3& point) const {
        return std::ranges::any_of(Ends(color), [&](const vec3& end) { return Near(end, point, kTolerance); });
    }

    /// The least and the greatest of a measure over the ends, leaving out the pivot.
    template <class Measure>
    void ExpectSpan(DebugColor color, Measure measure, float low, float high) const {
        std::vector<float> values;
        for (const vec3& end : Ends(color)) {
            if (glm::length(end) > kTolerance) values.push_back(measure(end));
        }
        ASSERT_FALSE(values.empty());
        EXPECT_NEAR(std::ranges::min(values), low, kTolerance);
        EXPECT_NEAR(std::ranges::max(values), high, kTolerance);
    }

    template <class J>
    std::shared_ptr<J> Join(const quat& rotation = {1, 0, 0, 0}) {
        return physics.CreateJoint<J>(nullptr, body, JointFrame{kPivot, rotation});
    }

    Body body = Add({.position = kPivot});
};

float AngleAboutX(const vec3& p) { return std::atan2(p.z, p.y); }
float Radius(const vec3& p) { return glm::length(p); }

TEST_F(DebugDrawing, AFrameIsThreeLinesAlongItsAxes) {
    EXPECT_TRUE(Ends(DebugColor::AxisX).empty());
    Join<FixedJoint>(Turn(90, kZ));
    for (const auto& [color, axis] :
         {std::pair{DebugColor::AxisX, kY}, {DebugColor::AxisY, -kX}, {DebugColor::AxisZ, kZ}}) {
        ExpectSpan(color, [along = axis](const vec3& p) { return glm::dot(glm::normalize(p), along); }, 1, 1);
    }
    EXPECT_TRUE(Ends(DebugColor::Limit).empty());
}

TEST_F(DebugDrawing, AHingesArcSpansItsLimitsAndItsNeedleTurnsWithTheBody) {
    Join<HingeJoint>()->Angle().SetLimits({-0.5f, 1.25f});
    body->SetAngularVelocity(3.0f * kX);
    Run(0.25f);
    ExpectSpan(DebugColor::Limit, AngleAboutX, -0.5f, 1.25f);
    ExpectSpan(DebugColor::Limit, Radius, kSize, kSize);
    ExpectSpan(DebugColor::Position, AngleAboutX, 0.75f, 0.75f);
}

TEST_F(DebugDrawing, AFreeHingeIsAWholeCircleAndOneLimitIsOneSpoke) {
    const JointAxis angle = Join<HingeJoint>()->Angle();
    for (const vec3& side : {kY, kZ, -kY, -kZ}) EXPECT_TRUE(Reaches(DebugColor::Free, kSize * side));
    EXPECT_TRUE(Ends(DebugColor::Limit).empty());

    angle.SetLimits({.high = 1});
    EXPECT_TRUE(Reaches(DebugColor::Limit, kSize * vec3(0, std::cos(1.0f), std::sin(1.0f))));
    EXPECT_EQ(std::ranges::count(Ends(DebugColor::Limit), kZero), 1);
}

TEST_F(DebugDrawing, AWheelsDialSteersWithItButDoesNotRoll) {
    const auto joint = Join<Hinge2Joint>();
    joint->Wheel().SetLimits({-0.25f, 1});
    joint->Steering().SetMotor(JointMotor::Position(0.5f, 100));
    joint->Wheel().SetMotor(JointMotor::Position(0.75f, 100));
    Run(1);
    const quat steered = glm::angleAxis(0.5f, kX);
    for (const float limit : {-0.25f, 1.0f}) {
        EXPECT_TRUE(Reaches(DebugColor::Limit, steered * glm::angleAxis(limit, kZ) * (kSize * kX)));
    }
    EXPECT_TRUE(Reaches(DebugColor::Position, body->GetRotation() * (kSize * kX)));
}

TEST_F(DebugDrawing, ASlidersRangeRunsBetweenItsLimits) {
    physics.CreateJoint<SliderJoint>(nullptr, body, kPivot, kY)->Travel().SetLimits({-1, 3});
    ExpectSpan(DebugColor::Limit, [](const vec3& p) { return p.y; }, -1, 3);
}

TEST_F(DebugDrawing, ASlackRopeShowsHowFarItCouldReach) {
    body->SetPosition(kPivot - 2.0f * kY);
    physics.CreateJoint<DistanceJoint>(nullptr, body, kPivot, body->GetPosition())->Length().SetLimits({0, 5});
    EXPECT_TRUE(Reaches(DebugColor::Position, -2.0f * kY));
    ExpectSpan(DebugColor::Limit, [](const vec3& p) { return p.y; }, -5, 0);
}

TEST_F(DebugDrawing, AnOvalConeIsDrawnWhereItStopsTheBody) {
    Join<ConeTwistJoint>()->SetCone({.aboutY = 0.4f, .aboutZ = 1.1f});
    ExpectSpan(DebugColor::Limit, [](const vec3& p) { return std::acos(p.x / kSize); }, 0.4f, 1.1f);
    for (const vec3& axis : {kY, kZ}) {
        body->SetRotation({1, 0, 0, 0});
        body->SetAngularVelocity(2.0f * axis);
        Run(1);
        const vec3 tip = body->GetRotation() * (kSize * kX);
        EXPECT_TRUE(std::ranges::any_of(Ends(DebugColor::Limit), [&](const vec3& p) { return Near(p, tip, 0.02); }));
    }
}

TEST_F(DebugDrawing, OnlyTheAxesThatCanMoveAreDrawn) {
    const auto joint = Join<SixDofJoint>();
    EXPECT_TRUE(Ends(DebugColor::Limit).empty());
    EXPECT_TRUE(Ends(DebugColor::Free).empty());
    joint->Linear(Axis::Z).SetLimits({-3, 4});
    joint->Angular(Axis::Y).SetLimits({});
    ExpectSpan(DebugColor::Limit, [](const vec3& p) { return p.z; }, -3, 4);
    ExpectSpan(DebugColor::Free, [](const vec3& p) { return p.y; }, 0, 0);
}

TEST_F(DebugDrawing, BrokenAndDisabledJointsAreToldApart) {
    const auto joint = Join<HingeJoint>();
    joint->SetEnabled(false);
    EXPECT_FALSE(Ends(DebugColor::Disabled).empty());
    for (const DebugColor color : {DebugColor::Broken, DebugColor::AxisX, DebugColor::Free}) {
        EXPECT_TRUE(Ends(color).empty());
    }

    joint->SetEnabled(true);
    joint->SetBreakThresholds({.force = 1});
    body->ApplyForce(100.0f * kY);
    Step();
    EXPECT_FALSE(Ends(DebugColor::Broken).empty());
    for (const DebugColor color : {DebugColor::Disabled, DebugColor::AxisX, DebugColor::Free}) {
        EXPECT_TRUE(Ends(color).empty());
    }
}

TEST_F(DebugDrawing, AFrameStaysOnItsBodyBetweenSteps) {
    Join<SliderJoint>();
    body->SetLinearVelocity(30.0f * kX);
    physics.Update(2.5f * kStep);
    ASSERT_FALSE(Near(body->GetInterpolatedPosition(), body->GetPosition(), 0.1));
    EXPECT_TRUE(Reaches(DebugColor::AxisY, body->GetInterpolatedPosition() - kPivot));
}

TEST(DebugDraw, RejectsABadSizeOrNoCallback) {
    const auto ignore = [](const vec3& /*from*/, const vec3& /*to*/, DebugColor /*color*/) {};
    for (const float size : {0.0f, -1.0f, kUnlimited, std::numeric_limits<float>::quiet_NaN()}) {
        EXPECT_THROW(DebugDraw(ignore, size), std::invalid_argument);
    }
    EXPECT_THROW(DebugDraw(nullptr, 1), std::invalid_argument);
}

}  // namespace
}  // namespace cairn::test
