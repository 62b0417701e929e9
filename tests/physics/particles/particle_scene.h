// A Scene with one particle system.
#pragma once

#include "support/scene.h"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <optional>

namespace cairn::test {

using Index = std::uint32_t;

constexpr float kRadius = ParticleSettings().radius;

inline PhysicsSettings FixedSubSteps(int count) {
    return {.sleepingEnabled = false, .minSubSteps = count, .maxSubSteps = count};
}

/// Where a function that rises from `low` to `high` is 0.
template <class Function>
double Root(double low, double high, const Function& function) {
    for (int i = 0; i < 60; ++i) (function(0.5 * (low + high)) < 0 ? low : high) = 0.5 * (low + high);
    return low;
}

class ParticleScene : public Scene {
public:
    /// Unless it asks, it has no damping, so that textbook formulas hold.
    explicit ParticleScene(const ParticleSettings& shared = {.damping = 0}, const PhysicsSettings& settings = {})
        : Scene(CurrentBackend(), settings), particles(physics.CreateParticleSystem(shared)) {}

    Index Throw(const vec3& position, const vec3& velocity, float mass = 1) {
        const Index index = particles->AddParticle(position, mass);
        particles->SetVelocity(index, velocity);
        return index;
    }
    Index Pin(const vec3& position) {
        const Index index = particles->AddParticle(position, 1);
        particles->SetPinned(index, true);
        return index;
    }
    /// Adds a pin, and a spring from it to a particle.
    void Tether(Index particle, const vec3& pin, const ParticleSpring& spring = {}, std::optional<float> length = {}) {
        particles->AddSpring(Pin(pin), particle, spring, length);
    }
    /// A rope whose first particle is pinned. Returns its last.
    Index Hang(const ParticleRope& rope) {
        const Index first = particles->AddRope(rope);
        particles->SetPinned(first, true);
        return first + rope.segments;
    }
    /// A level square about the Y axis, pinned all round.
    void Stretch(float side, float height, Index count, const ParticleSheet& material = {}) {
        ParticleSheet sheet = material;
        sheet.corner = {-0.5f * side, height, -0.5f * side};
        sheet.across = side * kX;
        sheet.along = side * kZ;
        sheet.columns = sheet.rows = count;
        const Index first = particles->AddSheet(sheet);
        for (Index i = 0; i < count; ++i) {
            for (const Index edge : {i, count * (count - 1) + i, count * i, count * i + count - 1}) {
                particles->SetPinned(first + edge, true);
            }
        }
    }

    [[nodiscard]] vec3 At(Index index) const { return particles->GetPosition(index); }
    [[nodiscard]] Index Count() const { return particles->GetParticleCount(); }
    [[nodiscard]] vec3 Momentum() const {
        vec3 total = kZero;
        for (Index i = 0; i < Count(); ++i) total += particles->GetMass(i) * particles->GetVelocity(i);
        return total;
    }
    [[nodiscard]] vec3 AngularMomentum() const {
        vec3 total = kZero;
        for (Index i = 0; i < Count(); ++i)
            total += particles->GetMass(i) * glm::cross(At(i), particles->GetVelocity(i));
        return total;
    }
    /// Of motion and of height.
    [[nodiscard]] double Energy() const {
        double total = 0;
        for (Index i = 0; i < Count(); ++i) {
            const vec3 velocity = particles->GetVelocity(i);
            total +=
                particles->GetMass(i) * (0.5 * glm::dot(velocity, velocity) - glm::dot(physics.GetGravity(), At(i)));
        }
        return total;
    }

    /// Returns whether the particles fell asleep within this many seconds.
    [[nodiscard]] bool Settles(float seconds) {
        for (long step = std::lround(seconds / kStep); step > 0 && !particles->IsSleeping(); --step) Step();
        return particles->IsSleeping();
    }

    std::shared_ptr<ParticleSystem> particles;
};

}  // namespace cairn::test
