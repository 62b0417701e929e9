#include "virtual_desktop.h"

#include <cstdlib>
#include <stdexcept>
#include <utility>

namespace cairn::test {
namespace {

constexpr std::size_t kWidth = 1280;
constexpr std::size_t kHeight = 720;

std::string FirstLine(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

// The server picks a free display number and prints it when it is ready. It keeps its screen in a file.
VirtualDesktop::VirtualDesktop()
    : m_Server({CAIRN_XVFB, "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-nocursor", "-fbdir", ".", "-screen",
                "0", std::to_string(kWidth) + "x" + std::to_string(kHeight) + "x24"}) {
    if (!Eventually([this] { return m_Server.GetOutput().ends_with('\n'); })) {
        throw std::runtime_error("Xvfb did not start: " + m_Server.GetErrors());
    }
    setenv("DISPLAY", std::string(":").append(FirstLine(m_Server.GetOutput())).c_str(), 1);
    unsetenv("WAYLAND_DISPLAY");
    setenv("XDG_SESSION_TYPE", "x11", 1);
}

std::string VirtualDesktop::Drive(std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), CAIRN_XDOTOOL);
    Process xdotool(std::move(arguments));
    return xdotool.Wait() == 0 ? FirstLine(xdotool.GetOutput()) : std::string();
}

std::string VirtualDesktop::FindWindow(const std::string& title) {
    std::string id;
    const bool found = Eventually([&] {
        id = Drive({"search", "--onlyvisible", "--name", title});
        return !id.empty();
    });
    return found ? id : std::string();
}

// The file ends with the pixels: blue, green, red and a spare byte.
Color VirtualDesktop::GetPixel(unsigned x, unsigned y) const {
    const std::string screen = ReadFile(m_Server.GetFolder() / "Xvfb_screen0");
    const std::size_t start = screen.size() - 4 * (kWidth * (kHeight - y) - x);
    const auto byte = [&](std::size_t i) { return static_cast<std::uint8_t>(screen.at(start + i)); };
    return {byte(2), byte(1), byte(0)};
}

}  // namespace cairn::test
