#include "api/simulation.h"

#include "api/ownership.h"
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
      stepper({world, editor, ThreadCount(settings), settings.jobSystem}, log),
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

template <class Work>
void Simulation::WhileStepping(const Work& work) {
    m_Stepping = true;
    try {
        work();
    } catch (...) {
        m_Stepping = false;
        events.EndFrame();
        throw;
    }
    m_Stepping = m_InFlight;
    if (!m_InFlight) events.EndFrame();
}

void Simulation::RunSteps(int count) {
    WhileStepping([&] {
        for (int stepsLeft = count; stepsLeft > 0; --stepsLeft) {
            RunBeforeStep();
            {
                const Zone zone(world.profiler, "Step");
                Launch(stepsLeft);
                Land();
            }
            RunAfterStep();
        }
    });
}

void Simulation::BeginStep() {
    WhileStepping([&] {
        RunBeforeStep();
        const Zone zone(world.profiler, "Step");
        Launch(1);
        m_InFlight = true;
        colliders.Defer();
    });
}

void Simulation::EndStep() {
    m_InFlight = false;
    WhileStepping([&] {
        {
            const Zone zone(world.profiler, "Step");
            Land();
        }
        colliders.CatchUp();
        RunAfterStep();
    });
}

void Simulation::RunBeforeStep() const {
    if (const auto callback = preStep) (*callback)(settings.fixedTimeStep);
}

void Simulation::RunAfterStep() {
    if (const std::exception_ptr thrown = world.hooks.TakeThrown()) std::rethrow_exception(thrown);
    if (const auto callback = postStep) (*callback)(settings.fixedTimeStep);
}

void Simulation::Launch(int stepsLeft) {
    Stopwatch stopwatch;
    breakables->BeforeStep();
    targets.Deliver(settings.fixedTimeStep);
    characters.BeforeStep();
    forces.Deliver(settings.fixedTimeStep, stepsLeft);
    particles.FollowEdits();
    // Particles take their loads on the host, and only the host knows the weight of a character.
    const bool deviceMayLoad = stepper.ChooseStepper() && world.particleSets.empty() && characters.Count() == 0;
    const std::vector<loads::Field> fields = deviceMayLoad ? effectors->HandToDevice() : std::vector<loads::Field>();
    m_DeviceLoads = !fields.empty();
    if (!m_DeviceLoads) effectors->Apply();
    events.BeginStep();
    sensors->BeginStep();
    editor.BeginStep();
    stepper.BeginStep(fields);
    m_LaunchMilliseconds = stopwatch.Lap();
}

void Simulation::Land() {
    Stopwatch stopwatch;
    const HostShare* share = stepper.AwaitDevice();
    if (m_DeviceLoads && share == nullptr) effectors->Apply();
    if (m_DeviceLoads && share != nullptr && !share->bodies.IsEmpty()) effectors->ApplyTo(share->bodies);
    world.moved.Clear();
    world.jointLinks.Clear();
    stepper.EndStep(share);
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
    world.stats.milliseconds.total = m_LaunchMilliseconds + stopwatch.Lap();
}

bool Simulation::MayEdit(std::string_view call) const {
    if (world.hooks.IsRunning()) log.Reject(call, {}, "it cannot be called from a hook, a filter or an effector");
    if (m_InFlight) log.Reject(call, {}, "it cannot be called between BeginStep() and EndStep()");
    return !world.hooks.IsRunning() && !m_InFlight;
}

std::optional<Quat> Simulation::CheckRotation(std::string_view call, const glm::quat& given) const {
    const std::optional<Quat> unit = AsRotation(FromGlm(given));
    if (!unit) log.Reject(call, {given.w, given.x, given.y, given.z}, kRotationRule);
    return unit;
}

std::optional<Vec3> Simulation::CheckDirection(std::string_view call, const glm::vec3& given) const {
    const std::optional<Vec3> unit = AsDirection(FromGlm(given));
    if (!unit) log.Reject(call, {given.x, given.y, given.z}, kDirectionRule);
    return unit;
}

bool Simulation::Check(std::string_view call, const std::shared_ptr<RigidBody>& body) const {
    if (body && Owns(*body)) return true;
    log.Reject(call, {}, WhyNotOwned("the body", body.get()));
    return false;
}

bool Simulation::Check(std::string_view call, std::initializer_list<float> values, const Range& range) const {
    if (range.Holds(values)) return true;
    log.Reject(call, values, range.rule);
    return false;
}

}  // namespace cairn::detail
