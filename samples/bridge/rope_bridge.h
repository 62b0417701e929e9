// A rope bridge and a ball to steer over it. It needs only cairn::physics.
#pragma once

#include <cairn/physics.h>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cstdint>
#include <functional>
#include <memory>
#include <utility>
#include <vector>

namespace cairn::samples {

/// A ball that is driven by torque alone, so all that it does to the ground it does by its weight and its grip.
class Player {
public:
    static constexpr float kRadius = 0.45f;  ///< In metres.
    static constexpr float kSpeed = 3;       ///< In m/s.
    static constexpr std::uint32_t kGroup = 2;

    [[nodiscard]] static std::shared_ptr<Collider> MakeCollider() { return std::make_shared<SphereCollider>(kRadius); }

    /// Takes over a new body, and stands it on a point.
    Player(std::shared_ptr<RigidBody> body, const glm::vec3& foot, float mass) : m_Body(std::move(body)), m_Foot(foot) {
        m_Body->SetCollider(MakeCollider());
        m_Body->SetCollisionGroup(kGroup);
        m_Body->SetMass(mass);
        m_Body->SetFriction(2);
        m_Body->SetRestitution(0);
        Reset();
    }

    [[nodiscard]] RigidBody& GetBody() const { return *m_Body; }

    void Reset() {
        m_Body->SetPosition(m_Foot + glm::vec3(0, kRadius, 0));
        m_Body->SetLinearVelocity(glm::vec3(0));
        m_Body->SetAngularVelocity(glm::vec3(0));
    }

    /// Rolls along a level vector, at full speed if its length is 1, and brakes if it is 0. Call it before each step.
    void Steer(const glm::vec3& direction) {
        constexpr float kResponse = 8;        // 1/s; well under the rate at which a ball in the air would overshoot
        constexpr float kMostPull = 9;        // m/s²: enough for a step of a third of its radius
        constexpr float kStillSpeed = 0.02f;  // m/s; under it the brake lets go, so that the ball can sleep
        const glm::vec3 missing =
            glm::cross(glm::vec3(0, 1, 0), direction) * kSpeed - m_Body->GetAngularVelocity() * kRadius;
        const float size = glm::length(missing);
        if (size < kStillSpeed) return;
        m_Body->ApplyTorque(missing * (std::min(kResponse, kMostPull / size) * m_Body->GetMass() * kRadius));
    }

    /// The direction that takes it to a place on the X axis, along that axis. It shortens on arrival.
    [[nodiscard]] glm::vec3 AlongXTo(float goal) const {
        constexpr float kLookAhead = 1.5f;  // m
        const glm::vec3 position = m_Body->GetPosition();
        const glm::vec3 way{std::clamp(goal - position.x, -kLookAhead, kLookAhead), 0, -position.z};
        return way / std::max(glm::length(way), 1.0f);
    }

private:
    std::shared_ptr<RigidBody> m_Body;
    glm::vec3 m_Foot;
};

/// Two ropes along X, pinned to a pier at each end, with crossed springs between them. Each plank is attached to two
/// particles of either rope, so the segments run in turn across a gap and under a plank.
class RopeBridge {
public:
    // Lengths are in metres, and masses in kilograms.
    static constexpr std::uint32_t kPlanks = 24;
    static constexpr std::uint32_t kSegments = 2 * kPlanks + 1;
    static constexpr float kSegment = 0.25f;
    static constexpr float kSpan = kSegment * kSegments;
    static constexpr float kWidth = 1.8f;  ///< Between the ropes.
    static constexpr float kHeight = 3;    ///< Of their ends.
    static constexpr float kRopeRadius = 0.05f;
    static constexpr float kParticleMass = 0.2f;
    static constexpr float kPlankMass = 2;
    static constexpr float kRestShare = 0.997f;  ///< Of the span that a slack rope would reach.
    static constexpr ParticleSpring kRopeSpring{.stiffness = 4e5f, .damping = 8000};
    static constexpr ParticleSpring kCrossSpring{.stiffness = 2e4f, .damping = 50};
    static constexpr float kDamping = 1;  ///< In 1/s.
    static constexpr glm::vec3 kPlankHalfExtents{0.2f, 0.03f, 0.87f};
    static constexpr float kDeck = kHeight + kPlankHalfExtents.y;
    /// The middle of either pier's top.
    static constexpr glm::vec3 kStart{-0.5f * kSpan - 2, kDeck, 0};
    static constexpr glm::vec3 kGoal{0.5f * kSpan + 2, kDeck, 0};

