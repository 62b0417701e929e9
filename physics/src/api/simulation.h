#pragma once

#include "api/joint_handles.h"
#include "api/limits.h"
#include "api/particle_registry.h"
#include "api/stepper_switch.h"
#include "character/characters.h"
#include "colliders/collider_table.h"
#include "events/event_queue.h"
#include "world/body_editor.h"
#include "world/force_queue.h"
#include "world/kinematic_targets.h"
#include "world/step_clock.h"

#include <cairn/physics/physics_system.h>

#include <memory>
#include <vector>

namespace cairn::detail {

class Breakables;
class Continuous;
class Effectors;
class Sensors;

// All that lies behind a PhysicsSystem and its RigidBody handles.
class Simulation {
public:
    explicit Simulation(const PhysicsSettings& checkedSettings);
    ~Simulation();
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    std::shared_ptr<RigidBody> CreateBody();
    void DestroyBody(uint slot);
    void DestroyAllBodies();
    [[nodiscard]] bool Owns(const RigidBody& body) const { return body.m_Simulation == this; }
    // Null for a slot that holds no body.
    [[nodiscard]] const std::shared_ptr<RigidBody>& HandleOf(uint slot) const { return m_Handles[slot]; }

    void SetUserData(uint slot, std::uint64_t data);

    void SetGravity(const Vec3& gravity);

    // Runs so many steps, each between its callbacks.
    void RunSteps(int count);
    // One step in two halves, between which it is in flight.
    void BeginStep();
    void EndStep();
    [[nodiscard]] bool IsStepping() const { return m_Stepping; }
    [[nodiscard]] bool IsInFlight() const { return m_InFlight; }

    // Rejects the call if it comes from a hook, a filter or an effector, which run in the midst of a step, or if one is
    // in flight.
    [[nodiscard]] bool MayEdit(std::string_view call) const;
    // Rejects the call unless the body is one of this system's.
    [[nodiscard]] bool Check(std::string_view call, const std::shared_ptr<RigidBody>& body) const;
    // Rejects the call unless the range holds every value.
    [[nodiscard]] bool Check(std::string_view call, std::initializer_list<float> values, const Range& range) const;
    [[nodiscard]] bool Check(std::string_view call, const glm::vec3& value, const Range& range) const {
        return Check(call, {value.x, value.y, value.z}, range);
    }
    // These two reject the call, or return the value at unit length.
    [[nodiscard]] std::optional<Quat> CheckRotation(std::string_view call, const glm::quat& given) const;
    [[nodiscard]] std::optional<Vec3> CheckDirection(std::string_view call, const glm::vec3& given) const;

    const std::uint64_t identity = NewStamp();  // by which it knows its own snapshots
    const PhysicsSettings settings;
    Log log;
    World world{log};
    BodyEditor editor{world};
    ForceQueue forces{world.bodies, editor};
    KinematicTargets targets{world.bodies, editor};
    ColliderTable colliders{log, editor};
    JointHandles joints{world, editor};
    ParticleRegistry particles{*this};
    Characters characters{*this};
    StepClock clock{settings.fixedTimeStep, settings.maxStepsPerUpdate};
    StepperSwitch stepper;
    std::shared_ptr<StepCallback> preStep, postStep;  // shared, so that one may replace itself
    EventQueue events{world, joints.breakEvents};
    std::unique_ptr<Sensors> sensors;
    std::unique_ptr<Effectors> effectors;
    std::unique_ptr<Breakables> breakables;

private:
    friend struct StateAccess;

    template <class Work>
    void WhileStepping(const Work& work);
    void RunBeforeStep() const;
    void Launch(int stepsLeft);
    void Land();
    void RunAfterStep();

    Changes m_HandleChanges;                            // to the next two
    std::vector<std::shared_ptr<RigidBody>> m_Handles;  // by slot
    Array<std::uint64_t> m_UserData;                    // what those hold, where a snapshot can copy it
    std::unique_ptr<Continuous> m_Continuous;
    float m_LaunchMilliseconds = 0;
    bool m_DeviceLoads = false;  // in this step, the effectors are the device's
    bool m_Stepping = false;
    bool m_InFlight = false;
};

}  // namespace cairn::detail
