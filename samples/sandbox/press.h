#pragma once

#include <cairn/engine.h>

namespace cairn::sandbox {

/// Where the left button went down, if it did so in this frame, or else where the cursor is. In pixels.
inline glm::vec2 PressOrCursor(const Input& input) {
    constexpr MouseButton kButton = MouseButton::Left;
    return input.WasPressed(kButton) ? input.GetCursor() - input.GetDrag(kButton) : input.GetCursor();
}

}  // namespace cairn::sandbox
