#include <cairn/physics/particle_system.h>

#include "api/particle_call.h"
#include "math/glm_boundary.h"

#include <algorithm>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr Range kRestLengthRange{0, 1e6f, "the rest length must be from 0 to 1e6 m"};
constexpr Range kSpacingRange{kLengthRange.low, kLengthRange.high, "neighbours must be from 1e-5 to 1e6 m apart"};
constexpr float kMostBuilt = 1 << 22;  // particles in one rope or sheet; more is a mistake, and would take gigabytes

void TakeHold(const Simulation& simulation, ParticleSet& set, uint particle, uint body) {
    set.Detach(particle);
    const Pose origin = simulation.editor.OriginOf(body);
    Attachment attachment{particle, body,
                          InverseRotate(origin.rotation, set.particles[particle].position - origin.position), Vec3(0)};
    attachment.anchor = AnchorOf(simulation, attachment);
    set.particles[particle].attachment = set.attachments.Size();
    set.attachments.Push(attachment);
}

}  // namespace

void ParticleSystem::SetSettings(const ParticleSettings& settings) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetSettings");
    if (call.Accepts(settings) && settings != call.Set().settings) call.Edit().settings = settings;
}

ParticleSettings ParticleSystem::GetSettings() const {
    return IsValid() ? m_Simulation->world.particleSets[m_Slot].settings : ParticleSettings();
}

std::uint32_t ParticleSystem::AddParticle(const glm::vec3& position, float mass) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::AddParticle");
    if (!call.Accepts(position, kPositionRange) || !call.Accepts({mass}, kPositiveMassRange)) return kNoIndex;
    return call.Edit().AddParticle(FromGlm(position), mass);
}

std::uint32_t ParticleSystem::AddSpring(std::uint32_t a, std::uint32_t b, const ParticleSpring& spring,
                                        std::optional<float> restLength) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::AddSpring");
    if (!call.CanJoin(a, b) || !call.Accepts(spring)) return kNoIndex;
    const float length = restLength.value_or(call.Set().Distance(a, b));
    return call.Accepts({length}, kRestLengthRange) ? call.Edit().AddSpring(a, b, spring, length) : kNoIndex;
}

void ParticleSystem::AddBend(std::uint32_t a, std::uint32_t middle, std::uint32_t b, float stiffness) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::AddBend");
    if (!call.CanJoin(a, middle) || !call.CanJoin(middle, b) || !call.CanJoin(a, b)) return;
    const float first = call.Set().Distance(a, middle);
    const float second = call.Set().Distance(middle, b);
    if (!call.Accepts({stiffness}, kStiffnessRange) || !call.Accepts({first, second}, kSpacingRange)) return;
    call.Edit().AddBend({a, middle, b}, stiffness, first, second);
}

std::uint32_t ParticleSystem::AddRope(const ParticleRope& rope) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::AddRope");
    const auto segments = static_cast<float>(rope.segments);
    const float length = rope.length != 0 ? rope.length : Length(FromGlm(rope.end) - FromGlm(rope.start));
    const bool good = call.Accepts(rope.start, kPositionRange) && call.Accepts(rope.end, kPositionRange) &&
                      call.Accepts({segments}, {1, kMostBuilt, "a rope must have from 1 to 4,194,304 segments"}) &&
                      call.Accepts({rope.length}, kRestLengthRange) &&
                      call.Accepts({length / segments}, kSpacingRange) &&
                      call.Accepts({rope.particleMass}, kPositiveMassRange) && call.Accepts(rope.spring) &&
                      call.Accepts({rope.bendStiffness}, kStiffnessRange);
    return good ? call.Edit().AddRope(rope, m_Simulation->world.parameters.gravity) : kNoIndex;
}

