#include <cairn/engine/input.h>

namespace cairn {
namespace {

template <class Bits, class Code>
bool IsSet(const Bits& bits, Code code) {
    const auto index = static_cast<std::size_t>(code);
    return index < bits.size() && bits[index];
}

}  // namespace

bool Input::IsDown(Key key) const { return IsSet(m_Down, key); }
bool Input::IsDown(MouseButton button) const { return IsSet(m_Down, button); }
bool Input::WasPressed(Key key) const { return IsSet(m_Pressed, key); }
bool Input::WasPressed(MouseButton button) const { return IsSet(m_Pressed, button); }

glm::vec2 Input::GetDrag(MouseButton button) const {
    const auto index = static_cast<std::size_t>(button);
    return index < kButtonCount ? m_Drags[index] : glm::vec2(0);
}

void Input::BeginFrame() {
    m_Pressed.reset();
    m_Drags.fill(glm::vec2(0));
    m_Scroll = 0;
}

void Input::Set(int code, bool down) {
    const auto index = static_cast<std::size_t>(code);
    if (index >= kCodeCount) return;  // A key that GLFW does not know is -1.
    if (down && !m_Down[index]) m_Pressed.set(index);
    m_Down.set(index, down);
}

void Input::MoveCursor(glm::vec2 cursor) {
    for (std::size_t button = 0; button < kButtonCount; ++button) {
        if (m_Down[button]) m_Drags[button] += cursor - m_Cursor;
    }
    m_Cursor = cursor;
}

}  // namespace cairn
