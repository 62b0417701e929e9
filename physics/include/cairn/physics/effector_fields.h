// The built-in force fields, each of which PhysicsSystem::AddEffector() takes.
//
// Moving air pushes with ½ × density × area × speed², for the speed at which it passes the target. So it carries a leaf
// along and hardly stirs a rock. Speeds are at most 100,000 m/s, densities 1e9 kg/m³, and rates 1e6 a second.
#pragma once

#include <cairn/physics/effector.h>

#include <cairn/math.h>

#include <concepts>
#include <cstdint>

namespace cairn {

/// Air that moves steadily. With no velocity, it is air resistance.
struct Wind {
    glm::vec3 velocity{0};  ///< In world space, in m/s.
    float density = 1.2f;   ///< Of the air, times the drag coefficient, in kg/m³.

    bool operator==(const Wind&) const = default;
};

/// Wind with gusts, which change smoothly from place to place and with time.
struct Turbulence {
    glm::vec3 velocity{0};   ///< The mean, in world space, in m/s.
    float gustSpeed = 5;     ///< The most that a gust adds along each axis, in m/s.
    float gustSize = 2;      ///< The distance over which gusts differ, in metres.
    float frequency = 1;     ///< How often they change, in Hz.
    float density = 1.2f;    ///< As for Wind.
    std::uint32_t seed = 0;  ///< Each gives other gusts.

    bool operator==(const Turbulence&) const = default;
};

/// Air that whirls about the region's Y axis. Within the core it turns as one; beyond, its speeds fall as 1 / distance.
struct Vortex {
    float speed = 10;      ///< At the edge of the core, in m/s; anticlockwise, seen from above.
    float coreRadius = 1;  ///< In metres.
    float inflow = 0;      ///< Towards the axis, at the edge of the core, in m/s.
    float updraft = 0;     ///< Along the axis, in the core, in m/s.
    float density = 1.2f;  ///< As for Wind.

    bool operator==(const Vortex&) const = default;
};

/// A push away from the region's centre, or with negative values a pull towards it.
struct RadialForce {
    float acceleration = 0;  ///< The same for any mass, in m/s², within 1e6.
    float force = 0;         ///< Added to that, in newtons, within 1e15.
    /// With 0, they hold at any distance. Otherwise they hold at this one, in metres, and vary as a planet's gravity
    /// does: by the inverse square beyond it, and in proportion to the distance within.
    float radius = 0;

    bool operator==(const RadialForce&) const = default;
};

/// Damping, the same for any mass and shape.
struct Drag {
    float linear = 1;   ///< Rate at which velocity decays, in 1/s.
    float angular = 1;  ///< Rate at which spin decays, in 1/s.
    glm::vec3 flow{0};  ///< The velocity that it decays to, in world space, in m/s.

    bool operator==(const Drag&) const = default;
};

/// A liquid, which fills the region to its top, or lies everywhere below the position of one that has no bounds. Its
/// surface is level. The fall-off is towards its sides alone.
struct Buoyancy {
    float density = 1000;       ///< In kg/m³.
    glm::vec3 flow{0};          ///< Its current, in world space, in m/s.
    float linearDrag = 2;       ///< Rate at which it slows a body that is as heavy as what it displaces, in 1/s.
    float angularDrag = 2;      ///< The same for spin, in 1/s.
    float dragCoefficient = 1;  ///< Of a further drag that goes with the square of the speed, from 0 to 1,000.

    bool operator==(const Buoyancy&) const = default;
};

namespace detail {

template <class Type>
concept BuiltInField = std::same_as<Type, Wind> || std::same_as<Type, Turbulence> || std::same_as<Type, Vortex> ||
                       std::same_as<Type, RadialForce> || std::same_as<Type, Drag> || std::same_as<Type, Buoyancy>;

}  // namespace detail

/// The effector of a built-in field.
template <detail::BuiltInField Field>
class FieldEffector final : public Effector {
public:
    /// PhysicsSystem::AddEffector() checks the values.
    explicit FieldEffector(const Field& field);

    /// Wakes what it acts on.
    void SetField(const Field& field);
    [[nodiscard]] Field GetField() const { return m_Field; }

    /// For Buoyancy this gives nothing, because the step itself follows the waterline.
    [[nodiscard]] EffectorLoad Evaluate(const EffectorTarget& target) const override;

private:
    [[nodiscard]] bool Check(const detail::Simulation& simulation, std::string_view call) const override;
    [[nodiscard]] const Buoyancy* GetLiquid() const override;
    void SaveField(detail::EffectorState& state) const override;
    void RestoreField(const detail::EffectorState& state) override;

    Field m_Field;
};

extern template class FieldEffector<Wind>;
extern template class FieldEffector<Turbulence>;
extern template class FieldEffector<Vortex>;
extern template class FieldEffector<RadialForce>;
extern template class FieldEffector<Drag>;
extern template class FieldEffector<Buoyancy>;

/// Which bodies PhysicsSystem::ApplyRadialImpulse() throws, and what shelters them.
struct RadialImpulseFilter {
    std::uint32_t mask = ~0U;  ///< The collision groups that it throws.
    /// The groups of the static and kinematic bodies that block it, if they hide a body's centre of mass from its own.
    std::uint32_t walls = 0;
};

}  // namespace cairn
