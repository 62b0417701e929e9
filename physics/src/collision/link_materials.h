#pragma once

#include "collision/contacts.h"
#include "collision/link.h"
#include "collision/tractions.h"
#include "geometry/convex.h"
#include "world/bodies.h"

#include <span>

namespace cairn::detail {

// Gives the manifolds of bodies that have kBodyHasMaterial their friction, restitution and tractions for this step.
void ApplyMaterials(const Bodies& bodies, std::span<const Link> links, const StepParameters& parameters,
                    Contacts& contacts, Tractions& tractions);

// The child and triangle of a body at a point of its surface, which is in the frame of its BodyState, as a manifold's
// anchors are. It searches the shape, so that no manifold need carry the answer.
PartId PartAt(const Bodies& bodies, uint slot, const Vec3& anchor, Array<Convex>& scratch);
// Likewise its material there, as MaterialOf() gives it. The body must have a collider.
PhysicsMaterial MaterialAt(const Bodies& bodies, uint slot, const Vec3& anchor, Array<Convex>& scratch);

struct NearPart {
    const Convex* part;  // in the scratch memory, or null
    float distance;
};

// Of the pieces about a point in the frame of BodyState. It may miss those that are beyond the range.
NearPart NearestPart(const Form& form, const Vec3& point, float range, Array<Convex>& scratch);

}  // namespace cairn::detail
