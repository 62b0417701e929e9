#include "world/state_hash.h"

#include <bit>

namespace cairn::detail {

std::uint64_t HashState(const Bodies& bodies) {
    std::uint64_t hash = 0xCBF29CE484222325;
    const auto add = [&](float value) {
        const auto bits = std::bit_cast<std::uint32_t>(value);
        for (uint shift = 0; shift < 32; shift += 8) hash = (hash ^ ((bits >> shift) & 0xFFU)) * 0x100000001B3;
    };
    for (uint slot = 0; slot < bodies.SlotCount(); ++slot) {
        const BodyState& state = bodies.states[slot];
        for (const Vec3& vector : {state.center, state.rotation.v, state.linearVelocity, state.angularVelocity}) {
            add(vector.x);
            add(vector.y);
            add(vector.z);
        }
        add(state.rotation.w);
        add(IsAwake(bodies.surfaces[slot]) ? 1 : 0);
    }
    return hash;
}

}  // namespace cairn::detail
