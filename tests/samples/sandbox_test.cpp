#include <gtest/gtest.h>

#include <algorithm>
#include <fstream>
#include <string>
#include <vector>

#include "engine/virtual_desktop.h"
#include "renderer/png_file.h"

namespace cairn::test {
namespace {

using Words = std::vector<std::string>;

/// The command that runs the sandbox with no display, and with these variables set.
Words Sandbox(const Words& arguments, const Words& variables = {}) {
    Words command{"env", "-u", "DISPLAY", "WAYLAND_DISPLAY=none"};
    command.insert(command.end(), variables.begin(), variables.end());
    command.emplace_back(CAIRN_SANDBOX);
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

testing::AssertionResult Contains(const std::string& text, const std::string& part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << '"' << part << "\" is not in: " << text;
}

/// A message from the validation layer would be on standard error, so this also checks that there is none.
void ExpectSuccess(Process& sandbox) {
    EXPECT_EQ(sandbox.Wait(), 0);
    EXPECT_EQ(sandbox.GetErrors(), "");
}

void ExpectOneLineOfFailure(const Words& command, const std::string& cause) {
    Process sandbox(command);
    EXPECT_GT(sandbox.Wait(), 0) << cause;
    const std::string errors = sandbox.GetErrors();
    EXPECT_EQ(std::ranges::count(errors, '\n'), 1) << errors;
    EXPECT_TRUE(errors.starts_with("cairn-sandbox: ")) << errors;
    EXPECT_TRUE(Contains(errors, cause));
}

/// Neither sky nor ground is warm.
bool IsWarm(Color color) { return color.red > color.blue + 50; }

/// Pixels of warm-coloured boxes, in the top rows of a picture.
std::ptrdiff_t CountBoxPixels(const Picture& picture, unsigned rows) {
    const auto end = picture.pixels.begin() + std::ptrdiff_t{picture.size.x} * std::min(rows, picture.size.y);
    return std::count_if(picture.pixels.begin(), end, IsWarm);
}

/// How many more bodies a run of a scene ended with than it began with.
int CountBodiesAdded(const Process& sandbox, const std::string& scene) {
    Process untouched(Sandbox({"--scene", scene, "--frames", "0"}));
    ExpectSuccess(untouched);
    const auto bodies = [](const std::string& output) { return std::stoi(output.substr(output.find(": ") + 2)); };
    return bodies(sandbox.GetOutput()) - bodies(untouched.GetOutput());
}

TEST(Sandbox, DescribesItself) {
    for (const auto& [option, expected] : {std::pair{"--help", "--screenshot OUT.png"},
                                           {"--version", "cairn-sandbox " CAIRN_VERSION},
                                           {"--list", "stacking"},
                                           {"--list", "explosion"}}) {
        Process sandbox(Sandbox({option}));
        ExpectSuccess(sandbox);
        EXPECT_TRUE(Contains(sandbox.GetOutput(), expected));
    }
}

TEST(Sandbox, ABadCommandLineGetsOneLine) {
    ExpectOneLineOfFailure(Sandbox({"--scene", "%s{}"}), "'%s{}'; choose from stacking, shapes");
    ExpectOneLineOfFailure(Sandbox({"--frames", "-1"}), "--frames");
    ExpectOneLineOfFailure(Sandbox({"--frames", "many"}), "--frames");
    ExpectOneLineOfFailure(Sandbox({"--draw", "shapes,ghosts"}), "'ghosts'; choose from shapes, bounds");
    ExpectOneLineOfFailure(Sandbox({"--wibble"}), "--wibble");
    ExpectOneLineOfFailure(Sandbox({"--screenshot", "missing/out.png"}), "missing/out.png: no such folder");
    ExpectOneLineOfFailure(Sandbox({"--screenshot", "."}), "it is a folder");
    ExpectOneLineOfFailure(Sandbox({"--scene", "two\nlines"}), "'two lines'");
}

TEST(Sandbox, AScreenshotDoesNotReplaceAFileOfAnotherKind) {
    const TemporaryFolder folder;
    const std::filesystem::path scene = folder.GetPath() / "scene.glb";
    std::ofstream(scene) << "glTF";
    ExpectOneLineOfFailure(Sandbox({"--screenshot", scene.string()}), "is not a .png file");
    EXPECT_EQ(std::filesystem::file_size(scene), 4);
}

TEST(Sandbox, APictureThatCannotBeWrittenGetsOneLine) {
    const std::string tooLong(300, 'x');
    ExpectOneLineOfFailure(Sandbox({"--frames", "0", "--screenshot", tooLong}), "too long");
}

TEST(Sandbox, AMissingDriverOrLayerGetsOneLine) {
    ExpectOneLineOfFailure(Sandbox({"--gpu"}, {"VK_DRIVER_FILES=none.json", "VK_ICD_FILENAMES=none.json"}), "driver");
    ExpectOneLineOfFailure(Sandbox({}, {"CAIRN_VULKAN_VALIDATION=1", "VK_LAYER_PATH=."}), "validation layer");
}

TEST(Sandbox, WithNoDisplayItSavesAPictureAndSaysWhere) {
    Process sandbox(Sandbox({"--frames", "3"}));
    ExpectSuccess(sandbox);
    const std::filesystem::path path = std::filesystem::canonical(sandbox.GetFolder()) / "cairn-stacking.png";
    EXPECT_TRUE(Contains(sandbox.GetOutput(), "after 3 steps on the CPU. The picture is " + path.string()));
    const Picture picture = LoadPng(path);
    EXPECT_EQ(picture.size, glm::uvec2(1280, 720));
    EXPECT_GT(CountBoxPixels(picture, 720), 5000);
}

TEST(Sandbox, SimulatesOnTheGpuWhenAsked) {
    Process sandbox(Sandbox({"--gpu", "--frames", "2", "--screenshot", "out.png"}));
    ExpectSuccess(sandbox);
    EXPECT_TRUE(Contains(sandbox.GetOutput(), "after 2 steps on the GPU"));
    EXPECT_GT(CountBoxPixels(LoadPng(sandbox.GetFolder() / "out.png"), 720), 5000);
}

TEST(Sandbox, ScenesOfEachKindRunAndAreDrawn) {
    for (const char* scene : {"shapes", "terrain", "custom-collider", "bullets", "joints", "car", "marble-pour",
                              "polygons", "force-fields", "character"}) {
        Process sandbox(Sandbox({"--scene", scene, "--frames", "60", "--screenshot", "out.png"}));
        ExpectSuccess(sandbox);
        EXPECT_GT(CountBoxPixels(LoadPng(sandbox.GetFolder() / "out.png"), 720), 2000) << scene;
    }
}

TEST(Sandbox, DebugLayersInTheSceneAndOverItAddToThePicture) {
    const auto draw = [](Words arguments) {
        arguments.insert(arguments.end(), {"--scene", "wrecking-ball", "--frames", "5", "--screenshot", "out.png"});
        Process sandbox(Sandbox(arguments));
        ExpectSuccess(sandbox);
        return LoadPng(sandbox.GetFolder() / "out.png").pixels;
    };
    std::vector<std::vector<Color>> pictures{draw({})};
    EXPECT_TRUE(draw({}) == pictures[0]);
    for (const char* layer : {"shapes", "sleep,joints"}) {
        pictures.push_back(draw({"--draw", layer}));
        EXPECT_EQ(std::ranges::count(pictures, pictures.back()), 1) << layer;
    }
}

TEST(Sandbox, SaysWhenSomeOfASceneStaysOffTheGpu) {
    Process sandbox(Sandbox({"--gpu", "--scene", "fractured-wall", "--frames", "40"}));
    EXPECT_EQ(sandbox.Wait(), 0);
    EXPECT_TRUE(Contains(sandbox.GetOutput(), "after 40 steps on the GPU and the CPU"));
}

TEST(Sandbox, TheExplosionGoesOffByItself) {
    const auto boxPixelsInTheSky = [](Words arguments) {
        arguments.insert(arguments.end(), {"--scene", "explosion", "--headless", "--screenshot", "out.png"});
        Process sandbox(Sandbox(arguments));
        ExpectSuccess(sandbox);
        return CountBoxPixels(LoadPng(sandbox.GetFolder() / "out.png"), 200);
    };
    EXPECT_EQ(boxPixelsInTheSky({"--frames", "50"}), 0);
    EXPECT_GT(boxPixelsInTheSky({}), 1000);
}

TEST(Sandbox, ItsWindowAnswersThePanelTheKeysAndClicks) {
    const VirtualDesktop desktop;
    Process sandbox({CAIRN_SANDBOX, "--screenshot", "last.png"});
    const std::string window = VirtualDesktop::FindWindow("Cairn: stacking, CPU$");
    ASSERT_FALSE(window.empty()) << sandbox.GetErrors();
    const auto driveUntilTitle = [](const Words& arguments, const std::string& title) {
        VirtualDesktop::Drive(arguments);
        return !VirtualDesktop::FindWindow(title).empty();
    };
    VirtualDesktop::Drive({"windowsize", window, "480", "320", "windowfocus", window});
    ASSERT_TRUE(Eventually([&] { return desktop.GetPixel(470, 10).blue > 150; }));  // The sky: a frame has been shown.

    ASSERT_TRUE(driveUntilTitle({"mousemove", "55", "48", "click", "1"}, "stacking, CPU, paused$"));
    ASSERT_TRUE(driveUntilTitle({"key", "space"}, "stacking, CPU$"));
    ASSERT_TRUE(driveUntilTitle({"key", "space", "key", "Tab"}, "shapes, CPU, paused$"));

    // Then one shape is dropped, and one step is taken.
    VirtualDesktop::Drive({"windowunmap", "--sync", window, "windowmap", "--sync", window, "windowfocus", window});
    VirtualDesktop::Drive({"mousemove", "400", "200", "click", "1", "key", "n", "key", "Escape"});
    ExpectSuccess(sandbox);
    EXPECT_EQ(LoadPng(sandbox.GetFolder() / "last.png").size, glm::uvec2(480, 320));

    EXPECT_EQ(CountBodiesAdded(sandbox, "shapes"), 1);
    EXPECT_TRUE(Contains(sandbox.GetOutput(), "after 1 steps"));
}

TEST(Sandbox, ADragCarriesABoxAndIsNoClick) {
    const VirtualDesktop desktop;
    Process sandbox({CAIRN_SANDBOX, "--screenshot", "last.png"});
    const std::string window = VirtualDesktop::FindWindow("Cairn: stacking, CPU$");
    ASSERT_FALSE(window.empty()) << sandbox.GetErrors();
    VirtualDesktop::Drive({"windowsize", window, "640", "360", "windowfocus", window});
    ASSERT_TRUE(Eventually([&] { return IsWarm(desktop.GetPixel(306, 97)); }));  // The top of the great pyramid.

    const auto isInTheSky = [&] { return IsWarm(desktop.GetPixel(560, 26)); };
    ASSERT_FALSE(isInTheSky());
    VirtualDesktop::Drive({"mousemove", "306", "97", "mousedown", "1", "mousemove", "560", "20"});
    EXPECT_TRUE(Eventually(isInTheSky));
    VirtualDesktop::Drive({"mouseup", "1"});
    EXPECT_TRUE(Eventually([&] { return !isInTheSky(); }));

    // A press on a box that goes nowhere is still a click.
    VirtualDesktop::Drive({"mousemove", "300", "200", "click", "1", "key", "Escape"});
    ExpectSuccess(sandbox);
    EXPECT_EQ(CountBodiesAdded(sandbox, "stacking"), 1);
}

}  // namespace
}  // namespace cairn::test
