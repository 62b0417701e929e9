#pragma once

#include <cairn/math.h>

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>

namespace cairn {

class RigidBody;

namespace detail {
class ParticleRegistry;
class Simulation;
struct StateAccess;
}  // namespace detail

/// What a rejected call returns in place of the index of a particle or a spring.
inline constexpr std::uint32_t kNoIndex = 0xFFFFFFFF;

/// What all the particles of one system share.
struct ParticleSettings {
    float radius = 0.02f;               ///< In metres, from 1e-5 to 1e6.
    float friction = 0.5f;              ///< Coulomb's, from 0 to 1,000. With a body, its material's rule applies.
    float restitution = 0;              ///< From 0 to 1. Likewise.
    float damping = 0.1f;               ///< Rate at which velocity decays, as in still air, in 1/s.
    bool selfCollision = false;         ///< Whether the particles collide with each other.
    std::uint32_t collisionGroup = 1;   ///< As RigidBody::SetCollisionGroup().
    std::uint32_t collisionMask = ~0U;  ///< The groups of bodies that they collide with; 0 for none.

    bool operator==(const ParticleSettings&) const = default;
};

/// A spring and a damper between two particles. It pushes as well as pulls.
struct ParticleSpring {
    float stiffness = 1e4f;                                     ///< In N/m, from 0 to 1e12.
    float damping = 1;                                          ///< In N s/m, from 0 to 1e12.
    float breakForce = std::numeric_limits<float>::infinity();  ///< The tension at which it tears, in newtons.

    bool operator==(const ParticleSpring&) const = default;
};

/// A spring as the last step left it.
struct ParticleSpringState {
    std::uint32_t particleA = kNoIndex;  ///< One end.
    std::uint32_t particleB = kNoIndex;  ///< The other.
    float restLength = 0;                ///< In metres.
    float tension = 0;                   ///< In newtons, with the damper's; negative if it pushes.
    bool torn = false;                   ///< A torn spring keeps its index and does nothing.
};

/// A row of particles, each joined to the next.
struct ParticleRope {
    glm::vec3 start{0};           ///< Of the first particle, in metres.
    glm::vec3 end{0};             ///< Of the last.
    std::uint32_t segments = 20;  ///< Springs; there is one particle more. Up to 4,194,304.
    float length = 0;             ///< At rest, in metres. 0 reaches exactly; a longer rope starts with a sag.
    float particleMass = 0.05f;   ///< In kilograms.
    ParticleSpring spring{};      ///< Each segment's.
    float bendStiffness = 0;      ///< At each particle, in N m/rad: the rope's EI over a segment's length.
};

/// A grid of particles, numbered row by row, for cloth or a net.
struct ParticleSheet {
    glm::vec3 corner{0};         ///< Of the first particle, in metres.
    glm::vec3 across{1, 0, 0};   ///< From there to the end of the first row, in metres.
    glm::vec3 along{0, 0, 1};    ///< From there to the start of the last row, in metres.
    std::uint32_t columns = 16;  ///< Particles in a row, at least 2.
    std::uint32_t rows = 16;     ///< At least 2. There may be 4,194,304 particles in all.
    float particleMass = 0.01f;  ///< In kilograms.
    /// Between neighbours in a row or a column.
    ParticleSpring stretch{.stiffness = 1000, .damping = 0.5f};
    /// Along both diagonals of each cell. With no stiffness they are left out, which makes a net.
    ParticleSpring shear{.stiffness = 100, .damping = 0.05f};
    float bendStiffness = 0;  ///< At each particle, along its row and its column, in N m/rad.
};

/// A handle on a set of point masses, and the springs between them, which sleep and wake together.
///
/// Particles and springs are numbered from 0 in the order in which they are added. Vectors are in world space. Any
/// change wakes the system. Given an index that does not exist, or a value that is not finite or is out of range, a
/// call changes nothing, logs a line and counts in PhysicsStats::rejectedCalls. Once it or its PhysicsSystem is
/// destroyed, setters do nothing and getters return defaults.
class ParticleSystem {
public:
    /// Only PhysicsSystem::CreateParticleSystem() can make one.
    class Key {
        friend class detail::ParticleRegistry;
        friend struct detail::StateAccess;
        Key() = default;
    };

