#pragma once

#include <cairn/physics/axis_locks.h>
#include <cairn/physics/body_id.h>
#include <cairn/physics/destruction.h>
#include <cairn/physics/physics_material.h>

#include <cairn/math.h>

#include <cstdint>
#include <memory>
#include <vector>

namespace cairn {

class Collider;
class Joint;
struct CollisionInfo;

namespace detail {
class Simulation;
struct StateAccess;
}  // namespace detail

/// What moves a body.
enum class BodyType : std::uint8_t {
    Static,     ///< Never moves.
    Kinematic,  ///< Moves to the target or at the velocity that it is given, and pushes dynamic bodies aside.
    Dynamic,    ///< Moved by forces and contacts. The default.
};

/// A handle on one body of a PhysicsSystem. Vectors are in world space unless a comment says otherwise.
///
/// Setters work in any order and at any time, and wake whatever they affect. Given a value that is not finite or is
/// out of range, one changes nothing, logs a line and counts in PhysicsStats::rejectedCalls. Once the body or its
/// system is destroyed, setters do nothing and getters return what a new body would.
class RigidBody {
public:
    /// Only PhysicsSystem::CreateRigidBody() can make a body.
    class Key {
        friend class detail::Simulation;
        friend struct detail::StateAccess;
        Key() = default;
    };

    RigidBody(Key /*key*/, detail::Simulation& simulation, BodyId id) : m_Simulation(&simulation), m_Id(id) {}
    ~RigidBody() = default;
    RigidBody(const RigidBody&) = delete;
    RigidBody& operator=(const RigidBody&) = delete;

    /// False once the body or its system has been destroyed.
    [[nodiscard]] bool IsValid() const { return m_Simulation != nullptr; }
    /// The id that events carry. It stays readable after the body is destroyed.
    [[nodiscard]] BodyId GetId() const { return m_Id; }

    /// Any number or pointer of the host's; 0 by default. It stays readable after the body is destroyed.
    void SetUserData(std::uint64_t data);
    [[nodiscard]] std::uint64_t GetUserData() const { return m_UserData; }

    /// A disabled body keeps its settings, pose and velocity, but does not move, and nothing meets, finds or pushes it.
    void SetEnabled(bool enabled);
    [[nodiscard]] bool IsEnabled() const;

    /// The body keeps its velocity, unless it is made static.
    void SetType(BodyType type);
    [[nodiscard]] BodyType GetType() const;
    /// True makes the body kinematic; false makes a kinematic body dynamic.
    void SetKinematic(bool kinematic);
    [[nodiscard]] bool IsKinematic() const;

    /// The shape, which also gives the inertia. A body with none moves but touches nothing.
    void SetCollider(std::shared_ptr<Collider> collider);
    [[nodiscard]] std::shared_ptr<Collider> GetCollider() const;

    /// Teleports the body's origin. In metres, each coordinate within 1e9.
    void SetPosition(const glm::vec3& position);
    [[nodiscard]] glm::vec3 GetPosition() const;
    /// Turns the body about its origin at once. The quaternion is normalised, and must not be zero.
    void SetRotation(const glm::quat& rotation);
    [[nodiscard]] glm::quat GetRotation() const;
    /// Has a kinematic body's origin travel to this pose, and stop there. It is due at the end of the next Step(), or
    /// of the frame that the next Update() covers. Setting the pose or a velocity cancels it.
    void SetKinematicTarget(const glm::vec3& position, const glm::quat& rotation);
    /// The position to draw: between the last two steps, by the time that Update() has left over.
    [[nodiscard]] glm::vec3 GetInterpolatedPosition() const;
    /// The rotation to draw, likewise.
    [[nodiscard]] glm::quat GetInterpolatedRotation() const;

    /// Velocity of the centre of mass, in m/s, up to 100,000.
    void SetLinearVelocity(const glm::vec3& velocity);
    [[nodiscard]] glm::vec3 GetLinearVelocity() const;
    /// In rad/s, up to 1,000.
    void SetAngularVelocity(const glm::vec3& velocity);
    [[nodiscard]] glm::vec3 GetAngularVelocity() const;

    /// The motions of its centre of mass that a dynamic body is denied; none by default.
    void SetAxisLocks(AxisLocks locks);
    [[nodiscard]] AxisLocks GetAxisLocks() const;

    /// In kilograms, from 1e-9 to 1e15; 1 by default. 0 makes the body immovable.
    void SetMass(float mass);
    [[nodiscard]] float GetMass() const;
    /// In 1/kg. 0 for a body that forces cannot move.
    [[nodiscard]] float GetInverseMass() const;
    /// In kg/m³, from 1e-12 to 1e9, or 0. From now until SetMass(), the mass follows the collider's volume.
    void SetDensity(float density);
    /// The density that was set, or else the mass over the volume.
    [[nodiscard]] float GetDensity() const;

    /// Overrides the collider's, and leaves the inertia tensor as it is. In body space, in metres.
    void SetCenterOfMass(const glm::vec3& center);
    [[nodiscard]] glm::vec3 GetCenterOfMass() const;
    /// Overrides the collider's, whatever the mass. In kg m², in body space. It must be symmetric and positive
    /// definite.
    void SetInertiaTensor(const glm::mat3& tensor);
    /// In body space, about the centre of mass, in kg m². With no collider it is that of a solid ball 1 m across.
    [[nodiscard]] glm::mat3 GetInertiaTensor() const;
    /// Drops both overrides.
    void ResetMassProperties();

