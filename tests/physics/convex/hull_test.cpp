#include "core/bytes.h"
#include "physics/convex/shapes.h"

#include <algorithm>
#include <cstring>
#include <limits>

namespace cairn::test {
namespace {

using Points = std::vector<vec3>;
using Bytes = std::vector<std::byte>;

testing::AssertionResult FailsWith(const Result<ConvexHullCollider>& result, std::string_view cause) {
    if (!result && result.error.find(cause) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the error is \"" << result.error << '"';
}

float Extent(const Points& points, const vec3& direction) {
    float extent = std::numeric_limits<float>::lowest();
    for (const vec3& point : points) extent = std::max(extent, glm::dot(point, direction));
    return extent;
}

// A unit cube, with points on its faces and edges, inside it, and twice over.
Points ClutteredCube(Dice& dice) {
    Points points;
    for (int i = 0; i < 150; ++i) points.push_back(glm::clamp(dice.InCube(0.8f), -0.5f, 0.5f));
    for (const vec3& corner : BoxCorners(vec3(0.5f))) points.insert(points.end(), {corner, corner * 1.0000001f});
    return points;
}

TEST(Hull, ACubeWithExtraPointsHasEightVerticesSixFacesAndVolumeOne) {
    Dice dice;
    for (int i = 0; i < 300; ++i) {
        const quat turn = i == 0 ? quat(1, 0, 0, 0) : dice.Rotation();
        const vec3 shift = dice.InCube(static_cast<float>(i % 3 * 10));
        const float scale = std::pow(10.0f, static_cast<float>(i % 7 - 3));
        Points points = ClutteredCube(dice);
        for (vec3& point : points) point = (turn * point + shift) * scale;
        const ConvexHullCollider hull(points);
        ASSERT_EQ(hull.GetVertices().size(), 8u) << i;
        ASSERT_EQ(hull.GetFaceCount(), 6u) << i;
        ASSERT_NEAR(hull.GetMassProperties().volume / (scale * scale * scale), 1, 1e-4) << i;
    }
}

TEST(Hull, ATurnedPrismKeepsItsCapsWhole) {
    Dice dice;
    for (const int sides : {3, 5, 12, 64, 300}) {
        const quat turn = dice.Rotation();
        Points points;
        for (const glm::vec2& p : RegularPolygon(sides, 1))
            points.insert(points.end(), {turn * vec3(p, 0.2f), turn * vec3(p, -0.2f)});
        const ConvexHullCollider hull(points);
        EXPECT_EQ(hull.GetVertices(), points);
        EXPECT_EQ(hull.GetFaceCount(), static_cast<std::size_t>(sides + 2));
    }
}

TEST(Hull, AnExtrusionHasTheOutlinesAreaTimesItsDepth) {
    const std::vector<glm::vec2> outline{{0, 0}, {0, 3}, {1, 1}, {2, 0}, {4, 0}};
    const ConvexHullCollider wedge(outline, 0.25f);
    EXPECT_EQ(wedge.GetVertices().size(), 6u);
    EXPECT_NEAR(wedge.GetMassProperties().volume, 3, 1e-5);
    EXPECT_TRUE(Near(wedge.GetMassProperties().center, {4.0f / 3, 1, 0}, 1e-5));
}

// Plates, needles, lattices and clusters, with noise on either side of what is merged away.
TEST(Hull, AnyCloudWithVolumeGivesAHullThatHoldsItAndLoads) {
    Dice dice;
    for (int i = 0; i < 400; ++i) {
        const vec3 radii{1, std::pow(10.0f, dice.Between(-3, 0)), std::pow(10.0f, dice.Between(-3, 0))};
        const float noise = std::pow(10.0f, dice.Between(-8, -3));
        const quat turn = dice.Rotation();
        Points points = i % 3 == 0 ? ClutteredCube(dice) : dice.OnEllipsoid(120, vec3(1));
        for (vec3& point : points) {
            point = turn * ((i % 3 == 1 ? glm::round(point * 2.0f) / 2.0f : point) * radii) + dice.InCube(noise);
        }
        const auto hull = ConvexHullCollider::TryCreate(points);
        ASSERT_TRUE(hull) << i << hull.error;
        const Points vertices = hull.value->GetVertices();
        for (int k = 0; k < 20; ++k) {
            const vec3 d = turn * glm::normalize(dice.Direction() / radii);
            ASSERT_NEAR(Extent(vertices, d), Extent(points, d), 1e-4) << i;
        }
        ASSERT_TRUE(ConvexHullCollider::TryLoad(hull.value->Save())) << i;
    }
}

TEST(Hull, ABudgetIsKeptAndMoreVerticesHoldMore) {
    const Points points = Dice().OnEllipsoid(3000, vec3(1));
    float volume = 0;
    for (const std::size_t budget : {4u, 5u, 8u, 16u, 64u, 256u}) {
        const ConvexHullCollider hull(points, budget);
        EXPECT_EQ(hull.GetVertices().size(), budget);
        EXPECT_GT(hull.GetMassProperties().volume, volume);
        volume = hull.GetMassProperties().volume;
    }
    EXPECT_GT(volume, 0.96f * 4 / 3 * kPi);
}

TEST(Hull, ABudgetGoesToTheCornersThatStandOutFarthest) {
    Points points = Dice().OnEllipsoid(500, vec3(0.55f));
    for (const vec3& corner : BoxCorners(vec3(0.5f))) points.push_back(corner);
    EXPECT_GT(ConvexHullCollider(points, 14).GetMassProperties().volume, 1);
}

TEST(Hull, BadPointsGiveTheCauseAndPrintNothing) {
    const auto create = [](const Points& points, std::size_t budget = 0) {
        return ConvexHullCollider::TryCreate(points, budget);
    };
    const auto withPoint = [](const vec3& point) {
        Points points = BoxCorners(vec3(1));
        points[5] = point;
        return points;
    };
    Dice dice;
    const quat turn = dice.Rotation();
    Points line;
    Points sheet;
    for (int i = 0; i < 50; ++i) {
        line.push_back(turn * (dice.InCube(300) * kX) + 100.0f);
        sheet.push_back(turn * (dice.InCube(300) * (kX + kZ)) + 100.0f);
    }
    testing::internal::CaptureStderr();
    EXPECT_TRUE(FailsWith(create({}), "at least 4 points, not 0"));
    EXPECT_TRUE(FailsWith(create({kX, kY, kZ}), "at least 4 points, not 3"));
    EXPECT_TRUE(FailsWith(create(Points(9, kX)), "one place"));
    EXPECT_TRUE(FailsWith(create(BoxCorners(vec3(1e-23f))), "one place"));
    EXPECT_TRUE(FailsWith(create(line), "one line"));
    EXPECT_TRUE(FailsWith(create(sheet), "one plane"));
    EXPECT_TRUE(FailsWith(create(BoxCorners({1, 0, 1})), "one plane"));
    EXPECT_TRUE(FailsWith(create(withPoint({0, std::numeric_limits<float>::quiet_NaN(), 0})), "point 5"));
    EXPECT_TRUE(FailsWith(create(withPoint(vec3(std::numeric_limits<float>::infinity()))), "point 5"));
    EXPECT_TRUE(FailsWith(create(withPoint(vec3(1e30f))), "within 1e6 m"));
    EXPECT_TRUE(FailsWith(create(BoxCorners(vec3(1)), 3), "budget"));
    EXPECT_TRUE(FailsWith(ConvexHullCollider::TryCreate(RegularPolygon(2, 1), 1), "at least 3 points"));
    EXPECT_TRUE(FailsWith(ConvexHullCollider::TryCreate(RegularPolygon(5, 1), 0), "length"));
    EXPECT_THROW(ConvexHullCollider{sheet}, std::invalid_argument);
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
}

TEST(Hull, TheSmallestAndLargestCubesHaveTheirVolumeWithAnyMargin) {
    for (const float half : {1e-5f, 1e-3f, 1e6f}) {
        ConvexHullCollider hull(BoxCorners(vec3(half)));
        EXPECT_NEAR(hull.GetMassProperties().volume / std::pow(2 * half, 3), 1, 1e-5);
        hull.SetMargin(1e6f);
        EXPECT_TRUE(Near(hull.GetBounds().high / half, vec3(1), 1e-4));
        EXPECT_GT(hull.GetMassProperties().volume / std::pow(2 * half, 3), kPi / 6) << "less than a ball";
    }
}

TEST(Hull, AMarginStaysInsideAndKeepsTheFaces) {
    Dice dice;
    for (int i = 0; i < 30; ++i) {
        const Points points = dice.OnEllipsoid(20, {1, 0.4f, 0.7f});
        ConvexHullCollider hull(points);
        hull.SetMargin(std::pow(10.0f, dice.Between(-6, 1)));
        const auto mesh = hull.GetMesh();
        for (int k = 0; k < 20; ++k) {
            const vec3 d = dice.Direction();
            ASSERT_LE(Extent(mesh->vertices, d), Extent(points, d) + 1e-4f);
            ASSERT_GE(Extent(mesh->vertices, d), Extent(points, d) - 10 * hull.GetMargin() - 5e-3f);
        }
    }
}

TEST(SavedHull, LoadsAsTheSameShape) {
    for (const std::size_t count : {4u, 16u, 500u}) {
        const ConvexHullCollider hull(Dice().OnEllipsoid(count, {1, 2, 3}));
        const auto loaded = ConvexHullCollider::Load(hull.Save());
        EXPECT_EQ(loaded->GetVertices(), hull.GetVertices());
        EXPECT_EQ(loaded->GetMesh()->indices, hull.GetMesh()->indices);
        EXPECT_EQ(loaded->GetMassProperties().unitInertia, hull.GetMassProperties().unitInertia);
        EXPECT_EQ(loaded->Save(), hull.Save());
    }
}

// Written from the documented format, word by word.
Bytes Handmade(const std::vector<std::uint32_t>& content, std::uint32_t version = 1) {
    std::vector<std::uint32_t> words{0x4C554843, version, static_cast<std::uint32_t>(4 * content.size() + 20), 0};
    words.insert(words.end(), content.begin(), content.end());
    words.push_back(detail::Crc32(std::as_bytes(std::span(words))));
    const auto bytes = std::as_bytes(std::span(words));
    return {bytes.begin(), bytes.end()};
}

std::vector<std::uint32_t> Tetrahedron() {
    constexpr auto kOne = std::bit_cast<std::uint32_t>(1.0f);
    return {4, 0, 0, 0, kOne, 0, 0, 0, kOne, 0, 0, 0, kOne, 4, 3, 0, 2, 1, 3, 0, 1, 3, 3, 0, 3, 2, 3, 1, 2, 3};
}

TEST(SavedHull, FollowsTheDocumentedFormat) {
    EXPECT_EQ(detail::Crc32(std::as_bytes(std::span("123456789", 9))), 0xCBF43926) << "the standard's check value";
    EXPECT_NEAR(ConvexHullCollider::Load(Handmade(Tetrahedron()))->GetMassProperties().volume, 1.0 / 6, 1e-6);
    EXPECT_TRUE(FailsWith(ConvexHullCollider::TryLoad(Handmade(Tetrahedron(), 2)), "version 2"));
}

TEST(SavedHull, EveryTruncationAndEveryFlippedBitIsAnError) {
    Bytes bytes = ConvexHullCollider(BoxCorners({1, 2, 3})).Save();
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        ASSERT_TRUE(FailsWith(ConvexHullCollider::TryLoad(std::span(bytes).first(i)), "truncated")) << i;
        for (int bit = 0; bit < 8; ++bit) {
            bytes[i] ^= std::byte{1} << bit;
            ASSERT_TRUE(FailsWith(ConvexHullCollider::TryLoad(bytes), "Cannot load the convex hull")) << i;
            bytes[i] ^= std::byte{1} << bit;
        }
    }
    bytes.emplace_back();
    EXPECT_THROW((void)ConvexHullCollider::Load(bytes), std::runtime_error);
}

TEST(SavedHull, WrongContentUnderARightChecksumIsAnErrorOrASolid) {
    const Bytes bytes = ConvexHullCollider(RegularPolygon(5, 1), 0.5f).Save();
    std::vector<std::uint32_t> content((bytes.size() - 20) / 4);
    std::memcpy(content.data(), &bytes[16], 4 * content.size());
    const std::size_t firstFace = 1 + 3 * content[0];
    for (std::size_t i = 0; i < content.size(); ++i) {
        for (const std::uint32_t word : {0u, 1u, 2u, 3u, 9u, 10u, 0x7F800000u, 0x7FFFFFFFu, 0xFFFFFFFFu, 0x42000000u}) {
            auto changed = content;
            changed[i] = word;
            const auto hull = ConvexHullCollider::TryLoad(Handmade(changed));
            if (!hull) {
                ASSERT_TRUE(FailsWith(hull, "Cannot load the convex hull"));
            } else {
                ASSERT_TRUE(i < firstFace || word == content[i]) << i;
                ASSERT_GT(hull.value->GetMassProperties().volume, 0);
            }
        }
    }
    auto insideOut = Tetrahedron();
    insideOut[4] = std::bit_cast<std::uint32_t>(-1.0f);
    EXPECT_TRUE(FailsWith(ConvexHullCollider::TryLoad(Handmade(insideOut)), "not convex"));
}

}  // namespace
}  // namespace cairn::test
