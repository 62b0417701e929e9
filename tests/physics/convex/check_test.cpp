// Users' colliders, sound and unsound, and the checked setters of the round ones.
#include "physics/convex/shapes.h"

#include <algorithm>
#include <limits>

namespace cairn::test {
namespace {

using Kind = ColliderProblem::Kind;

constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();

std::string Report(const Collider& collider) {
    std::string report;
    for (const ColliderProblem& problem : CheckCollider(collider)) report += problem.message + '\n';
    return report;
}

testing::AssertionResult HasOnly(const Collider& collider, Kind kind, std::string_view words) {
    const auto problems = CheckCollider(collider);
    if (problems.size() == 1 && problems[0].kind == kind && problems[0].message.find(words) != std::string::npos) {
        return testing::AssertionSuccess();
    }
    return testing::AssertionFailure() << "the report is:\n" << Report(collider);
}

std::string BuildError(const Collider& collider) {
    try {
        (void)collider.GetBounds();
    } catch (const std::invalid_argument& error) {
        return error.what();
    }
    return "";
}

// A ball of radius 1 with every override, each of which can be made wrong.
struct FullBall : ConvexCollider {
    [[nodiscard]] ColliderType GetType() const override { return CustomColliderType(3); }
    [[nodiscard]] vec3 Support(const vec3& d) const override { return d; }

    [[nodiscard]] std::optional<MassProperties> ComputeMassProperties() const override { return mass; }
    [[nodiscard]] std::optional<TriangleMesh> ComputeMesh() const override { return mesh; }

    [[nodiscard]] std::optional<Entry> ComputeRayEntry(const vec3& origin, const vec3& d) const override {
        const float along = -glm::dot(origin, d);
        const float squared = rayRadius * rayRadius - glm::dot(origin + d * along, origin + d * along);
        if (squared < 0 || (along < std::sqrt(squared) && !hitsBehind)) return Entry{};
        const float distance = along - std::sqrt(squared);
        return Entry{distance, glm::normalize(origin + d * distance + normalBias)};
    }

    MassProperties mass{4 * kPi / 3, kZero, glm::mat3(0.4f)};
    TriangleMesh mesh = *SphereCollider(1).GetMesh();
    float rayRadius = 1;
    bool hitsBehind = false;
    vec3 normalBias{0};
};

// A floor of unit cubes, from the origin to (side, 1, side).
struct Tiles : ConcaveCollider {
    [[nodiscard]] Bounds GetLocalBounds() const override { return {kZero, {side, top, side}}; }

    void FindParts(const Bounds& region, PartSink& parts) const override {
        const glm::ivec3 low = glm::floor(region.low + firstCellBias);
        const glm::ivec3 high = glm::min(glm::floor(region.high), side - 1);
        for (int x = low.x; x <= high.x; ++x) {
            for (int z = low.z; z <= high.z; ++z) parts.AddBox(vec3(x, 0, z) + 0.5f, vec3(0.5f));
        }
        if (extra) extra(parts);
    }

