#include "game/crossing.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace crossing {
namespace {

using cairn::AxisLocks;
using cairn::BodyType;
using glm::vec3;

// Collision groups, by which a sensor chooses what it senses. Everything else is in group 1.
constexpr std::uint32_t kPlayerGroup = 2;
constexpr std::uint32_t kCrateGroup = 4;
constexpr std::uint32_t kBallGroup = 8;

constexpr float kJumpSpeed = 5;         // m/s
constexpr float kHurtingImpulse = 150;  // N s, from a ball
constexpr float kWaterLevel = -0.6f;    // m
constexpr float kGateHeight = 3;        // m
constexpr float kGateSpeed = 2;         // m/s
constexpr float kReloadTime = 2;        // s
constexpr vec3 kCrateStart{1, 0.5f, -2};
constexpr vec3 kShot{0, 2.2f, 14};  // m/s
constexpr glm::quat kUpright = glm::identity<glm::quat>();

// The deck holds only what comes down on its top, so the player can rise through it.
void PassUpward(cairn::PendingContact& contact) {
    contact.enabled = contact.collision.normal.y > 0.5f && contact.collision.penetrationDepth < 0.05f;
}

void Throw(cairn::RigidBody& body, const vec3& from, const vec3& velocity) {
    body.SetEnabled(true);
    body.SetPosition(from);
    body.SetRotation(kUpright);
    body.SetLinearVelocity(velocity);
    body.SetAngularVelocity(vec3(0));
}

}  // namespace

Game::Game() : m_Physics({.threadCount = 1}), m_Player(m_Physics.CreateCharacter()) {
    m_Player->SetPosition(m_Checkpoint);
    m_Player->GetBody()->SetUserData(static_cast<std::uint64_t>(Role::Player));
    m_Player->GetBody()->SetCollisionGroup(kPlayerGroup);
    m_Player->GetBody()->SetContactEventsEnabled(true);

    m_Physics.AddEffector(cairn::Buoyancy{}, {.position = {0, kWaterLevel, 0}});
    AddSensor(Role::Water, {-500, -50, -500}, {500, kWaterLevel, 500}, kPlayerGroup | kCrateGroup | kBallGroup);
    BuildYard();
    BuildCauseway();
    BuildTower();
    m_Physics.SetContactHook(PassUpward);
    m_Physics.SetPreStepCallback([this](float timeStep) { MoveMachines(timeStep); });
}

Body Game::Add(Role role, cairn::RigidBodySettings settings) {
    settings.userData = static_cast<std::uint64_t>(role);
    return m_Props.emplace_back(m_Physics.CreateRigidBody(settings));
}

Body Game::AddBox(Role role, const vec3& low, const vec3& high, cairn::RigidBodySettings settings) {
    settings.collider = std::make_shared<cairn::BoxCollider>((high - low) / 2.0f);
    settings.position = (low + high) / 2.0f;
    return Add(role, std::move(settings));
}

Body Game::AddSensor(Role role, const vec3& low, const vec3& high, std::uint32_t mask) {
    return AddBox(role, low, high, {.type = BodyType::Static, .collisionMask = mask, .sensor = true});
}

void Game::AddGem(const vec3& position) {
    AddBox(Role::Gem, position - 0.2f, position + 0.2f,
           {.type = BodyType::Kinematic,
            .rotation = glm::quat(vec3(0.8f, 0, 0.6f)),
            .angularVelocity = {0, 2, 0},
            .collisionMask = kPlayerGroup,
            .sensor = true});
    ++m_GemsLeft;
}

// A gate stays down while the crate is on the plate. Beyond it, a ferry passes under a gem.
void Game::BuildYard() {
    AddBox(Role::Land, {-4, -3, -4}, {8, 0, 4});
    AddBox(Role::Crate, kCrateStart - 0.5f, kCrateStart + 0.5f, {.mass = 30, .collisionGroup = kCrateGroup});
    m_Plate = AddSensor(Role::Plate, {4.2f, -0.1f, -2.8f}, {5.8f, 0.03f, -1.2f}, kCrateGroup);
    m_Gate = AddBox(Role::Gate, {6.8f, 0, -3.9f}, {7, kGateHeight, 3.9f}, {.type = BodyType::Kinematic});
    m_Ferry = AddBox(Role::Ferry, {8.05f, -0.9f, -1.5f}, {10.95f, 0, 1.5f}, {.type = BodyType::Kinematic});
    AddGem({13, 2.5f, 0});
}

// Two cannons fire across it, and a raft floats at its end.
void Game::BuildCauseway() {
    AddBox(Role::Land, {18, -3, -1.5f}, {32, 0, 1.5f});
    AddSensor(Role::Checkpoint, {18.5f, -0.1f, -1.5f}, {19.5f, 0.03f, 1.5f}, kPlayerGroup);
    for (const float x : {23.0f, 28.0f}) {
        AddBox(Role::Land, {x - 0.8f, -3, -10.4f}, {x + 0.8f, 1.2f, -8.6f});
        AddBox(Role::Cannon, {x - 0.4f, 1.2f, -10.2f}, {x + 0.4f, 2, -8.4f});
        const vec3 muzzle{x, 1.6f, -8};
        const Body ball =
            Add(Role::Ball,
                {.collider = std::make_shared<cairn::SphereCollider>(0.3f), .mass = 40, .collisionGroup = kBallGroup});
        ball->SetEnabled(false);
        m_Cannons.push_back({muzzle, ball, 0.7f * static_cast<float>(m_Cannons.size())});
    }
    AddGem({25.5f, 1, 0});

    const AxisLocks moorings = AxisLocks::TranslationX | AxisLocks::TranslationZ | AxisLocks::RotationY;
    AddBox(Role::Raft, {32.1f, -0.7f, -1.2f}, {35.9f, 0, 1.2f}, {.axisLocks = moorings})->SetDensity(120);
}

