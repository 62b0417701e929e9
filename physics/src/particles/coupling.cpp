#include "particles/coupling.h"

#include "dynamics/batch_solver.h"
#include "math/affine.h"
#include "world/body_locks.h"

#include <algorithm>
#include <utility>

namespace cairn::detail {
namespace {

using Partner = Coupling::Partner;

Twist Difference(const Twist& a, const Twist& b) { return {a.linear - b.linear, a.angular - b.angular}; }

Twist Read(const Array<TwistRows>& twists, const Partner& body) {
    const std::array<float, 8>& v = twists[body.place].values;
    return {{v[0], v[1], v[2]}, {v[4], v[5], v[6]}};
}

// Every share of a hub moves alike.
void Add(Array<TwistRows>& twists, const Partner& body, const Twist& change) {
    const auto [linear, angular] = Added(Read(twists, body), change);
    twists[body.place] = {{linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0}};
    std::ranges::fill(twists.Slice(body.firstCopy, body.endCopy - body.firstCopy), twists[body.place]);
}

void Change(Partner& body, const Twist& change) {
    body.velocity = Added(body.velocity, change);
    body.given = Added(body.given, change);
}

Mat3 Sum(const Mat3& a, const Mat3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
Mat3 Times(const Mat3& m, float scale) { return {m.x * scale, m.y * scale, m.z * scale}; }

Mat3 Outer(const Vec3& a) { return {a * a.x, a * a.y, a * a.z}; }

Mat3 InertiaOfPoint(const Vec3& arm, float mass) {
    return Times(Sum(Diagonal(Vec3(LengthSquared(arm))), {arm * -arm.x, arm * -arm.y, arm * -arm.z}), mass);
}

Mat3 InverseOfInertia(const Mat3& inertia) {
    const float scale = 1 / (inertia.x.x + inertia.y.y + inertia.z.z);  // keeps the determinant in range
    const Mat3 scaled = Sum(Times(inertia, scale), Diagonal(Vec3(kThinnestCoupling)));
    return Times(Cofactors(scaled), scale / Determinant(scaled));
}

// Of a whole whose centre of mass lies at `center` from the point that the locks hold. To turn about that point, the
// centre must move along each locked axis, which adds to the inertia.
Mat3 InverseOfLockedInertia(Mat3 inertia, float mass, const Vec3& center, const Twist& freedom) {
    const Mat3 held = Diagonal(Vec3(1) - freedom.linear);
    for (const Vec3& axis : {held.x, held.y, held.z}) inertia = Sum(inertia, Times(Outer(Cross(center, axis)), mass));
    const Mat3 free = InverseOfInertia(inertia);
    const Symmetric3 m = LockedInertia({free.x.x, free.y.y, free.z.z, free.x.y, free.x.z, free.y.z}, freedom.angular);
    return {{m.xx, m.xy, m.xz}, {m.xy, m.yy, m.yz}, {m.xz, m.yz, m.zz}};
}

}  // namespace

uint Coupling::PartnerOf(uint slot) const {
    return static_cast<uint>(std::ranges::lower_bound(m_Partners, slot, {}, &Partner::slot) - m_Partners.begin());
}

void Coupling::Gather(const World& world, const ParticleSet& set, std::span<const SurfaceContact> contacts) {
    const Bodies& bodies = world.bodies;
    m_Partners.Clear();
    for (const Neighbor& neighbor : set.neighbors) {
        const BodyState& state = bodies.states[neighbor.body];
        const bool disabled = (bodies.surfaces[neighbor.body].flags & kBodyDisabled) != 0;
        m_Partners.Push({.slot = neighbor.body,
                         .mobility = MobilityOf(bodies, neighbor.body, state.rotation),
                         .velocity = disabled ? ZeroTwist() : VelocityOf(state)});
    }

    m_Time = 0;
    m_Touches.Clear();
    for (const SurfaceContact& found : contacts) {
        const uint partner = PartnerOf(found.body);
        const float inverseMass = set.particles[found.particles[0]].inverseMass;
        m_Touches.Push({found.particles[0], partner, inverseMass, found.gap, found.arm, found.belt,
                        scalar::NewTouch(m_Partners[partner].mobility, bodies.dynamics[found.body].inverseMass,
                                         inverseMass, found.arm, found.normal, found.friction, found.restitution)});
    }

    GatherHolds(bodies, set);
}

void Coupling::GatherHolds(const Bodies& bodies, const ParticleSet& set) {
    m_Holds.Clear();
    for (const Attachment& attachment : set.attachments) {
        const Particle& particle = set.particles[attachment.particle];
        const BodyState& state = bodies.states[attachment.body];
        const Vec3 arm = Rotate(state.rotation, attachment.anchor);
        const Vec3 span = particle.position - state.center;
        m_Holds.Push({attachment.particle, PartnerOf(attachment.body), particle.mass, arm, arm, span,
                      span - arm + particle.remainder});
    }
    std::ranges::sort(m_Holds, {}, [](const Hold& hold) { return std::pair(hold.partner, hold.particle); });

    m_Carriers.Clear();
    for (uint first = 0, end = 0; first < m_Holds.Size(); first = end) {
        const uint partner = m_Holds[first].partner;
        while (end < m_Holds.Size() && m_Holds[end].partner == partner) ++end;
        const uint slot = m_Partners[partner].slot;
        const Mat3 axes = ToMatrix(bodies.states[slot].rotation);
        const Vec3& inverse = bodies.dynamics[slot].inverseInertia;
        const Mat3 moments = Diagonal({InverseOrZero(inverse.x), InverseOrZero(inverse.y), InverseOrZero(inverse.z)});
        m_Carriers.Push({partner, first, end, InverseOrZero(bodies.dynamics[slot].inverseMass),
                         Multiply(axes, Multiply(moments, Transposed(axes))), FreedomOf(bodies, slot)});
    }
}

// What the set gave each body is a part of its reaction, which the batch adds again in every sub-step. Other sets and
// the body's contacts then feel that force from the start.
void Coupling::Begin(const World& world, const ParticleSet& set, std::span<const uint> places, SolverScratch* bodies,
                     float batchStep) {
    m_Bodies = bodies;
    m_BatchStep = batchStep;
    if (bodies == nullptr) return;
    const std::span<const Hub> hubs = bodies->hubs.List();
    for (uint index = 0; index < m_Partners.Size(); ++index) {
        Partner& body = m_Partners[index];
        body.place = places[index];
        if (body.place == 0) continue;
        if (const auto hub = std::ranges::lower_bound(hubs, body.place, {}, &Hub::place);
            hub != hubs.end() && hub->place == body.place) {
            body.firstCopy = hub->firstCopy;
            body.endCopy = hub->endCopy;
        }
        if (world.bodies.edits[body.slot] < Edit::Contact)
            body.given = Scaled(set.neighbors[index].acceleration, batchStep);
        Add(bodies->reactions, body, body.given);
    }
}

void Coupling::Finish(ParticleSet& set) const {
    const auto isFinite = [](const Vec3& value) { return LengthSquared(value) < kFinite; };
    for (uint index = 0; index < m_Partners.Size(); ++index) {
        const Twist given = Scaled(m_Partners[index].given, 1 / m_BatchStep);
        set.neighbors[index].acceleration = isFinite(given.linear) && isFinite(given.angular) ? given : ZeroTwist();
    }
}

void Coupling::Borrow(uint divisions) {
    const float share = 1 / static_cast<float>(divisions);
    for (Partner& body : m_Partners) {
        if (body.place == 0) continue;
        Add(m_Bodies->velocities, body, Scaled(std::exchange(body.given, ZeroTwist()), -1));
        body.velocity = Difference(Read(m_Bodies->unconstrained, body), Read(m_Bodies->kicks, body));
        body.kick = Scaled(Difference(Read(m_Bodies->velocities, body), body.velocity), share);
        body.drift = Scaled(Difference(Read(m_Bodies->displacements, body), body.displacement), share);
    }
}

// The batch goes on to move each body at its last velocity, so the displacement gets what that will leave out.
void Coupling::Return() {
    for (const Partner& body : m_Partners) {
        if (body.place == 0 || (body.given.linear == Vec3(0) && body.given.angular == Vec3(0))) continue;
        Add(m_Bodies->velocities, body, body.given);
        const Twist expected =
            Added(Read(m_Bodies->displacements, body), Scaled(Read(m_Bodies->velocities, body), m_BatchStep));
        Add(m_Bodies->displacements, body, Difference(body.displacement, expected));
    }
}

void Coupling::Kick() {
    for (Partner& body : m_Partners) {
        body.startVelocity = body.velocity;
        body.velocity = Added(body.velocity, body.kick);
        body.displacement = Added(body.displacement, body.drift);
    }
}

void Coupling::Move(float h) {
    for (Partner& body : m_Partners) body.displacement = Added(body.displacement, Scaled(body.velocity, h));
    m_Time += h;
}

void Coupling::Solve(ContactStage stage, ParticleMotion& motion, const ParticleTolerances& tolerances,
                     float remaining) {
    const auto solveHolds = [&] {
        for (const Carrier& carrier : m_Carriers) SolveHolds(carrier, motion, tolerances.inverseH, remaining);
    };
    if (stage == ContactStage::Relax) return SolveTouches<ContactStage::Relax>(motion, tolerances);
    if (stage == ContactStage::Open) {
        for (Carrier& carrier : m_Carriers) Follow(carrier);
        if (!m_Touches.IsEmpty()) solveHolds();  // what lies on a body must feel the springs that hold it up
        SolveTouches<ContactStage::Open>(motion, tolerances);
    } else {
        SolveTouches<ContactStage::Push>(motion, tolerances);
    }
    solveHolds();
}

// Turns the arms with the body, and weighs the whole as it now stands.
void Coupling::Follow(Carrier& carrier) {
    const std::span<Hold> holds = HoldsOf(carrier);
    const Quat turn = FromRotationVector(m_Partners[carrier.partner].displacement.angular);
    float mass = carrier.bodyMass;
    Vec3 moment(0);
    for (Hold& hold : holds) {
        hold.arm = Rotate(turn, hold.startArm);
        mass += hold.mass;
        moment += hold.arm * hold.mass;
    }
    if (carrier.bodyMass == 0) return;
    carrier.inverseMass = 1 / mass;
    carrier.center = moment * carrier.inverseMass;
    Mat3 inertia = Sum(carrier.bodyInertia, InertiaOfPoint(carrier.center, carrier.bodyMass));
    for (const Hold& hold : holds) inertia = Sum(inertia, InertiaOfPoint(hold.arm - carrier.center, hold.mass));
    const bool locked = Dot(carrier.freedom.linear, carrier.freedom.angular) < 3;
    carrier.inverseInertia =
        locked ? InverseOfLockedInertia(inertia, mass, carrier.center, carrier.freedom) : InverseOfInertia(inertia);
}

// Each particle takes the velocity that ends the sub-step on its anchor, and the whole takes the momentum that it had
// beyond that.
void Coupling::SolveHolds(const Carrier& carrier, ParticleMotion& motion, float inverseH, float remaining) {
    Partner& body = m_Partners[carrier.partner];
    Twist momentum = ZeroTwist();
    for (const Hold& hold : HoldsOf(carrier)) {
        const Vec3 astray = (hold.span - hold.arm) + (motion.shifts[hold.particle].xyz - body.displacement.linear);
        const Vec3 wanted = PointMotion(body.velocity, hold.arm) + (hold.jump * remaining - astray) * inverseH;
        const Vec3 excess = (std::exchange(motion.velocities[hold.particle].xyz, wanted) - wanted) * hold.mass;
        momentum = Added(momentum, {excess, Cross(hold.arm - carrier.center, excess)});
    }
    if (carrier.bodyMass == 0) return;
    const Vec3& free = carrier.freedom.linear;
    const Vec3 held = momentum.linear * (Vec3(1) - free);
    const Vec3 spin = Multiply(carrier.inverseInertia, momentum.angular + Cross(carrier.center, held));
    const Twist change{(momentum.linear * carrier.inverseMass - Cross(spin, carrier.center)) * free, spin};
    Change(body, change);
    for (const Hold& hold : HoldsOf(carrier)) motion.velocities[hold.particle].xyz += PointMotion(change, hold.arm);
}

template <ContactStage Stage>
void Coupling::SolveTouches(ParticleMotion& motion, const ParticleTolerances& tolerances) {
    for (Touch& touch : m_Touches) {
        Partner& body = m_Partners[touch.partner];
        scalar::ParticleContact& contact = touch.contact;
        if constexpr (Stage == ContactStage::Open) {
            const Vec3 moved =
                motion.shifts[touch.particle].xyz - PointMotion(body.displacement, touch.arm) - touch.belt * m_Time;
            Open(contact, touch.startGap + Dot(moved, contact.normal), moved,
                 motion.startVelocities[touch.particle].xyz - PointMotion(body.startVelocity, touch.arm) - touch.belt,
                 tolerances);
        }
        Vec3& velocity = motion.velocities[touch.particle].xyz;
        const Vec3 relative = velocity - PointMotion(body.velocity, touch.arm) - touch.belt;
        if (contact.push == 0 &&
            (Stage == ContactStage::Relax || Dot(relative, contact.normal) >= contact.leastSpeed)) {
            contact.kept = 0;
            continue;
        }
        const Vec3 impulse = Respond(contact, relative, Stage == ContactStage::Relax);
        velocity += impulse * touch.inverseMass;
        Change(body, scalar::Recoil(body.mobility, touch.arm, impulse));
    }
}

float Coupling::DeepestOverlap() const {
    float deepest = 0;
    for (const Touch& touch : m_Touches) deepest = Max(-touch.contact.gap, deepest);
    return deepest;
}

}  // namespace cairn::detail
