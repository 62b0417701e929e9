#include "audit.h"
#include "meshes/props.h"
#include "support/zoo.h"

#include <algorithm>
#include <limits>
#include <random>

namespace cairn::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();

// Volume, centre and inertia add up, and the hulls are convex and apart.
void ExpectToFill(std::span<const Piece> pieces, const Collider& original, double overlapPerLength = 1e-4) {
    const MassProperties whole = original.GetMassProperties();
    const double length = glm::distance(original.GetBounds().low, original.GetBounds().high);
    const std::vector<Block> blocks = BlocksOf(pieces);
    EXPECT_NEAR(VolumeOf(blocks) / whole.volume, 1, 1e-3);
    const MassProperties assembled = Assemble(pieces)->GetMassProperties();
    EXPECT_TRUE(Near(assembled.center, whole.center, 1e-3 * length));
    for (int axis = 0; axis < 3; ++axis)
        EXPECT_TRUE(Near(assembled.unitInertia[axis], whole.unitInertia[axis], 1e-3 * length * length));
    EXPECT_LE(DeepestOverlap(blocks), std::max(overlapPerLength * length, 1e-5));
    for (const Block& block : blocks) ASSERT_LT(block.Bulge(), 1e-3 * length);
    for (const Piece& piece : pieces) {
        ASSERT_NEAR(VolumeOf(piece.mesh), piece.volume, 1e-3 * piece.volume);
        ASSERT_TRUE(Near(piece.collider->GetMassProperties().center, kZero, 1e-4 * length));
    }
}

vec3 SidesOf(const Piece& piece) { return piece.collider->GetBounds().high - piece.collider->GetBounds().low; }

class RandomFracture : public testing::TestWithParam<std::uint32_t> {
protected:
    float Between(float low, float high) { return std::uniform_real_distribution<float>(low, high)(m_Random); }
    vec3 Vector(float low, float high) { return {Between(low, high), Between(low, high), Between(low, high)}; }

    std::shared_ptr<Collider> ConvexShape() {
        std::vector<const Species*> convex;
        for (const Species& species : AllSpecies()) {
            if (species.form == Species::Form::Convex) convex.push_back(&species);
        }
        const vec3 scale = Vector(0.3f, 3) * vec3(Between(0, 1) < 0.3f ? -1 : 1, 1, 1);
        const std::shared_ptr<Collider> shape = convex[GetParam() % convex.size()]->Make(scale);
        shape->SetRotation(Turn(Between(0, 360), Vector(-1, 1)));
        shape->SetOffset(Vector(-2, 2));
        return shape;
    }

private:
    std::mt19937 m_Random{GetParam()};
};
INSTANTIATE_TEST_SUITE_P(, RandomFracture, testing::Range(0U, 24U));

TEST_P(RandomFracture, PiecesAreConvexAndFillTheOriginal) {
    const std::shared_ptr<Collider> shape = ConvexShape();
    FractureSettings settings{.count = static_cast<std::size_t>(Between(1, 60)), .seed = GetParam()};
    if (Between(0, 1) < 0.5f) settings.impact = shape->GetOffset() + Vector(-0.5f, 0.5f);
    if (Between(0, 1) < 0.5f) settings.grain = Vector(-5, 5);
    const std::vector<Piece> pieces = Fracture(*shape, settings);
    EXPECT_EQ(pieces.size(), settings.count);
    for (const Piece& piece : pieces) EXPECT_EQ(piece.collider->GetType(), ColliderType::ConvexHull);
    ExpectToFill(pieces, *shape);
}

TEST_P(RandomFracture, SlicesAreConvexAndFillTheOriginal) {
    const std::shared_ptr<Collider> shape = ConvexShape();
    std::vector<Plane> planes(1 + GetParam() % 6);
    for (Plane& plane : planes) plane = {shape->GetMassProperties().center + Vector(-0.03f, 0.03f), Vector(-1, 1)};
    const std::vector<Piece> pieces = Slice(*shape, planes);
    EXPECT_GT(pieces.size(), planes.size());
    ExpectToFill(pieces, *shape);
}

TEST(Fracture, EachPieceIsWhatLiesNearestToItsPoint) {
    std::mt19937 random(3);
    std::uniform_real_distribution<float> within(-0.5f, 0.5f);
    const auto draw = [&] { return vec3{within(random), within(random), within(random)}; };
    FractureSettings settings;
    std::ranges::generate_n(std::back_inserter(settings.points), 300, draw);
    const std::vector<Block> blocks = BlocksOf(Fracture(*Box(), settings));
    ASSERT_EQ(blocks.size(), settings.points.size());
    for (int i = 0; i < 2000; ++i) {
        const vec3 probe = draw();
        const auto nearest = std::ranges::min_element(settings.points, {}, [&](vec3 p) { return distance(p, probe); });
        ASSERT_TRUE(blocks[static_cast<std::size_t>(nearest - settings.points.begin())].Holds(probe, 1e-5));
    }
}

