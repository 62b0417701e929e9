#pragma once

#include <cairn/physics/body_id.h>

#include <cairn/math.h>

#include <cstdint>
#include <string_view>

namespace cairn {

struct Buoyancy;

namespace detail {
class Simulation;
struct EffectorAccess;
struct EffectorState;
struct Shape;
}  // namespace detail

/// Where an effector acts: on each dynamic body whose centre of mass is inside, and on each particle.
struct EffectorRegion {
    /// Each but the first fills the half extents.
    enum class Shape : std::uint8_t {
        Everywhere,  ///< With no bounds.
        Box,         ///< Along its own axes.
        Ellipsoid,   ///< Likewise.
        Cylinder,    ///< About its own Y axis.
    };

    Shape shape = Shape::Everywhere;                  ///< Of its boundary.
    glm::vec3 position{0};                            ///< Of its centre, in metres, which a field may be centred on.
    glm::quat rotation = glm::identity<glm::quat>();  ///< It must not be zero.
    glm::vec3 halfExtents{1};                         ///< Along its own axes, in metres, from 1e-5 to 1e6.
    /// The share of the way from the boundary to the centre over which the strength rises from nothing, from 0 to 1.
    float falloff = 0;

    /// A box along the world's axes, in metres.
    static EffectorRegion Box(const glm::vec3& center, const glm::vec3& halfExtents, float falloff = 0) {
        return {.shape = Shape::Box, .position = center, .halfExtents = halfExtents, .falloff = falloff};
    }
    /// A ball, in metres.
    static EffectorRegion Sphere(const glm::vec3& center, float radius, float falloff = 0) {
        return {.shape = Shape::Ellipsoid, .position = center, .halfExtents = glm::vec3{radius}, .falloff = falloff};
    }
    /// An upright cylinder, in metres.
    static EffectorRegion Cylinder(const glm::vec3& center, float radius, float halfHeight, float falloff = 0) {
        return {Shape::Cylinder, center, glm::identity<glm::quat>(), {radius, halfHeight, radius}, falloff};
    }

    bool operator==(const EffectorRegion&) const = default;
};

/// A body or a particle that an effector is asked about. Vectors are in world space.
class EffectorTarget {
public:
    BodyId body = BodyId::None;    ///< None for a particle.
    glm::vec3 position{0};         ///< Where its centre of mass will be half way through the step, in metres.
    glm::vec3 velocity{0};         ///< In m/s.
    glm::vec3 angularVelocity{0};  ///< In rad/s.
    float mass = 0;                ///< In kilograms.
    float volume = 0;              ///< In m³.
    double time = 0;               ///< Seconds that the system will have simulated by then.

    /// The area of its shadow along a direction, in m². It is exact for a box, sphere or capsule.
    [[nodiscard]] float GetAreaFacing(const glm::vec3& direction) const;

private:
    friend struct detail::EffectorAccess;

    const detail::Shape* m_Shape = nullptr;
    glm::quat m_Rotation{};
};

/// What an effector does to a target throughout one step.
struct EffectorLoad {
    glm::vec3 force{0};        ///< Through the centre of mass, in newtons.
    glm::vec3 torque{0};       ///< In N m.
    float drag = 0;            ///< Adds the force drag × (flow − velocity), and is stable at any size. In N s/m.
    glm::vec3 flow{0};         ///< In m/s.
    float angularDamping = 0;  ///< Rate at which spin decays, in 1/s.
};

/// A force field. One of your own overrides Evaluate(), and is given to PhysicsSystem::AddEffector().
///
/// A change wakes what it affects. A setter that is given a value out of range changes nothing, logs a line and counts
/// in PhysicsStats::rejectedCalls. Values that are set before it is added are checked then.
class Effector {
public:
    virtual ~Effector() = default;
    Effector(const Effector&) = delete;
    Effector& operator=(const Effector&) = delete;

    /// Called in each step for each target in the region, before the fall-off. It runs as a ContactHook does: on the
    /// stepping thread, in a repeatable order, and with edits rejected.
    [[nodiscard]] virtual EffectorLoad Evaluate(const EffectorTarget& target) const = 0;

    /// Whether it is in a system: false if adding it was rejected, and once it has been removed.
    [[nodiscard]] bool IsValid() const { return m_Simulation != nullptr; }

    /// Where it acts; everywhere by default.
    void SetRegion(const EffectorRegion& region);
    [[nodiscard]] EffectorRegion GetRegion() const { return m_Region; }

    /// The collision groups of the bodies and particles that it acts on; all by default.
    void SetCollisionMask(std::uint32_t mask);
    [[nodiscard]] std::uint32_t GetCollisionMask() const { return m_Mask; }

    /// True by default.
    void SetEnabled(bool enabled);
    [[nodiscard]] bool IsEnabled() const { return m_Enabled; }

protected:
    /// Whether its answers change by themselves.
    enum class Timing : std::uint8_t {
        Changing,  ///< It is asked about sleepers too, and keeps awake whatever it pushes.
        Steady,    ///< It changes only with NotifyChanged(), so what comes to rest in it may sleep.
    };

    /// A steady one lets bodies sleep.
    explicit Effector(Timing timing = Timing::Changing) : m_Timing(timing) {}

    /// For a steady one to call, between steps, when Evaluate() would give something new.
    void NotifyChanged();

private:
    friend struct detail::EffectorAccess;

    /// Rejects the call unless a built-in field's values are in range.
    [[nodiscard]] virtual bool Check(const detail::Simulation& /*simulation*/, std::string_view /*call*/) const {
        return true;
    }
    /// The liquid, if it is one, with no need for RTTI.
    [[nodiscard]] virtual const Buoyancy* GetLiquid() const { return nullptr; }
    /// A built-in field's values, to and from a snapshot.
    virtual void SaveField(detail::EffectorState& /*state*/) const {}
    virtual void RestoreField(const detail::EffectorState& /*state*/) {}

    detail::Simulation* m_Simulation = nullptr;
    EffectorRegion m_Region;
    std::uint32_t m_Mask = ~0U;
    Timing m_Timing;
    bool m_Enabled = true;
};

}  // namespace cairn
