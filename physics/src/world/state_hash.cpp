#include "world/state_hash.h"

#include <bit>

namespace cairn::detail {

std::uint64_t HashState(const World& world) {
    const Bodies& bodies = world.bodies;
    std::uint64_t hash = 0xCBF29CE484222325;
    const auto add = [&](float value) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        for (uint shift = 0; shift < 32; shift += 8) hash = (hash ^ ((bits >> shift) & 0xFFU)) * 0x100000001B3;
    };
    const auto addVectors = [&](std::initializer_list<Vec3> vectors) {
        for (const Vec3& vector : vectors) {
            add(vector.x);
            add(vector.y);
            add(vector.z);
        }
    };
    for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
        const BodyState& state = bodies.states[slot];
        addVectors({state.center, state.rotation.v, state.linearVelocity, state.angularVelocity});
        add(state.rotation.w);
        add(IsAwake(bodies.surfaces[slot]) ? 1 : 0);
    }
    for (const ParticleSet& set : world.particleSets) {
        if (set.particles.IsEmpty()) continue;
        for (const Particle& particle : set.particles) addVectors({particle.position, particle.velocity});
        for (const Spring& spring : set.springs) add(spring.torn ? 1 : 0);
        add(set.awake ? 1 : 0);
    }
    return hash;
}

}  // namespace cairn::detail