TEST(Fracture, AGridOfPointsGivesCubes) {
    FractureSettings settings;
    for (int i = 0; i < 125; ++i) settings.points.push_back(vec3(glm::ivec3(i % 5, i / 5 % 5, i / 25) - 2) * 0.2f);
    const std::vector<Piece> pieces = Fracture(*Box(), settings);
    ASSERT_EQ(pieces.size(), 125U);
    for (const Piece& piece : pieces) {
        EXPECT_EQ(piece.mesh.vertices.size(), 8U);
        EXPECT_NEAR(piece.volume, 0.008, 1e-6);
    }
    EXPECT_EQ(pieces[0].outerTriangles, 6U);
    EXPECT_EQ(pieces[62].outerTriangles, 0U);
}

TEST(Fracture, TheOuterTrianglesAreTheOriginalsSurface) {
    const vec3 half{1, 0.5f, 0.25f};
    double area = 0;
    for (const Piece& piece : Fracture(*Box(half), {.count = 200})) {
        area += AreaOf(piece.mesh, 0, piece.outerTriangles);
        for (std::size_t i = 0; i < 3 * piece.outerTriangles; ++i) {
            const vec3 beyond = glm::abs(piece.position + piece.mesh.vertices[piece.mesh.indices[i]]) - half;
            ASSERT_NEAR(std::max({beyond.x, beyond.y, beyond.z}), 0, 1e-5);
        }
    }
    EXPECT_NEAR(area, 2 * (2 + 1 + 0.5), 1e-3);
}

TEST(Fracture, TheSeedAloneDecidesThePieces) {
    const auto vertices = [](std::uint32_t seed) {
        return Assemble(Fracture(*Box(), {.seed = seed}))->GetMesh()->vertices;
    };
    EXPECT_EQ(vertices(5), vertices(5));
    EXPECT_NE(vertices(5), vertices(6));
}

TEST(Fracture, PiecesAreSmallNearAnImpact) {
    const vec3 impact{0.4f, 0.2f, 0.01f};
    const auto pane = Box({1, 1, 0.01f});
    const std::vector<Piece> pieces = Fracture(*pane, {.count = 200, .impact = impact, .impactRadius = 0.2f});
    const auto near =
        std::ranges::count_if(pieces, [&](const Piece& p) { return distance(p.position, impact) < 0.2f; });
    EXPECT_GT(near, 100);  // an even spread would put 6 there
    EXPECT_LT(near, 170);
    ExpectToFill(pieces, *pane);
}

TEST(Fracture, AGrainMakesPiecesLongAlongIt) {
    vec3 sides(0);
    for (const Piece& piece : Fracture(*Box({1, 6, 1}), {.count = 300, .grain = {0, 6, 0}})) sides += SidesOf(piece);
    EXPECT_NEAR(sides.y / sides.x, 6, 0.4);
    EXPECT_NEAR(sides.z / sides.x, 1, 0.07);
}

TEST(Fracture, RepeatedAndOutsidePointsAreHarmless) {
    const std::vector<Piece> pieces =
        Fracture(*Box(), {.points = {{-0.2f, 0, 0}, {-0.2f, 0, 0}, {0.8f, 0, 0}, {0, 900, 0}, {-0.2f, 0, 0}}});
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(pieces[0].volume, 0.8, 1e-6);
    EXPECT_NEAR(pieces[1].volume, 0.2, 1e-6);
    EXPECT_EQ(Fracture(*Box(), {.points = {{50, 0, 0}}}).size(), 1U);
}

TEST(Fracture, SliversAreSharedOutAmongTheirNeighbours) {
    const std::vector<Piece> halves = Fracture(*Box(), {.points = {{-1e-6f, 0, 0}, kZero, {1e-6f, 0, 0}}});
    ASSERT_EQ(halves.size(), 2U);
    ExpectToFill(halves, *Box());

    const std::vector<Piece> pieces = Fracture(*Box(), {.count = 300, .minThickness = 0.15f});
    EXPECT_GT(pieces.size(), 50U);
    EXPECT_LT(pieces.size(), 280U);
    for (const Piece& piece : pieces)
        EXPECT_GE(std::min({SidesOf(piece).x, SidesOf(piece).y, SidesOf(piece).z}), 0.15f);
    ExpectToFill(pieces, *Box());
    EXPECT_EQ(Fracture(*Box(), {.count = 300, .minThickness = 5}).size(), 1U);
}

TEST(Fracture, SizeDoesNotMatter) {
    for (const float size : {0.005f, 500.0f}) {
        const std::vector<Piece> pieces = Fracture(*Box(vec3(size)), {.count = 50});
        EXPECT_EQ(pieces.size(), 50U);
        ExpectToFill(pieces, *Box(vec3(size)));
    }
}

