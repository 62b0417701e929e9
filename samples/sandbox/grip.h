#pragma once

#include <glm/vec3.hpp>

namespace cairn::sandbox {

/// The mouse's hold on something, from the press of the button until it is destroyed, which lets go. It must disturb
/// nothing before the first Pull(), since the press may yet turn out to be a click.
class Grip {
public:
    Grip() = default;
    virtual ~Grip() = default;
    Grip(const Grip&) = delete;
    Grip& operator=(const Grip&) = delete;

    /// Where the held point is now.
    [[nodiscard]] virtual glm::vec3 GetPoint() const = 0;
    /// Draws that point towards a target. Called before each step of the drag.
    virtual void Pull(const glm::vec3& target) = 0;
};

}  // namespace cairn::sandbox
