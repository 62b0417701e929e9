// Each convex shape against a formula of its own for which points it holds.
#include "colliders/collider_access.h"
#include "math/glm_boundary.h"
#include "physics/convex/shapes.h"

#include <algorithm>
#include <map>

namespace cairn::test {
namespace {

using detail::FromGlm;
using detail::ToGlm;

// A convex function that is negative inside the shape, and near the surface is about the distance from it.
using Level = std::function<float(const vec3&)>;

struct Specimen {
    std::shared_ptr<Collider> collider;
    Level level;
    float leastWidth = 0;  // where there is a formula
    vec3 inside{0};
};

Level FrustumLevel(float bottom, float top, float h) {
    return [=](const vec3& p) {
        const float slope = (top - bottom) / (2 * h);
        const float side = (std::hypot(p.x, p.z) - bottom - slope * (p.y + h)) / std::hypot(1.0f, slope);
        return std::max(side, std::abs(p.y) - h);
    };
}

template <class Function>
float WhereLeast(const Function& convex, float low, float high) {
    for (int i = 0; i < 24; ++i) {
        const float third = (high - low) / 3;
        (convex(low + third) < convex(high - third) ? high -= third : low += third);
    }
    return (low + high) / 2;
}

// The union of all the balls between the two.
Level TaperedCapsuleLevel(float bottom, float top, float h) {
    return [=](const vec3& p) {
        const auto ball = [&, across = std::hypot(p.x, p.z)](float t) {
            return std::hypot(across, p.y - h * (2 * t - 1)) - std::lerp(bottom, top, t);
        };
        return std::min({ball(0), ball(1), ball(WhereLeast(ball, 0, 1))});
    };
}

Level SuperellipsoidLevel(const vec3& radii, float power, const vec3& center = kZero) {
    return [=](const vec3& p) {
        const vec3 raised = glm::pow(glm::abs((p - center) / radii), vec3(power));
        return (std::pow(raised.x + raised.y + raised.z, 1 / power) - 1) * std::min({radii.x, radii.y, radii.z});
    };
}

Level RoundedBoxLevel(const vec3& half, float radius) {
    return [=](const vec3& p) {
        const vec3 out = glm::abs(p) - half + radius;
        return glm::length(glm::max(out, 0.0f)) + std::min(std::max({out.x, out.y, out.z}), 0.0f) - radius;
    };
}

// Tries every three points for a plane with all the others behind it.
Level HullLevel(const std::vector<vec3>& points) {
    std::vector<std::array<float, 4>> planes;
    const auto tryPlane = [&](const vec3& normal, const vec3& on) {
        const auto isBehind = [&](const vec3& p) {
            return normal.x * (p.x - on.x) + normal.y * (p.y - on.y) + normal.z * (p.z - on.z) < 1e-6f;
        };
        if (std::ranges::all_of(points, isBehind))
            planes.push_back({normal.x, normal.y, normal.z, glm::dot(normal, on)});
    };
    for (std::size_t a = 0; a < points.size(); ++a) {
        for (std::size_t b = 0; b < a; ++b) {
            for (std::size_t c = 0; c < b; ++c) {
                const vec3 normal = glm::normalize(glm::cross(points[b] - points[a], points[c] - points[a]));
                tryPlane(normal, points[a]);
                tryPlane(-normal, points[a]);
            }
        }
    }
    return [=](const vec3& p) {
        float level = -1e9f;
        for (const auto& [x, y, z, offset] : planes) level = std::max(level, x * p.x + y * p.y + z * p.z - offset);
        return level;
    };
}

Specimen Rock(std::size_t vertices) {
    const auto points = Dice().OnEllipsoid(vertices, {0.9f, 0.5f, 0.7f});
    return {std::make_shared<ConvexHullCollider>(points), HullLevel(points)};
}

Specimen Prism(int sides) {
    const float step = 2 * kPi / static_cast<float>(sides);
    const auto level = [=](const vec3& p) {
        const float fromMiddle = std::remainder(std::atan2(p.y, p.x) - step / 2, step);
        return std::max(std::hypot(p.x, p.y) * std::cos(fromMiddle) - 0.8f * std::cos(step / 2), std::abs(p.z) - 0.3f);
    };
    return {std::make_shared<ConvexHullCollider>(RegularPolygon(sides, 0.8f), 0.3f), level, 0.6f};
}

Specimen TaperedCapsule(float bottom, float top, float h) {
    return {std::make_shared<TaperedCapsuleCollider>(bottom, top, h), TaperedCapsuleLevel(bottom, top, h),
            2 * std::max(bottom, top)};
}

std::shared_ptr<Collider> WithMargin(std::shared_ptr<Collider> collider, float margin) {
    collider->SetMargin(margin);
    return collider;
}

Specimen RoundedCylinder() {
    const auto level = [section = RoundedBoxLevel({0.5f, 0.7f, 9}, 0.2f)](const vec3& p) {
        return section({std::hypot(p.x, p.z), p.y, 0});
    };
    return {WithMargin(std::make_shared<CylinderCollider>(0.5f, 0.7f), 0.2f), level, 1};
}

constexpr vec3 kHalf{0.8f, 0.3f, 0.5f};
constexpr vec3 kAside{1.2f, 0, -0.4f};

const std::map<std::string, Specimen (*)()>& Specimens() {
    // clang-format off
    static const std::map<std::string, Specimen (*)()> kSpecimens{
        {"Cylinder", [] { return Specimen{std::make_shared<CylinderCollider>(0.4f, 0.9f), FrustumLevel(0.4f, 0.4f, 0.9f), 0.8f}; }},
        {"Cone", [] { return Specimen{std::make_shared<ConeCollider>(0.5f, 0.6f), FrustumLevel(0.5f, 0, 0.6f), 12.0f / 13}; }},
        {"Bucket", [] { return Specimen{std::make_shared<TaperedCylinderCollider>(0.3f, 0.7f, 0.5f), FrustumLevel(0.3f, 0.7f, 0.5f), 1}; }},
        {"Saucer", [] { return Specimen{std::make_shared<TaperedCylinderCollider>(1.2f, 0.2f, 0.15f), FrustumLevel(1.2f, 0.2f, 0.15f), 0.3f}; }},
        {"Pear", [] { return TaperedCapsule(0.6f, 0.2f, 0.5f); }},
        {"Club", [] { return TaperedCapsule(0.1f, 0.4f, 0.8f); }},
        {"UntaperedCapsule", [] { return TaperedCapsule(0.4f, 0.4f, 0.5f); }},
        {"BallWithinBall", [] { return TaperedCapsule(0.1f, 0.8f, 0.2f); }},
        {"ConcentricBalls", [] { return TaperedCapsule(0.7f, 0.3f, 0); }},
        {"Rock16", [] { return Rock(16); }},
        {"Rock41", [] { return Rock(41); }},
        {"Rock110", [] { return Rock(110); }},
        {"Prism6", [] { return Prism(6); }},
        {"Prism90", [] { return Prism(90); }},
        {"RoundedCylinder", RoundedCylinder},
        {"RoundedHull", [] { return Specimen{WithMargin(std::make_shared<ConvexHullCollider>(BoxCorners(kHalf)), 0.1f), RoundedBoxLevel(kHalf, 0.1f), 0.6f}; }},
        {"CustomBox", [] { return Specimen{Custom(BoxSupport(kHalf)), RoundedBoxLevel(kHalf, 0), 0.6f}; }},
        {"CustomRoundedBox", [] { return Specimen{WithMargin(Custom(BoxSupport(kHalf)), 0.2f), RoundedBoxLevel(kHalf, 0.2f), 0.6f}; }},
        {"CustomBall", [] { return Specimen{Custom(EllipsoidSupport(vec3(0.7f))), SuperellipsoidLevel(vec3(0.7f), 2), 1.4f}; }},
        {"CustomEllipsoidAside", [] { return Specimen{Custom(EllipsoidSupport(kHalf, kAside)), SuperellipsoidLevel(kHalf, 2, kAside), 0.6f, kAside}; }},
        {"CustomSuperellipsoid", [] { return Specimen{Custom(SuperellipsoidSupport(kHalf, 4)), SuperellipsoidLevel(kHalf, 4), 0.6f}; }},
        {"CustomCylinder", [] { return Specimen{Custom(CylinderSupport(0.4f, 0.9f)), FrustumLevel(0.4f, 0.4f, 0.9f), 0.8f}; }},
        {"CustomCone", [] { return Specimen{Custom(ConeSupport(0.5f, 0.6f)), FrustumLevel(0.5f, 0, 0.6f), 12.0f / 13}; }},
    };
    // clang-format on
    return kSpecimens;
}

std::vector<std::string> Names() {
    std::vector<std::string> names;
    for (const auto& [name, make] : Specimens()) names.push_back(name);
    return names;
}

constexpr float kOutside = 1.6f;  // no specimen reaches this far from its inner point

class ConvexShape : public testing::TestWithParam<std::string> {
protected:
    // Where a line crosses the surface, between a distance that is inside and one that is outside.
    [[nodiscard]] float Crossing(const vec3& origin, const vec3& direction, float in, float out) const {
        for (int i = 0; i < 18; ++i)
            (shape.level(origin + direction * ((in + out) / 2)) < 0 ? in : out) = (in + out) / 2;
        return (in + out) / 2;
    }

