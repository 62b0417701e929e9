#pragma once

#include <cairn/physics/body_event.h>
#include <cairn/physics/body_id.h>
#include <cairn/physics/character.h>
#include <cairn/physics/contact_event.h>
#include <cairn/physics/contact_hook.h>
#include <cairn/physics/effector_fields.h>
#include <cairn/physics/joint_types.h>
#include <cairn/physics/log.h>
#include <cairn/physics/pair_routine.h>
#include <cairn/physics/particle_system.h>
#include <cairn/physics/physics_settings.h>
#include <cairn/physics/physics_stats.h>
#include <cairn/physics/query.h>
#include <cairn/physics/raycast_hit.h>
#include <cairn/physics/result.h>
#include <cairn/physics/rigid_body.h>
#include <cairn/physics/rigid_body_settings.h>
#include <cairn/physics/snapshot.h>

#include <cairn/math.h>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <initializer_list>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace cairn {

namespace detail {

template <class Type, class... Choices>
concept OneOf = (std::same_as<Type, Choices> || ...);

struct DeviceAccess;

// What was passed to CreateJoint().
struct JointPlace {
    std::initializer_list<JointFrame> frames{};
    std::initializer_list<glm::vec3> points{}, axes{};
};

}  // namespace detail

/// A device that can take over the step. CreateVulkanBackend(), in <cairn/physics_vulkan.h>, makes one.
class GPUBackend;

/// Called with the length of the step, in seconds. It may make, edit and destroy bodies, but not step.
using StepCallback = std::function<void(float timeStep)>;

/// A world of rigid bodies. While no thread edits or steps it, any number may call its const methods.
class PhysicsSystem {
public:
    /// With the default settings.
    PhysicsSystem();
    /// Throws std::invalid_argument, with the cause, if a setting is out of range.
    explicit PhysicsSystem(const PhysicsSettings& settings);
    ~PhysicsSystem();
    PhysicsSystem(const PhysicsSystem&) = delete;
    PhysicsSystem& operator=(const PhysicsSystem&) = delete;

    /// Starts the worker threads and returns true. The first step does so if this was not called.
    bool Initialize();
    /// Destroys every body and particle, removes every effector, turns GPU acceleration off and stops the worker
    /// threads. The system can be used again.
    void Shutdown();
    /// As it was made with.
    [[nodiscard]] PhysicsSettings GetSettings() const;

    /// Runs one fixed step.
    void Step();
    /// Starts one fixed step, and returns while the GPU works on it. Until EndStep(), getters and queries see the world
    /// as it was, and edits are rejected; a change to a collider waits. With no GPU at work, EndStep() does it all.
    void BeginStep();
    /// Whether the GPU has finished what BeginStep() gave it.
    [[nodiscard]] bool IsStepReady() const;
    /// Waits for that step, and makes its results readable.
    void EndStep();
    /// Lets `deltaTime` seconds pass: runs the fixed steps that are due, and keeps the remainder for the next call.
    void Update(float deltaTime);
    /// Runs before each fixed step. Forces applied here last for that step. An empty function removes it.
    void SetPreStepCallback(StepCallback callback);
    /// Runs after each fixed step.
    void SetPostStepCallback(StepCallback callback);

    /// A dynamic body of 1 kg at the origin, with no collider. It lives until it is destroyed, whoever holds it.
    std::shared_ptr<RigidBody> CreateRigidBody();
    /// The same with settings. One that its setter would reject is rejected alone, and keeps its default.
    std::shared_ptr<RigidBody> CreateRigidBody(const RigidBodySettings& settings);
    /// Removes the body and its joints, and wakes what it touched. A null, destroyed or foreign body is rejected.
    void DestroyRigidBody(const std::shared_ptr<RigidBody>& body);
    /// The body with this id, or null if it has been destroyed.
    [[nodiscard]] std::shared_ptr<RigidBody> GetBody(BodyId id) const;
    /// Every body, disabled ones too, in a repeatable order.
    [[nodiscard]] std::vector<std::shared_ptr<RigidBody>> GetBodies() const;

    // Each of these joins two bodies, or a body and the world if the other is null. The joint lives until it or one of
    // its bodies is destroyed, whoever holds it. If the call is rejected, the log says why and the joint is not valid.

