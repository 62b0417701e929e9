// The ranges that the public interface accepts. They keep every product in a step finite.
#pragma once

#include "math/affine.h"
#include "portable/portable.h"

#include <cairn/physics/physics_material.h>

#include <algorithm>
#include <initializer_list>
#include <limits>
#include <optional>
#include <string_view>
#include <utility>

namespace cairn::detail {

struct Range {
    float low, high;
    std::string_view rule;  // for the message when a value lies outside
    bool zeroAllowed = false;

    // No range holds a NaN.
    [[nodiscard]] bool Holds(std::initializer_list<float> values) const {
        return std::ranges::all_of(values, [&](float v) { return (v >= low && v <= high) || (zeroAllowed && v == 0); });
    }
};

inline constexpr Range kLengthRange{1e-5f, 1e6f, "a length must be from 1e-5 to 1e6 m"};
inline constexpr Range kHalfHeightRange{0, 1e6f, "the half height must be from 0 to 1e6 m"};
inline constexpr Range kOffsetRange{-1e6f, 1e6f, "each coordinate must be within 1e6 m"};
inline constexpr Range kScaleRange{1e-4f, 1e4f, "each factor must be from 1e-4 to 1e4, of either sign"};
inline constexpr Range kMarginRange{0, 1e6f, "the margin must be from 0 to 1e6 m"};
inline constexpr Range kPositionRange{-1e9f, 1e9f, "each coordinate must be within 1e9 m"};
inline constexpr Range kMassRange{1e-9f, 1e15f, "the mass must be 0, or from 1e-9 to 1e15 kg", true};
inline constexpr Range kPositiveMassRange{kMassRange.low, kMassRange.high, "the mass must be from 1e-9 to 1e15 kg"};
inline constexpr Range kDensityRange{1e-12f, 1e9f, "the density must be 0, or from 1e-12 to 1e9 kg/m^3", true};
inline constexpr Range kMomentRange{1e-20f, 1e27f,
                                    "the tensor must be positive definite, with moments from 1e-20 to 1e27 kg m^2"};
inline constexpr Range kFrictionRange{0, 1e3f, "friction must be from 0 to 1000"};
inline constexpr Range kRestitutionRange{0, 1, "restitution must be from 0 to 1"};
inline constexpr Range kDampingRange{0, 1e6f, "damping must be from 0 to 1e6 a second"};
inline constexpr Range kGravityRange{-1e6f, 1e6f, "each component must be within 1e6 m/s^2"};
inline constexpr Range kLoadRange{-1e15f, 1e15f, "each component must be within 1e15"};
inline constexpr Range kSpeedRange{0, 1e5f, "the speed must be finite and at most 1e5 m/s"};
inline constexpr Range kSpinRange{0, 1e3f, "the spin must be finite and at most 1000 rad/s"};
inline constexpr Range kRollingRange{0, 1e3f, "rolling resistance must be from 0 to 1000"};
inline constexpr Range kSpringRange{0, 1e15f, "stiffness and damping must be from 0 to 1e15"};
inline constexpr Range kConeRange{0.01f, 3.1f, "both angles must be from 0.01 to 3.1 radians, or both unlimited"};
inline constexpr Range kCombineRange{0, static_cast<float>(CombineRule::Average), "there is no such CombineRule"};

// A value that lies outside its range.
struct Fault {
    float value;
    std::string_view rule;
};

inline std::optional<Fault> FindFault(const PhysicsMaterial& material) {
    const glm::vec3& velocity = material.surfaceVelocity;
    for (const auto& [value, range] : {std::pair{material.staticFriction, kFrictionRange},
                                       {material.dynamicFriction, kFrictionRange},
                                       {material.rollingResistance, kRollingRange},
                                       {material.restitution, kRestitutionRange},
                                       {Length(Vec3(velocity.x, velocity.y, velocity.z)), kSpeedRange},
                                       {static_cast<float>(material.frictionCombine), kCombineRange},
                                       {static_cast<float>(material.restitutionCombine), kCombineRange}}) {
        if (!range.Holds({value})) return Fault{value, range.rule};
    }
    return std::nullopt;
}

inline constexpr std::string_view kRotationRule = "the quaternion must be finite and not zero";

// Normalises it, if it keeps that rule. A unit one is left as it is, so that setting what was read changes nothing.
inline std::optional<Quat> AsRotation(const Quat& given) {
    const float lengthSquared = LengthSquared(given.v) + given.w * given.w;
    if (!(lengthSquared > kTiny && lengthSquared <= std::numeric_limits<float>::max())) return std::nullopt;
    return Abs(lengthSquared - 1) < 1e-6f ? given : Normalize(given);
}

inline constexpr std::string_view kDirectionRule = "the direction must be finite and not zero";

// Normalises it, if it keeps that rule.
inline std::optional<Vec3> AsDirection(const Vec3& given) {
    constexpr float kLargest = std::numeric_limits<float>::max();
    const bool finite = Range{-kLargest, kLargest, {}}.Holds({given.x, given.y, given.z});
    if (!finite || Largest(Abs(given)) < std::numeric_limits<float>::min()) return std::nullopt;
    return UnitOf(given);
}

}  // namespace cairn::detail
