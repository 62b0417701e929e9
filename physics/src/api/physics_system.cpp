#include <cairn/physics/physics_system.h>

#include "api/simulation.h"
#include "effectors/effectors.h"
#include "events/sensors.h"
#include "math/glm_boundary.h"
#include "world/state_hash.h"

#include <limits>
#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr float kLargestFloat = std::numeric_limits<float>::max();

void RequireSetting(std::string_view name, float value, const Range& range) {
    if (!range.Holds({value})) throw std::invalid_argument(DescribeBadCall(name, {value}, range.rule));
}

PhysicsSettings Checked(const PhysicsSettings& settings) {
    const auto minSubSteps = static_cast<float>(settings.minSubSteps);
    RequireSetting("PhysicsSettings::threadCount", static_cast<float>(settings.threadCount),
                   {0, 256, "it must be from 0 to 256"});
    RequireSetting("PhysicsSettings::fixedTimeStep", settings.fixedTimeStep,
                   {1e-4f, 1, "it must be from 0.0001 to 1 s"});
    RequireSetting("PhysicsSettings::minSubSteps", minSubSteps, {1, 1024, "it must be from 1 to 1024"});
    RequireSetting("PhysicsSettings::maxSubSteps", static_cast<float>(settings.maxSubSteps),
                   {minSubSteps, 1024, "it must be from minSubSteps to 1024"});
    RequireSetting("PhysicsSettings::maxStepsPerUpdate", static_cast<float>(settings.maxStepsPerUpdate),
                   {1, 1e6f, "it must be from 1 to 1e6"});
    RequireSetting("PhysicsSettings::unitsPerMeter", settings.unitsPerMeter,
                   {0.01f, 1e3f, "it must be from 0.01 to 1000"});
    return settings;
}

bool IsBetweenSteps(const Simulation& simulation, std::string_view call) {
    if (simulation.IsInFlight()) return simulation.MayEdit(call);
    if (simulation.IsStepping()) simulation.log.Reject(call, {}, "it cannot be called from a step's callback");
    return !simulation.IsStepping();
}

std::shared_ptr<StepCallback> Share(StepCallback callback) {
    return callback ? std::make_shared<StepCallback>(std::move(callback)) : nullptr;
}

}  // namespace

PhysicsSystem::PhysicsSystem() : PhysicsSystem(PhysicsSettings()) {}
PhysicsSystem::PhysicsSystem(const PhysicsSettings& settings) {
    const ScopedMemory memory(settings.memory);
    m_Simulation = std::make_unique<Simulation>(Checked(settings));
}
PhysicsSystem::~PhysicsSystem() = default;

bool PhysicsSystem::Initialize() {
    m_Simulation->stepper.Start();
    return true;
}

void PhysicsSystem::Shutdown() {
    if (!IsBetweenSteps(*m_Simulation, "PhysicsSystem::Shutdown")) return;
    m_Simulation->particles.DestroyAll();
    m_Simulation->DestroyAllBodies();
    m_Simulation->effectors->RemoveAll();
    m_Simulation->events.Clear();
    m_Simulation->sensors->Clear();
    m_Simulation->stepper.Stop();
}

PhysicsSettings PhysicsSystem::GetSettings() const { return m_Simulation->settings; }

void PhysicsSystem::Step() {
    if (!IsBetweenSteps(*m_Simulation, "PhysicsSystem::Step")) return;
    m_Simulation->clock.ShowLatest();
    m_Simulation->events.BeginFrame(false);
    m_Simulation->RunSteps(1);
}

void PhysicsSystem::BeginStep() {
    if (!IsBetweenSteps(*m_Simulation, "PhysicsSystem::BeginStep")) return;
    m_Simulation->clock.ShowLatest();
    m_Simulation->events.BeginFrame(false);
    m_Simulation->BeginStep();
}

bool PhysicsSystem::IsStepReady() const { return !m_Simulation->IsInFlight() || m_Simulation->stepper.IsDeviceDone(); }

void PhysicsSystem::EndStep() {
    if (!m_Simulation->IsInFlight())
        return m_Simulation->log.Reject("PhysicsSystem::EndStep", {}, "no step has been begun");
    m_Simulation->EndStep();
}

void PhysicsSystem::Update(float deltaTime) {
    constexpr std::string_view kCall = "PhysicsSystem::Update";
    Simulation& simulation = *m_Simulation;
    if (!IsBetweenSteps(simulation, kCall)) return;
    if (!simulation.Check(kCall, {deltaTime}, {0, kLargestFloat, "the time must be finite and not negative"})) return;
    simulation.forces.Bank(simulation.clock.Cap(deltaTime));
    simulation.events.BeginFrame(true);
    const int steps = simulation.clock.Advance(deltaTime);
    simulation.targets.Schedule(static_cast<float>(steps) + simulation.clock.Remainder());
    simulation.RunSteps(steps);
}

void PhysicsSystem::SetPreStepCallback(StepCallback callback) { m_Simulation->preStep = Share(std::move(callback)); }
void PhysicsSystem::SetPostStepCallback(StepCallback callback) { m_Simulation->postStep = Share(std::move(callback)); }

std::shared_ptr<RigidBody> PhysicsSystem::CreateRigidBody() { return m_Simulation->CreateBody(); }