    /// At a frame in world space, with the bodies as they stand now.
    template <std::derived_from<Joint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const JointFrame& frame) {
        return Join<J>(a, b, {.frames = {frame}});
    }
    /// At a frame in the space of each body. If they do not coincide, the joint draws them together.
    template <std::derived_from<Joint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const JointFrame& frameInA, const JointFrame& frameInB) {
        return Join<J>(a, b, {.frames = {frameInA, frameInB}});
    }
    /// At a point in world space, with the world's axes.
    template <detail::OneOf<BallJoint, FixedJoint, SixDofJoint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const glm::vec3& pivot) {
        return Join<J>(a, b, {.points = {pivot}});
    }
    /// At a point and along a main axis, in world space. The axis may have any length but 0.
    template <detail::OneOf<HingeJoint, SliderJoint, ConeTwistJoint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const glm::vec3& pivot, const glm::vec3& axis) {
        return Join<J>(a, b, {.points = {pivot}, .axes = {axis}});
    }
    /// The same with a second axis, which must be at least 15 degrees from the line of the first. For a cone twist
    /// it only says where Z lies, which an oval cone needs.
    template <detail::OneOf<UniversalJoint, Hinge2Joint, ConeTwistJoint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const glm::vec3& pivot, const glm::vec3& axis, const glm::vec3& secondAxis) {
        return Join<J>(a, b, {.points = {pivot}, .axes = {axis, secondAxis}});
    }
    /// Between a point of each body, in world space.
    template <std::same_as<DistanceJoint> J>
    std::shared_ptr<J> CreateJoint(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                                   const glm::vec3& pointOnA, const glm::vec3& pointOnB) {
        return Join<J>(a, b, {.points = {pointOnA, pointOnB}});
    }

    /// Removes the joint and wakes its bodies. A null, destroyed or foreign joint is rejected.
    void DestroyJoint(const std::shared_ptr<Joint>& joint);
    /// The joint with this id, or null if it has been destroyed.
    [[nodiscard]] std::shared_ptr<Joint> GetJoint(JointId id) const;
    /// Every joint, disabled and broken ones too.
    [[nodiscard]] std::vector<std::shared_ptr<Joint>> GetJoints() const;
    /// The joints that broke during the last Step() or Update(). It stays valid until the next.
    [[nodiscard]] std::span<const JointBreakEvent> GetJointBreakEvents() const;

    /// A character with its feet at the origin. It lives until it or its body is destroyed, whoever holds it. If a
    /// setting is rejected, the log says why and it is not valid.
    std::shared_ptr<Character> CreateCharacter(const CharacterSettings& settings = {});
    /// Removes it and its body. A null, destroyed or foreign one is rejected.
    void DestroyCharacter(const std::shared_ptr<Character>& character);
    /// Another handle on the character that has this body, or null if none has.
    [[nodiscard]] std::shared_ptr<Character> GetCharacter(const std::shared_ptr<RigidBody>& body) const;

    /// An empty set of particles, for ropes, cloth or grains. It lives until it is destroyed, whoever holds it. If a
    /// setting is rejected, the log says why and it is not valid.
    std::shared_ptr<ParticleSystem> CreateParticleSystem(const ParticleSettings& settings = {});
    /// Removes it and wakes what it held. A null, destroyed or foreign one is rejected.
    void DestroyParticleSystem(const std::shared_ptr<ParticleSystem>& particles);
    /// Every one, in a repeatable order.
    [[nodiscard]] std::vector<std::shared_ptr<ParticleSystem>> GetParticleSystems() const;

    /// In m/s², up to 1,000,000; (0, -9.81, 0) by default. A change wakes everything.
    void SetGravity(const glm::vec3& gravity);
    [[nodiscard]] glm::vec3 GetGravity() const;

    /// Makes this point, in metres, the origin, by subtracting it from every position. Nothing wakes or notices.
    void ShiftOrigin(const glm::vec3& newOrigin);

    /// An explosion. Each dynamic body whose centre of mass is within `radius` metres of `center` is pushed away
    /// from it, by an impulse that falls linearly from `impulse` N s at the centre to nothing at the radius. Each
    /// piece of a glued body is pushed as if it were a body, even if that is static.
    void ApplyRadialImpulse(const glm::vec3& center, float radius, float impulse,
                            const RadialImpulseFilter& filter = {});

    /// Has a force field act until it is removed. One that is null, in a system already or out of range is rejected.
    void AddEffector(const std::shared_ptr<Effector>& effector);
    /// The same for a built-in field, such as `Wind{.velocity = {5, 0, 0}}`. If it is rejected, it is not valid.
    template <detail::BuiltInField Field>
    std::shared_ptr<FieldEffector<Field>> AddEffector(const Field& field, const EffectorRegion& region = {}) {
        auto effector = std::make_shared<FieldEffector<Field>>(field);
        effector->SetRegion(region);
        AddEffector(effector);
        return effector;
    }
    /// Wakes what it acted on. One that is null or is not in this system is rejected.
    void RemoveEffector(const std::shared_ptr<Effector>& effector);
    /// In the order of adding.
    [[nodiscard]] std::vector<std::shared_ptr<Effector>> GetEffectors() const;

    // Queries. Each returns whether it found anything. A `hit` is written only then, and a list of `hits` is always
    // replaced. Directions may have any length but 0, and distances are in metres and may be infinite.

    /// The first body along a ray. A ray does not hit a convex shape that it starts inside.
    bool Raycast(const glm::vec3& origin, const glm::vec3& direction, float maxDistance, RaycastHit& hit,
                 const QueryFilter& filter = {}) const;
    /// Whether anything blocks a ray. It stops at the first hit that it finds.
    [[nodiscard]] bool RaycastAny(const glm::vec3& origin, const glm::vec3& direction, float maxDistance,
                                  const QueryFilter& filter = {}) const;
    /// The first hit on each body along a ray, nearest first.
    bool RaycastAll(const glm::vec3& origin, const glm::vec3& direction, float maxDistance, std::vector<QueryHit>& hits,
                    const QueryFilter& filter = {}) const;
    /// The first hit of each ray, with BodyId::None for a miss. The spans must be of one size. Returns how many hit.
    // NOLINTNEXTLINE(modernize-use-nodiscard): the hits are the result
    std::size_t RaycastBatch(std::span<const RayQuery> rays, std::span<QueryHit> hits,
                             const QueryFilter& filter = {}) const;

    /// The first body that a collider touches as it slides from a pose, and how far it has gone by then. A body that
    /// it overlaps at the start is hit at distance 0, unless it only rests on it and is going along it or away.
    bool ShapeCast(const Collider& collider, const glm::vec3& position, const glm::quat& rotation,
                   const glm::vec3& direction, float maxDistance, QueryHit& hit, const QueryFilter& filter = {}) const;
    /// Each body that a collider overlaps at a pose. A hit's distance is minus the depth along its normal.
    bool OverlapShape(const Collider& collider, const glm::vec3& position, const glm::quat& rotation,
                      std::vector<QueryHit>& hits, const QueryFilter& filter = {}) const;

    /// Each body that holds a point.
    bool OverlapPoint(const glm::vec3& point, std::vector<QueryHit>& hits, const QueryFilter& filter = {}) const;
    /// The nearest point of any body. For a point inside a body, that is the point itself, at distance 0.
    bool FindClosestPoint(const glm::vec3& point, float maxDistance, QueryHit& hit,
                          const QueryFilter& filter = {}) const;

    // Events. Each list holds those of the last Step() or Update(), in a repeatable order, and stays valid until the
    // next, even if bodies are destroyed meanwhile. In a step's callback it holds those of the latest step alone.

    /// The contacts that began or ended, for bodies that asked with RigidBody::SetContactEventsEnabled().
    [[nodiscard]] std::span<const ContactEvent> GetContactEvents() const;
    /// The bodies that entered or left sensors.
    [[nodiscard]] std::span<const SensorEvent> GetSensorEvents() const;
    /// The parts that came off glued and brittle bodies.
    [[nodiscard]] std::span<const BodyBreakEvent> GetBodyBreakEvents() const;
    /// The bodies that fell asleep or woke, once SetSleepEventsEnabled() has asked for them.
    [[nodiscard]] std::span<const SleepEvent> GetSleepEvents() const;
    /// False by default.
    void SetSleepEventsEnabled(bool enabled);
    [[nodiscard]] bool AreSleepEventsEnabled() const;
    /// The bodies whose pose to draw the last Step() or Update() may have changed, each once.
    [[nodiscard]] std::vector<BodyId> GetMovedBodies() const;
    /// The bodies that have entered a sensor and not left it.
    [[nodiscard]] std::vector<BodyId> GetSensorVisitors(const std::shared_ptr<RigidBody>& sensor) const;

    // Filters, beside groups and masks. A change wakes what it affects.

    /// Whether two bodies pass through each other, and a sensor overlooks the other. It lasts until one is destroyed.
    void SetPairIgnored(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b, bool ignored);
    [[nodiscard]] bool IsPairIgnored(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b) const;
    /// Every pair that is ignored, once each.
    [[nodiscard]] std::vector<std::pair<BodyId, BodyId>> GetIgnoredPairs() const;
    /// For the pairs of bodies that asked with RigidBody::SetPairFilterEnabled(). An empty function removes it.
    void SetPairFilter(PairFilter filter);
    /// For the contacts of bodies that asked with RigidBody::SetContactHookEnabled(), likewise.
    void SetContactHook(ContactHook hook);

    /// Has pairs of these types of collider, in either order, collided by a routine of your own, which is given the
    /// first type first. It applies to bodies' own colliders, not to a compound's children. An empty one removes it.
    void SetPairRoutine(ColliderType first, ColliderType second, PairRoutine routine);

    /// Copies the whole world. Callbacks, hooks and the data of your own colliders and effectors are not part of it.
    [[nodiscard]] Snapshot SaveSnapshot();
    /// The same in place of what the snapshot held. It copies only what differs, and allocates only if more is held.
    void SaveSnapshot(Snapshot& snapshot);
    /// Puts the world back as it was, so that the same calls give the same bits and ids. What was destroyed since is
    /// valid again, and what was made since is not. Rejected for an empty snapshot, another system's, or in a callback.
    bool RestoreSnapshot(const Snapshot& snapshot);
    /// Reads what Snapshot::Save() gave, as a snapshot of this system, which it does not change. Throws
    /// std::runtime_error, with the cause, for bad data, for other PhysicsSettings, or if an asset is missing.
    [[nodiscard]] Snapshot LoadSnapshot(std::span<const std::byte> bytes, const SnapshotAssets& assets = {}) const;
    /// The same, but it returns the error.
    [[nodiscard]] Result<Snapshot> TryLoadSnapshot(std::span<const std::byte> bytes,
                                                   const SnapshotAssets& assets = {}) const;

    /// Names the device to use, and turns acceleration off until it is enabled again.
    void SetGPUBackend(std::shared_ptr<GPUBackend> backend);
    /// Moves the simulation to the device or back. With no usable device, the log says why and nothing changes.
    void SetGPUAccelerationEnabled(bool enabled);
    [[nodiscard]] bool IsGPUAccelerationEnabled() const;
    /// While acceleration is enabled, leaves the step to the CPU until so many bodies are awake, and gives it back
    /// below half as many. Results then differ between machines and GPUs. The default is 0: always the device.
    void SetGPUThreshold(std::uint32_t awakeBodies);
    [[nodiscard]] std::uint32_t GetGPUThreshold() const;
    /// How many bodies to reserve device memory for. It is a hint and never a limit.
    void SetMaxGPUObjects(std::uint32_t count);

    /// What the world holds, and what the last step did.
    [[nodiscard]] PhysicsStats GetStats() const;
    /// A hash of the pose, velocity and sleep of every body and particle, for checking that two runs agree bit for bit.
    [[nodiscard]] std::uint64_t GetStateHash() const;

    /// Sends this system's log to the host. An empty function restores the default, which is standard error.
    /// It is called from one thread at a time.
    void SetLogCallback(LogCallback callback);

private:
    friend class DebugDraw;
    friend struct detail::DeviceAccess;

    template <class J>
    std::shared_ptr<J> Join(const std::shared_ptr<RigidBody>& a, const std::shared_ptr<RigidBody>& b,
                            const detail::JointPlace& place) {
        std::shared_ptr<J> joint = std::make_shared<J>(Joint::Key());
        Attach(joint, a.get(), b.get(), place);
        return joint;
    }
    void Attach(std::shared_ptr<Joint> joint, const RigidBody* a, const RigidBody* b, const detail::JointPlace& place);

    std::unique_ptr<detail::Simulation> m_Simulation;
};

}  // namespace cairn
