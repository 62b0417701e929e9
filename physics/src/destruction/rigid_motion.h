// Between the motion of some members and that of the rigid body which they make.
#pragma once

#include "destruction/cluster.h"
#include "world/body_editor.h"

#include <span>
#include <vector>

namespace cairn::detail {

// Takes body space to the world's axes, about the body's centre of mass.
inline Pose BodySpaceOf(const Bodies& bodies, const BodyEditor& editor, uint slot) {
    return Compose({Vec3(0), bodies.states[slot].rotation},
                   RelativePose(editor.Settings(slot).localCenter, IdentityPose()));
}

// A needle is thickened as a body is.
Symmetric3 InverseInertiaOf(const MassDistribution& mass, float density);

std::vector<MassDistribution> PlacedMasses(std::span<const Member> members, const Pose& pose);

// The impulse or force that each of the masses takes, about its own centre, when they take this one as a rigid body.
// Its moment is about the origin.
std::vector<Twist> ShareOut(const Twist& load, std::span<const MassDistribution> masses);

// The velocity at their common centre that has the momentum and angular momentum of them all.
Twist CommonVelocity(std::span<const MassDistribution> masses, std::span<const Twist> velocities);

}  // namespace cairn::detail
