#pragma once

#include "world/world.h"

#include <cairn/physics/rigid_body.h>

#include <utility>

namespace cairn::detail {

// What the user has set on a body, where the packed records hold something derived from it.
struct BodySettings {
    Vec3 localCenter{0};  // of mass, from the body's origin
    float mass = 1;
    float linearDamping = 0.01f;
    float angularDamping = 0.01f;
    BodyType type = BodyType::Dynamic;
    bool gravityEnabled = true;
    bool reportsContacts = false;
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

    // Keeps the origin where it is.
    void SetShape(uint slot, const Shape& shape, const Vec3& localCenter);
    void SetOrigin(uint slot, const Pose& origin);
    // The pose of the body's origin, when its centre of mass has this one.
    [[nodiscard]] Pose OriginAt(uint slot, const Pose& center) const;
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

    World& m_World;
    Bodies& m_Bodies;
    Array<BodySettings> m_Settings;
    Array<uint> m_Destroyed;  // since the last step
    Array<uint> m_Free;
};

}  // namespace cairn::detail
