// Making clusters from colliders.
#pragma once

#include "destruction/cluster.h"

#include <cairn/physics/compound_collider.h>

#include <memory>

namespace cairn::detail {

// These throw std::invalid_argument, with the name of the value, unless it is in range.
void Check(const GlueSettings& settings);
void Check(const BrittleSettings& settings);

// Null for another kind of collider, or none.
const CompoundCollider* AsCompound(const Collider* collider);

// With no bonds.
std::vector<Member> MembersOf(const CompoundCollider& compound);

// Throws std::invalid_argument unless the collider is a compound of convex parts. If it has as many as a former
// cluster, they keep their numbers.
Cluster Glued(const Collider* collider, const GlueSettings& settings, const Cluster* former);

// The pieces of a collider that is struck at a point of its body space. Throws std::invalid_argument unless it is made
// of convex parts.
std::shared_ptr<CompoundCollider> Shattered(const Collider& collider, const BrittleSettings& settings,
                                            const Vec3& impact);

}  // namespace cairn::detail
