// What the public calls on particles share.
#pragma once

#include "api/simulation.h"

#include <limits>

namespace cairn::detail {

inline constexpr Range kStiffnessRange{0, 1e12f, "stiffness and damping must be from 0 to 1e12"};
inline constexpr Range kBreakForceRange{0, std::numeric_limits<float>::infinity(),
                                        "the break force must not be negative"};

// One call's access to a set. Once the set is gone, nothing is accepted and nothing is logged.
class ParticleCall {
public:
    ParticleCall(Simulation* simulation, uint slot, std::string_view name)
        : m_Simulation(simulation), m_Slot(slot), m_Name(name) {}

    // In the midst of a step, it is rejected and then accepts nothing.
    static ParticleCall ToEdit(Simulation* simulation, uint slot, std::string_view name) {
        return {simulation != nullptr && simulation->MayEdit(name) ? simulation : nullptr, slot, name};
    }

    [[nodiscard]] const ParticleSet& Set() const { return m_Simulation->world.particleSets[m_Slot]; }
    [[nodiscard]] ParticleSet& Edit() const {
        ParticleSet& set = m_Simulation->world.particleSets[m_Slot];
        set.Wake();
        return set;
    }

    [[nodiscard]] bool Requires(bool condition, std::initializer_list<float> values, std::string_view rule) const {
        if (m_Simulation != nullptr && !condition) m_Simulation->log.Reject(m_Name, values, rule);
        return m_Simulation != nullptr && condition;
    }
    [[nodiscard]] bool Accepts(std::initializer_list<float> values, const Range& range) const {
        return Requires(range.Holds(values), values, range.rule);
    }
    [[nodiscard]] bool Accepts(const glm::vec3& value, const Range& range) const {
        return Accepts({value.x, value.y, value.z}, range);
    }
    [[nodiscard]] bool Accepts(const ParticleSpring& spring) const {
        return Accepts({spring.stiffness, spring.damping}, kStiffnessRange) &&
               Accepts({spring.breakForce}, kBreakForceRange);
    }
    [[nodiscard]] bool Accepts(const ParticleSettings& settings) const {
        return Accepts({settings.radius}, kLengthRange) && Accepts({settings.friction}, kFrictionRange) &&
               Accepts({settings.restitution}, kRestitutionRange) && Accepts({settings.damping}, kDampingRange);
    }

    [[nodiscard]] bool HasParticle(uint index) const {
        return m_Simulation != nullptr &&
               Requires(index < Set().particles.Size(), {static_cast<float>(index)}, "there is no such particle");
    }
    [[nodiscard]] bool HasSpring(uint index) const {
        return m_Simulation != nullptr &&
               Requires(index < Set().springs.Size(), {static_cast<float>(index)}, "there is no such spring");
    }
    [[nodiscard]] bool CanJoin(uint a, uint b) const {
        return HasParticle(a) && HasParticle(b) &&
               Requires(a != b, {static_cast<float>(a), static_cast<float>(b)},
                        "a particle cannot be joined to itself");
    }

    // One that does not exist reads as zeros.
    [[nodiscard]] Particle Read(uint index) const { return HasParticle(index) ? Set().particles[index] : Particle{}; }

private:
    Simulation* m_Simulation;
    uint m_Slot;
    std::string_view m_Name;
};

inline Vec3 AnchorOf(const Simulation& simulation, const Attachment& attachment) {
    const Pose& center = simulation.editor.Settings(attachment.body).localCenter;
    return InverseRotate(center.rotation, attachment.point - center.position);
}

}  // namespace cairn::detail