// A fan lifts the player past a gem, and up through the deck on which the flag stands.
void Game::BuildTower() {
    AddBox(Role::Land, {36, -3, -3}, {44, 0, 3});
    AddBox(Role::Fan, {38, -0.1f, -1}, {40, 0.05f, 1});
    m_Physics
        .AddEffector(cairn::Drag{.linear = 3, .flow = {0, 8, 0}},
                     cairn::EffectorRegion::Box({39, 2.8f, 0}, {1, 2.8f, 1}))
        ->SetCollisionMask(kPlayerGroup);
    AddGem({39, 3.5f, 0});
    AddBox(Role::Land, {41.5f, 0, -1.5f}, {43.5f, 4.8f, 1.5f});
    AddBox(Role::Deck, {37.5f, 4.8f, -1.5f}, {43.5f, 5, 1.5f})->SetContactHookEnabled(true);
    m_Flag = AddSensor(Role::Flag, {42.45f, 5, -0.05f}, {42.55f, 7.5f, 0.05f}, kPlayerGroup);
}

void Game::Update(const Controls& controls, float deltaTime) {
    const bool playing = m_Outcome == Outcome::Playing;
    m_Player->SetWalkVelocity(playing ? kWalkSpeed * controls.stick : vec3(0));
    if (playing && controls.jump) m_Player->Jump(kJumpSpeed);
    m_Physics.Update(deltaTime);
    if (!playing) return;

    ReadEvents();
    if (std::exchange(m_Hurt, false)) LoseLife();
    if (m_GemsLeft == 0 && !m_Physics.GetSensorVisitors(m_Flag).empty()) m_Outcome = Outcome::Won;
    if (m_Outcome == Outcome::Playing && m_Time >= kTimeLimit) m_Outcome = Outcome::OutOfTime;
}

// Before each fixed step, so that they keep time at any frame rate.
void Game::MoveMachines(float timeStep) {
    m_Time += timeStep;

    const vec3 gate = m_Gate->GetPosition();
    const float rise = m_Physics.GetSensorVisitors(m_Plate).empty() ? kGateSpeed : -kGateSpeed;
    const float height = std::clamp(gate.y + rise * timeStep, 0.02f - kGateHeight / 2, kGateHeight / 2);
    m_Gate->SetKinematicTarget({gate.x, height, gate.z}, kUpright);

    const float swing = std::clamp(-1.3f * std::cos(0.7f * m_Time), -1.0f, 1.0f);  // It waits at each shore.
    m_Ferry->SetKinematicTarget({13 + 3.5f * swing, m_Ferry->GetPosition().y, 0}, kUpright);

    for (Cannon& cannon : m_Cannons) {
        if (m_Time < cannon.nextShot) continue;
        cannon.nextShot += kReloadTime;
        Throw(*cannon.ball, cannon.muzzle, kShot);
    }
}

void Game::ReadEvents() {
    for (const cairn::SensorEvent& event : m_Physics.GetSensorEvents()) {
        if (event.type != cairn::SensorEventType::Enter) continue;
        OnEnter(*m_Physics.GetBody(event.sensor), *m_Physics.GetBody(event.visitor));
    }
    for (const cairn::ContactEvent& event : m_Physics.GetContactEvents()) {
        const Body other = m_Physics.GetBody(event.collision.GetOther(m_Player->GetBody()->GetId()));
        if (RoleOf(*other) == Role::Ball && event.collision.impulse > kHurtingImpulse) m_Hurt = true;
    }
}

void Game::OnEnter(cairn::RigidBody& sensor, cairn::RigidBody& visitor) {
    if (RoleOf(sensor) == Role::Gem && sensor.IsEnabled()) {
        sensor.SetEnabled(false);
        --m_GemsLeft;
    }
    if (RoleOf(sensor) == Role::Checkpoint) m_Checkpoint = sensor.GetPosition() * vec3(1, 0, 1);
    if (RoleOf(sensor) != Role::Water) return;
    if (RoleOf(visitor) == Role::Player) m_Hurt = true;
    if (RoleOf(visitor) == Role::Ball) visitor.SetEnabled(false);
    if (RoleOf(visitor) == Role::Crate) Throw(visitor, kCrateStart + vec3(0, 3, 0), vec3(0));
}

void Game::LoseLife() {
    if (--m_Lives == 0) {
        m_Outcome = Outcome::OutOfLives;
    } else {
        m_Player->SetPosition(m_Checkpoint);
    }
}

}  // namespace crossing