TEST(Fracture, EveryPieceCanBeSavedAndKeepsItsMaterial) {
    const auto box = Box();
    box->SetMaterial(PhysicsMaterial{.dynamicFriction = 0.125f});
    for (const Piece& piece : Fracture(*box, {.count = 2000})) {
        ASSERT_EQ(piece.collider->GetMaterial(), box->GetMaterial());
        ASSERT_TRUE(ConvexHullCollider::TryLoad(dynamic_cast<ConvexHullCollider&>(*piece.collider).Save()));
    }
}

TEST(Fracture, AConcaveMeshGivesAsManyPiecesAsAskedAndKeepsItsHollow) {
    for (const TriangleMesh& mesh : {samples::Torus(1, 0.3f, 32, 8), samples::Cup(1, 1.5f, 0.15f, 1, 24)}) {
        const std::vector<Piece> pieces = Fracture(MeshCollider(mesh.vertices, mesh.indices), {.count = 25});
        EXPECT_EQ(pieces.size(), 25U);
        ExpectToFill(pieces, *Decompose(mesh).collider, 2e-4);
        for (const Block& block : BlocksOf(pieces)) EXPECT_FALSE(block.Holds({0, 0.25f, 0}));
    }
}

TEST(Fracture, SeparateBitsOfACompoundStayApart) {
    const CompoundCollider dumbbell({{Box(), {-2, 0, 0}}, {Box(), {2, 0, 0}}});
    const std::vector<Piece> pieces = Fracture(dumbbell, {.count = 1});
    EXPECT_EQ(pieces.size(), 2U);
    ExpectToFill(pieces, dumbbell);
}

TEST(Slice, PlanesThatMissOrRepeatOrGrazeCutNothing) {
    const std::vector<Plane> planes{{{0.25f, 0, 0}, kX},
                                    {{0.25f, 0, 0}, -3.0f * kX},
                                    {{0, 0.5f, 0}, kY},
                                    {{0, 0, 9}, kZ},
                                    {{0.5f, 0.5f, 0}, kX + kY}};
    const std::vector<Piece> pieces = Slice(*Box(), planes);
    ASSERT_EQ(pieces.size(), 2U);
    EXPECT_NEAR(pieces[0].volume, 0.75, 1e-6);
    EXPECT_NEAR(AreaOf(pieces[0].mesh, pieces[0].outerTriangles, pieces[0].mesh.indices.size() / 3), 1, 1e-6);
    EXPECT_EQ(Slice(*Box(), {}).size(), 1U);
}

TEST(Slice, ACutThroughCornersGivesPrisms) {
    const std::vector<Piece> pieces = Slice(*Box(), std::array{Plane{kZero, kX + kY}, Plane{kZero, kX - kY}});
    ASSERT_EQ(pieces.size(), 4U);
    for (const Piece& piece : pieces) EXPECT_EQ(piece.mesh.vertices.size(), 6U);
    ExpectToFill(pieces, *Box());
}

TEST(Slice, ARingThatIsCutTwiceOnOneSideFallsIntoArcs) {
    const std::shared_ptr<Collider> ring = Decompose(samples::Torus(1, 0.2f, 32, 8)).collider;
    const std::vector<Piece> pieces = Slice(*ring, std::array{Plane{{-0.3f, 0, 0}, kX}, Plane{{0.3f, 0, 0}, kX}});
    EXPECT_EQ(pieces.size(), 4U);
    ExpectToFill(pieces, *ring, 2e-4);
}

TEST(Fracture, BadInputIsRefusedByName) {
    const auto error = [](const FractureSettings& settings) { return TryFracture(*Box(), settings).error; };
    EXPECT_EQ(error({.count = 0}), "Fracture: count (0): it must be from 1 to 100,000");
    EXPECT_PRED2(Says, error({.count = kMaxPieces + 1}), "count");
    EXPECT_PRED2(Says, error({.points = {kZero, {kNan, 0, 0}}}), "point 1");
    EXPECT_PRED2(Says, error({.impact = vec3(kNan)}), "impact");
    EXPECT_PRED2(Says, error({.impactRadius = -1}), "impactRadius");
    EXPECT_PRED2(Says, error({.grain = {1e9f, 0, 0}}), "grain");
    EXPECT_PRED2(Says, error({.minThickness = kNan}), "minThickness");
    EXPECT_PRED2(Says, TryFracture(PlaneCollider()).error, "not a solid");
    const std::vector<vec3> flat{kZero, kX, kY};
    EXPECT_PRED2(Says, TryFracture(MeshCollider(flat, std::vector<std::uint32_t>{0, 1, 2})).error, "one plane");
    EXPECT_PRED2(Says, TryFracture(*Box({100, 100, 1e-4f})).error, "too");
    EXPECT_PRED2(Says, TrySlice(*Box(), std::array{Plane{kZero, kZero}}).error, "plane 0: the normal");
    EXPECT_PRED2(Says, TrySlice(*Box(), std::vector<Plane>(1001)).error, "over 1,000 planes");
    EXPECT_THROW(std::ignore = Assemble({}), std::invalid_argument);
}

}  // namespace
}  // namespace cairn::test
