#include <cairn/gpu/device.h>
#include <cairn/renderer/renderer.h>

#include <gtest/gtest.h>
#include <imgui.h>

#include <algorithm>
#include <limits>

#include "renderer/png_file.h"

namespace cairn {
namespace {

constexpr glm::uvec2 kSize{200, 150};
constexpr Color kRed = Color::FromHex(0xFF0000);
constexpr Color kGreen = Color::FromHex(0x00FF00);
constexpr Color kWhite = Color::FromHex(0xFFFFFF);

bool IsRed(Color c) { return c.red > 100 && c.red > 2 * c.green && c.red > 2 * c.blue; }
bool IsGreen(Color c) { return c.green > 100 && c.green > 2 * c.red && c.green > 2 * c.blue; }
int Brightness(Color c) { return (c.red + c.green + c.blue) / 3; }

class Pixels : public testing::Test {
public:
    struct Shared {
        gpu::Device device{gpu::DeviceOptions{.graphics = true}};
        Renderer renderer{device};
    };

    static void SetUpTestSuite() { shared = std::make_unique<Shared>(); }
    static void TearDownTestSuite() { shared.reset(); }

    [[nodiscard]] Picture Draw(glm::uvec2 size = kSize) const { return shared->renderer.Capture(frame, size); }

    /// The pixel that shows a point of the world.
    [[nodiscard]] Color At(const Picture& picture, const glm::vec3& point) const {
        const glm::vec4 clip = frame.camera.GetProjection(picture.size) * frame.camera.GetView() * glm::vec4(point, 1);
        const glm::uvec2 pixel((glm::vec2(clip) / clip.w + 1.0f) / 2.0f * glm::vec2(picture.size));
        return picture.At(pixel.x, pixel.y);
    }

