#pragma once

#include <cairn/physics/body_id.h>
#include <cairn/physics/joint_axis.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>

namespace cairn {

class RigidBody;

namespace detail {
class Simulation;
}

/// Names a joint for good: it is never given to another joint of the same system.
enum class JointId : std::uint64_t { None = 0 };

/// Names a class of joint, with no need for RTTI.
enum class JointType : std::uint8_t { Ball, Hinge, Hinge2, Slider, ConeTwist, Universal, Fixed, Distance, SixDof };

/// Where a joint holds a body. X is the joint's main axis, and Z its second if it has one.
struct JointFrame {
    glm::vec3 position{0};                            ///< In metres.
    glm::quat rotation = glm::identity<glm::quat>();  ///< It is normalised, and must not be zero.
};

/// A joint breaks in the first step that would take it past any of these, and passes on no more than it could bear.
struct JointBreakThresholds {
    float force = kUnlimited;    ///< In newtons, as the mean over a step.
    float torque = kUnlimited;   ///< In N m, likewise.
    float impulse = kUnlimited;  ///< In N s, within one step; unlike a force, it rates a blow at any length of step.

    bool operator==(const JointBreakThresholds&) const = default;
};

/// A joint broke. PhysicsSystem::GetJoint() and GetBody() turn the ids into objects.
struct JointBreakEvent {
    JointId joint = JointId::None;  ///< It is still valid, and disabled.
    BodyId bodyA = BodyId::None;    ///< None for the world.
    BodyId bodyB = BodyId::None;    ///< None for the world.
    glm::vec3 force{0};             ///< What Joint::GetForce() would have given for that step, in newtons.
    glm::vec3 torque{0};            ///< Likewise, in N m.
};

/// A handle on a joint between bodies A and B, either of which may be the world. See PhysicsSystem::CreateJoint().
///
/// Setters work at any time, and wake what they affect. Given a value that is not a number or is out of range, one
/// changes nothing, logs a line and counts in PhysicsStats::rejectedCalls. Once the joint, one of its bodies or its
/// system is destroyed, setters do nothing and getters return defaults.
class Joint : public std::enable_shared_from_this<Joint> {
public:
    /// Only PhysicsSystem::CreateJoint() can make a joint.
    class Key {
        friend class PhysicsSystem;
        friend struct detail::JointAccess;
        Key() = default;
    };

    Joint(Key /*key*/, JointType type) : m_Type(type) {}
    virtual ~Joint() = default;
    Joint(const Joint&) = delete;
    Joint& operator=(const Joint&) = delete;

    /// False if its creation was rejected, or once it has been destroyed. A broken joint is still valid.
    [[nodiscard]] bool IsValid() const { return m_Simulation != nullptr; }
    /// The id that events carry. It stays readable after the joint is destroyed.
    [[nodiscard]] JointId GetId() const { return m_Id; }
    /// Which class it is, for std::static_pointer_cast.
    [[nodiscard]] JointType GetType() const { return m_Type; }

    /// Null for the world.
    [[nodiscard]] std::shared_ptr<RigidBody> GetBodyA() const;
    [[nodiscard]] std::shared_ptr<RigidBody> GetBodyB() const;
    /// Where it holds that body now, in world space.
    [[nodiscard]] JointFrame GetFrameA() const;
    [[nodiscard]] JointFrame GetFrameB() const;

    /// A disabled joint does nothing, and lets its bodies collide. Enabling a broken joint mends it.
    void SetEnabled(bool enabled);
    [[nodiscard]] bool IsEnabled() const;

    /// Whether the two bodies collide with each other; false by default.
    void SetCollisionEnabled(bool enabled);
    [[nodiscard]] bool IsCollisionEnabled() const;

    /// The mean force on body B over the last step that moved it, in newtons, with limits, springs and motors.
    [[nodiscard]] glm::vec3 GetForce() const;
    /// The mean torque on body B about its frame, likewise, in N m. If A slides on a B that stands still, it is
    /// about frame A.
    [[nodiscard]] glm::vec3 GetTorque() const;

    /// Rejected if one is negative. Breaking disables the joint, and gives a JointBreakEvent.
    void SetBreakThresholds(const JointBreakThresholds& thresholds);
    [[nodiscard]] JointBreakThresholds GetBreakThresholds() const;
    /// Whether it has broken, and has not been enabled since.
    [[nodiscard]] bool IsBroken() const;

    /// Asks for at least so many sub-steps, from 0 to 1,024, in its island, within PhysicsSettings::maxSubSteps.
    void SetMinSubSteps(int count);
    [[nodiscard]] int GetMinSubSteps() const;

private:
    friend struct detail::JointAccess;

    detail::Simulation* m_Simulation = nullptr;
    JointId m_Id = JointId::None;
    JointType m_Type;
};

}  // namespace cairn
