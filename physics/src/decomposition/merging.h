#pragma once

#include "decomposition/cover.h"

#include <functional>
#include <vector>

namespace cairn::detail {

// Joins the covers whose hull adds least, while there are too many or the fit allows it. A hull that would run into
// others takes them in too, so none overlap. It reports the share of its work that is done.
std::vector<Cover> Merge(std::vector<Cover> covers, const Solid& solid, const Fit& fit,
                         const std::function<void(float done)>& report);

}  // namespace cairn::detail
