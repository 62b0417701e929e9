#pragma once

#include <cstdint>
#include <limits>
#include <memory>
#include <utility>

namespace cairn {

class Joint;

namespace detail {
struct JointAccess;
}

/// For a limit, a cap or a threshold that is not to apply.
inline constexpr float kUnlimited = std::numeric_limits<float>::infinity();

// Units are given for an axis that slides. For one that turns, read radians for metres and N m for newtons.

/// The range that an axis stays in, in metres. Equal ends hold it there. Angles may span several turns.
struct JointLimits {
    float low = -kUnlimited;  ///< The least position.
    float high = kUnlimited;  ///< The greatest.

    bool operator==(const JointLimits&) const = default;
};

/// A spring and a damper along an axis.
struct JointSpring {
    float stiffness = 0;  ///< In N/m, from 0 to 1e15.
    float damping = 0;    ///< In N s/m, likewise.
    float rest = 0;       ///< The position at which the spring is slack, in metres.
    /// How far from `rest` it stays slack, in metres. With any play it is a soft stop, which only pushes back.
    JointLimits play{0, 0};
    float maxForce = kUnlimited;  ///< Of the spring and the damper together, in newtons.

    bool operator==(const JointSpring&) const = default;
};

/// Drives an axis with whatever force it takes, up to a cap. The default has no force, and so is off.
struct JointMotor {
    /// What a motor aims for.
    enum class Mode : std::uint8_t { Velocity, Position };

    Mode mode = Mode::Velocity;   ///< What `target` is.
    float target = 0;             ///< In m/s or in metres, by the mode.
    float maxForce = 0;           ///< In newtons.
    float maxSpeed = kUnlimited;  ///< In m/s.

    /// Keeps up a velocity. With a velocity of 0 it is a brake, or dry friction.
    [[nodiscard]] static JointMotor Velocity(float velocity, float maxForce) {
        return {Mode::Velocity, velocity, maxForce, kUnlimited};
    }
    /// Goes to a position, slows in time, and holds it.
    [[nodiscard]] static JointMotor Position(float position, float maxForce, float maxSpeed = kUnlimited) {
        return {Mode::Position, position, maxForce, maxSpeed};
    }

    bool operator==(const JointMotor&) const = default;
};

/// A handle on one way in which a joint lets body B slide or turn against body A. A limit, a spring and a motor can
/// all act on it at once. Bad values and a destroyed joint are treated as Joint describes.
class JointAxis {
public:
    /// Rejected if `low` is above `high`.
    void SetLimits(const JointLimits& limits) const;
    [[nodiscard]] JointLimits GetLimits() const;
    /// Rejected if the stiffness, the damping or the cap is negative, or the play is reversed.
    void SetSpring(const JointSpring& spring) const;
    [[nodiscard]] JointSpring GetSpring() const;
    /// Rejected if a cap is negative.
    void SetMotor(const JointMotor& motor) const;
    [[nodiscard]] JointMotor GetMotor() const;

    /// In metres. An angle counts whole turns, and is positive by the right-hand rule.
    [[nodiscard]] float GetPosition() const;
    /// In m/s.
    [[nodiscard]] float GetVelocity() const;
    /// What the motor exerted on body B at the end of the last step, in newtons.
    [[nodiscard]] float GetMotorForce() const;

private:
    friend struct detail::JointAccess;
    JointAxis(std::shared_ptr<Joint> joint, std::uint32_t coordinate)
        : m_Joint(std::move(joint)), m_Coordinate(coordinate) {}

    std::shared_ptr<Joint> m_Joint;
    std::uint32_t m_Coordinate;
};

}  // namespace cairn
