// The user's say in which contacts are solved, and how.
//
// Both callbacks run in the midst of a step, one call at a time, on the thread that called Step() or Update(), in an
// order that does not depend on the thread count. They may read and query the system; any edit is rejected. If one
// throws, the step goes on as if that call had changed nothing, and the exception is thrown again once it is over.
#pragma once

#include <cairn/physics/contact_event.h>

#include <cairn/math.h>

#include <functional>

namespace cairn {

/// A contact that is about to be solved. A change lasts for this step.
struct PendingContact {
    /// Body A is one that enabled the hook. The depth is negative while there is still a gap to close.
    const CollisionInfo collision;
    const glm::vec3 relativeVelocity;  ///< Of B against A, at the contact point, in m/s.

    bool enabled = true;           ///< False lets the bodies pass through each other here, with no event.
    float friction = 0;            ///< The pair's Coulomb coefficient, from 0 to 1,000.
    float restitution = 0;         ///< The pair's, from 0 to 1.
    glm::vec3 surfaceVelocity{0};  ///< At which friction carries B along A, as a belt would. In world space, in m/s.
};

/// Called in each step, perhaps more than once, for each direction in which two bodies touch or may be about to, while
/// either is awake.
using ContactHook = std::function<void(PendingContact& contact)>;

/// Returns false to keep two bodies from colliding, or a sensor from sensing. Body A is one that enabled the filter.
/// It is asked in each step in which they would meet, while either is awake.
using PairFilter = std::function<bool(BodyId bodyA, BodyId bodyB)>;

}  // namespace cairn