    static inline std::unique_ptr<Shared> shared;
    Frame frame{.camera = {.position = {0, 5, 12}, .target = {0, 2, 0}}};
};

TEST_F(Pixels, AnEmptyWorldIsBlueSkyOverGreyGround) {
    const Picture picture = Draw();
    const Color sky = picture.At(100, 0);
    const Color ground = At(picture, {0.5f, 0, 2.5f});
    EXPECT_GT(sky.blue, sky.red + 15);
    EXPECT_NEAR(ground.blue, ground.red, 15);
    EXPECT_TRUE(std::ranges::all_of(picture.pixels, [](Color c) { return c.alpha == 255; }));
}

TEST_F(Pixels, TheGridHasALineEveryMetre) {
    frame.camera = {.position = {3, 3, 3}, .target = {3, 0, 3}};
    const Picture picture = Draw();
    EXPECT_LT(Brightness(At(picture, {4, 0, 3.5f})), Brightness(At(picture, {3.5f, 0, 3.5f})) - 8);
}

TEST_F(Pixels, ANearShapeHidesAFarOneInEitherOrder) {
    for (const float side : {-1.0f, 1.0f}) {
        frame.camera = {.position = {0, 2, 12 * side}, .target = {0, 2, 0}};
        frame.drawList.Clear();
        frame.drawList.AddBox({{0, 2, 2}}, {1, 1, 1}, kRed);
        frame.drawList.AddSphere({{0, 2, -2}}, 1, kGreen);
        const Color middle = Draw().At(103, 72);
        EXPECT_TRUE(side > 0 ? IsRed(middle) : IsGreen(middle));
    }
}

TEST_F(Pixels, ACapsuleLiesAlongItsRotatedAxis) {
    frame.drawList.AddCapsule({{0, 3, 0}, glm::angleAxis(glm::radians(45.0f), glm::vec3(0, 0, 1))}, 0.4f, 2, kRed);
    const Picture picture = Draw();
    for (const float along : {-1.5f, 0.0f, 1.5f}) EXPECT_TRUE(IsRed(At(picture, {-along, 3 + along, 0})));
    EXPECT_FALSE(IsRed(At(picture, {1, 4, 0})));
    EXPECT_FALSE(IsRed(At(picture, {-2, 5, 0})));
}

TEST_F(Pixels, AShadowFallsAwayFromTheSunInEveryCascade) {
    frame.environment.sunDirection = {1, 1, 0};
    frame.drawList.AddBox({{0.5f, 3, 0.5f}}, {1, 0.1f, 1}, kRed);
    for (const float reach : {400.0f, 50.0f, 20.0f}) {
        frame.environment.shadowDistance = reach;
        const Picture picture = Draw();
        EXPECT_LT(Brightness(At(picture, {-2.5f, 0, 0.5f})), Brightness(At(picture, {3.5f, 0, 0.5f})) - 30) << reach;
    }
}

TEST_F(Pixels, ASunlitFaceDoesNotShadowItself) {
    frame.camera = {.position = {0, 8, 3}, .target = {0, 1, 0}};
    frame.environment.sunDirection = {3, 1, 1};
    frame.drawList.AddBox({{0, 0, 0}}, {10, 1, 10}, Color::FromHex(0x909090));
    const Picture picture = Draw();
    for (unsigned y = 1; y < kSize.y; ++y) {
        for (unsigned x = 1; x < kSize.x; ++x) {
            ASSERT_NEAR(Brightness(picture.At(x, y)), Brightness(picture.At(x - 1, y - 1)), 2) << x << ", " << y;
        }
    }
    const int lit = Brightness(At(picture, {0, 1, 0}));
    frame.environment.sunDirection = {3, -1, 1};
    EXPECT_GT(lit, Brightness(At(Draw(), {0, 1, 0})) + 15);
}

TEST_F(Pixels, AFloorAtTheHeightOfTheGridCoversIt) {
    frame.drawList.AddBox({{0, -0.5f, 0}}, {4, 0.5f, 4}, kRed);
    const Picture picture = Draw();
    for (int i = -30; i <= 30; ++i) EXPECT_TRUE(IsRed(At(picture, 0.1f * glm::vec3(i, 0, i)))) << i;
}

TEST_F(Pixels, TheFootOfAWallSeesLessSky) {
    frame.drawList.AddBox({{0, 2, -1}}, {4, 2, 1}, kWhite);
    const glm::vec3 foot(0.5f, 0, 0.25f);
    const int occluded = Brightness(At(Draw(), foot));
    frame.environment.occlusionRadius = 0;
    EXPECT_LT(occluded, Brightness(At(Draw(), foot)) - 10);
}

TEST_F(Pixels, ASlantedEdgeIsAntiAliasedExceptInADraft) {
    frame.environment.showGround = false;
    frame.camera = {.position = {0, 0, 0}, .target = {0, -1, 0}};
    frame.drawList.AddBox({{0, -10, 0}, glm::angleAxis(0.3f, glm::vec3(0, 1, 0))}, {2, 0.1f, 2}, Color{});
    const Picture picture = Draw();
    const auto isBlend = [](Color c) { return Brightness(c) > 90 && Brightness(c) < 190; };
    EXPECT_GT(std::ranges::count_if(picture.pixels, isBlend), 100);
    const Picture draft = Renderer(shared->device, RenderQuality::Draft).Capture(frame, kSize);
    EXPECT_EQ(std::ranges::count_if(draft.pixels, isBlend), 0);
    EXPECT_EQ(draft.At(100, 75), picture.At(100, 75));
}

TEST_F(Pixels, ALineShowsExceptBehindAMesh) {
    frame.camera = {.position = {0, 2, 12}, .target = {0, 2, 0}};
    frame.drawList.AddLine({-4, 2, 0}, {4, 2, 0}, kGreen);
    frame.drawList.AddBox({{0, 2, 2}}, {1, 1, 1}, kRed);
    const Picture picture = Draw({201, 151});  // Odd, so that the line runs along the middle of a row.
    EXPECT_TRUE(IsGreen(At(picture, {3, 2, 0})));
    EXPECT_TRUE(IsRed(At(picture, {0, 2, 0})));
}

TEST_F(Pixels, BuffersAndImagesGrowAndShrink) {
    for (const int count : {1, 3000, 2}) {
        frame.drawList.Clear();
        for (int i = 1; i < count; ++i) frame.drawList.AddBox({{i, 0, 100}}, {0.1f, 0.1f, 0.1f}, kGreen);
        frame.drawList.AddBox({{0, 2, 0}}, {1, 1, 1}, kRed);
        const glm::uvec2 size(50 + count / 20, 1 + count / 30);
        const Picture picture = Draw(size);
        EXPECT_EQ(picture.size, size);
        EXPECT_EQ(picture.pixels.size(), size.x * size.y);
        if (size.y > 1) {
            EXPECT_TRUE(IsRed(At(picture, {0, 2, 0})));
        }
    }
    EXPECT_THROW((void)Draw({0, 10}), std::runtime_error);
    EXPECT_THROW((void)Draw({1'000'000, 10}), std::runtime_error);
}

TEST_F(Pixels, ANewMeshIsNotMistakenForADeadOne) {
    for (const float x : {-3.0f, 3.0f, -3.0f}) {
        frame.drawList = {};
        const glm::vec3 normal(0, 0, 1);
        const std::vector<Vertex> corners{{{x - 1, 1, 0}, normal}, {{x + 1, 1, 0}, normal}, {{x, 4, 0}, normal}};
        frame.drawList.AddMesh(std::make_shared<Mesh>(Mesh(corners, {0, 1, 2})), {}, {1, 1, 1}, kRed);
        const Picture picture = Draw();
        EXPECT_TRUE(IsRed(At(picture, {x, 2, 0})));
        EXPECT_FALSE(IsRed(At(picture, {-x, 2, 0})));
    }
}

TEST_F(Pixels, ThousandsOfMeshesEachKeepTheirPlace) {
    const auto tileAt = [](const glm::vec3& center, std::uint32_t unused = 0) {
        std::vector<Vertex> corners(unused);
        for (const glm::vec3& corner : {glm::vec3(-1, -1, 0), glm::vec3(1, -1, 0), glm::vec3(0, 1, 0)})
            corners.push_back({center + 0.5f * corner, {0, 0, 1}});
        return std::make_shared<const Mesh>(corners, std::vector<std::uint32_t>{unused, unused + 1, unused + 2});
    };
    // Each round adds one to be seen, after a crowd behind the camera. Some rounds fit the pool, and some outgrow it.
    std::vector<glm::vec3> seen;
    for (const int crowd : {0, 100, 10, 5000, 10}) {
        for (int i = 0; i < crowd; ++i) frame.drawList.AddMesh(tileAt({0, 2, 100}), {}, glm::vec3(1), kGreen);
        seen.emplace_back(2 * static_cast<float>(seen.size()) - 4, 2, 0);
        frame.drawList.AddMesh(tileAt(seen.back(), static_cast<std::uint32_t>(4 * seen.size())), {}, glm::vec3(1),
                               kRed);
        const Picture picture = Draw();
        for (const glm::vec3& center : seen) EXPECT_TRUE(IsRed(At(picture, center))) << crowd << ", " << center.x;
    }
}

TEST_F(Pixels, TheGridLiesAtTheGroundHeight) {
    frame.drawList.AddBox({{0, 1, 0}}, {1, 0.5f, 1}, kRed);
    EXPECT_TRUE(IsRed(At(Draw(), {0, 1, 1})));
    frame.environment.groundHeight = 2;
    EXPECT_FALSE(IsRed(At(Draw(), {0, 1, 1})));
}

TEST_F(Pixels, AShapeThatIsNotFiniteLeavesTheRestAlone) {
    frame.drawList.AddBox({{std::numeric_limits<float>::quiet_NaN(), 0, 0}}, {1, 1, 1}, kGreen);
    frame.drawList.AddBox({{0, 2, 0}}, {1, 1, 1}, kRed);
    EXPECT_TRUE(IsRed(At(Draw(), {0, 2, 0})));
}

TEST_F(Pixels, TheOverlayIsDrawnOnTopAndClipped) {
    ImGui::CreateContext();
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.DisplaySize = {100, 75};  // Half the picture's size.
    io.Fonts->Build();
    ImGui::NewFrame();
    ImGui::GetBackgroundDrawList()->AddRectFilled({0, 0}, {10, 10}, IM_COL32(0, 255, 0, 255));
    ImGui::GetForegroundDrawList()->PushClipRect({-20, 30}, {50, 500});
    ImGui::GetForegroundDrawList()->AddRectFilled({0, 0}, {100, 75}, IM_COL32(255, 0, 0, 255));
    ImGui::Render();

    frame.drawList.AddBox({{0, 2, 0}}, {2, 2, 2}, kWhite);
    frame.drawList.SetOverlay({ImGui::GetDrawData(), std::make_shared<Picture>(Picture{{1, 1}, {kWhite}})});
    const Picture picture = Draw();
    ImGui::DestroyContext();
    EXPECT_EQ(picture.At(19, 19), kGreen);
    EXPECT_EQ(picture.At(99, 60), kRed);
    EXPECT_FALSE(IsRed(picture.At(100, 60)));
    EXPECT_FALSE(IsRed(picture.At(99, 59)));
}

TEST_F(Pixels, APngHoldsTheSamePixels) {
    frame.drawList.AddSphere({{0, 2, 0}}, 2, kRed);
    const Picture picture = Draw();
    const std::filesystem::path path = "pixels_test.png";
    picture.SavePng(path);
    EXPECT_EQ(LoadPng(path).pixels, picture.pixels);
    EXPECT_THROW(picture.SavePng(path / "inside_a_file.png"), std::runtime_error);
    std::filesystem::remove(path);
}

}  // namespace
}  // namespace cairn
