// The kinds of joint. Each holds still whatever it does not name, and every axis is at 0 where the two frames coincide.
#pragma once

#include <cairn/physics/joint.h>

#include <cstdint>

namespace cairn {

/// Keeps a point of each body together, and lets them turn freely.
class BallJoint final : public Joint {
public:
    explicit BallJoint(Key key) : Joint(key, JointType::Ball) {}
};

/// Holds two bodies as one.
class FixedJoint final : public Joint {
public:
    explicit FixedJoint(Key key) : Joint(key, JointType::Fixed) {}
};

/// A door, a lid or an axle.
class HingeJoint final : public Joint {
public:
    explicit HingeJoint(Key key) : Joint(key, JointType::Hinge) {}

    /// The turn about the main axis.
    [[nodiscard]] JointAxis Angle();
};

/// A drawer or a piston.
class SliderJoint final : public Joint {
public:
    explicit SliderJoint(Key key) : Joint(key, JointType::Slider) {}

    /// The slide along the main axis.
    [[nodiscard]] JointAxis Travel();
};

/// Two hinges in a cross, which carry a turn round a bend.
class UniversalJoint final : public Joint {
public:
    explicit UniversalJoint(Key key) : Joint(key, JointType::Universal) {}

    /// The turn about the main axis, which is fixed in A.
    [[nodiscard]] JointAxis AngleA();
    /// The turn about the second axis, which is fixed in B.
    [[nodiscard]] JointAxis AngleB();
};

/// A wheel, B, that steers and is sprung on a chassis, A.
class Hinge2Joint final : public Joint {
public:
    explicit Hinge2Joint(Key key) : Joint(key, JointType::Hinge2) {}

    /// The turn about the main axis, which is fixed in the chassis.
    [[nodiscard]] JointAxis Steering();
    /// The slide along that axis. Its limits start at 0 and 0; widen them, and give it a spring.
    [[nodiscard]] JointAxis Suspension();
    /// The turn about the second axis, which is the wheel's axle.
    [[nodiscard]] JointAxis Wheel();
};

/// How far B's main axis may lean from A's, about each of A's other two axes. Unequal angles make an oval cone.
struct SwingCone {
    float aboutY = kUnlimited;  ///< In radians, from 0.01 to 3.1.
    float aboutZ = kUnlimited;  ///< Likewise. Both are unlimited, or neither is.
};

/// A shoulder or a hip: a ball joint whose turn is split into a twist and a swing.
class ConeTwistJoint final : public Joint {
public:
    explicit ConeTwistJoint(Key key) : Joint(key, JointType::ConeTwist) {}

    /// The turn about B's main axis.
    [[nodiscard]] JointAxis Twist();
    /// The lean of that axis, as a rotation vector's parts along A's Y and Z.
    [[nodiscard]] JointAxis SwingY();
    [[nodiscard]] JointAxis SwingZ();

    /// There is none by default.
    void SetCone(const SwingCone& cone);
    [[nodiscard]] SwingCone GetCone() const;
};

/// A rod, a rope or a spring between a point of each body. It starts as a rod of the length that it was made with.
class DistanceJoint final : public Joint {
public:
    explicit DistanceJoint(Key key) : Joint(key, JointType::Distance) {}

    /// The distance between the points. Limits of 0 and a length make a rope; no limits and a spring make a spring.
    [[nodiscard]] JointAxis Length();
};

/// One of a frame's three.
enum class Axis : std::uint8_t { X, Y, Z };

/// Any other joint. All six axes start locked, with limits of 0 and 0; SetLimits({}) frees one.
///
/// With one or two turns unlocked, each can go round without end. Of two, the one fixed in A is X of X and Z, Y
/// of Y and X, and Z of Z and Y. With all three, they are a twist about X and a
/// swing, as in ConeTwistJoint.
class SixDofJoint final : public Joint {
public:
    explicit SixDofJoint(Key key) : Joint(key, JointType::SixDof) {}

    /// The slide along one of A's axes.
    [[nodiscard]] JointAxis Linear(Axis axis);
    /// The turn about one.
    [[nodiscard]] JointAxis Angular(Axis axis);
};

}  // namespace cairn
