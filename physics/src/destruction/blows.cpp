#include "destruction/blows.h"

#include "destruction/footprint.h"
#include "destruction/rigid_motion.h"

#include <algorithm>

namespace cairn::detail {

Vec3 Blow::CenterOf(const Party& party, uint member) const {
    if (!party.specimen.cluster) return Vec3(0);
    return party.frame.position + Rotate(party.frame.rotation, party.specimen.cluster->members[member].mass.center);
}

uint Blow::Add(const Specimen& specimen, const Twist& velocity) {
    const Quat& rotation = m_Bodies.states[specimen.slot].rotation;
    Party& party = m_Parties.emplace_back(
        Party{specimen, BodySpaceOf(m_Bodies, m_Editor, specimen.slot), velocity.linear, m_Solver.NodeCount(), {}});
    if (!specimen.cluster) {
        const BodyDynamics& dynamics = m_Bodies.dynamics[specimen.slot];
        m_Solver.AddNode({velocity, dynamics.inverseMass, RotateDiagonal(ToMatrix(rotation), dynamics.inverseInertia)});
        return static_cast<uint>(m_Parties.size()) - 1;
    }

    const Cluster& cluster = *specimen.cluster;
    const Mat3 axes = ToMatrix(party.frame.rotation);
    for (uint member = 0; member < cluster.members.size(); ++member) {
        const MassDistribution& mass = cluster.members[member].mass;
        m_Solver.AddNode({{PointMotion(velocity, CenterOf(party, member)), velocity.angular},
                          1 / (specimen.density * mass.volume),
                          Transformed(InverseInertiaOf(mass, specimen.density), axes)});
    }
    const uint world = m_Solver.AddNode({velocity, 0, {}});
    for (const Bond& bond : cluster.bonds) {
        const auto [a, b] = bond.members;
        const Vec3 center = party.frame.position + Multiply(axes, bond.center);
        const BlowSolver::Tie tie{
            .nodes = {party.firstNode + a, bond.IsAnchor() ? world : party.firstNode + b},
            .arms = {center - CenterOf(party, a), bond.IsAnchor() ? center : center - CenterOf(party, b)},
            .normal = Multiply(axes, bond.normal),
            .along = Multiply(axes, bond.along),
            .friction = kGlueFriction,
            .halfLength = bond.halfLength,
            .halfWidth = bond.halfWidth,
            .pull = cluster.glue.strength * bond.area,
            .give = cluster.glue.toughness / cluster.glue.strength};
        party.ties.push_back(bond.IsAnchor() && !specimen.held ? kNone : m_Solver.AddTie(tie));
    }
    return static_cast<uint>(m_Parties.size()) - 1;
}

// A cluster's members are where the step has left them. Any other body may have been spun far by the blow itself.
void Blow::AddContact(const std::array<uint, 2>& indices, const Vec3& normal, float friction,
                      std::span<const Spot> spots) {
    for (const Spot& spot : spots) {
        BlowSolver::Tie tie{
            .nodes = {}, .arms = {}, .normal = normal, .along = Perpendicular(normal), .friction = friction};
        for (std::size_t side = 0; side < 2; ++side) {
            const Party& party = m_Parties[indices[side]];
            const uint slot = party.specimen.slot;
            const Quat& rotation =
                party.specimen.cluster ? m_Bodies.states[slot].rotation : m_Bodies.previousPoses[slot].rotation;
            tie.nodes[side] = party.firstNode + spot.members[side];
            tie.arms[side] = Rotate(rotation, spot.anchors[side]) - CenterOf(party, spot.members[side]);
        }
        m_Solver.AddTie(tie);
    }
}

// Each is taken back from the whole, and given to one member. A brittle body has no member for it to have struck.
void Blow::AddKnocks(uint index, std::span<const Knock> knocks) {
    const Party& party = m_Parties[index];
    const Specimen& specimen = party.specimen;
    const std::vector<Member>& members = specimen.cluster->members;
    const bool brittle = specimen.cluster->shatter.has_value();
    const Pose toState = RelativePose(m_Editor.Settings(specimen.slot).localCenter, IdentityPose());
    Array<Convex> scratch;
    Twist total = ZeroTwist();
    for (const auto& [slot, point, impulse] : knocks) {
        const Vec3 arm = party.frame.position + Rotate(party.frame.rotation, point);
        total = Added(total, {impulse, Cross(arm, impulse)});
        if (brittle) continue;
        const uint member = MemberAt(specimen, toState.position + Rotate(toState.rotation, point), scratch);
        m_Solver.Knock(party.firstNode + member, {impulse, Cross(arm - CenterOf(party, member), impulse)});
    }
    const float change = (brittle ? 1.0f : 0.0f) - (IsDynamic(m_Bodies.surfaces[specimen.slot]) ? 1.0f : 0.0f);
    const std::vector<MassDistribution> masses = PlacedMasses(members, party.frame);
    const std::vector<Twist> shares = ShareOut(Scaled(total, change), masses);
    for (uint member = 0; member < members.size(); ++member) m_Solver.Knock(party.firstNode + member, shares[member]);
}

void Blow::CatchUp() {
    Vec3 momentum(0);
    float total = 0;
    for (const Party& party : m_Parties) {
        const float mass = m_Bodies.surfaces[party.specimen.slot].mass;
        if (mass == 0) return;
        momentum += (m_Bodies.states[party.specimen.slot].linearVelocity - party.velocity) * mass;
        total += mass;
    }
    m_Solver.Carry(momentum / total);
}

Fate Blow::FateOf(const Party& party) const {
    Fate fate{party.specimen};
    const std::shared_ptr<const Cluster>& cluster = party.specimen.cluster;
    for (uint member = 0; member < (cluster ? cluster->members.size() : 1); ++member)
        fate.velocities.push_back(m_Solver.VelocityOf(party.firstNode + member));
    std::vector<bool> broken;
    broken.reserve(party.ties.size());
    for (const uint tie : party.ties) broken.push_back(tie != kNone && m_Solver.IsBroken(tie));
    if (std::ranges::count(broken, true) > 0)
        fate.specimen.cluster = std::make_shared<Cluster>(cluster->Without(broken));
    return fate;
}

std::vector<Fate> Blow::Resolve(float timeStep) {
    m_Solver.Solve(timeStep);
    std::vector<Fate> fates;
    bool apart = false;
    for (const Party& party : m_Parties) {
        const Specimen& specimen = fates.emplace_back(FateOf(party)).specimen;
        apart = apart || (specimen.cluster && !Cohesion(*specimen.cluster, specimen.held).IsWhole());
    }
    for (Fate& fate : fates) {
        if (!apart) fate.velocities.clear();
    }
    return fates;
}

}  // namespace cairn::detail
