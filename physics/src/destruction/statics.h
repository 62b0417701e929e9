#pragma once

#include "destruction/cluster.h"

#include <optional>
#include <span>

namespace cairn::detail {

// The cluster once steady loads have cracked it, or nothing if it bears them. It may crack further under the same.
//
// There is a force and a moment on each member, about its centre and in body space. Unless the cluster is `held` by
// its anchors, they must balance. Bonds are springs as stiff as they are large, so the stress across any section is
// what beam theory gives. To bound the work, firmly joined members count as one block, and only the bonds between
// blocks are judged.
std::optional<Cluster> CrackUnder(const Cluster& cluster, bool held, std::span<const Twist> loads);

}  // namespace cairn::detail