    enum class Part : std::uint8_t { Pier, Plank };
    /// Makes a dynamic body with this collider at this position. A game adds what draws it.
    using BodyMaker =
        std::function<std::shared_ptr<RigidBody>(Part, const std::shared_ptr<Collider>&, const glm::vec3&)>;

    /// Builds it in an empty particle system.
    RopeBridge(std::shared_ptr<ParticleSystem> ropes, const BodyMaker& makeBody) : m_Ropes(std::move(ropes)) {
        m_Ropes->SetSettings({.radius = kRopeRadius, .collisionMask = Player::kGroup});
        for (const float side : {-0.5f, 0.5f}) {
            const std::uint32_t first = m_Ropes->AddRope({.start = {-0.5f * kSpan, kHeight, side * kWidth},
                                                          .end = {0.5f * kSpan, kHeight, side * kWidth},
                                                          .segments = kSegments,
                                                          .length = kRestShare * kSpan,
                                                          .particleMass = kParticleMass,
                                                          .spring = kRopeSpring});
            m_Ropes->SetPinned(first, true);
            m_Ropes->SetPinned(first + kSegments, true);
        }
        for (std::uint32_t gap = 0; gap < kSegments; gap += 2) {
            m_Ropes->AddSpring(gap, kSecondRope + gap + 1, kCrossSpring);
            m_Ropes->AddSpring(gap + 1, kSecondRope + gap, kCrossSpring);
        }

        const auto board = std::make_shared<BoxCollider>(kPlankHalfExtents);
        for (std::uint32_t first = 1; first < kSegments; first += 2) {
            const float x = (static_cast<float>(first) + 0.5f) * kSegment - 0.5f * kSpan;
            const auto& plank =
                m_Planks.emplace_back(makeBody(Part::Plank, board, {x, kDeck - kPlankHalfExtents.y, 0}));
            plank->SetMass(kPlankMass);
            for (const std::uint32_t particle : {first, first + 1}) {
                m_Ropes->Attach(particle, plank);
                m_Ropes->Attach(kSecondRope + particle, plank);
            }
        }

        const auto pier = std::make_shared<BoxCollider>(glm::vec3(2, 0.5f * kDeck, 2));
        for (const glm::vec3& top : {kStart, kGoal}) {
            makeBody(Part::Pier, pier, top * glm::vec3(1, 0.5f, 1))->SetType(BodyType::Static);
        }
        SetDamping(kDamping);
        SetSolid(true);
    }

    /// How fast the swaying of ropes and planks dies away, in 1/s.
    void SetDamping(float rate) {
        ParticleSettings settings = m_Ropes->GetSettings();
        settings.damping = rate;
        m_Ropes->SetSettings(settings);
        for (const auto& plank : m_Planks) {
            plank->SetLinearDamping(rate);
            plank->SetAngularDamping(rate);
        }
    }

    /// Whether the player collides with the ropes and planks. Planks never collide with each other.
    void SetSolid(bool solid) {
        ParticleSettings settings = m_Ropes->GetSettings();
        settings.collisionMask = solid ? Player::kGroup : 0;
        m_Ropes->SetSettings(settings);
        for (const auto& plank : m_Planks) plank->SetCollisionMask(settings.collisionMask);
    }

    /// How far the middle of the ropes hangs below their ends, in metres.
    [[nodiscard]] float GetSag() const {
        float height = 0;
        for (const std::uint32_t particle : {kPlanks, kPlanks + 1}) {
            height += 0.25f * (m_Ropes->GetPosition(particle).y + m_Ropes->GetPosition(kSecondRope + particle).y);
        }
        return kHeight - height;
    }

private:
    static constexpr std::uint32_t kSecondRope = kSegments + 1;  // the index of its first particle

    std::shared_ptr<ParticleSystem> m_Ropes;
    std::vector<std::shared_ptr<RigidBody>> m_Planks;
};

}  // namespace cairn::samples
