#pragma once

#include <glm/vec3.hpp>

#include <cstdint>
#include <functional>

namespace cairn {

class PhysicsSystem;

/// What a line stands for. Its value is a colour to draw it in, as sRGB 0xRRGGBB.
enum class DebugColor : std::uint32_t {
    AxisX = 0xE5322D,     ///< A frame's X axis, which is a joint's main one.
    AxisY = 0x2FB344,     ///< Its Y axis.
    AxisZ = 0x2F6BFF,     ///< Its Z axis.
    Limit = 0xFF9500,     ///< The range of an axis that has a limit, with a mark at each end; or a cone.
    Free = 0x19C3D6,      ///< The path of an axis that has none.
    Position = 0x20242B,  ///< Where an axis is now.
    Disabled = 0x8A8F98,  ///< The frames of a joint that is switched off.
    Broken = 0xF01FD0,    ///< The frames of a joint that has broken.
};

/// Receives one line, in world space.
using DebugLineCallback = std::function<void(const glm::vec3& from, const glm::vec3& to, DebugColor color)>;

/// Shows what a system holds as lines, for any renderer. It follows the bodies' interpolated poses.
class DebugDraw {
public:
    /// `size` is the radius of arcs and cones, in metres. Throws std::invalid_argument, with the cause, if it is not
    /// positive and finite, or if the callback is empty.
    explicit DebugDraw(DebugLineCallback callback, float size = 0.25f);

    /// Each joint's two frames and, while it is enabled, the range and position of each axis that can move.
    void DrawJoints(const PhysicsSystem& physics) const;

private:
    DebugLineCallback m_Callback;
    float m_Size;
};

}  // namespace cairn
