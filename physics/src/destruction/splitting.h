#pragma once

#include "destruction/specimen.h"

#include <memory>
#include <vector>

namespace cairn::detail {

class Simulation;

struct Fragment {
    uint slot;
    Cluster cluster;
};

// Makes a body of each part of a cluster that has come apart. The specimen's body keeps what is anchored, or else the
// largest part, and comes last. Joints go with the members that are nearest to them.
std::vector<Fragment> Split(Simulation& simulation, const Fate& fate);

}  // namespace cairn::detail
