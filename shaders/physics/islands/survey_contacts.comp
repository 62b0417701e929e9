#version 460
#extension GL_GOOGLE_include_directive : require
// Adds each manifold to its island's totals. One with a moving kinematic body keeps the island awake.
#include "step.glsl"

#include "portable/effort.inl"

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    if (contact.cache.pointCount == 0u) return;
    uint member = IsDynamic(contact.bodyA) ? contact.bodyA : contact.bodyB;
    uint other = member == contact.bodyA ? contact.bodyB : contact.bodyA;
    uint root = parents.at[member];

    float bodies = float(islands.at[root].bodies);
    float needed = EffortSquared(manifolds.at[index].load, manifolds.at[index].size, bodies, frame.params);
    if (needed > 0.0) atomicMax(islands.at[root].neededSquaredBits, floatBitsToUint(needed));
    atomicAdd(islands.at[root].contacts, 1u);
    if (!IsDynamic(other) && IsAwake(other)) atomicOr(islands.at[root].awake, 1u);
}
