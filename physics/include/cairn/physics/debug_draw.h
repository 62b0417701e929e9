#pragma once

#include <cairn/math.h>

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

    Static = 0x59616E,     ///< A body that nothing moves.
    Kinematic = 0x8E44EC,  ///< A kinematic body.
    Awake = 0x0E9F4F,      ///< A dynamic body, a set of particles or an island that is being simulated.
    Asleep = 0x2450C8,     ///< One that sleeps.
    Sensor = 0xD9B600,     ///< A sensor of any type.
    Bounds = 0xC2569B,     ///< The box by which a body's neighbours are found.
    Contact = 0xF5222D,    ///< A point of contact and its normal.
    Friction = 0xFFC400,   ///< The friction there.
};

/// Receives one line, in world space.
using DebugLineCallback = std::function<void(const glm::vec3& from, const glm::vec3& to, DebugColor color)>;

/// Shows what a system holds as lines, for any renderer. It changes nothing, and leaves out disabled bodies.
class DebugDraw {
public:
    /// `size` is that of arcs, normals and marks, in metres. Throws std::invalid_argument, with the cause, if it is not
    /// positive and finite, or if the callback is empty.
    explicit DebugDraw(DebugLineCallback callback, float size = 0.25f);

    /// The outline of each collider and the springs of particles, as interpolated, coloured by type and by sleep.
    void DrawShapes(const PhysicsSystem& physics) const;
    /// The box that holds each body, with its margin, throughout the next step.
    void DrawBounds(const PhysicsSystem& physics) const;
    /// Each point at which bodies touched in the last step, or touch in their sleep, with its normal and friction.
    void DrawContacts(const PhysicsSystem& physics) const;
    /// A box round each group of dynamic bodies that sleep and wake together, and lines that show what ties them.
    void DrawIslands(const PhysicsSystem& physics) const;
    /// A Z on each sleeper. On each other dynamic body, a bar that fills as it rests for long enough to sleep.
    void DrawSleep(const PhysicsSystem& physics) const;
    /// Each joint's two frames and, while it is enabled, the range and position of each axis that can move.
    void DrawJoints(const PhysicsSystem& physics) const;

private:
    DebugLineCallback m_Callback;
    float m_Size;
};

}  // namespace cairn