    // From the inner point to the surface, evenly in all directions.
    [[nodiscard]] std::vector<vec3> Spokes(int count) const {
        std::vector<vec3> spokes;
        for (int i = 0; i < count; ++i) {
            const double y = 1 - (2.0 * i + 1) / count;
            const double angle = i * 2 * std::numbers::pi / std::numbers::phi;
            const vec3 direction(std::sqrt(1 - y * y) * std::cos(angle), y, std::sqrt(1 - y * y) * std::sin(angle));
            spokes.push_back(direction * Crossing(shape.inside, direction, 0, kOutside));
        }
        return spokes;
    }

    // Half of them lie near an axis, where the flat parts are.
    vec3 NextDirection() {
        const vec3 any = dice.Direction();
        if (dice.Between(0, 1) < 0.5f) return any;
        const vec3 size = glm::abs(any);
        const vec3 axis = glm::step(std::max({size.x, size.y, size.z}), size) * glm::sign(any);
        return glm::normalize(axis + any * std::max(dice.Between(-0.02f, 0.1f), 0.0f));
    }

    Specimen shape = Specimens().at(GetParam())();
    std::shared_ptr<const detail::Geometry> geometry = detail::ColliderAccess::GeometryOf(*shape.collider);
    const detail::Convex& convex = *geometry->AsConvex();
    Dice dice;
};

TEST_P(ConvexShape, SupportPointIsOnTheSurfaceAndNoneIsFarther) {
    const std::vector<vec3> spokes = Spokes(600);
    for (int i = 0; i < 200; ++i) {
        const vec3 d = NextDirection();
        const float length = std::pow(10.0f, dice.Between(-12, 12));
        const vec3 point = ToGlm(convex.Support(FromGlm(d * length))) + d * convex.radius;
        ASSERT_NEAR(shape.level(point), 0, 1e-5);
        for (const vec3& spoke : spokes) ASSERT_LE(glm::dot(shape.inside + spoke - point, d), 2e-5);
        ASSERT_LE(glm::distance(point, ToGlm(convex.center)), convex.reach + 1e-5);
        ASSERT_LE(glm::length(point), geometry->Reach(detail::IdentityMap()) + 1e-5);
    }
}

TEST_P(ConvexShape, BoundsAreTightAndSizeIsTheLeastWidth) {
    for (int axis = 0; axis < 3; ++axis) {
        detail::Vec3 unit(0);
        unit[axis] = 1;
        EXPECT_NEAR(geometry->Bounds().high[axis], convex.Extent(unit), 1e-5);
        EXPECT_NEAR(geometry->Bounds().low[axis], -convex.Extent(-unit), 1e-5);
    }
    float least = shape.leastWidth > 0 ? shape.leastWidth : 1e9f;
    for (int i = 0; i < 20000 && shape.leastWidth == 0; ++i) {
        const detail::Vec3 d = FromGlm(dice.Direction());
        least = std::min(least, convex.Extent(d) + convex.Extent(-d));
    }
    EXPECT_NEAR(geometry->Size(), least, 0.01 * least);
}

TEST_P(ConvexShape, FaceIsAConvexPieceOfTheSurfaceThatReachesFarthest) {
    for (int i = 0; i < 1000; ++i) {
        const detail::Vec3 d = FromGlm(NextDirection());
        detail::Face face;
        convex.FindFace(d * 3, face);
        ASSERT_GE(face.count, 1);
        ASSERT_LE(face.count, detail::Face::kMaxCorners);
        const auto corner = [&](int k) { return face.corners[static_cast<std::size_t>(k % face.count)]; };
        float farthest = -1e9f;
        for (const detail::Vec3& point : face.Corners()) {
            farthest = std::max(farthest, Dot(point, d) + convex.radius);
            const float height = shape.level(ToGlm(point)) + convex.radius;
            ASSERT_LE(height, convex.curved ? 0.02 * convex.reach : 1e-5)
                << "only a patch on a curved surface may be raised";
            ASSERT_GE(height, convex.radius > 0 ? -1e-2 : -1e-5) << "only a ball's end of a side line may be sunk";
        }
        ASSERT_GE(farthest, convex.Extent(d) - (convex.curved ? 3e-3 : 1e-5));
        if (face.count < 3) continue;

        ASSERT_NEAR(Length(face.normal), 1, 1e-5);
        ASSERT_GT(Dot(face.normal, d), 0);
        const auto turn = [&](int k) {
            return Dot(Cross(corner(k + 1) - corner(k), corner(k + 2) - corner(k)), face.normal);
        };
        for (int k = 0; k < face.count; ++k) {
            ASSERT_GT(turn(k) * turn(0), 0);
            ASSERT_NEAR(Dot(corner(k), face.normal) + convex.radius, convex.Extent(face.normal),
                        convex.curved ? 1e-2 : 1e-5);
        }
    }
}

TEST_P(ConvexShape, HoldsThePointsThatItsFormulaDoes) {
    for (int i = 0; i < 3000; ++i) {
        const vec3 point = shape.inside + dice.InCube(1);
        const float level = shape.level(point);
        if (std::abs(level) < 2e-4f) continue;
        ASSERT_EQ(geometry->Locate(FromGlm(point)).has_value(), level < 0) << level;
    }
}

TEST_P(ConvexShape, RaysHitWhereTheFormulaChangesSign) {
    int hits = 0;
    for (int i = 0; i < 600; ++i) {
        const vec3 d = NextDirection();
        const vec3 origin = shape.inside + dice.InCube(0.7f) - d * dice.Between(-0.5f, 3);
        const float nearest = WhereLeast([&](float t) { return shape.level(origin + d * t); }, 0, 6);
        const float depth = -shape.level(origin + d * nearest);
        if (shape.level(origin) < 1e-3f || std::abs(depth) < 5e-3f) continue;

        const detail::Ray ray{FromGlm(origin), FromGlm(d * 2.0f)};
        const auto hit = geometry->Raycast(ray, 100);
        ASSERT_EQ(hit.has_value(), depth > 0);
        if (!hit) continue;
        ++hits;
        const vec3 point = origin + d * 2.0f * hit->distance;
        ASSERT_NEAR(2 * hit->distance, Crossing(origin, d, nearest, 0), 3e-3);
        ASSERT_NEAR(shape.level(point), 0, 2e-4);
        ASSERT_NEAR(Dot(FromGlm(point), hit->normal), convex.Extent(hit->normal), 1e-3) << "not a tangent plane";
        ASSERT_NEAR(Length(hit->normal), 1, 1e-5);
        ASSERT_FALSE(geometry->Raycast(ray, 0.99f * hit->distance - 1e-3f));
    }
    EXPECT_GT(hits, 50);
}

TEST_P(ConvexShape, RaysFromInsideAllMiss) {
    const std::vector<vec3> spokes = Spokes(1000);
    for (std::size_t i = 0; i < 100'000; ++i) {
        const vec3 origin = shape.inside + spokes[i % spokes.size()] * dice.Between(0, 0.995f);
        ASSERT_FALSE(geometry->Raycast({FromGlm(origin), FromGlm(dice.Direction())}, 100));
    }
}

// The shape is cut into thin cones about its inner point.
TEST_P(ConvexShape, MassPropertiesMatchNumericIntegration) {
    const std::vector<vec3> spokes = Spokes(12000);
    double volume = 0;
    glm::dvec3 first(0);
    glm::dmat3 second(0);
    for (const glm::dvec3 spoke : spokes) {
        const double cone =
            4 * std::numbers::pi / static_cast<double>(spokes.size()) * std::pow(glm::length(spoke), 3) / 3;
        volume += cone;
        first += cone * 0.75 * spoke;
        second += cone * 0.6 * glm::outerProduct(spoke, spoke);
    }
    const glm::dmat3 spread = second / volume - glm::outerProduct(first / volume, first / volume);
    const glm::dmat3 inertia = glm::dmat3(spread[0][0] + spread[1][1] + spread[2][2]) - spread;

    const MassProperties mass = shape.collider->GetMassProperties();
    EXPECT_NEAR(mass.volume, volume, 0.003 * volume);
    EXPECT_TRUE(Near(mass.center, shape.inside + vec3(first / volume), 1e-3));
    for (int i = 0; i < 3; ++i) EXPECT_TRUE(Near(mass.unitInertia[i], inertia[i], 0.004 * inertia[i][i])) << i;
}

TEST_P(ConvexShape, MeshIsClosedFacesOutwardAndLiesOnTheSurface) {
    const auto mesh = shape.collider->GetMesh();
    for (const vec3& vertex : mesh->vertices) ASSERT_NEAR(shape.level(vertex), 0, 1e-5);
    std::map<std::pair<std::uint32_t, std::uint32_t>, int> edges;
    float volume = 0;
    for (std::size_t i = 0; i < mesh->indices.size(); i += 3) {
        const auto index = [&](std::size_t k) { return mesh->indices[i + k % 3]; };
        for (std::size_t k = 0; k < 3; ++k) ++edges[{index(k), index(k + 1)}];
        volume +=
            glm::determinant(glm::mat3(mesh->vertices[index(0)], mesh->vertices[index(1)], mesh->vertices[index(2)])) /
            6;
    }
    for (const auto& [edge, count] : edges) ASSERT_TRUE(count == 1 && edges.contains({edge.second, edge.first}));
    EXPECT_NEAR(volume, geometry->Mass().volume, 0.02 * volume);
}

INSTANTIATE_TEST_SUITE_P(, ConvexShape, testing::ValuesIn(Names()), [](const auto& info) { return info.param; });

detail::Face FaceOf(const Collider& collider, const vec3& direction) {
    detail::Face face;
    detail::ColliderAccess::GeometryOf(collider)->AsConvex()->FindFace(FromGlm(direction), face);
    return face;
}

TEST(ConvexFace, ALevelCapKeepsItsCornersStill) {
    const CylinderCollider cylinder(0.5f, 1);
    const detail::Face a = FaceOf(cylinder, {0.004f, -1, 0.003f});
    const detail::Face b = FaceOf(cylinder, {-0.002f, -1, 0.005f});
    ASSERT_EQ(a.count, 16);
    EXPECT_TRUE(std::ranges::equal(a.Corners(), b.Corners()));
}

TEST(ConvexFace, ALyingCylinderTouchesAlongItsLineOfContactOnly) {
    const std::array<std::shared_ptr<Collider>, 2> cylinders{std::make_shared<CylinderCollider>(0.5f, 0.4f),
                                                             Custom(CylinderSupport(0.5f, 0.4f))};
    for (const auto& cylinder : cylinders) {
        for (const glm::vec2& way : RegularPolygon(37, 1)) {
            const detail::Face face = FaceOf(*cylinder, {way.x, 0.003f, way.y});
            ASSERT_EQ(face.count, 2);
            EXPECT_EQ(face.corners[0].y, -face.corners[1].y);
            for (const detail::Vec3& end : face.Corners()) {
                EXPECT_TRUE(Near({end.x, std::abs(end.y), end.z}, {0.5f * way.x, 0.4f, 0.5f * way.y}, 2e-5));
            }
        }
    }
}

TEST(ConvexFace, ATiltedOneFunctionCapIsFoundWhole) {
    const detail::Face face = FaceOf(*Custom(ConeSupport(1, 0.3f)), Turn(12, kX) * -kY);
    EXPECT_TRUE(Near(ToGlm(face.normal), -kY, 1e-5));
    for (const glm::vec2& way : RegularPolygon(7, 1)) {
        const auto along = [&](const detail::Vec3& corner) { return corner.x * way.x + corner.z * way.y; };
        EXPECT_GT(along(std::ranges::max(face.Corners(), {}, along)), 0.98f);
    }
}

TEST(ConvexFace, AOneFunctionBallTouchesAtOnePoint) {
    const auto ball = Custom(EllipsoidSupport(vec3(0.5f)));
    Dice dice;
    for (int i = 0; i < 100; ++i) EXPECT_EQ(FaceOf(*ball, dice.Direction()).count, 1);
}

// Its faces are 1.15 m from their opposite corners, and opposite edges are only 1 m apart.
TEST(ConvexSize, ATetrahedronIsNarrowestBetweenEdges) {
    const std::vector<vec3> corners{{0, 0, 0}, {1, 1, 0}, {1, 0, 1}, {0, 1, 1}};
    EXPECT_NEAR(detail::ColliderAccess::GeometryOf(ConvexHullCollider(corners))->Size(), 1, 1e-6);
}

}  // namespace
}  // namespace cairn::test