std::shared_ptr<RigidBody> PhysicsSystem::CreateRigidBody(const RigidBodySettings& settings) {
    std::shared_ptr<RigidBody> body = CreateRigidBody();
    body->SetType(settings.type);
    body->SetPosition(settings.position);
    body->SetRotation(settings.rotation);
    body->SetMass(settings.mass);
    body->SetMaterial(settings.material);
    body->SetCollisionGroup(settings.collisionGroup);
    body->SetCollisionMask(settings.collisionMask);
    body->SetSensor(settings.sensor);
    body->SetUserData(settings.userData);
    body->SetCollider(settings.collider);
    body->SetAxisLocks(settings.axisLocks);
    body->SetLinearVelocity(settings.linearVelocity);
    body->SetAngularVelocity(settings.angularVelocity);
    return body;
}

void PhysicsSystem::DestroyRigidBody(const std::shared_ptr<RigidBody>& body) {
    constexpr std::string_view kCall = "PhysicsSystem::DestroyRigidBody";
    if (m_Simulation->Check(kCall, body) && m_Simulation->MayEdit(kCall))
        m_Simulation->DestroyBody(SlotOf(body->GetId()));
}

std::shared_ptr<RigidBody> PhysicsSystem::GetBody(BodyId id) const {
    const Bodies& bodies = m_Simulation->world.bodies;
    const uint slot = SlotOf(id);
    return slot < bodies.SlotCount() && bodies.IdOf(slot) == id ? m_Simulation->HandleOf(slot) : nullptr;
}

std::vector<std::shared_ptr<RigidBody>> PhysicsSystem::GetBodies() const {
    std::vector<std::shared_ptr<RigidBody>> bodies;
    bodies.reserve(m_Simulation->world.stats.bodies);
    for (uint slot = 0; slot < m_Simulation->world.bodies.SlotCount(); ++slot) {
        if (const std::shared_ptr<RigidBody>& body = m_Simulation->HandleOf(slot)) bodies.push_back(body);
    }
    return bodies;
}

std::shared_ptr<Character> PhysicsSystem::CreateCharacter(const CharacterSettings& settings) {
    return m_Simulation->characters.Create(settings);
}

void PhysicsSystem::DestroyCharacter(const std::shared_ptr<Character>& character) {
    m_Simulation->characters.Destroy(character);
}

std::shared_ptr<Character> PhysicsSystem::GetCharacter(const std::shared_ptr<RigidBody>& body) const {
    return m_Simulation->characters.MakeHandle(body);
}

std::shared_ptr<ParticleSystem> PhysicsSystem::CreateParticleSystem(const ParticleSettings& settings) {
    return m_Simulation->particles.Create(settings);
}

void PhysicsSystem::DestroyParticleSystem(const std::shared_ptr<ParticleSystem>& particles) {
    if (m_Simulation->MayEdit("PhysicsSystem::DestroyParticleSystem")) m_Simulation->particles.Destroy(particles);
}

std::vector<std::shared_ptr<ParticleSystem>> PhysicsSystem::GetParticleSystems() const {
    std::vector<std::shared_ptr<ParticleSystem>> systems = m_Simulation->particles.All();
    std::erase(systems, nullptr);
    return systems;
}

void PhysicsSystem::SetGravity(const glm::vec3& gravity) {
    constexpr std::string_view kCall = "PhysicsSystem::SetGravity";
    if (m_Simulation->Check(kCall, gravity, kGravityRange) && m_Simulation->MayEdit(kCall))
        m_Simulation->SetGravity(FromGlm(gravity));
}

glm::vec3 PhysicsSystem::GetGravity() const { return ToGlm(m_Simulation->world.parameters.gravity); }

void PhysicsSystem::SetPairRoutine(ColliderType first, ColliderType second, PairRoutine routine) {
    if (!m_Simulation->MayEdit("PhysicsSystem::SetPairRoutine")) return;
    m_Simulation->world.pairRoutines.Set(first, second, std::move(routine));
    const Bodies& bodies = m_Simulation->world.bodies;
    for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
        const Collider* collider = bodies.forms[slot].collider;
        if (collider != nullptr && collider->GetType() == first) m_Simulation->editor.Note(slot, Edit::Contact);
    }
}

void PhysicsSystem::SetGPUBackend(std::shared_ptr<GPUBackend> backend) {
    if (m_Simulation->MayEdit("PhysicsSystem::SetGPUBackend")) m_Simulation->stepper.SetBackend(std::move(backend));
}

void PhysicsSystem::SetGPUAccelerationEnabled(bool enabled) {
    if (!m_Simulation->MayEdit("PhysicsSystem::SetGPUAccelerationEnabled")) return;
    if (enabled) {
        m_Simulation->stepper.UseDevice();
    } else {
        m_Simulation->stepper.UseCpu();
    }
}

bool PhysicsSystem::IsGPUAccelerationEnabled() const { return m_Simulation->stepper.IsDeviceWanted(); }
void PhysicsSystem::SetGPUThreshold(std::uint32_t awakeBodies) { m_Simulation->stepper.SetThreshold(awakeBodies); }
std::uint32_t PhysicsSystem::GetGPUThreshold() const { return m_Simulation->stepper.Threshold(); }
void PhysicsSystem::SetMaxGPUObjects(std::uint32_t count) { m_Simulation->stepper.ReserveOnDevice(count); }

PhysicsStats PhysicsSystem::GetStats() const {
    PhysicsStats stats = m_Simulation->world.stats;
    stats.rejectedCalls = m_Simulation->log.RejectedCalls();
    stats.characters = m_Simulation->characters.Count();
    stats.effectors = m_Simulation->effectors->Count();
    stats.particleSystems = m_Simulation->particles.Count();
    return stats;
}

std::uint64_t PhysicsSystem::GetStateHash() const { return HashState(m_Simulation->world); }

void PhysicsSystem::SetLogCallback(LogCallback callback) { m_Simulation->log.SetCallback(std::move(callback)); }

}  // namespace cairn
