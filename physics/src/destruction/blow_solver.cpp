#include "destruction/blow_solver.h"

#include <algorithm>
#include <utility>

namespace cairn::detail {
namespace {

constexpr int kMostSubSteps = 64;
constexpr int kQuietSubSteps = 14;  // in which no glue yields, after which none will
constexpr float kSubStepsPerBreak = 4;
constexpr float kMostGrowth = 1.3f;    // of one sub-step over the last
constexpr float kCalmShare = 0.004f;   // of the blow's speed; a tie that slips more slowly has not felt it
constexpr float kPlasticShare = 0.5f;  // of its half-width: the arm at which yielding glue resists a couple

}  // namespace

uint BlowSolver::AddNode(const Node& node) {
    m_Nodes.push_back(node);
    return NodeCount() - 1;
}

uint BlowSolver::AddTie(const Tie& tie) {
    m_Calm.push_back(static_cast<uint>(m_Ties.size()));
    m_Ties.push_back(tie);
    return m_Calm.back();
}

void BlowSolver::Knock(uint node, const Twist& impulse) {
    auto& [velocity, inverseMass, inverseInertia] = m_Nodes[node];
    velocity = Capped(Added(velocity, {impulse.linear * inverseMass, Multiply(inverseInertia, impulse.angular)}));
}

void BlowSolver::Carry(const Vec3& velocity) {
    for (Node& node : m_Nodes) node.velocity.linear += velocity;
}

float BlowSolver::SpeedOf(const Tie& tie) const {
    const Twist& a = m_Nodes[tie.nodes[0]].velocity;
    const Twist& b = m_Nodes[tie.nodes[1]].velocity;
    const Vec3 slip = PointMotion(b, tie.arms[1]) - PointMotion(a, tie.arms[0]);
    return tie.pull > 0 ? Length(slip) + Length(b.angular - a.angular) * tie.halfLength : -Dot(slip, tie.normal);
}

BlowSolver::Row BlowSolver::MakeRow(const Tie& tie, const Vec3& push, const Vec3& couple) const {
    Row row{push, {}, {}, 0, 0, 0};
    for (std::size_t side = 0; side < 2; ++side) {
        const Node& node = m_Nodes[tie.nodes[side]];
        row.turns[side] = Cross(tie.arms[side], push) + couple;
        row.spins[side] = Multiply(node.inverseInertia, row.turns[side]);
        row.yield += node.inverseMass * LengthSquared(push) + Dot(row.turns[side], row.spins[side]);
    }
    row.mass = InverseOrZero(row.yield);
    return row;
}

void BlowSolver::Spread(float leastSpeed) {
    std::erase_if(m_Calm, [&](uint index) {
        const Tie& tie = m_Ties[index];
        if (SpeedOf(tie) <= leastSpeed) return false;
        const Vec3 across = Cross(tie.normal, tie.along);
        const Vec3 none(0);
        m_Strained.push_back(
            {index,
             {MakeRow(tie, tie.normal, none), MakeRow(tie, tie.along, none), MakeRow(tie, across, none),
              MakeRow(tie, none, tie.normal), MakeRow(tie, none, tie.along), MakeRow(tie, none, across)}});
        return true;
    });
}

BlowSolver::Slip BlowSolver::Relax(Strained& strained, float time) {
    Tie& tie = m_Ties[strained.tie];
    Node a = m_Nodes[tie.nodes[0]];
    Node b = m_Nodes[tie.nodes[1]];
    const float glue = tie.pull * time;
    Slip slip;
    // `arm` turns the row's speed into that of the tie's edge, and its limits into couples.
    const auto relax = [&](Row& row, float low, float high, float arm) {
        const float speed = Dot(b.velocity.linear - a.velocity.linear, row.push) +
                            Dot(b.velocity.angular, row.turns[1]) - Dot(a.velocity.angular, row.turns[0]);
        const float wanted = row.impulse - speed * row.mass;
        const float impulse = Clamp(wanted, low * arm, high * arm);
        const float change = impulse - std::exchange(row.impulse, impulse);
        a.velocity.linear -= row.push * (change * a.inverseMass);
        a.velocity.angular -= row.spins[0] * change;
        b.velocity.linear += row.push * (change * b.inverseMass);
        b.velocity.angular += row.spins[1] * change;
        slip.before = Max(Abs(glue > 0 ? speed : change * row.yield) * arm, slip.before);
        slip.after = Max(glue > 0 ? Abs(impulse - wanted) * row.yield * arm : 0, slip.after);
    };

    auto& [press, slideAlong, slideAcross, twist, bendAlong, bendAcross] = strained.rows;
    relax(press, -glue, glue > 0 ? kCrushPerPull * glue : kFinite, 1);
    const float pressure = Max(press.impulse, 0.0f);
    const float shear = glue + tie.friction * pressure;
    const float rocking = glue > 0 ? kPlasticShare * glue + pressure : 0;
    if (shear > 0 || slideAlong.impulse != 0 || slideAcross.impulse != 0) {
        relax(slideAlong, -shear, shear, 1);
        relax(slideAcross, -shear, shear, 1);
    }
    if (glue > 0 || twist.impulse != 0 || bendAlong.impulse != 0 || bendAcross.impulse != 0) {
        relax(twist, -kPlasticShare * shear, kPlasticShare * shear, tie.halfLength);
        relax(bendAlong, -rocking, rocking, tie.halfWidth);
        relax(bendAcross, -rocking, rocking, tie.halfLength);
    }
    m_Nodes[tie.nodes[0]].velocity = a.velocity;
    m_Nodes[tie.nodes[1]].velocity = b.velocity;
    tie.give -= slip.after * time;
    if (tie.give < 0) tie.pull = tie.friction = 0;
    return slip;
}

// Each sub-step starts with the impulses of the last, whose effect on each node is what its velocity changed by.
void BlowSolver::Solve(float longest) {
    float speed = 0;
    float give = kFinite;
    for (const Tie& tie : m_Ties) {
        speed = Max(speed, SpeedOf(tie));
        if (tie.pull > 0) give = Min(give, tie.give);
    }
    std::vector<Twist> earlier;
    earlier.reserve(m_Nodes.size());
    for (const Node& node : m_Nodes) earlier.push_back(node.velocity);

    const float calm = kCalmShare * speed;
    float time = longest;
    for (int subStep = 0, quiet = 0; subStep < kMostSubSteps && quiet < kQuietSubSteps && speed > calm; ++subStep) {
        time = Min(Min(give / (kSubStepsPerBreak * speed), kMostGrowth * time), longest);
        Spread(calm);
        for (std::size_t i = 0; i < m_Nodes.size(); ++i) {
            Twist& velocity = m_Nodes[i].velocity;
            velocity = Added(velocity, Added(velocity, Scaled(std::exchange(earlier[i], velocity), -1)));
        }
        Slip worst;
        for (Strained& strained : m_Strained) {
            const Slip slip = Relax(strained, time);
            worst = {Max(worst.before, slip.before), Max(worst.after, slip.after)};
        }
        speed = worst.before;
        quiet = worst.after > calm ? 0 : quiet + 1;
    }
}

}  // namespace cairn::detail
