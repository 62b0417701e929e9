#version 460
#extension GL_GOOGLE_include_directive : require
// Adds each manifold to its island's totals. One with a moving kinematic body keeps the island awake.
#include "step.glsl"

#include "contacts/collision.glsl"
#include "islands/totals.glsl"
#include "portable/effort.inl"

// Tells the joints of a body how fast it is about to strike something.
void ExpectBlow(uint body, float speed) {
    if (speed > 0.0 && HasFlag(body, kBodyJointed)) atomicMax(scratch.at[body].blowBits, floatBitsToUint(speed));
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    Contact contact = contacts.at[index];
    uint root = IslandOf(OwnerOf(contact));
    if ((contact.flags & kContactNeedsHost) != 0u) Flag(root, kIslandOnHost);
    if (contact.cache.pointCount == 0u) return;

    float load = manifolds.at[index].load;
    float size = manifolds.at[index].size;
    float needed = EffortSquared(load, size, Counted(islands.at[root].bodies), frame.params);
    if (needed > 0.0) CAIRN_RAISE(root, neededSquaredBits, floatBitsToUint(needed));
    CAIRN_COUNT(root, contacts);
    if (IsMovingKinematic(contact.bodyA) || IsMovingKinematic(contact.bodyB)) Flag(root, kIslandAwake);

    BodyState a = states.at[contact.bodyA];
    BodyState b = states.at[contact.bodyB];
    float speed = dot(a.linearVelocity - b.linearVelocity, Rotate(a.rotation, manifolds.at[index].normal));
    if (load == 0.0) {
        ExpectBlow(contact.bodyA, speed);
        ExpectBlow(contact.bodyB, speed);
    }
    if (speed * frame.params.timeStep > kFastPerSize * frame.params.minSubSteps * size) Flag(root, kIslandFast);
    if (IsGrounded(contact)) {
        uint blows =
            BlowsDue(manifolds.at[index], int(contact.cache.pointCount), a, b, IsDynamic(contact.bodyA), frame.params);
        if (blows > 0u) atomicAdd(islands.at[root].blows, blows);
    } else if (manifolds.at[index].restitution > 0.0 && speed > BounceSpeed(size, frame.params.meter)) {
        Flag(root, kIslandStruck);
    }
}
