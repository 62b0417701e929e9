#pragma once

#include "world/body_frame.h"
#include "world/world.h"

#include <cairn/physics/rigid_body.h>

#include <unordered_map>
#include <utility>

namespace cairn::detail {

// What the user has set on a body, where the packed records hold something derived from it.
struct BodySettings {
    Pose origin = IdentityPose();       // as it was last set; see OriginOf()
    Pose localCenter = IdentityPose();  // the frame of BodyState, in body space
    Vec3 moments{0};                    // as in BodyFrame
    float mass = 1;
    float density = 0;  // 0 while the mass is fixed
    float linearDamping = 0.01f;
    float angularDamping = 0.01f;
    BodyType type = BodyType::Dynamic;
    bool gravityEnabled = true;
    bool reportsContacts = false;
    bool bullet = false;
    bool terrain = false;  // its collider is one that forces cannot move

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
        if (std::exchange(m_Settings[slot].*field, value) != value) Derive(slot, edit);
    }

    // Sets its material or filter, likewise.
    template <class Value>
    void Set(uint slot, Value BodySurface::* field, Value value, Edit edit) {
        if (std::exchange(m_Bodies.surfaces[slot].*field, value) != value) Note(slot, edit);
    }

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
    // The pose of the body's origin. Until the body moves, it is exactly what was set.
    [[nodiscard]] Pose OriginOf(uint slot) const;
    // The pose that the origin has when BodyState has this one.
    [[nodiscard]] Pose OriginAt(uint slot, const Pose& frame) const;

    void SetVelocity(uint slot, const Twist& velocity);
    // The velocity that results is capped, as the step caps it.
    void ApplyImpulse(uint slot, const Twist& impulse);
    // A force and torque, or an impulse, cut down if need be so that its effect on this body stays finite.
    [[nodiscard]] Twist LimitedLoad(uint slot, const Twist& load) const;

    void Note(uint slot, Edit edit);

    // To be called before and after the stepper's work.
    void BeginStep();
    void EndStep();

private:
    void Derive(uint slot, Edit edit);
    void Reframe(uint slot);
    void Weigh(uint slot);
    void SetShape(uint slot, const Shape& shape);
    void Place(uint slot, const Pose& origin, bool turned);
    void DisturbAround(uint slot, const Aabb& region);

    World& m_World;
    Bodies& m_Bodies;
    Array<BodySettings> m_Settings;
    std::unordered_map<uint, MassOverrides> m_Overrides;  // by slot; few bodies have any
    Array<uint> m_Destroyed;                              // since the last step
    Array<uint> m_Free;
};

}  // namespace cairn::detail
