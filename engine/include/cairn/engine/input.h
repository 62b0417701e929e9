#pragma once

#include <cairn/math.h>

#include <array>
#include <bitset>
#include <cstdint>

namespace cairn {

namespace detail {
class Window;
}

/// A key, named by its place on a US keyboard. The values are GLFW's, so any other GLFW key code can be cast to it.
// clang-format off
enum class Key : std::uint16_t {
    Space = 32,
    Digit0 = 48, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    A = 65, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Escape = 256, Enter, Tab, Backspace, Insert, Delete, Right, Left, Down, Up,
    LeftShift = 340, LeftControl, LeftAlt,
    RightShift = 344, RightControl, RightAlt,
};
// clang-format on

/// The three that every mouse has.
enum class MouseButton : std::uint8_t { Left, Right, Middle };

/// The keyboard and mouse, as they were when the frame began. Headless, nothing is ever pressed.
class Input {
public:
    /// Whether it is being held.
    [[nodiscard]] bool IsDown(Key key) const;
    [[nodiscard]] bool IsDown(MouseButton button) const;
    /// Whether it went down since the last frame, even if it is up again already.
    [[nodiscard]] bool WasPressed(Key key) const;
    [[nodiscard]] bool WasPressed(MouseButton button) const;

    /// In pixels from the top left corner of the picture, as Camera::GetRay() takes it.
    [[nodiscard]] glm::vec2 GetCursor() const { return m_Cursor; }
    /// How far the cursor moved since the last frame while this button was held, in pixels.
    [[nodiscard]] glm::vec2 GetDrag(MouseButton button) const;
    /// Notches that the wheel turned since the last frame; positive away from the user.
    [[nodiscard]] float GetScroll() const { return m_Scroll; }

private:
    friend class detail::Window;

    /// Keys and mouse buttons share one numbering, since no key has a code below 32.
    static constexpr std::size_t kCodeCount = 512;
    static constexpr std::size_t kButtonCount = 3;

    void BeginFrame();
    void Set(int code, bool down);
    void MoveCursor(glm::vec2 cursor);

    std::bitset<kCodeCount> m_Down;
    std::bitset<kCodeCount> m_Pressed;
    std::array<glm::vec2, kButtonCount> m_Drags{};
    glm::vec2 m_Cursor{0};
    float m_Scroll = 0;
};

}  // namespace cairn
