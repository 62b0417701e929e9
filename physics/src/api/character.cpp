#include <cairn/physics/character.h>

#include "api/ownership.h"
#include "api/simulation.h"
#include "character/characters.h"
#include "colliders/built_in.h"
#include "colliders/collider_access.h"
#include "math/glm_boundary.h"

#include <cairn/physics/capsule_collider.h>

#include <limits>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr float kUnturnable = 1e24f;  // kg m^2; no torque that is accepted turns this by what a float can hold

Range HeightRange(float radius) { return {2 * radius, 1e6f, "the height must be from twice the radius to 1e6 m"}; }

bool Accepts(const Simulation& simulation, const CharacterSettings& settings) {
    return simulation.Check("CharacterSettings::radius", {settings.radius}, kLengthRange) &&
           simulation.Check("CharacterSettings::height", {settings.height}, HeightRange(settings.radius)) &&
           simulation.Check("CharacterSettings::mass", {settings.mass}, kPositiveMassRange) &&
           simulation.Check("CharacterSettings::stepHeight", {settings.stepHeight},
                            {0, settings.height, "it must be from 0 to the height"}) &&
           simulation.Check("CharacterSettings::maxSlope", {settings.maxSlope},
                            {0, 1.5f, "it must be from 0 to 1.5 radians"}) &&
           simulation.Check("CharacterSettings::pushForce", {settings.pushForce},
                            {0, kLoadRange.high, "it must be from 0 to 1e15 N"}) &&
           simulation.Check("CharacterSettings::braking", {settings.braking},
                            {0, kGravityRange.high, "it must be from 0 to 1e6 m/s^2"}) &&
           simulation.CheckDirection("CharacterSettings::up", settings.up);
}

void Fit(CapsuleCollider& capsule, float height) {
    capsule.SetHalfHeight(height / 2 - capsule.GetRadius());
    capsule.SetOffset({0, height / 2, 0});
}

}  // namespace

std::shared_ptr<Character> Characters::Create(const CharacterSettings& settings) {
    const std::shared_ptr<RigidBody> body = m_Simulation.CreateBody();
    const uint slot = SlotOf(body->GetId());
    if (body->IsValid() && !Accepts(m_Simulation, settings)) m_Simulation.DestroyBody(slot);
    if (!body->IsValid()) return std::make_shared<Character>(Character::Key(), m_Simulation, body, nullptr);

    const Vec3 up = UnitOf(FromGlm(settings.up));
    const auto capsule = std::make_shared<CapsuleCollider>(settings.radius, 0.0f);
    Fit(*capsule, settings.height);
    body->SetCollider(capsule);
    body->SetRotation(ToGlm(UprightRotation(up)));
    body->SetMass(settings.mass);
    body->SetInertiaTensor(glm::mat3(kUnturnable));
    body->SetRestitution(0);
    body->SetLinearDamping(0);

    const Vec3 slope = Rotate(FromRotationVector({0, 0, settings.maxSlope}), {1, 0, 0});  // with no libm
    m_IndexOfSlot.Extend(slot + 1, kNone);
    m_IndexOfSlot.Edit(slot) = m_Records.Size();
    m_Records.Push({.body = body->GetId(),
                    .figure = {up, settings.radius, settings.height},
                    .gait = {.stepHeight = settings.stepHeight, .slopeSine = slope.y, .slopeCosine = slope.x},
                    .pushForce = settings.pushForce,
                    .braking = settings.braking,
                    .nextUp = up});
    return std::make_shared<Character>(Character::Key(), m_Simulation, body, capsule);
}

void Characters::Destroy(const std::shared_ptr<Character>& character) {
    constexpr std::string_view kCall = "PhysicsSystem::DestroyCharacter";
    if (!m_Simulation.MayEdit(kCall)) return;
    if (character && character->IsValid() && m_Simulation.Owns(*character->GetBody())) {
        m_Simulation.DestroyBody(SlotOf(character->GetBody()->GetId()));
        return;
    }
    m_Simulation.log.Reject(kCall, {}, WhyNotOwned("the character", character.get()));
}

