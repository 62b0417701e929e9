#include "destruction/cluster.h"

#include <algorithm>

namespace cairn::detail {

Cluster Cluster::Without(const std::vector<bool>& broken) const {
    Cluster rest{glue, shatter, shapeRevision, members, {}};
    rest.bonds.reserve(bonds.size());
    for (std::size_t i = 0; i < bonds.size(); ++i) {
        if (!broken[i]) rest.bonds.push_back(bonds[i]);
    }
    return rest;
}

bool Cluster::HasAnchor() const { return std::ranges::any_of(bonds, &Bond::IsAnchor); }

// The bonds that join anything make the heaviest spanning tree, and every cut crosses that.
Cohesion::Cohesion(const Cluster& cluster, bool held) : parts(cluster.members.size() + (held ? 1 : 0)) {
    const auto world = static_cast<uint>(cluster.members.size());
    uint apart = held ? world : world - 1;
    for (const Bond& bond : cluster.bonds) {
        if ((bond.IsAnchor() && !held) || !parts.Join(bond.members[0], std::min(bond.members[1], world))) continue;
        weakest = bond.area;
        --apart;
    }
    if (apart > 0) weakest = 0;
}

}  // namespace cairn::detail
