// What the scenes of particles share: drawing them, dragging them, and their part of the panel.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "sandbox/body_grip.h"
#include "sandbox/scene.h"

namespace cairn::sandbox {

/// Holds a particle by a body that is attached to it for the length of the drag, so the pull has a limit.
class ParticleGrip final : public Grip {
public:
    ParticleGrip(PhysicsSystem& physics, std::shared_ptr<ParticleSystem> particles, std::uint32_t index)
        : m_Physics(physics), m_Particles(std::move(particles)), m_Index(index) {}

    ~ParticleGrip() override {
        m_Grip.reset();
        if (m_Handle) m_Physics.DestroyRigidBody(m_Handle);
    }

    [[nodiscard]] glm::vec3 GetPoint() const override { return m_Particles->GetInterpolatedPosition(m_Index); }

    void Pull(const glm::vec3& target) override {
        if (!m_Handle) TakeHold();
        m_Grip->Pull(target);
    }

private:
    void TakeHold() {
        constexpr float kHandleShare = 0.2f;  // Of the system's mass. A BodyGrip can then lift it three times over.
        float mass = 0;
        for (std::uint32_t i = 0; i < m_Particles->GetParticleCount(); ++i) mass += m_Particles->GetMass(i);
        m_Handle = m_Physics.CreateRigidBody();
        m_Handle->SetMass(kHandleShare * mass);
        m_Handle->SetPosition(m_Particles->GetPosition(m_Index));
        m_Particles->Attach(m_Index, m_Handle);
        m_Grip = std::make_unique<BodyGrip>(m_Physics, m_Handle, m_Handle->GetPosition());
    }

    PhysicsSystem& m_Physics;
    std::shared_ptr<ParticleSystem> m_Particles;
    std::uint32_t m_Index;
    std::shared_ptr<RigidBody> m_Handle;
    std::unique_ptr<BodyGrip> m_Grip;
};

class ParticleScene : public Scene {
public:
    using Scene::Scene;
    ~ParticleScene() override {
        for (const auto& particles : m_Systems) GetPhysics().DestroyParticleSystem(particles);
    }

    /// Takes the first free particle that is near the ray, unless a body hides it.
    [[nodiscard]] std::unique_ptr<Grip> Grab(const Ray& ray) override {
        constexpr float kAim = 0.006f;  // How far a hand may miss, in radians: about six pixels.
        const std::optional<RaycastHit> hit = Pick(ray);
        float nearest = hit ? hit->distance : std::numeric_limits<float>::infinity();
        std::unique_ptr<Grip> grip;
        for (const auto& particles : m_Systems) {
            const float reach = 2 * particles->GetSettings().radius;
            for (std::uint32_t i = 0; i < particles->GetParticleCount(); ++i) {
                const glm::vec3 offset = particles->GetInterpolatedPosition(i) - ray.origin;
                const float depth = glm::dot(offset, ray.direction);
                if (depth <= 0 || depth >= nearest || particles->IsPinned(i) || particles->GetAttachedBody(i)) continue;
                if (glm::distance(offset, depth * ray.direction) > reach + kAim * depth) continue;
                nearest = depth;
                grip = std::make_unique<ParticleGrip>(GetPhysics(), particles, i);
            }
        }
        return grip ? std::move(grip) : Scene::Grab(ray);
    }

    void ShowControls() override {
        ImGui::Checkbox("Draw spring lines", &m_DrawsSprings);
        ImGui::Checkbox("Draw particles", &m_DrawsParticles);
        float damping = m_Systems.front()->GetSettings().damping;
        if (ImGui::SliderFloat(GetDampingLabel(), &damping, 0, 10, "%.2f /s", kSliderFlags)) SetDamping(damping);
        if (ImGui::Checkbox("Collisions", &m_Collides)) SetCollisions(m_Collides);
    }

    /// Either of the panel's views takes the place of the scene's own, which would hide it.
    void Draw(DrawList& list) const override {
        if (!m_DrawsSprings && !m_DrawsParticles) DrawSkin(list);
        for (const auto& particles : m_Systems) {
            const float radius = particles->GetSettings().radius;
            for (std::uint32_t i = 0; m_DrawsParticles && i < particles->GetParticleCount(); ++i) {
                list.AddSphere({particles->GetInterpolatedPosition(i)}, radius,
                               particles->IsPinned(i) ? kClay : kSlate);
            }
            if (m_DrawsSprings) DrawSprings(list, *particles);
        }
    }

protected:
    static constexpr ImGuiSliderFlags kSliderFlags = ImGuiSliderFlags_AlwaysClamp;

    /// It lives as long as the scene.
    std::shared_ptr<ParticleSystem> AddParticles(const ParticleSettings& settings = {}) {
        return m_Systems.emplace_back(GetPhysics().CreateParticleSystem(settings));
    }

    /// Draws the particles as what they stand for.
    virtual void DrawSkin(DrawList& list) const = 0;
    [[nodiscard]] virtual const char* GetDampingLabel() const { return "Rope damping"; }

    virtual void SetDamping(float rate) {
        ChangeSettings([&](ParticleSettings& settings) { settings.damping = rate; });
    }
    virtual void SetCollisions(bool collides) {
        ChangeSettings([&](ParticleSettings& settings) { settings.collisionMask = collides ? ~0U : 0; });
    }

    /// Draws some of the springs, from `first` up to `end`, as lengths of cord.
    static void DrawCords(DrawList& list, const ParticleSystem& particles, std::uint32_t first, std::uint32_t end,
                          float radius, Color color) {
        ForEachSpring(particles, first, end, [&](const glm::vec3& a, const glm::vec3& b, float /*tension*/) {
            list.AddCapsule(Between(a, b), radius, glm::distance(a, b) / 2, color);
        });
    }

private:
    template <class Visit>
    static void ForEachSpring(const ParticleSystem& particles, std::uint32_t first, std::uint32_t end, Visit visit) {
        for (std::uint32_t i = first; i < end; ++i) {
            const ParticleSpringState spring = particles.GetSpringState(i);
            if (spring.torn) continue;
            visit(particles.GetInterpolatedPosition(spring.particleA),
                  particles.GetInterpolatedPosition(spring.particleB), spring.tension);
        }
    }

    /// From dark for a slack spring to red for the tautest.
    static void DrawSprings(DrawList& list, const ParticleSystem& particles) {
        float most = 1e-6f;
        for (std::uint32_t i = 0; i < particles.GetSpringCount(); ++i) {
            most = std::max(most, particles.GetSpringState(i).tension);
        }
        ForEachSpring(particles, 0, particles.GetSpringCount(), [&](const auto& a, const auto& b, float tension) {
            const auto red = static_cast<std::uint32_t>(32 + 223 * std::sqrt(std::max(tension, 0.0f) / most));
            list.AddLine(a, b, Color::FromHex(red << 16U | 0x2430U));
        });
    }

    template <class Change>
    void ChangeSettings(Change change) {
        for (const auto& particles : m_Systems) {
            ParticleSettings settings = particles->GetSettings();
            change(settings);
            particles->SetSettings(settings);
        }
    }

    std::vector<std::shared_ptr<ParticleSystem>> m_Systems;
    bool m_DrawsSprings = false;
    bool m_DrawsParticles = false;
    bool m_Collides = true;
};

}  // namespace cairn::sandbox
