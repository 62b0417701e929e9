#include "audit.h"
#include "meshes/props.h"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace cairn::test {
namespace {

const glm::mat4 kAskew = glm::translate(glm::mat4(1), {3, -1, 20}) * glm::mat4_cast(Turn(37, {1, 2, 3}));

bool AnyHolds(std::span<const Block> blocks, const vec3& point, double growth = 0) {
    return std::ranges::any_of(blocks, [&](const Block& block) { return block.Holds(point, growth); });
}

// `clean` is the closed mesh that `given` stands for, and `air` are points that must stay outside.
void ExpectSnugFit(const TriangleMesh& given, const TriangleMesh& clean, const std::vector<vec3>& air,
                   const glm::mat4& place = glm::mat4(1)) {
    const Decomposition result = Decompose(Transformed(given, place));
    const std::vector<Block> blocks = BlocksOf(*result.collider);
    const double added = VolumeOf(blocks) / VolumeOf(clean) - 1;
    EXPECT_LE(blocks.size(), 32U);
    EXPECT_LT(added, 0.1);
    EXPECT_NEAR(result.addedVolume, added, 0.015);
    EXPECT_LT(DeepestOverlap(blocks), 5e-4);
    for (const vec3& vertex : Transformed(clean, place).vertices) ASSERT_TRUE(AnyHolds(blocks, vertex, 3e-3));
    for (const vec3& point : Transformed({air, {}}, place).vertices) ASSERT_FALSE(AnyHolds(blocks, point));
}

// Points that fill a cylinder about Y.
std::vector<vec3> Column(float radius, float low, float high) {
    std::vector<vec3> points;
    for (int i = 0; i < 1000; ++i) {
        const float share = static_cast<float>(i) / 999;
        const float angle = 2.4f * static_cast<float>(i);
        const float reach = i % 4 == 0 ? radius / 2 : radius;
        points.emplace_back(reach * std::cos(angle), glm::mix(low, high, share), reach * std::sin(angle));
    }
    return points;
}

TEST(Decomposition, ATorusKeepsItsHole) {
    for (const float tube : {0.1f, 0.3f, 0.6f}) {
        const TriangleMesh torus = samples::Torus(1, tube);
        ExpectSnugFit(torus, torus, Column(0.96f - tube, -1, 1));
        ExpectSnugFit(torus, torus, Column(0.96f - tube, -1, 1), kAskew);
    }
}

TEST(Decomposition, ACupKeepsItsCavity) {
    for (const auto& [wall, taper] : {std::pair{0.05f, 1.0f}, {0.1f, 1.0f}, {0.1f, 0.6f}, {0.25f, 0.8f}}) {
        SCOPED_TRACE(testing::Message() << wall << ' ' << taper);
        const TriangleMesh cup = samples::Cup(1, 2, wall, taper);
        ExpectSnugFit(cup, cup, Column(taper - wall - 0.04f, wall + 0.04f, 3));
        ExpectSnugFit(cup, cup, Column(taper - wall - 0.04f, wall + 0.04f, 3), kAskew);
    }
}

TEST(Decomposition, AnUnweldedMeshWithCracksAndHolesWillDo) {
    const TriangleMesh torus = samples::Torus(1, 0.3f);
    TriangleMesh ragged = Unwelded(torus, 5e-4f);
    for (std::size_t first = 0; first < ragged.indices.size(); first += 150) {
        std::fill_n(ragged.indices.begin() + static_cast<std::ptrdiff_t>(first), 3, 0);  // one in 50 is missing
        std::swap(ragged.indices[first + 30], ragged.indices[first + 31]);               // and one faces in
    }
    ExpectSnugFit(ragged, torus, Column(0.65f, -1, 1));

    const TriangleMesh cup = samples::Cup(1, 2, 0.1f);
    TriangleMesh leaky = Unwelded(cup);
    leaky.indices.resize(leaky.indices.size() - 12);
    std::ranges::reverse(leaky.indices);
    ExpectSnugFit(leaky, cup, Column(0.85f, 0.15f, 3));
}

TEST(Decomposition, AConvexMeshIsOneHull) {
    for (const TriangleMesh& mesh : {BoxMesh(kZero, {1, 2, 3}), *Ball()->GetMesh()}) {
        const Decomposition result = Decompose(mesh, {.maxRelativeGap = 0, .maxAddedVolume = 0});
        EXPECT_EQ(result.collider->GetChildren().size(), 1U);
        EXPECT_NEAR(VolumeOf(BlocksOf(*result.collider)) / VolumeOf(mesh), 1, 1e-4);
    }
}

TEST(Decomposition, ATableOfOverlappingBoxesIsItsTopAndFourLegs) {
    std::vector<TriangleMesh> boxes{BoxMesh({-1, 0.7f, -0.6f}, {1, 0.8f, 0.6f})};
    for (const float x : {-0.9f, 0.8f}) {
        for (const float z : {-0.5f, 0.4f}) boxes.push_back(BoxMesh({x, 0, z}, {x + 0.1f, 0.75f, z + 0.1f}));
    }
    for (const glm::mat4& place : {glm::mat4(1), kAskew}) {
        const Decomposition result = Decompose(Transformed(Joined(boxes), place));
        EXPECT_EQ(result.collider->GetChildren().size(), 5U);
        EXPECT_NEAR(VolumeOf(BlocksOf(*result.collider)), 0.24 + 4 * 0.007, 0.002);
        EXPECT_TRUE(result.withinTolerance);
    }
}

TEST(Decomposition, ASealedCavityStaysEmpty) {
    TriangleMesh cavity = BoxMesh(vec3(-0.8f), vec3(0.8f));
    std::ranges::reverse(cavity.indices);
    const TriangleMesh safe = Joined(std::array{BoxMesh(vec3(-1), vec3(1)), cavity});
    ExpectSnugFit(safe, safe, Column(0.75f, -0.75f, 0.75f));
}

TEST(Decomposition, ATighterToleranceTakesMoreHullsAndIsMet) {
    const TriangleMesh torus = samples::Torus(1, 0.3f, 96, 12);
    std::size_t fewer = 0;
    for (const float gap : {0.05f, 0.01f, 0.002f}) {
        const Decomposition result = Decompose(torus, {.maxHulls = 200, .maxRelativeGap = gap, .maxAddedVolume = 1000});
        const std::vector<Block> blocks = BlocksOf(*result.collider);
        EXPECT_TRUE(result.withinTolerance);
        EXPECT_GT(blocks.size(), std::exchange(fewer, blocks.size()));
        for (const vec3& point : Column(0.7f - 1.2f * gap * 2.6f, 0, 0)) ASSERT_FALSE(AnyHolds(blocks, point));
    }
    EXPECT_LT(fewer, 60U);  // 26 equal arcs would do
}

TEST(Decomposition, BudgetsAreKeptEvenIfTheToleranceIsNot) {
    std::vector<TriangleMesh> scattered;
    for (int i = 0; i < 12; ++i) {
        const vec3 corner(glm::ivec3(i % 3, i / 3, i % 2) * 3);
        scattered.push_back(BoxMesh(corner, corner + 1.0f));
    }
    for (const TriangleMesh& mesh : {samples::Torus(1, 0.3f), Joined(scattered)}) {
        for (const std::size_t budget : {1U, 2U, 5U}) {
            const Decomposition result = Decompose(mesh, {.maxHulls = budget, .maxVertices = 12});
            const std::vector<Block> blocks = BlocksOf(*result.collider);
            EXPECT_LE(blocks.size(), budget);
            EXPECT_GE(blocks.size(), budget - 1);
            EXPECT_FALSE(result.withinTolerance);
            for (const Block& block : blocks) EXPECT_LE(block.mesh.vertices.size(), 12U);
        }
    }
}

TEST(Decomposition, ProgressRisesToOneAndCanCancel) {
    const TriangleMesh torus = samples::Torus(1, 0.3f);
    std::vector<float> shares;
    const Decomposition watched = Decompose(torus, {.progress = [&](float done) {
                                                shares.push_back(done);
                                                return true;
                                            }});
    EXPECT_GT(shares.size(), 10U);
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_EQ(shares.front(), 0);
    EXPECT_EQ(shares.back(), 1);
    EXPECT_EQ(watched.collider->GetMesh()->vertices, Decompose(torus).collider->GetMesh()->vertices);
    EXPECT_PRED2(Says, TryDecompose(torus, {.progress = [](float done) { return done < 0.05f; }}).error, "cancelled");
}

TEST(Decomposition, ACupHoldsMarbles) {
    Scene scene;
    scene.AddGround();
    scene.Add({.collider = Decompose(samples::Cup(0.5f, 0.8f, 0.05f)).collider, .mass = 5});
    std::vector<Body> marbles;
    for (int i = 0; i < 20; ++i) {
        const auto turn = static_cast<float>(i);
        marbles.push_back(scene.Add({.collider = Ball(0.08f),
                                     .position = {0.2f * std::cos(turn), 0.3f + 0.1f * turn, 0.2f * std::sin(turn)},
                                     .mass = 0.1f}));
    }
    scene.Run(3);
    for (const Body& marble : marbles) {
        EXPECT_LT(std::hypot(marble->GetPosition().x, marble->GetPosition().z), 0.38f);
        EXPECT_NEAR(marble->GetPosition().y, 0.26f, 0.135f);
    }
}

TEST(Decomposition, ARingHangsInAnother) {
    Scene scene;
    const std::shared_ptr<Collider> ring = Decompose(samples::Torus(0.5f, 0.1f)).collider;
    scene.Add({.collider = ring, .type = BodyType::Static, .rotation = Turn(90, kX)});
    const Body lower = scene.Add({.collider = ring, .position = {0, -0.6f, 0}, .rotation = Turn(90, kZ)});
    scene.Run(4);
    EXPECT_NEAR(lower->GetPosition().y, -0.8f, 0.025f);
}

TEST(Decomposition, BadInputIsRefusedByName) {
    const TriangleMesh box = BoxMesh(kZero, vec3(1));
    EXPECT_PRED2(Says, TryDecompose({}).error, "the mesh is empty");
    EXPECT_PRED2(Says, TryDecompose({{kZero, kX, kY, kX + kY}, {0, 1, 2, 2, 1, 3}}).error, "one plane");
    EXPECT_PRED2(Says, TryDecompose({{kZero, kX}, {0, 1, 2}}).error, "index 2");
    EXPECT_PRED2(Says, TryDecompose({{kZero, kX, kY, kZ}, {0, 1, 2, 0, 1, 3}}).error, "too open");
    EXPECT_PRED2(Says, TryDecompose({{kZero}, std::vector<std::uint32_t>(3'000'003)}).error, "over 1,000,000");
    EXPECT_PRED2(Says, TryDecompose(box, {.maxHulls = 0}).error, "maxHulls");
    EXPECT_PRED2(Says, TryDecompose(box, {.maxRelativeGap = -1}).error, "maxRelativeGap");
    EXPECT_PRED2(Says, TryDecompose(box, {.maxAddedVolume = std::nanf("")}).error, "maxAddedVolume");
    EXPECT_PRED2(Says, TryDecompose(box, {.maxVertices = 3}).error, "maxVertices");
}

}  // namespace
}  // namespace cairn::test