    /// No fast body passes through a static or kinematic one. A bullet does not pass through a dynamic one either.
    void SetBullet(bool bullet);
    [[nodiscard]] bool IsBullet() const;

    /// For every part of its collider that has no material of its own.
    void SetMaterial(const PhysicsMaterial& material);
    [[nodiscard]] PhysicsMaterial GetMaterial() const;
    /// That material's dynamic friction, from 0 to 1,000; 0.5 by default. Setting it drops any static friction.
    void SetFriction(float friction);
    [[nodiscard]] float GetFriction() const;
    /// That material's bounciness, from 0 to 1; 0.5 by default.
    void SetRestitution(float restitution);
    [[nodiscard]] float GetRestitution() const;

    /// Rate at which velocity decays, in 1/s, from 0 to 1,000,000; 0.01 by default.
    void SetLinearDamping(float damping);
    [[nodiscard]] float GetLinearDamping() const;
    /// Rate at which spin decays, likewise.
    void SetAngularDamping(float damping);
    [[nodiscard]] float GetAngularDamping() const;

    /// Whether the system's gravity pulls this body; true by default.
    void SetGravityEnabled(bool enabled);
    [[nodiscard]] bool IsGravityEnabled() const;
    /// How many times its weight it feels while gravity is enabled, within 1,000; 1 by default. Below 0 it rises.
    void SetGravityScale(float scale);
    [[nodiscard]] float GetGravityScale() const;

    /// A force through the centre of mass, in newtons. It lasts for the next Step() or the next Update().
    void ApplyForce(const glm::vec3& force);
    /// A force in newtons, at a point in world space, in metres.
    void ApplyForce(const glm::vec3& force, const glm::vec3& point);
    /// In N m. It lasts as a force does.
    void ApplyTorque(const glm::vec3& torque);
    /// An impulse through the centre of mass, in N s. The velocity changes at once.
    void ApplyImpulse(const glm::vec3& impulse);
    /// An impulse in N s, at a point in world space, in metres.
    void ApplyImpulse(const glm::vec3& impulse, const glm::vec3& point);
    /// In N m s. The spin changes at once.
    void ApplyTorqueImpulse(const glm::vec3& impulse);

    /// The groups that the body is in, one bit each; 1 by default.
    void SetCollisionGroup(std::uint32_t group);
    [[nodiscard]] std::uint32_t GetCollisionGroup() const;
    /// The groups that it collides with; all by default. Two bodies collide if each is in the other's mask.
    void SetCollisionMask(std::uint32_t mask);
    [[nodiscard]] std::uint32_t GetCollisionMask() const;

    /// Whether the system's pair filter is asked before this body meets another; false by default.
    void SetPairFilterEnabled(bool enabled);
    [[nodiscard]] bool IsPairFilterEnabled() const;

    /// A sensor reports the bodies that enter and leave it, and collides with none; false by default.
    void SetSensor(bool sensor);
    [[nodiscard]] bool IsSensor() const;

    /// Whether this body's contacts appear in PhysicsSystem::GetContactEvents(); false by default.
    void SetContactEventsEnabled(bool enabled);
    [[nodiscard]] bool AreContactEventsEnabled() const;
    /// Whether the system's contact hook sees this body's contacts before they are solved; false by default.
    void SetContactHookEnabled(bool enabled);
    [[nodiscard]] bool IsContactHookEnabled() const;
    /// What it touched in the last step, or touches in its sleep.
    [[nodiscard]] std::vector<CollisionInfo> GetContacts() const;

    /// Makes the children of its compound pieces that can break apart, and glues those that touch. If it is at rest,
    /// it is put to sleep. A change to the collider glues it afresh.
    void Glue(const GlueSettings& settings = {});
    /// Has it shatter at a hard blow, in place of any glue. Its collider must be convex, or a compound of such.
    void MakeBrittle(const BrittleSettings& settings = {});
    /// Undoes either.
    void MakeUnbreakable();
    /// Whether it is glued or brittle.
    [[nodiscard]] bool IsBreakable() const;
    /// For a glued body or a fragment: the index that each of its pieces had in the whole, in the order of its
    /// compound. A fragment of one piece may have that piece's collider as its own.
    [[nodiscard]] std::vector<std::uint32_t> GetPieceIndices() const;

    /// Its joints, disabled and broken ones too.
    [[nodiscard]] std::vector<std::shared_ptr<Joint>> GetJoints() const;

    /// Whether a dynamic body has come to rest and is no longer simulated.
    [[nodiscard]] bool IsSleeping() const;
    /// Wakes the body and all that it touches.
    void WakeUp();
    /// Stops a dynamic body and has it sleep, balanced or not, until it is pushed or something awake touches it.
    void PutToSleep();
    /// True by default. A body that may not sleep keeps all that it touches awake.
    void SetSleepingAllowed(bool allowed);
    [[nodiscard]] bool IsSleepingAllowed() const;
    /// The speed of its fastest point under which the body rests, in m/s, up to 100,000. With 0, the default, it
    /// follows its size.
    void SetSleepThreshold(float speed);
    [[nodiscard]] float GetSleepThreshold() const;

private:
    friend class detail::Simulation;
    friend struct detail::StateAccess;

    detail::Simulation* m_Simulation;
    BodyId m_Id;
    std::uint64_t m_UserData = 0;
};

}  // namespace cairn