std::uint32_t ParticleSystem::AddSheet(const ParticleSheet& sheet) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::AddSheet");
    const auto columns = static_cast<float>(sheet.columns);
    const auto rows = static_cast<float>(sheet.rows);
    const Vec3 across = FromGlm(sheet.across);
    const Vec3 along = FromGlm(sheet.along);
    constexpr float kLeastSine = 1e-3f;
    const bool good =
        call.Accepts(sheet.corner, kPositionRange) && call.Accepts(sheet.across, kOffsetRange) &&
        call.Accepts(sheet.along, kOffsetRange) &&
        call.Requires(Min(columns, rows) >= 2 && columns * rows <= kMostBuilt, {columns, rows},
                      "a sheet must have at least 2 columns and 2 rows, and at most 4,194,304 particles") &&
        call.Accepts({Length(across) / (columns - 1), Length(along) / (rows - 1)}, kSpacingRange) &&
        call.Requires(Length(Cross(Normalized(across), Normalized(along))) > kLeastSine, {along.x, along.y, along.z},
                      "the sides of a sheet must not be parallel") &&
        call.Accepts({sheet.particleMass}, kPositiveMassRange) && call.Accepts(sheet.stretch) &&
        call.Accepts(sheet.shear) && call.Accepts({sheet.bendStiffness}, kStiffnessRange);
    return good ? call.Edit().AddSheet(sheet) : kNoIndex;
}

std::uint32_t ParticleSystem::GetParticleCount() const {
    return IsValid() ? m_Simulation->world.particleSets[m_Slot].particles.Size() : 0;
}

void ParticleSystem::SetPosition(std::uint32_t particle, const glm::vec3& position) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetPosition");
    if (!call.HasParticle(particle) || !call.Accepts(position, kPositionRange)) return;
    if (FromGlm(position) == call.Set().particles[particle].position) return;
    ParticleSet& set = call.Edit();
    set.Place(particle, FromGlm(position));
    const uint attachment = set.particles[particle].attachment;
    if (attachment != kNone) TakeHold(*m_Simulation, set, particle, set.attachments[attachment].body);
}

glm::vec3 ParticleSystem::GetPosition(std::uint32_t particle) const {
    return ToGlm(ParticleCall(m_Simulation, m_Slot, "ParticleSystem::GetPosition").Read(particle).position);
}

glm::vec3 ParticleSystem::GetInterpolatedPosition(std::uint32_t particle) const {
    const Particle now = ParticleCall(m_Simulation, m_Slot, "ParticleSystem::GetInterpolatedPosition").Read(particle);
    const float behind = IsValid() ? 1 - m_Simulation->clock.Blend() : 0;
    return ToGlm(now.position + (now.previous - now.position) * behind);
}

void ParticleSystem::SetVelocity(std::uint32_t particle, const glm::vec3& velocity) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetVelocity");
    if (!call.HasParticle(particle) || !call.Requires(kSpeedRange.Holds({Length(FromGlm(velocity))}),
                                                      {velocity.x, velocity.y, velocity.z}, kSpeedRange.rule)) {
        return;
    }
    if (FromGlm(velocity) != call.Set().particles[particle].velocity) {
        call.Edit().particles[particle].velocity = FromGlm(velocity);
    }
}

glm::vec3 ParticleSystem::GetVelocity(std::uint32_t particle) const {
    return ToGlm(ParticleCall(m_Simulation, m_Slot, "ParticleSystem::GetVelocity").Read(particle).velocity);
}

void ParticleSystem::ApplyImpulse(std::uint32_t particle, const glm::vec3& impulse) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::ApplyImpulse");
    if (!call.HasParticle(particle) || !call.Accepts(impulse, kLoadRange)) return;
    const Particle& now = call.Set().particles[particle];
    if (now.IsPinned() || FromGlm(impulse) == Vec3(0)) return;
    const Vec3 change = LimitLength(FromGlm(impulse), 2 * kMaxLinearSpeed * now.mass) * now.inverseMass;
    call.Edit().particles[particle].velocity = LimitLength(now.velocity + change, kMaxLinearSpeed);
}

void ParticleSystem::SetMass(std::uint32_t particle, float mass) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetMass");
    if (!call.HasParticle(particle) || !call.Accepts({mass}, kPositiveMassRange)) return;
    if (mass == call.Set().particles[particle].mass) return;
    Particle& edited = call.Edit().particles[particle];
    edited.mass = mass;
    if (!edited.IsPinned()) edited.inverseMass = 1 / mass;
}

