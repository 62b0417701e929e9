#pragma once

#include <cairn/math.h>

#include <cstdint>

namespace cairn {

/// How two materials' values make the pair's. If their rules differ, the later in this list wins, as in glTF.
enum class CombineRule : std::uint8_t {
    Default,   ///< The geometric mean for friction, and the smaller for restitution.
    Multiply,  ///< The product.
    Maximum,   ///< The larger.
    Minimum,   ///< The smaller.
    Average,   ///< Half the sum.
};

/// What a surface is like to touch. A triangle's overrides its collider's, which overrides its compound's or body's.
struct PhysicsMaterial {
    float staticFriction = 0;      ///< As the next, for surfaces that grip. If it is the smaller, the next serves.
    float dynamicFriction = 0.5f;  ///< Coulomb coefficient of surfaces that slide, from 0 to 1,000.
    float rollingResistance = 0;   ///< The steepest slope that holds a ball, from 0 to 1,000. A pair uses the larger.
    float restitution = 0.5f;      ///< Bounciness, from 0 to 1.
    glm::vec3 surfaceVelocity{0};  ///< Of a conveyor belt, in m/s, along the axes of the body or collider that has it.
    CombineRule frictionCombine = CombineRule::Default;     ///< For both coefficients of friction.
    CombineRule restitutionCombine = CombineRule::Default;  ///< For restitution.

    bool operator==(const PhysicsMaterial&) const = default;
};

}  // namespace cairn
