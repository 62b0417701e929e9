#pragma once

#include "world/body_frame.h"
#include "world/world.h"

#include <cairn/physics/rigid_body.h>

#include <utility>

namespace cairn::detail {

// What the user has set on a body, where the packed records hold something derived from it.
struct BodySettings {
    Pose origin = IdentityPose();       // as it was last set; see OriginOf()
    Pose localCenter = IdentityPose();  // the frame of BodyState, in body space
    Vec3 moments{0};                    // as in BodyFrame
    PhysicsMaterial material{};
    float mass = 1;
    float density = 0;  // 0 while the mass is fixed
    float linearDamping = 0.01f;
    float angularDamping = 0.01f;
    float gravityScale = 1;
    float sleepThreshold = 0;  // 0 to follow its size
    uint shapeRevision = 0;    // counts the changes to its collider
    BodyType type = BodyType::Dynamic;
    AxisLocks locks = AxisLocks::None;
    bool enabled = true;
    bool sleepingAllowed = true;
    bool gravityEnabled = true;
    bool reportsContacts = false;
    bool hooksContacts = false;
    bool filtersPairs = false;
    bool sensor = false;
    bool bullet = false;
    bool breakable = false;
    bool principal = false;  // `localCenter` was found for a body that yields
    bool terrain = false;    // its collider is one that forces cannot move

    [[nodiscard]] bool Yields() const { return type == BodyType::Dynamic && mass > 0 && !terrain; }
};

// A new body's records.
BodyState DefaultState();
BodySurface DefaultSurface();

// Makes, changes and removes bodies between steps. It keeps their records consistent, and lists each edit for the
// next step. Values have been checked by now.
class BodyEditor {
public:
    explicit BodyEditor(World& world) : m_World(world), m_Bodies(world.bodies) {}

    uint Create();
    void Destroy(uint slot);

    [[nodiscard]] const BodySettings& Settings(uint slot) const { return m_Settings[slot]; }

    // Sets one of a body's settings, if it differs.
    template <class Value>
    void Set(uint slot, Value BodySettings::* field, Value value, Edit edit) {
        if (std::exchange(m_Settings.Edit(slot).*field, value) != value) Derive(slot, edit);
    }

    // Sets its filter, likewise.
    template <class Value>
    void Set(uint slot, Value BodySurface::* field, Value value, Edit edit) {
        if (std::exchange(m_Bodies.surfaces[slot].*field, value) != value) Note(slot, edit);
    }

    void SetEnabled(uint slot, bool enabled);
    // Gives a new body the settings of another, but for its type, pose and collider.
    void Inherit(uint slot, uint parent);

    // These keep the origin where it is. Both pointers may be null.
    void SetCollider(uint slot, const Collider* collider, const Geometry* geometry);
    void SetOverrides(uint slot, const MassOverrides& overrides);
    [[nodiscard]] MassOverrides Overrides(uint slot) const;
    // The same collider has a new geometry, which differs only within this region of its own frame.
    void ChangeRegion(uint slot, const Geometry& geometry, const Aabb& region);

    // With a density that is not 0, the mass follows from that instead.
    void SetMass(uint slot, float mass, float density);

    void SetPosition(uint slot, const Vec3& position);
    void SetRotation(uint slot, const Quat& rotation);
    // Sets the origin's pose, as if the last step had brought it from another.
    void PlaceInMotion(uint slot, const Pose& from, const Pose& to);
    // The pose of the body's origin. Until the body moves, it is exactly what was set.
    [[nodiscard]] Pose OriginOf(uint slot) const;
    // The pose that the origin has when BodyState has this one.
    [[nodiscard]] Pose OriginAt(uint slot, const Pose& frame) const;
    // The reverse.
    [[nodiscard]] Pose FrameAt(uint slot, const Pose& origin) const;
    // Gives the origin the pose to which the step has brought it, but for rounding.
    void Arrive(uint slot, const Pose& origin);

    // Subtracts the point from every body's position, which is no edit.
    void ShiftOrigin(const Vec3& newOrigin);

    void SetVelocity(uint slot, const Twist& velocity);
    // The velocity that results is capped, as the step caps it.
    void ApplyImpulse(uint slot, const Twist& impulse);
    // A force and torque, or an impulse, cut down if need be so that its effect on this body stays finite.
    [[nodiscard]] Twist LimitedLoad(uint slot, const Twist& load) const;

    // Leaves a dynamic body these shares of its inverse mass and inertia in the solver, until its next edit.
    void LendMass(uint slot, float yield, float angularYield);
    [[nodiscard]] Vec3 OwnInverseInertia(uint slot) const;
    // The impulse that does to the body with that loan what this one would do without it.
    [[nodiscard]] Twist DespiteLoan(uint slot, const Twist& impulse) const;

    // Until the next step, only a push or WakeUp() undoes this, so it may come before the body's pose and shape.
    void PutToSleep(uint slot);
    void WakeUp(uint slot);

    // An edit of Motion is taken for a push.
    void Note(uint slot, Edit edit);

    // To be called before and after the stepper's work.
    void BeginStep();
    void EndStep();

private:
    friend struct StateAccess;

    void Derive(uint slot, Edit edit);
    void DeriveMaterial(uint slot);
    void DeriveDynamics(uint slot);
    [[nodiscard]] uint FlagsOf(uint slot) const;
    void SetFlags(uint slot, uint flags);
    void List(uint slot, Edit edit);
    void Reframe(uint slot);
    void Weigh(uint slot);
    void SetShape(uint slot, const Shape& shape);
    void Place(uint slot, const Pose& origin, bool turned);
    void DisturbAround(uint slot, const Aabb& region);

    World& m_World;
    Bodies& m_Bodies;
    Tracked<BodySettings> m_Settings;
    Tracked<MassOverrides> m_Overrides;  // by slot, as far as any body has had some
    Array<uint> m_Destroyed;             // since the last step
    Tracked<uint> m_Free;
};

}  // namespace cairn::detail
