// Meshes and height fields as they come from artists and from files.
#include "core/bytes.h"
#include "shapes.h"

#include <cmath>
#include <cstring>
#include <numbers>

namespace cairn::test {
namespace {

constexpr float kPi = std::numbers::pi_v<float>;

void ExpectSolid(const TriangleMesh& mesh, const MassProperties& expected, std::size_t triangles) {
    const auto collider = Mesh(mesh);
    EXPECT_TRUE(collider->IsClosed());
    EXPECT_TRUE(Near(collider->GetMassProperties(), expected, 1e-3f));
    EXPECT_EQ(collider->GetMesh()->indices.size(), 3 * triangles);
}

TEST(Mesh, ATorusHasTheMassOfTheFormula) {
    constexpr float kRing = 2;
    constexpr float kTube = 0.5f;
    const float across = kRing * kRing / 2 + 5 * kTube * kTube / 8;
    const float about = kRing * kRing + 3 * kTube * kTube / 4;
    const MassProperties expected{
        2 * kPi * kPi * kRing * kTube * kTube, kZero, {across, 0, 0, 0, about, 0, 0, 0, across}};
    EXPECT_TRUE(Near(Mesh(TorusMesh(kRing, kTube, 96))->GetMassProperties(), expected, 0.003f));
}

TEST(Mesh, ACubeIsSolidAtAnySizeAndPlace) {
    for (const float side : {1e-4f, 1.0f, 1e5f}) {
        for (const float away : {0.0f, 4.0f}) {
            const vec3 center = vec3{1, -2, 0.5f} * side * away;
            ExpectSolid(CubeMesh(center, vec3(side / 2)), MassOfBox(vec3(side), center), 12);
        }
    }
    ExpectSolid(CubeMesh(vec3(2e4f)), MassOfBox(vec3(1), vec3(2e4f)), 12);
    ExpectSolid(CubeMesh(kZero, {5, 0.0005f, 5}), MassOfBox({10, 0.001f, 10}), 12);
}

TEST(Mesh, ACubeIsSolidHoweverItIsWound) {
    const MassProperties cube = MassOfBox(vec3(1));
    ExpectSolid(InsideOut(CubeMesh()), cube, 12);
    ExpectSolid(Joined(CubeMesh(), InsideOut(CubeMesh())), cube, 12);
    Dice dice;
    for (int round = 0; round < 20; ++round) {
        TriangleMesh mixed = CubeMesh();
        for (std::size_t i = 0; i < 36; i += 3) std::swap(mixed.indices[i], mixed.indices[i + dice.Below(2)]);
        ExpectSolid(mixed, cube, 12);
    }
}

TEST(Mesh, SeamsRepeatsAndSliversDoNotOpenACube) {
    const MassProperties cube = MassOfBox(vec3(1));
    ExpectSolid(Unwelded(CubeMesh(), 2e-5f), cube, 12);
    ExpectSolid(Joined(CubeMesh(), CubeMesh()), cube, 12);

    TriangleMesh littered = CubeMesh();
    littered.vertices.insert(littered.vertices.end(), {{9, 9, 9}, {8, 8, 8}, {7, 7, 7}, {500, 0, 0}});
    littered.indices.insert(littered.indices.begin(), {0, 0, 0, 1, 2, 1, 24, 25, 26});
    ExpectSolid(littered, cube, 12);
    EXPECT_TRUE(Near(Mesh(littered)->GetBounds().high, vec3(0.5f), 1e-6));

    // One triangle is cut in two, so that a corner lies on its neighbour's edge.
    TriangleMesh split = CubeMesh();
    split.vertices.push_back(glm::mix(split.vertices[0], split.vertices[1], 0.3f));
    split.indices[1] = 24;
    split.indices.insert(split.indices.end(), {24, 1, 2});
    for (vec3& vertex : split.vertices) vertex = Turn(33, glm::normalize(vec3{1, 2, 3})) * vertex;
    ExpectSolid(split, cube, 13);
}

TEST(Mesh, ShellsAddUpAndCavitiesTakeAway) {
    const MassProperties bar = MassOfBox({2, 1, 1}, 0.5f * kX);
    EXPECT_TRUE(Near(Mesh(Joined(CubeMesh(), CubeMesh(kX)))->GetMassProperties(), bar, 1e-4f));
    // A mirrored copy, as a modelling program leaves it.
    EXPECT_NEAR(Mesh(Joined(CubeMesh(), InsideOut(CubeMesh(3.0f * kX))))->GetMassProperties().volume, 2, 1e-5);
    const TriangleMesh hollow = Joined(CubeMesh(kZero, vec3(1)), InsideOut(CubeMesh()));
    EXPECT_NEAR(Mesh(hollow)->GetMassProperties().volume, 7, 1e-5);
    EXPECT_NEAR(Mesh(InsideOut(hollow))->GetMassProperties().volume, 7, 1e-5);
}

TEST(Mesh, AnOpenOneHasTheInertiaOfAShell) {
    const TriangleMesh square = GridMesh(4, 0.5f);
    for (const TriangleMesh& mesh : {square, Joined(square, InsideOut(square))}) {
        const auto collider = Mesh(mesh);
        const MassProperties mass = collider->GetMassProperties();
        EXPECT_FALSE(collider->IsClosed());
        EXPECT_EQ(collider->GetMesh()->indices.size(), square.indices.size());
        EXPECT_GT(mass.volume, 0);
        EXPECT_NEAR(mass.unitInertia[0].x, 4.0 / 12, 1e-3);
        EXPECT_NEAR(mass.unitInertia[1].y, 8.0 / 12, 1e-3);
    }
    TriangleMesh lidless = CubeMesh();
    lidless.indices.resize(30);
    EXPECT_FALSE(Mesh(lidless)->IsClosed());
    // Its two openings face opposite ways.
    EXPECT_FALSE(Mesh(LatheMesh({{1, 0}, {1, 2}}, 12))->IsClosed());
}

TEST(Mesh, AHugeFloorLeavesSmallDetailsWhole) {
    const TriangleMesh ring = TorusMesh(0.01f, 0.003f, 12);
    EXPECT_EQ(Mesh(Joined(GridMesh(1, 2e4f), ring))->GetMesh()->indices.size(), ring.indices.size() + 6);
}

TEST(Mesh, BadInputThrowsWithTheCause) {
    const auto refuses = [](std::string_view words, const TriangleMesh& mesh) {
        const Result<MeshCollider> result = MeshCollider::TryCreate(mesh.vertices, mesh.indices);
        EXPECT_FALSE(result);
        EXPECT_NE(result.error.find(words), std::string::npos) << result.error;
        EXPECT_TRUE(Throws<std::invalid_argument>(words, [&] { Mesh(mesh); }));
    };
    refuses("empty", {});
    refuses("empty", {{kX, kY, kZ}, {}});
    refuses("multiple of 3", {{kX, kY, kZ}, {0, 1, 2, 0}});
    refuses("triangle 1 has index 3", {{kX, kY, kZ}, {0, 1, 2, 0, 1, 3}});
    refuses("vertex 1 (nan", {{kX, {NAN, 0, 0}, kZ}, {0, 1, 2}});
    refuses("vertex 2 (0, -inf", {{kX, kY, {0, -INFINITY, 0}}, {0, 1, 2}});
    refuses("within 1e6 m", {{kX, kY, 1e20f * kZ}, {0, 1, 2}});
    refuses("any area", {{kZero, kX, 2.0f * kX}, {0, 1, 2}});
    refuses("any area", CubeMesh(kZero, vec3(1e-23f)));
    refuses("too small", CubeMesh(kZero, vec3(1e-7f)));
    EXPECT_TRUE(MeshCollider::TryCreate(CubeMesh().vertices, CubeMesh().indices));
}

TEST(MeshFile, GivesBackTheSameMesh) {
    for (const TriangleMesh& mesh : {InsideOut(CupMesh()), TJunctionMesh()}) {
        const auto original = Mesh(mesh);
        const auto loaded = MeshCollider::Load(original->Save());
        EXPECT_EQ(loaded->IsClosed(), original->IsClosed());
        EXPECT_EQ(loaded->GetMesh()->vertices, original->GetMesh()->vertices);
        EXPECT_EQ(loaded->GetMesh()->indices, original->GetMesh()->indices);
        EXPECT_TRUE(Near(loaded->GetMassProperties(), original->GetMassProperties(), 0));
        EXPECT_EQ(loaded->Save(), original->Save());
    }
}

TEST(MeshFile, EveryTruncationAndFlippedByteIsRefused) {
    const std::vector<std::byte> bytes = Mesh(CubeMesh())->Save();
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        EXPECT_TRUE(
            Throws<std::runtime_error>("truncated", [&] { (void)MeshCollider::Load(std::span(bytes).first(i)); }));
        std::vector<std::byte> flipped = bytes;
        flipped[i] ^= std::byte{0x10};
        EXPECT_FALSE(MeshCollider::TryLoad(flipped)) << "byte " << i;
    }
    std::vector<std::byte> later = bytes;
    later[4] = std::byte{2};
    EXPECT_NE(MeshCollider::TryLoad(later).error.find("version 2"), std::string::npos);
}

TEST(MeshFile, DamageUnderARightChecksumIsRefusedOrHarmless) {
    const std::vector<std::byte> bytes = Mesh(TorusMesh(1, 0.3f, 4))->Save();
    const std::size_t content = bytes.size() - sizeof(std::uint32_t);
    Dice dice;
    int loaded = 0;
    constexpr int kRounds = 5000;
    for (int round = 0; round < kRounds; ++round) {
        std::vector<std::byte> damaged = bytes;
        for (int i = 0; i <= round % 3; ++i) damaged[dice.Below(content)] ^= std::byte(1U << dice.Below(8));
        const std::uint32_t crc = detail::Crc32(std::span(damaged).first(content));
        std::memcpy(&damaged[content], &crc, sizeof crc);
        const Result<MeshCollider> result = MeshCollider::TryLoad(damaged);
        ASSERT_EQ(result.error.empty(), static_cast<bool>(result));
        if (!result) continue;
        ++loaded;
        const MassProperties mass = result.value->GetMassProperties();
        ASSERT_GT(mass.volume, 0);
        for (int axis = 0; axis < 3; ++axis) {
            ASSERT_TRUE(mass.unitInertia[axis][axis] > 0 && std::isfinite(mass.unitInertia[axis][axis])) << round;
        }
        ASSERT_EQ(result.value->Save(), damaged);
    }
    EXPECT_GT(loaded, 100);
    EXPECT_LT(loaded, kRounds / 2);
}

TEST(HeightField, BadInputThrowsWithTheCause) {
    const auto refuses = [](std::string_view words, const HeightField& field) {
        EXPECT_NE(HeightFieldCollider::TryCreate(field).error.find(words), std::string::npos);
        EXPECT_TRUE(Throws<std::invalid_argument>(words, [&] { const HeightFieldCollider collider(field); }));
    };
    const std::vector<float> square(4);
    refuses("at least 2", {});
    refuses("at least 2", {4, square});
    refuses("whole rows", {2, {0, 0, 0, 0, 0}});
    refuses("height 2 (nan", {2, {0, 0, NAN, 0}});
    refuses("within 1e6", {2, {0, 0, 1e9f, 0}});
    refuses("spacing", {2, square, {1, 0}});
    refuses("extent", {3, {0, 0, 0, 0, 0, 0}, {1e6f, 1}});
    refuses("hole 1 is out of range", {2, square, {1, 1}, {1}});
    refuses("every cell", {2, square, {1, 1}, {0}});
    refuses("thickness", {2, square, {1, 1}, {}, -1});
}

}  // namespace
}  // namespace cairn::test
