#pragma once

#include <cairn/renderer/color.h>

#include <string>
#include <vector>

#include "process.h"

namespace cairn::test {

/// An X server of the test's own, with no window manager. From now on, windows open on it, at its top left corner.
class VirtualDesktop {
public:
    VirtualDesktop();

    /// Runs xdotool, and returns the first line that it prints, which is empty if it fails.
    static std::string Drive(std::vector<std::string> arguments);
    /// Waits for a window whose title matches the regular expression. Returns its id, or nothing after a minute.
    [[nodiscard]] static std::string FindWindow(const std::string& title);
    /// What the screen shows.
    [[nodiscard]] Color GetPixel(unsigned x, unsigned y) const;

private:
    Process m_Server;
};

}  // namespace cairn::test
