#pragma once

#include <cairn/physics/joint.h>

namespace cairn::detail {

// By how much the two axes of a universal or hinge-2 joint were made short of a right angle, in radians.
float TiltOf(const Joint& joint);

}  // namespace cairn::detail
