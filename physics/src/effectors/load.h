// What one effector does to one body or particle.
#pragma once

#include "core/log.h"
#include "effectors/displacement.h"
#include "effectors/domain.h"

#include <cairn/physics/effector_fields.h>

namespace cairn::detail {

using loads::Load;

struct Subject : loads::Loaded {
    BodyId body;
    uint group;
    const Form* form;  // null for a ball of the shape's radius
};

// Of any effector but a liquid. It runs the user's code. A load that is not finite is rejected.
Load FindLoad(const Effector& effector, const Subject& subject, double time, const Log& log);
// For a subject whose centre of mass is so far under the surface.
Load FindLoad(const Buoyancy& liquid, const Subject& subject, const Vec3& up, float depth, Displacers& displacers);

}  // namespace cairn::detail
