#include "joint_table.h"

#include "core/disjoint_sets.h"
#include "joints/joint_links.h"

#include <algorithm>
#include <bit>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kNoColor = kMaxJointColors;

bool Has(const World& world, uint body, uint flag) {
    return body != kNone && (world.bodies.surfaces[body].flags & flag) != 0;
}

std::vector<JointLink> ListJoints(World& world) {
    std::vector<JointLink> links;
    for (uint body = 0; body < world.bodies.SlotCount(); ++body)
        ForEachActingJoint(world, body, [&](uint slot) { links.push_back({.joint = slot}); });
    std::ranges::sort(links, {}, &JointLink::joint);
    for (JointLink& link : links) {
        DescribeJoint(world, link);
        for (uint side = 0; side < 2; ++side) link.moves[side] = Has(world, link.bodies[side], kBodyDynamic);
    }
    return links;
}

// Makes each link's `linkedMass` the sum over all the joints that hang together with it.
void SumMasses(std::span<JointLink> links, uint slots) {
    DisjointSets sets(slots);
    const auto rootOf = [&](const JointLink& link) { return sets.Find(link.bodies[link.moves[0] ? 0 : 1]); };
    for (const JointLink& link : links) {
        if (link.moves[0] && link.moves[1]) sets.Join(link.bodies[0], link.bodies[1]);
    }
    std::vector<float> sums(slots);
    for (const JointLink& link : links) sums[rootOf(link)] += link.linkedMass;
    for (JointLink& link : links) link.linkedMass = sums[rootOf(link)];
}

// Each takes the lowest colour that its dynamic bodies have free. Returns colours and indices, in order.
std::vector<std::pair<uint, uint>> Color(std::span<const JointLink> links, uint slots) {
    std::vector<uint> taken(slots);
    std::vector<std::pair<uint, uint>> order;
    order.reserve(links.size());
    for (const JointLink& link : links) {
        const auto takenAt = [&](uint side) { return link.moves[side] ? taken[link.bodies[side]] : 0; };
        const auto color = static_cast<uint>(std::countr_one(takenAt(0) | takenAt(1)));
        for (uint side = 0; side < 2; ++side) {
            if (link.moves[side] && color != kNoColor) taken[link.bodies[side]] |= 1U << color;
        }
        order.emplace_back(color, static_cast<uint>(order.size()));
    }
    std::ranges::sort(order);
    return order;
}

void AddRow(JointTable& table, const Joints& joints, const JointRecord& joint, uint coordinate) {
    const AxisRecord axis = Holds(joint.driven, coordinate) ? joints.AxisOf(joint, coordinate) : AxisRecord();
    table.rows.push_back({coordinate, TermsOf(axis, coordinate)});
    const auto& [force, load, bend] = joint.coordinates[coordinate];
    table.rowStates.push_back({force, load, bend, axis.position, axis.springForce, axis.motorForce});
}

bool IsRigid(const Joints& joints, const JointRecord& joint) {
    const auto hasServo = [&](uint turn) {
        if (!Holds(joint.driven, turn)) return false;
        const JointMotor& motor = joints.AxisOf(joint, turn).motor;
        return motor.mode == JointMotor::Mode::Position && motor.maxForce > 0;
    };
    return (joint.locked & kTurns) == kTurns || hasServo(kTurnX) || hasServo(kTurnY) || hasServo(kTurnZ);
}

