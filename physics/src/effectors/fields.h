// What each built-in field does to a target, before the fall-off.
#pragma once

#include "effectors/effector_state.h"
#include "effectors/loads.h"

#include <cairn/physics/effector_fields.h>

#include <optional>

namespace cairn::detail {

EffectorLoad LoadOf(const Wind& wind, const EffectorRegion& region, const EffectorTarget& target);
EffectorLoad LoadOf(const Turbulence& turbulence, const EffectorRegion& region, const EffectorTarget& target);
EffectorLoad LoadOf(const Vortex& vortex, const EffectorRegion& region, const EffectorTarget& target);
EffectorLoad LoadOf(const RadialForce& radial, const EffectorRegion& region, const EffectorTarget& target);
EffectorLoad LoadOf(const Drag& drag, const EffectorRegion& region, const EffectorTarget& target);

// All but its region and mask, at a time in seconds. It is empty for a user's effector.
std::optional<loads::Field> FieldOf(const EffectorState& state, double time);

}  // namespace cairn::detail