    float side = 8;
    float top = 1;
    float firstCellBias = 0;
    std::function<void(PartSink&)> extra;
};

TEST(ConvexCollider, AOneFunctionBoxHasTheInertiaOfABox) {
    const MassProperties custom = Custom(BoxSupport({0.2f, 1, 3}))->GetMassProperties();
    const MassProperties box = Box({0.2f, 1, 3})->GetMassProperties();
    EXPECT_NEAR(custom.volume, box.volume, 1e-5 * box.volume);
    for (int i = 0; i < 3; ++i)
        EXPECT_TRUE(Near(custom.unitInertia[i], box.unitInertia[i], 1e-5 * box.unitInertia[i][i]));
}

TEST(ConvexCollider, AnEllipsoidOfAnySizeAndShapeHasItsMassToHalfAPercent) {
    for (const vec3& r : {vec3(1), vec3(1e-3f), vec3(500), vec3(5, 0.05f, 0.05f), vec3(2, 0.01f, 3)}) {
        const MassProperties mass = Custom(EllipsoidSupport(r))->GetMassProperties();
        EXPECT_NEAR(mass.volume / (4 * kPi / 3 * r.x * r.y * r.z), 1, 0.005);
        for (int i = 0; i < 3; ++i) {
            EXPECT_NEAR(
                mass.unitInertia[i][i] / ((r[(i + 1) % 3] * r[(i + 1) % 3] + r[(i + 2) % 3] * r[(i + 2) % 3]) / 5), 1,
                0.005);
        }
    }
}

TEST(ConvexCollider, APolyhedronIsRecognisedAndNeverAskedAgain) {
    Dice dice;
    for (const vec3& radii : {vec3(0.5f), vec3(1, 0.01f, 0.3f)}) {
        std::vector<vec3> points = dice.OnEllipsoid(60, radii);
        for (vec3& point : points) point = Turn(50, glm::normalize(vec3(1, 2, 3))) * point;
        int calls = 0;
        const auto rock = Custom([&](const vec3& d) {
            ++calls;
            return std::ranges::max(points, {}, [&](const vec3& p) { return glm::dot(p, d); });
        });
        EXPECT_NEAR(rock->GetMassProperties().volume / ConvexHullCollider(points).GetMassProperties().volume, 1, 1e-4);

        calls = 0;
        Scene scene;
        scene.AddGround();
        scene.Add({.collider = rock, .position = kY});
        scene.Run(1);
        EXPECT_EQ(calls, 0);
    }
}

TEST(ConvexCollider, ItsOverridesAreUsed) {
    const auto ball = std::make_shared<FullBall>();
    ball->rayRadius = 0.5f;
    EXPECT_EQ(ball->GetMassProperties().volume, ball->mass.volume);
    EXPECT_EQ(ball->GetMesh()->vertices, ball->mesh.vertices);
    ball->SetScale(vec3(2));
    Scene scene;
    scene.Add({.collider = ball});
    RaycastHit hit;
    ASSERT_TRUE(scene.physics.Raycast(5.0f * kY, -kY, 10, hit));
    EXPECT_NEAR(hit.distance, 4, 1e-5);
    EXPECT_FALSE(scene.physics.Raycast({1.5f, 5, 0}, -kY, 10, hit));
}

TEST(ConvexCollider, AShapeThatIsFlatOrNotFiniteThrowsTheCause) {
    EXPECT_NE(BuildError(*Custom(BoxSupport({1, 0, 1}))).find("one plane"), std::string::npos);
    EXPECT_NE(BuildError(*Custom([](const vec3&) { return kX; })).find("one place"), std::string::npos);
    EXPECT_NE(BuildError(*Custom([](const vec3& d) { return d * 1e20f; })).find("within 1e6 m"), std::string::npos);
    EXPECT_NE(BuildError(*Custom([](const vec3& d) { return d / glm::abs(d); })).find("nan"), std::string::npos);
}

TEST(ConvexCollider, AFunctionThatIsNoSupportFunctionStillEnds) {
    Dice dice;
    const std::vector<OneFunction::Function> functions{[&](const vec3&) { return dice.InCube(1); },
                                                       [](const vec3& d) { return -d; },
                                                       [](const vec3& d) { return d * (2 + std::sin(9 * d.x)); }};
    for (const auto& function : functions) {
        const auto shape = Custom(function);
        Scene scene;
        scene.AddGround();
        const Body body = scene.Add({.collider = shape, .position = 3.0f * kY});
        scene.Run(2);
        EXPECT_LT(glm::length(body->GetPosition()), 1000);
        EXPECT_NE(Report(*shape), "");
    }
}

TEST(ConvexCollider, AChangeReachesItsBody) {
    const auto shape = Custom(BoxSupport(vec3(0.5f)));
    Scene scene;
    const Body body = scene.Add({.collider = shape});
    shape->Become(EllipsoidSupport(vec3(2)));
    EXPECT_NEAR(body->GetInertiaTensor()[0][0], 0.4 * 4, 0.005);
    shape->Become(BoxSupport({1, 0, 1}));
    EXPECT_EQ(scene.TakeLog().size(), 1u);
}

TEST(RoundColliders, BadLengthsThrowOrAreRejected) {
    EXPECT_THROW(CylinderCollider(0, 1), std::invalid_argument);
    EXPECT_THROW(ConeCollider(1, kNaN), std::invalid_argument);
    EXPECT_THROW(TaperedCylinderCollider(1, -1, 1), std::invalid_argument);
    EXPECT_THROW(TaperedCapsuleCollider(1, 1, -1), std::invalid_argument);

    const auto cylinder = std::make_shared<CylinderCollider>(1.0f, 1.0f);
    Scene scene;
    const Body body = scene.Add({.collider = cylinder});
    cylinder->SetRadius(3);
    cylinder->SetRadius(kNaN);
    cylinder->SetHalfHeight(2e6f);
    EXPECT_EQ(scene.TakeLog().size(), 2u);
    EXPECT_NEAR(body->GetInertiaTensor()[1][1], 9.0 / 2, 1e-5);
}

TEST(RoundColliders, EachSetterChangesItsOwnLength) {
    ConeCollider cone(1, 1);
    cone.SetRadius(2);
    cone.SetHalfHeight(3);
    EXPECT_EQ(cone.GetBounds().high, vec3(2, 3, 2));
    EXPECT_NEAR(cone.GetMassProperties().center.y, -1.5, 1e-5);

    TaperedCylinderCollider bucket(1, 1, 1);
    bucket.SetBottomRadius(2);
    bucket.SetTopRadius(4);
    bucket.SetHalfHeight(3);
    EXPECT_EQ(bucket.GetMesh()->vertices, TaperedCylinderCollider(2, 4, 3).GetMesh()->vertices);

    TaperedCapsuleCollider club(1, 1, 1);
    club.SetBottomRadius(2);
    club.SetTopRadius(4);
    club.SetHalfHeight(3);
    EXPECT_EQ(club.GetBounds().low, vec3(-4, -5, -4));
    EXPECT_EQ(club.GetBounds().high, vec3(4, 7, 4));
}

TEST(RoundColliders, TheMostExtremeLengthsHaveTheirVolume) {
    for (const double r : {1e-5, 1.0, 1e6}) {
        for (const double h : {1e-5, 1.0, 1e6}) {
            const auto volume = [](const Collider& collider) { return collider.GetMassProperties().volume / kPi; };
            const auto radius = static_cast<float>(r);
            const auto half = static_cast<float>(h);
            EXPECT_NEAR(volume(CylinderCollider(radius, half)) / (2 * r * r * h), 1, 1e-5);
            EXPECT_NEAR(volume(ConeCollider(radius, half)) / (2 * r * r * h / 3), 1, 1e-5);
            EXPECT_NEAR(volume(TaperedCapsuleCollider(radius, radius, half)) / (r * r * (2 * h + 4 * r / 3)), 1, 1e-5);
        }
    }
}

TEST(RoundColliders, AMarginOnAConeKeepsItsBaseAndBluntsItsTip) {
    ConeCollider cone(3, 2);
    cone.SetMargin(0.3f);
    EXPECT_NEAR(cone.GetBounds().low.y, -2, 1e-5);
    EXPECT_NEAR(cone.GetBounds().high.y, 2 - 0.3 * (5.0 / 3 - 1), 1e-5);
}

TEST(CheckCollider, SoundCollidersHaveNoProblems) {
    for (const auto& support : {BoxSupport({1, 2, 3}), EllipsoidSupport({1, 2, 0.1f}, vec3(30)), CylinderSupport(1, 2),
                                ConeSupport(0.01f, 0.02f), SuperellipsoidSupport({1, 2, 3}, 8)}) {
        EXPECT_EQ(Report(*Custom(support)), "");
    }
    EXPECT_EQ(Report(FullBall()), "");
    EXPECT_EQ(Report(ConeCollider(1, 1)), "");
    Tiles tiles;
    EXPECT_EQ(Report(tiles), "");
    Tiles vast;
    vast.side = 1e5f;
    EXPECT_EQ(Report(vast), "");
}

TEST(CheckCollider, FindsWhatIsWrongWithASupportFunction) {
    const auto dividesByZero = [](const vec3& d) { return glm::normalize(d * (kX + kZ)) + glm::sign(d) * kY; };
    EXPECT_TRUE(HasOnly(*Custom(dividesByZero), Kind::NotFinite, "Support(0, 1, 0)"));
    // A point of the ellipsoid, but not the farthest.
    EXPECT_TRUE(HasOnly(*Custom([](const vec3& d) { return d * vec3(1, 1.1f, 1); }), Kind::NotConvex, "farther"));
    EXPECT_TRUE(HasOnly(*Custom(BoxSupport({1, 1, 0})), Kind::Flat, "one plane"));
    Dice dice;
    EXPECT_TRUE(HasOnly(*Custom([&](const vec3& d) { return d + dice.InCube(1e-5f); }), Kind::NotRepeatable, "later"));

    float radius = 1;
    const auto ball = Custom([&](const vec3& d) { return d * radius; });
    EXPECT_EQ(Report(*ball), "");
    radius = 2;
    EXPECT_TRUE(HasOnly(*ball, Kind::NotRepeatable, "NotifyChanged"));
}

TEST(CheckCollider, FindsOverridesThatDisagreeWithSupport) {
    const std::vector<std::pair<void (*)(FullBall&), const char*>> faults{
        {[](FullBall& b) { b.mass.volume = kPi; }, "volume"},
        {[](FullBall& b) { b.mass.volume = kNaN; }, "volume"},
        {[](FullBall& b) { b.mass.center.y = 0.1f; }, "centre"},
        {[](FullBall& b) { b.mass.unitInertia[2][2] = 0.5f; }, "column 2"},
        {[](FullBall& b) { b.rayRadius = 0.97f; }, "ComputeRayEntry"},
        {[](FullBall& b) { b.rayRadius = 1.03f; }, "ComputeRayEntry"},
        {[](FullBall& b) { b.hitsBehind = true; }, "starts inside"},
        {[](FullBall& b) { b.normalBias = 0.3f * kY; }, "normal"},
        {[](FullBall& b) { b.mesh = *Box()->GetMesh(); }, "reaches"},
        {[](FullBall& b) { b.mesh.indices[4] = 1'000'000; }, "whole triangles"},
        {[](FullBall& b) { std::ranges::reverse(b.mesh.indices); }, "inward"}};
    for (const auto& [spoil, words] : faults) {
        FullBall ball;
        spoil(ball);
        EXPECT_TRUE(HasOnly(ball, Kind::WrongOverride, words));
    }
}

TEST(CheckCollider, FindsWhatIsWrongWithAConcaveCollider) {
    const auto check = [](const std::function<void(Tiles&)>& spoil, Kind kind, std::string_view words) {
        Tiles tiles;
        spoil(tiles);
        return HasOnly(tiles, kind, words);
    };
    const auto adding = [](const std::function<void(PartSink&)>& extra) { return [=](Tiles& t) { t.extra = extra; }; };
    const PlaneCollider plane;
    std::uint32_t id = 0;
    EXPECT_TRUE(check([](Tiles& t) { t.top = 0.9f; }, Kind::BoundsTooSmall, "(0, 0, 0) to (8, 0.9, 8)"));
    EXPECT_TRUE(check(adding([](PartSink& s) { s.AddBox(vec3(20), vec3(1)); }), Kind::BoundsTooSmall, "21"));
    EXPECT_TRUE(check([](Tiles& t) { t.firstCellBias = 0.5f; }, Kind::MissedPart, "left out"));
    EXPECT_TRUE(check(adding([](PartSink& s) { s.AddTriangle(kX, kZ, vec3(kNaN)); }), Kind::NotFinite, "FindParts in"));
    EXPECT_TRUE(check(adding([&](PartSink& s) { s.AddConvex(plane, kZero); }), Kind::NotConvex, "AddConvex"));
    EXPECT_TRUE(
        check(adding([&](PartSink& s) { s.AddTriangle(kX, kZ, kY, ++id); }), Kind::NotRepeatable, "second time"));
    EXPECT_TRUE(check([](Tiles& t) { t.top = kNaN; }, Kind::Unusable, "GetLocalBounds"));
}

TEST(CheckCollider, LooksInsideACompound) {
    const CompoundCollider compound({{Box()}, {Custom([](const vec3& d) { return d * vec3(1, 2, 1); })}});
    EXPECT_TRUE(HasOnly(compound, Kind::NotConvex, "Child 1: Support("));
}

}  // namespace
}  // namespace cairn::test