float ParticleSystem::GetMass(std::uint32_t particle) const {
    return ParticleCall(m_Simulation, m_Slot, "ParticleSystem::GetMass").Read(particle).mass;
}

void ParticleSystem::SetPinned(std::uint32_t particle, bool pinned) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetPinned");
    if (!call.HasParticle(particle) || pinned == call.Set().particles[particle].IsPinned()) return;
    ParticleSet& set = call.Edit();
    Particle& edited = set.particles[particle];
    edited.inverseMass = pinned ? 0 : 1 / edited.mass;
    if (!pinned) return;
    edited.velocity = edited.remainder = Vec3(0);
    set.Detach(particle);
}

bool ParticleSystem::IsPinned(std::uint32_t particle) const {
    const ParticleCall call(m_Simulation, m_Slot, "ParticleSystem::IsPinned");
    return call.HasParticle(particle) && call.Set().particles[particle].IsPinned();
}

void ParticleSystem::Attach(std::uint32_t particle, const std::shared_ptr<RigidBody>& body) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::Attach");
    if (!call.HasParticle(particle) || !m_Simulation->Check("ParticleSystem::Attach", body)) return;
    SetPinned(particle, false);
    TakeHold(*m_Simulation, call.Edit(), particle, SlotOf(body->GetId()));
}

void ParticleSystem::Detach(std::uint32_t particle) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::Detach");
    if (call.HasParticle(particle) && call.Set().particles[particle].attachment != kNone) call.Edit().Detach(particle);
}

std::shared_ptr<RigidBody> ParticleSystem::GetAttachedBody(std::uint32_t particle) const {
    const ParticleCall call(m_Simulation, m_Slot, "ParticleSystem::GetAttachedBody");
    const uint attachment = call.HasParticle(particle) ? call.Set().particles[particle].attachment : kNone;
    return attachment == kNone ? nullptr : m_Simulation->HandleOf(call.Set().attachments[attachment].body);
}

std::uint32_t ParticleSystem::GetSpringCount() const {
    return IsValid() ? m_Simulation->world.particleSets[m_Slot].springs.Size() : 0;
}

void ParticleSystem::SetSpring(std::uint32_t index, const ParticleSpring& spring) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::SetSpring");
    if (!call.HasSpring(index) || !call.Accepts(spring)) return;
    if (spring != call.Set().springs[index].law) call.Edit().springs[index].law = spring;
}

ParticleSpring ParticleSystem::GetSpring(std::uint32_t index) const {
    const ParticleCall call(m_Simulation, m_Slot, "ParticleSystem::GetSpring");
    return call.HasSpring(index) ? call.Set().springs[index].law : ParticleSpring();
}

ParticleSpringState ParticleSystem::GetSpringState(std::uint32_t index) const {
    const ParticleCall call(m_Simulation, m_Slot, "ParticleSystem::GetSpringState");
    if (!call.HasSpring(index)) return {};
    const Spring& spring = call.Set().springs[index];
    return {spring.particles[0], spring.particles[1], spring.restLength, spring.tension, spring.torn};
}

void ParticleSystem::TearSpring(std::uint32_t index) {
    const ParticleCall call = ParticleCall::ToEdit(m_Simulation, m_Slot, "ParticleSystem::TearSpring");
    if (!call.HasSpring(index) || call.Set().springs[index].torn) return;
    ParticleSet& set = call.Edit();
    set.springs[index].torn = true;
    set.springs[index].tension = 0;
    set.DropTornBends();
}

bool ParticleSystem::IsSleeping() const { return IsValid() && !m_Simulation->world.particleSets[m_Slot].awake; }

void ParticleSystem::WakeUp() {
    if (IsValid() && m_Simulation->MayEdit("ParticleSystem::WakeUp")) m_Simulation->world.particleSets[m_Slot].Wake();
}

}  // namespace cairn
