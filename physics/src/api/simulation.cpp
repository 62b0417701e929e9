#include "api/simulation.h"

#include "core/zone.h"
#include "destruction/breakables.h"
#include "dynamics/continuous.h"
#include "effectors/effectors.h"
#include "events/sensors.h"

#include <thread>

namespace cairn::detail {
namespace {

uint ThreadCount(const PhysicsSettings& settings) {
    return settings.threadCount > 0 ? static_cast<uint>(settings.threadCount)
                                    : std::max(std::thread::hardware_concurrency(), 1U);
}

}  // namespace

Simulation::Simulation(const PhysicsSettings& checkedSettings)
    : settings(checkedSettings),
      stepper(world, log, ThreadCount(settings), settings.jobSystem),
      m_Continuous(
          std::make_unique<Continuous>(world, editor, [this](uint slot) { return stepper.ListContacts(slot); })) {
    sensors = std::make_unique<Sensors>(world, *m_Continuous, events.sensors);
    effectors = std::make_unique<Effectors>(world, editor, forces, log);
    breakables = std::make_unique<Breakables>(*this);
    world.sleepingEnabled = settings.sleepingEnabled;
    world.parameters.timeStep = settings.fixedTimeStep;
    world.parameters.minSubSteps = static_cast<float>(settings.minSubSteps);
    world.parameters.maxSubSteps = static_cast<float>(settings.maxSubSteps);
    world.parameters.meter = settings.unitsPerMeter;
    world.memory = settings.memory;
    world.profiler = settings.profiler;
    SetGravity({0, -9.81f * settings.unitsPerMeter, 0});
}

Simulation::~Simulation() {
    for (const std::shared_ptr<RigidBody>& handle : m_Handles) {
        if (handle) handle->m_Simulation = nullptr;
    }
}

std::shared_ptr<RigidBody> Simulation::CreateBody() {
    if (!MayEdit("PhysicsSystem::CreateRigidBody")) {
        auto rejected = std::make_shared<RigidBody>(RigidBody::Key(), *this, BodyId::None);
        rejected->m_Simulation = nullptr;
        return rejected;
    }
    const uint slot = editor.Create();
    m_Handles.resize(world.bodies.SlotCount());
    m_Handles[slot] = std::make_shared<RigidBody>(RigidBody::Key(), *this, world.bodies.IdOf(slot));
    m_UserData.Extend(slot + 1, 0);
    m_HandleChanges.Note(slot);
    return m_Handles[slot];
}

void Simulation::DestroyBody(uint slot) {
    std::exchange(m_Handles[slot], nullptr)->m_Simulation = nullptr;
    SetUserData(slot, 0);
    joints.DestroyAllOf(slot);
    forces.Forget(slot);
    breakables->Forget(slot);
    world.ignoredPairs.ForEachOf(slot, [&](uint pair, uint /*side*/) { world.ignoredPairs.Remove(pair); });
    editor.Destroy(slot);
    colliders.Release(slot);
}

void Simulation::DestroyAllBodies() {
    for (uint slot = 0; slot < m_Handles.size(); ++slot) {
        if (m_Handles[slot]) DestroyBody(slot);
    }
}

void Simulation::SetUserData(uint slot, std::uint64_t data) {
    m_UserData[slot] = data;
    m_HandleChanges.Note(slot);
}

void Simulation::SetGravity(const Vec3& gravity) {
    StepParameters& parameters = world.parameters;
    if (gravity == parameters.gravity) return;
    parameters.gravity = gravity;
    parameters.fallDistance = Length(gravity) * parameters.timeStep * parameters.timeStep;
    for (uint slot = 0; slot < world.bodies.SlotCount(); ++slot) {
        if (IsDynamic(world.bodies.surfaces[slot])) editor.Note(slot, Edit::Motion);
    }
    for (ParticleSet& set : world.particleSets) set.Wake();
}

void Simulation::RunSteps(int count) {
    m_Stepping = true;
    try {
        for (int stepsLeft = count; stepsLeft > 0; --stepsLeft) {
            if (const auto callback = preStep) (*callback)(settings.fixedTimeStep);
            RunStep(stepsLeft);
            if (const std::exception_ptr thrown = world.hooks.TakeThrown()) std::rethrow_exception(thrown);
            if (const auto callback = postStep) (*callback)(settings.fixedTimeStep);
        }
    } catch (...) {
        m_Stepping = false;
        events.EndFrame();
        throw;
    }
    m_Stepping = false;
    events.EndFrame();
}

void Simulation::RunStep(int stepsLeft) {
    const Zone zone(world.profiler, "Step");
    Stopwatch stopwatch;
    breakables->BeforeStep();
    targets.Deliver(settings.fixedTimeStep);
    characters.BeforeStep();
    forces.Deliver(settings.fixedTimeStep, stepsLeft);
    particles.FollowEdits();
    effectors->Apply();
    events.BeginStep();
    sensors->BeginStep();
    editor.BeginStep();
    world.moved.Clear();
    world.jointLinks.Clear();
    stepper.Step();
    editor.EndStep();
    targets.Settle();
    joints.ReportBreaks();
    world.stats.milliseconds.solve +=
        Timed(world.profiler, "Continuous collision", [&] { m_Continuous->FollowSwerves(); });
    characters.AfterStep();
    sensors->EndStep();
    breakables->AfterStep(events.breaks);
    events.EndStep();
    forces.Clear();
    ++world.stats.steps;
    world.stats.milliseconds.total = stopwatch.Lap();
}

bool Simulation::MayEdit(std::string_view call) const {
    if (world.hooks.IsRunning()) log.Reject(call, {}, "it cannot be called from a hook, a filter or an effector");
    return !world.hooks.IsRunning();
}

bool Simulation::Check(std::string_view call, const std::shared_ptr<RigidBody>& body) const {
    if (body && Owns(*body)) return true;
    std::string_view why = "the body is null";
    if (body) why = body->IsValid() ? "the body belongs to another system" : "the body is already destroyed";
    log.Reject(call, {}, why);
    return false;
}

bool Simulation::Check(std::string_view call, std::initializer_list<float> values, const Range& range) const {
    if (range.Holds(values)) return true;
    log.Reject(call, values, range.rule);
    return false;
}

}  // namespace cairn::detail
