// Which material a part of a body has, and what two materials make together.
#pragma once

#include "math/glm_boundary.h"
#include "world/bodies.h"

namespace cairn::detail {

// `part` is a piece's Convex::material, or 0 for the body as a whole. The surface velocity is in the world's frame.
inline PhysicsMaterial MaterialOf(const Bodies& bodies, uint slot, uint part) {
    const Form& form = bodies.forms[slot];
    PhysicsMaterial material = part == 0 ? bodies.materials[slot] : form.geometry->Materials()[part - 1];
    Vec3 velocity = FromGlm(material.surfaceVelocity);
    if (velocity == Vec3(0)) return material;
    if (part != 0) velocity = TurnedAlong(form.PlaceAt(IdentityPose()).linear, velocity);
    material.surfaceVelocity = ToGlm(Rotate(bodies.states[slot].rotation, velocity));
    return material;
}

inline Material ToMaterial(const PhysicsMaterial& given) {
    return {given.staticFriction,
            given.dynamicFriction,
            given.rollingResistance,
            given.restitution,
            FromGlm(given.surfaceVelocity),
            static_cast<uint>(given.frictionCombine),
            static_cast<uint>(given.restitutionCombine)};
}

inline PairMaterial Combine(const PhysicsMaterial& a, const PhysicsMaterial& b) {
    return Combine(ToMaterial(a), ToMaterial(b));
}

}  // namespace cairn::detail
