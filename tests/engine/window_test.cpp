#include <cairn/engine.h>

#include <gtest/gtest.h>

#include "engine/virtual_desktop.h"

namespace cairn::test {
namespace {

bool IsRed(Color c) { return c.red > 100 && c.red > 2 * c.green && c.red > 2 * c.blue; }

// One test, because GLFW connects to one display in the life of a process.
TEST(Window, ShowsFramesTakesInputAndSurvivesResizingAndHiding) {
    const VirtualDesktop desktop;
    Engine engine({.title = "100% window", .size = {200, 150}});
    ASSERT_TRUE(engine.Initialize());
    ASSERT_FALSE(engine.IsHeadless());
    engine.GetCamera().target = {0, 0, 0};
    engine.CreateEntity()->AddComponent<MeshComponent>(Mesh::Cube(), Color::FromHex(0xFF0000));
    const std::string window = VirtualDesktop::FindWindow("100% window");
    ASSERT_FALSE(window.empty());

    const Input& input = engine.GetInput();
    const auto runUntil = [&](const std::function<bool()>& condition) {
        return Eventually([&] {
            engine.BeginFrame();
            engine.EndFrame();
            return condition();
        });
    };
    ASSERT_TRUE(runUntil([&] { return IsRed(desktop.GetPixel(100, 72)); }));

    // A click or a keystroke that is over before the next frame still counts, once.
    VirtualDesktop::Drive({"windowfocus", window, "mousemove", "30", "40", "click", "1"});
    ASSERT_TRUE(runUntil([&] { return input.WasPressed(MouseButton::Left); }));
    EXPECT_EQ(input.GetCursor(), glm::vec2(30, 40));
    VirtualDesktop::Drive({"key", "w", "keydown", "Up"});
    ASSERT_TRUE(runUntil([&] { return input.WasPressed(Key::W); }));
    ASSERT_TRUE(runUntil([&] { return !input.WasPressed(Key::Up) && input.IsDown(Key::Up); }));
    EXPECT_FALSE(input.WasPressed(Key::W) || input.IsDown(Key::W) || input.IsDown(MouseButton::Left));
    VirtualDesktop::Drive({"keyup", "Up", "click", "4"});
    ASSERT_TRUE(runUntil([&] { return input.GetScroll() == 1; }));
    EXPECT_FALSE(input.IsDown(Key::Up));
    VirtualDesktop::Drive({"mousemove", "50", "50", "mousedown", "3", "mousemove", "70", "45", "mouseup", "3"});
    ASSERT_TRUE(runUntil([&] { return input.GetDrag(MouseButton::Right) == glm::vec2(20, -5); }));

    for (const glm::uvec2 size : {glm::uvec2(640, 360), glm::uvec2(1, 1), glm::uvec2(301, 203)}) {
        VirtualDesktop::Drive({"windowsize", window, std::to_string(size.x), std::to_string(size.y)});
        ASSERT_TRUE(runUntil([&] { return engine.GetSize() == size; }));
        ASSERT_TRUE(runUntil([&] { return size.x == 1 || IsRed(desktop.GetPixel(size.x / 2, size.y / 2 - 3)); }));
        EXPECT_EQ(engine.Capture().size, size);
    }

    // With no window manager to ask, unmapping is what minimising comes to.
    VirtualDesktop::Drive({"windowunmap", "--sync", window});
    int hiddenFrames = 0;
    ASSERT_TRUE(runUntil([&] { return ++hiddenFrames == 5; }));
    EXPECT_FALSE(IsRed(desktop.GetPixel(150, 98)));
    VirtualDesktop::Drive({"windowmap", "--sync", window});
    ASSERT_TRUE(runUntil([&] { return IsRed(desktop.GetPixel(150, 98)); }));
    EXPECT_TRUE(engine.IsRunning());
}

}  // namespace
}  // namespace cairn::test