std::shared_ptr<Character> Characters::MakeHandle(const std::shared_ptr<RigidBody>& body) const {
    const CharacterRecord* record = body && m_Simulation.Owns(*body) ? Find(SlotOf(body->GetId())) : nullptr;
    if (record == nullptr) return nullptr;

    // If the user has given the body another shape, a change of height reaches none, as with the first handle.
    const std::shared_ptr<Collider> collider = body->GetCollider();
    const bool isCapsule = collider && IsBuiltIn(*collider, ColliderType::Capsule);
    return std::make_shared<Character>(Character::Key(), m_Simulation, body,
                                       isCapsule ? std::static_pointer_cast<CapsuleCollider>(collider)
                                                 : std::make_shared<CapsuleCollider>(record->figure.radius, 0.0f));
}

Character::Character(Key /*key*/, Simulation& simulation, std::shared_ptr<RigidBody> body,
                     std::shared_ptr<CapsuleCollider> capsule)
    : m_Simulation(&simulation), m_Body(std::move(body)), m_Capsule(std::move(capsule)) {}

bool Character::IsValid() const { return m_Body->IsValid() && m_Simulation->characters.Has(m_Body->GetId()); }

bool Character::MayEdit(const char* call) const { return IsValid() && m_Simulation->MayEdit(call); }

CharacterRecord& Character::Record() const { return m_Simulation->characters.Of(m_Body->GetId()); }

void Character::SetPosition(const glm::vec3& position) {
    constexpr const char* kCall = "Character::SetPosition";
    if (!MayEdit(kCall) || !m_Simulation->Check(kCall, position, kPositionRange)) return;
    m_Body->SetPosition(position);
    m_Body->SetLinearVelocity({0, 0, 0});
    m_Body->WakeUp();
    Record().groundBody = BodyId::None;
    Record().walked = Vec3(0);
}

glm::vec3 Character::GetPosition() const { return m_Body->GetPosition(); }
glm::vec3 Character::GetInterpolatedPosition() const { return m_Body->GetInterpolatedPosition(); }

void Character::SetWalkVelocity(const glm::vec3& velocity) {
    constexpr const char* kCall = "Character::SetWalkVelocity";
    if (!MayEdit(kCall)) return;
    if (kSpeedRange.Holds({Length(FromGlm(velocity))})) {
        Record().walk = FromGlm(velocity);
    } else {
        m_Simulation->log.Reject(kCall, {velocity.x, velocity.y, velocity.z}, kSpeedRange.rule);
    }
}

glm::vec3 Character::GetWalkVelocity() const { return ToGlm(IsValid() ? Record().walk : Vec3(0)); }

glm::vec3 Character::GetVelocity() const {
    if (!IsValid()) return {0, 0, 0};
    const CharacterRecord& record = Record();
    const bool planted = record.planted && IsOnGround();
    return ToGlm(record.walked +
                 (planted ? m_Simulation->characters.GroundVelocity(record) : FromGlm(m_Body->GetLinearVelocity())));
}

bool Character::Jump(float speed) {
    constexpr Range kJumpRange{0, kSpeedRange.high, "the speed must be from 0 to 1e5 m/s"};
    constexpr const char* kCall = "Character::Jump";
    if (!MayEdit(kCall) || !m_Simulation->Check(kCall, {speed}, kJumpRange) || !IsOnGround()) return false;
    Record().jumpSpeed = speed;
    return true;
}

CharacterGround Character::GetGround() const {
    if (!IsValid() || !m_Simulation->characters.IsOnGround(Record())) return {};
    const CharacterRecord& record = Record();
    return {record.groundBody, ToGlm(FromGlm(GetPosition()) + record.ground.point), ToGlm(record.ground.normal),
            ToGlm(m_Simulation->characters.GroundVelocity(record))};
}

bool Character::SetHeight(float height) {
    constexpr const char* kCall = "Character::SetHeight";
    if (!MayEdit(kCall)) return false;
    Figure& figure = Record().figure;
    if (!m_Simulation->Check(kCall, {height}, HeightRange(figure.radius))) return false;
    if (height == figure.height) return true;
    if (height > figure.height && !m_Simulation->characters.HasHeadroom(Record(), height - figure.height)) return false;
    figure.height = height;
    Fit(*m_Capsule, height);
    return true;
}

float Character::GetHeight() const { return IsValid() ? Record().figure.height : CharacterSettings().height; }

void Character::SetUp(const glm::vec3& up) {
    constexpr const char* kCall = "Character::SetUp";
    if (!MayEdit(kCall)) return;
    if (const std::optional<Vec3> unit = m_Simulation->CheckDirection(kCall, up)) Record().nextUp = *unit;
}

glm::vec3 Character::GetUp() const { return IsValid() ? ToGlm(Record().nextUp) : CharacterSettings().up; }

}  // namespace cairn