void AddJoint(JointTable& table, const World& world, const JointLink& link, uint color) {
    const JointRecord& joint = world.joints[link.joint];
    const auto endOf = [&](uint side) {
        return JointEndTerms{joint.bodies[side], joint.frames[side],
                             static_cast<float>(world.joints.PartnerCountOf(joint.bodies[side])),
                             link.moves[side] ? LeastMassAtArm(world, link, side) : 0};
    };
    const uint used = joint.locked | joint.driven;
    const float timeStep = world.parameters.timeStep;
    table.slots.push_back(link.joint);
    table.joints.push_back({{endOf(0), endOf(1)},
                            Bit(joint.crossed, kJointCrossed) | Bit(joint.railed, kJointRailed) |
                                Bit(link.flutters, kJointFlutters) | Bit(link.leaf, kJointLeaf) |
                                Bit(link.breakable, kJointBreakable) | Bit(IsRigid(world.joints, joint), kJointRigid),
                            joint.locked,
                            joint.driven,
                            color,
                            static_cast<uint>(table.rows.size()),
                            static_cast<uint>(std::popcount(used)),
                            joint.minSubSteps,
                            joint.tilt,
                            world.joints.OvalOf(joint),
                            link.length,
                            link.ratio,
                            link.linkedMass,
                            Min(Min(joint.thresholds.force * timeStep, joint.thresholds.impulse), kFinite),
                            Min(joint.thresholds.torque * timeStep, kFinite)});
    table.states.push_back(
        {Bit(joint.unsolved, kJointUnsolved) | Bit(joint.motoring, kJointMotoring) | Bit(joint.hard, kJointHard),
         joint.error, joint.strain, joint.steadyStrain, joint.steadyForce, joint.lent, joint.force, joint.torque});
    for (uint coordinate = 0; coordinate < kCoordinateCount; ++coordinate) {
        if (Holds(used, coordinate)) AddRow(table, world.joints, joint, coordinate);
    }
}

void ListEnds(JointTable& table, const World& world) {
    std::vector<std::pair<uint, uint>> ends;  // bodies, and entries of JointTable::ends
    for (uint end = 0; end < 2 * table.joints.size(); ++end) {
        const uint body = table.joints[end / 2].ends[end % 2].body;
        if (Has(world, body, kBodyDynamic)) ends.emplace_back(body, end);
    }
    std::ranges::sort(ends);
    for (const auto& [body, end] : ends) {
        const auto place = static_cast<uint>(table.ends.size());
        if (table.lists.empty() || table.lists.back().body != body) table.lists.push_back({body, place, place});
        ++table.lists.back().endEnd;
        table.ends.push_back(end);
    }
}

void ReadRows(std::span<const RowState> rows, Joints& joints, JointRecord& joint) {
    for (uint coordinate = 0, row = 0; row < rows.size(); ++coordinate) {
        if (!Holds(joint.locked | joint.driven, coordinate)) continue;
        const auto& [force, load, bend, position, springForce, motorForce] = rows[row++];
        joint.coordinates[coordinate] = {force, load, bend};
        if (!Holds(joint.driven, coordinate)) continue;
        AxisRecord& axis = joints.AxisOf(joint, coordinate);
        axis.position = position;
        axis.springForce = springForce;
        axis.motorForce = motorForce;
    }
}

}  // namespace

JointTable TabulateJoints(World& world) {
    JointTable table;
    if (world.joints.Count() == 0) return table;
    std::vector<JointLink> links = ListJoints(world);
    SumMasses(links, world.bodies.SlotCount());
    for (const auto& [color, index] : Color(links, world.bodies.SlotCount())) {
        AddJoint(table, world, links[index], color);
        if (color == kNoColor) continue;
        table.colors = color + 1;
        table.colorStarts[color + 1] = static_cast<uint>(table.joints.size());
    }
    ListEnds(table, world);
    return table;
}

uint ReadJoints(const JointTable& table, std::span<const JointState> states, std::span<const RowState> rows,
                World& world) {
    uint solved = 0;
    for (std::size_t index = 0; index < table.joints.size(); ++index) {
        const JointState& state = states[index];
        if ((state.flags & kJointSolved) == 0) continue;
        ++solved;
        JointRecord& joint = world.joints[table.slots[index]];
        joint.motoring = (state.flags & kJointMotoring) != 0;
        joint.hard = (state.flags & kJointHard) != 0;
        joint.broken = (state.flags & kJointBroken) != 0;
        joint.unsolved = false;
        joint.error = state.error;
        joint.strain = state.strain;
        joint.steadyStrain = state.steadyStrain;
        joint.steadyForce = state.steadyForce;
        joint.lent = state.lent;
        joint.force = state.force;
        joint.torque = state.torque;
        ReadRows(rows.subspan(table.joints[index].firstRow, table.joints[index].rowCount), world.joints, joint);
        if (joint.broken)
            world.jointLinks.Push({.joint = table.slots[index], .bodies = joint.bodies, .breakable = true});
    }
    if (solved > 0) world.joints.NoteAllSolved();
    return solved;
}

}  // namespace cairn::detail::vulkan