    ParticleSystem(Key /*key*/, detail::Simulation* simulation, std::uint32_t slot)
        : m_Simulation(simulation), m_Slot(slot) {}
    ~ParticleSystem() = default;
    ParticleSystem(const ParticleSystem&) = delete;
    ParticleSystem& operator=(const ParticleSystem&) = delete;

    /// False if its creation was rejected, or once it has been destroyed.
    [[nodiscard]] bool IsValid() const { return m_Simulation != nullptr; }

    /// They can be changed at any time.
    void SetSettings(const ParticleSettings& settings);
    [[nodiscard]] ParticleSettings GetSettings() const;

    /// Adds a particle at rest, of 1e-9 to 1e15 kg, and returns its index.
    std::uint32_t AddParticle(const glm::vec3& position, float mass);
    /// Adds a spring and returns its index. Unless a length is given, in metres, it is at rest as it is now.
    std::uint32_t AddSpring(std::uint32_t a, std::uint32_t b, const ParticleSpring& spring = {},
                            std::optional<float> restLength = std::nullopt);
    /// Keeps three particles in a straight line, in N m/rad. It goes if a spring from the middle to an end tears.
    void AddBend(std::uint32_t a, std::uint32_t middle, std::uint32_t b, float stiffness);
    /// Adds a rope, with nothing pinned, and returns the index of its first particle.
    std::uint32_t AddRope(const ParticleRope& rope);
    /// Adds a sheet, likewise.
    std::uint32_t AddSheet(const ParticleSheet& sheet);

    /// Particles are never removed, so an index stays valid.
    [[nodiscard]] std::uint32_t GetParticleCount() const;
    /// Teleports a particle. An attached one takes hold at its new place. Each coordinate is within 1e9 m.
    void SetPosition(std::uint32_t particle, const glm::vec3& position);
    [[nodiscard]] glm::vec3 GetPosition(std::uint32_t particle) const;
    /// The position to draw: between the last two steps, by the time that Update() has left over.
    [[nodiscard]] glm::vec3 GetInterpolatedPosition(std::uint32_t particle) const;
    /// In m/s, up to 100,000.
    void SetVelocity(std::uint32_t particle, const glm::vec3& velocity);
    [[nodiscard]] glm::vec3 GetVelocity(std::uint32_t particle) const;
    /// In N s. The velocity changes at once, unless the particle is pinned.
    void ApplyImpulse(std::uint32_t particle, const glm::vec3& impulse);
    /// In kilograms, from 1e-9 to 1e15.
    void SetMass(std::uint32_t particle, float mass);
    [[nodiscard]] float GetMass(std::uint32_t particle) const;

    /// Pinning stops a particle and detaches it. From then on it moves only at the velocity that it is given.
    void SetPinned(std::uint32_t particle, bool pinned);
    [[nodiscard]] bool IsPinned(std::uint32_t particle) const;
    /// Unpins a particle, and fixes it to the point of a body where it is now. It then passes through that body.
    void Attach(std::uint32_t particle, const std::shared_ptr<RigidBody>& body);
    /// Lets it go. So does destroying the body.
    void Detach(std::uint32_t particle);
    /// Null if there is none.
    [[nodiscard]] std::shared_ptr<RigidBody> GetAttachedBody(std::uint32_t particle) const;

    /// Torn ones included.
    [[nodiscard]] std::uint32_t GetSpringCount() const;
    /// Leaves its length, and leaves a torn spring torn.
    void SetSpring(std::uint32_t index, const ParticleSpring& spring);
    [[nodiscard]] ParticleSpring GetSpring(std::uint32_t index) const;
    /// Its ends, length and tension.
    [[nodiscard]] ParticleSpringState GetSpringState(std::uint32_t index) const;
    /// Cuts a spring, as too much tension would.
    void TearSpring(std::uint32_t index);

    /// Whether it has come to rest and is no longer simulated.
    [[nodiscard]] bool IsSleeping() const;
    /// Wakes it, and in the next step all that it touches.
    void WakeUp();

private:
    friend class detail::ParticleRegistry;
    friend struct detail::StateAccess;

    detail::Simulation* m_Simulation;
    std::uint32_t m_Slot;
};

}  // namespace cairn
