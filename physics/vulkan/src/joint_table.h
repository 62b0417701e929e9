#pragma once

#include "layout.h"
#include "world/world.h"

#include <span>
#include <vector>

namespace cairn::detail::vulkan {

// The joints that act, as joint_layout.inl has them, in order of colour.
struct JointTable {
    std::vector<uint> slots;  // of each joint in the world
    std::vector<JointTerms> joints;
    std::vector<JointState> states;
    std::vector<RowTerms> rows;
    std::vector<RowState> rowStates;
    std::vector<JointList> lists;
    std::vector<uint> ends;
    std::array<uint, kMaxJointColors + 1> colorStarts{};  // those after the last have no colour
    uint colors = 0;
};

JointTable TabulateJoints(World& world);

// Puts what a step found into the world's records, and lists the joints that broke. Returns how many it solved.
uint ReadJoints(const JointTable& table, std::span<const JointState> states, std::span<const RowState> rows,
                World& world);

}  // namespace cairn::detail::vulkan
