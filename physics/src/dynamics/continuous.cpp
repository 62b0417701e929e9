#include "dynamics/continuous.h"

#include "collision/link_materials.h"
#include "core/float_mode.h"
#include "events/touches.h"
#include "math/rotation_vector.h"
#include "world/body_locks.h"
#include "world/materials.h"

#include <algorithm>
#include <tuple>

namespace cairn::detail {
namespace {

// clang-format off
#include "portable/contact_constraint.inl"
#include "portable/contact_solver.inl"
#include "portable/impact.inl"
#include "portable/contact_locks.inl"
// clang-format on

constexpr float kSwervePerSize = 0.25f;  // a body that ends this near where it was headed cannot have passed anything
constexpr float kWhirl = 0.7f;  // radians a step, beyond which the solver, which takes points to move straight, errs
constexpr float kSinkPerSize = 0.15f;         // overlap shallower than this is left to the next step's contacts
constexpr float kJointedSinkPerSize = 0.45f;  // the same for a body that setting back would tear from its joints
constexpr float kLaterSinkPerSize = 0.02f;    // and once it has bounced, so that it follows a turning face closely
constexpr int kMaxBounces = 64;               // in one step; after that the body waits, with its speed, for the next

bool IsBullet(const BodySurface& body) { return (body.flags & kBodyBullet) != 0; }

}  // namespace

void Continuous::FollowSwerves() {
    const ScopedFloatMode mode;
    m_Corners.Clear();
    m_Swerved.Clear();
    FileMovers(false);
    bool bullets = false;
    for (const uint slot : m_World.moved) {
        if ((!HasSwerved(slot) && !IsSweptRound(slot)) || m_World.joints.HoldsHard(slot)) continue;
        m_Swerved.Push(slot);
        bullets = bullets || IsBullet(m_Bodies.surfaces[slot]);
    }
    if (m_Swerved.IsEmpty()) return;

    // Only bodies that stood still are looked up, and the CPU's broad phase has filed those.
    if (m_World.stats.gpuBodies > 0) m_World.trees.Refresh(m_Bodies);
    m_World.trees.Commit();
    if (bullets) FileMovers(true);
    for (const uint slot : m_Swerved) Follow(slot);
    std::ranges::sort(m_Corners, {}, [](const Corner& corner) {
        const Vec3& place = corner.waypoint.pose.position;  // settles ties alike in every library
        return std::tuple(corner.slot, corner.waypoint.time, place.x, place.y, place.z);
    });
}

void Continuous::FindPath(uint slot, Array<Waypoint>& path) const {
    path.Assign(1, {0, m_Bodies.previousPoses[slot]});
    for (const Corner& corner : std::ranges::equal_range(m_Corners, slot, {}, &Corner::slot))
        path.Push(corner.waypoint);
    path.Push({1, PoseOf(m_Bodies.states[slot])});
}

void Continuous::NoteCorner(uint slot, const Waypoint& waypoint) {
    if (m_Bodies.CountWith(kBodySensor) > 0) m_Corners.Push({slot, waypoint});
}

void Continuous::FileMovers(bool dynamicToo) {
    m_Movers.Clear();
    if (!dynamicToo && m_Bodies.CountWith(kBodyKinematic) == 0) return;
    for (const uint slot : m_World.moved) {
        const BodySurface& body = m_Bodies.surfaces[slot];
        if ((dynamicToo || !IsDynamic(body)) && HasShape(body)) m_Movers.Set(slot, BoundsAlong(slot, WholeStep(slot)));
    }
    m_Movers.Commit();
}

// Neither falling freely nor being held is a swerve.
bool Continuous::HasSwerved(uint slot) const {
    const BodySurface& body = m_Bodies.surfaces[slot];
    const BodyState& state = m_Bodies.states[slot];
    const float timeStep = m_World.parameters.timeStep;
    const Twist change = Added(VelocityOf(state), Scaled(m_Bodies.previousVelocities[slot], -1));
    const float linear =
        Min(LengthSquared(change.linear), LengthSquared(change.linear - m_World.parameters.gravity * timeStep));
    const float limit = kSwervePerSize * body.shape.size / timeStep;
    const float reach = body.shape.reach;
    const bool deflected = linear + LengthSquared(change.angular) * reach * reach > limit * limit;
    const bool whirls = LengthSquared(state.angularVelocity * timeStep) > kWhirl * kWhirl && reach > 0;
    return (deflected || whirls) && IsDynamic(body) && HasShape(body);
}

// A kinematic body that turns fast swerves, as its neighbours see it.
bool Continuous::IsSweptRound(uint slot) const {
    const BodySurface& body = m_Bodies.surfaces[slot];
    if (m_Movers.IsEmpty() || !IsDynamic(body)) return false;
    bool swept = false;
    const Vec3& start = m_Bodies.previousPoses[slot].position;
    m_Movers.ForEachOverlap(Grown({start, start}, OuterReach(body.shape)), [&](uint other) {
        const BodySurface& paddle = m_Bodies.surfaces[other];
        const Encounter pair =
            EncounterInStep(m_Bodies.states[slot], body, m_Bodies.states[other], paddle, m_World.parameters);
        swept = swept || (m_World.CanCollide(slot, other) && 0.5f * pair.bend > kSinkPerSize * body.shape.size);
    });
    return swept;
}

Continuous::Leg Continuous::WholeStep(uint slot) const {
    const BodyState& state = m_Bodies.states[slot];
    const BodySurface& body = m_Bodies.surfaces[slot];
    if (!IsAwake(body)) return {PoseOf(state), ZeroTwist(), 0, 1};
    const Pose& start = m_Bodies.previousPoses[slot];
    return {
        start,
        IsDynamic(body) ? MotionBetween(start, PoseOf(state)) : Scaled(VelocityOf(state), m_World.parameters.timeStep),
        0, 1};
}

Aabb Continuous::BoundsAlong(uint slot, const Leg& leg) const {
    const BodyState state{.center = leg.start.position,
                          .effort = 0,
                          .rotation = leg.start.rotation,
                          .linearVelocity = leg.motion.linear,
                          .restTime = 0,
                          .angularVelocity = leg.motion.angular,
                          .subSteps = 0};
    StepParameters once{};
    once.timeStep = 1;
    return StepBounds(state, m_Bodies.surfaces[slot], once);
}

void Continuous::Follow(uint slot) {
    BodyState& state = m_Bodies.states[slot];
    const float timeStep = m_World.parameters.timeStep;

    // It went on as before, and then as now. Where it ended tells when it changed.
    const Leg whole = WholeStep(slot);
    const Twist before = Scaled(m_Bodies.previousVelocities[slot], timeStep);
    const Vec3 after = state.linearVelocity * timeStep;
    const Vec3 change = before.linear - after;
    const float turn = Clamp(Dot(whole.motion.linear - after, change) / Max(LengthSquared(change), kTiny), 0, 1);
    const float sink = m_World.joints.CountOf(slot) > 0 ? kJointedSinkPerSize : kSinkPerSize;
    const Pose corner = Advanced(whole.start, before, turn);
    std::optional<Crossing> crossing = FirstCrossing(slot, {whole.start, Scaled(before, turn), 0, turn}, sink);
    if (!crossing) {
        NoteCorner(slot, {turn, corner});
        crossing = FirstCrossing(slot, {corner, MotionBetween(corner, PoseOf(state)), turn, 1}, sink);
    }
    if (!crossing) return;

    Pose end = corner;
    for (int bounces = 1; crossing; ++bounces) {
        NoteCorner(slot, {crossing->time, crossing->pose});
        Report(slot, *crossing, Bounce(slot, *crossing));
        Pose pose = crossing->pose;
        pose.position +=
            crossing->patch.normal * FreedomOf(m_Bodies, slot).linear * Min(crossing->patch.separation, 0.0f);
        if (bounces == kMaxBounces) {
            end = Compose(PoseOf(m_Bodies.states[crossing->obstacle]), RelativePose(crossing->obstaclePose, pose));
            break;
        }
        const Leg rest{pose, Scaled(VelocityOf(state), timeStep * (1 - crossing->time)), crossing->time, 1};
        end = Advanced(rest.start, rest.motion, 1);
        crossing = FirstCrossing(slot, rest, kLaterSinkPerSize);
    }
    end = LockedPose(m_Bodies, slot, {end.position, Normalize(end.rotation)});
    state.center = end.position;
    state.rotation = end.rotation;
    m_Editor.Note(slot, Edit::Contact);
}

std::optional<Continuous::Crossing> Continuous::FirstCrossing(uint slot, const Leg& leg, float sinkPerSize) {
    if (leg.to == leg.from) return std::nullopt;
    const Aabb bounds = BoundsAlong(slot, leg);
    m_Nearby.Clear();
    for (const Bvh& tree : m_World.trees.Trees()) tree.FindOverlaps(bounds, m_Nearby);
    m_Nearby.RemoveIf([&](uint other) { return IsAwake(m_Bodies.surfaces[other]); });
    m_Movers.FindOverlaps(bounds, m_Nearby);
    std::ranges::sort(m_Nearby);

    const BodySurface& body = m_Bodies.surfaces[slot];
    std::optional<Crossing> first;
    for (const uint other : m_Nearby) {
        const BodySurface& obstacle = m_Bodies.surfaces[other];
        if (other == slot || !m_World.CanCollide(slot, other) || (IsDynamic(obstacle) && !IsBullet(body))) continue;
        const std::optional<Crossing> found = CrossingWith(slot, leg, other, sinkPerSize * body.shape.size);
        if (found && (!first || found->time < first->time) && IsConfirmed(slot, *found)) first = found;
    }
    return first;
}

std::optional<Continuous::Crossing> Continuous::CrossingWith(uint slot, const Leg& leg, uint obstacle, float sink) {
    const Leg path = WholeStep(obstacle);
    const float duration = leg.to - leg.from;
    const BodySurface& body = m_Bodies.surfaces[slot];
    const Encounter pair = MakeEncounter(leg.start, leg.motion, body, Advanced(path.start, path.motion, leg.from),
                                         Scaled(path.motion, duration), m_Bodies.surfaces[obstacle], 0, 0);
    const SeparationSearch search{.range = pair.margin + pair.stride, .trustedDepth = pair.margin};
    std::optional<Crossing> first;
    float firstShare = kFinite;
    for (const PartPairs::Pair& pieces :
         m_Parts.Find(m_Bodies.forms[slot], body.shape, m_Bodies.forms[obstacle], pair)) {
        const Convex& probe = m_Parts.Probe(pieces);
        const Convex& ground = m_Parts.Ground(pieces);
        const SweptPatch swept = SweepPieces(probe, ground, pair, search, sink);
        if (swept.patch.count == 0 || !swept.hits || swept.share >= firstShare) continue;
        Crossing crossing = AtTouch(obstacle, leg, pair, swept);
        crossing.parts = {probe.id, ground.id};
        if (!PassesHooks(slot, crossing, probe.material, ground.material)) continue;
        first = crossing;
        firstShare = swept.share;
    }
    return first;
}

// Goes back to about the moment of touch.
Continuous::Crossing Continuous::AtTouch(uint obstacle, const Leg& leg, const Encounter& pair, SweptPatch swept) {
    Patch& patch = swept.patch;
    const float closing = Closing(pair, swept.share, patch.points[0], patch.normal);
    const float back = closing > 0 ? Clamp(-patch.separation / closing, 0, swept.share) : 0;
    const float share = swept.share - back;
    patch.separation += closing * back;
    for (int i = 0; i < patch.count; ++i) patch.gaps[i] += closing * back;
    return {obstacle, leg.from + (leg.to - leg.from) * share, Advanced(pair.poseA, pair.motionA, share),
            Advanced(pair.poseB, pair.motionB, share), patch};
}

// The materials are those of the two pieces.
bool Continuous::PassesHooks(uint slot, Crossing& crossing, uint material, uint obstacleMaterial) {
    const uint obstacle = crossing.obstacle;
    if (!m_World.hooks.Admits(slot, obstacle)) return false;
    if (!m_World.hooks.HasContactHook(slot, obstacle)) return true;
    const Patch& patch = crossing.patch;
    const Touch touch{crossing.pose.position + patch.points[0], -patch.separation, patch.normal};
    const Vec3 velocity =
        PointMotion(VelocityOf(m_Bodies.states[obstacle]), touch.point - crossing.obstaclePose.position) -
        PointMotion(VelocityOf(m_Bodies.states[slot]), patch.points[0]);
    const PairMaterial pair =
        Combine(MaterialOf(m_Bodies, slot, material), MaterialOf(m_Bodies, obstacle, obstacleMaterial));
    crossing.terms = m_World.hooks.Adjust(MakeCollision(m_Bodies, slot, obstacle, touch, 0, crossing.parts), velocity,
                                          {pair.dynamicFriction, pair.restitution, pair.surfaceVelocity});
    return crossing.terms.has_value();
}

// A user's routine has the last word on whether its pair touches.
bool Continuous::IsConfirmed(uint slot, const Crossing& crossing) const {
    const Form& body = m_Bodies.forms[slot];
    const Form& obstacle = m_Bodies.forms[crossing.obstacle];
    const float range = kSwervePerSize * m_Bodies.surfaces[slot].shape.size;
    return !m_World.pairRoutines.Serves(body, obstacle) ||
           m_World.pairRoutines.Collide(body, crossing.pose, obstacle, crossing.obstaclePose, range).count > 0;
}

// The solver's own rule for an impact, which here also serves for one with no bounce. Returns its impulse.
float Continuous::Bounce(uint slot, const Crossing& crossing) {
    const auto& [obstacle, time, pose, obstaclePose, patch, parts, hookTerms] = crossing;
    const BodySurface& a = m_Bodies.surfaces[slot];
    const BodySurface& b = m_Bodies.surfaces[obstacle];
    ContactGeometry geometry{};
    geometry.normal = InverseRotate(pose.rotation, patch.normal);
    geometry.pointCount = static_cast<float>(patch.count);
    geometry.size = PairSize(a, b);
    geometry.meter = m_World.parameters.meter;
    for (int i = 0; i < patch.count; ++i) {
        const Vec3 onObstacle = patch.points[i] + patch.normal * (patch.gaps[i] - patch.separation);
        geometry.anchorsA[i] = InverseRotate(pose.rotation, patch.points[i]);
        geometry.anchorsB[i] = InverseRotate(obstaclePose.rotation, pose.position - obstaclePose.position + onObstacle);
    }
    PairMaterial material = Combine(MaterialAt(m_Bodies, slot, geometry.anchorsA[0], m_Pieces),
                                    MaterialAt(m_Bodies, obstacle, geometry.anchorsB[0], m_Pieces));
    if (hookTerms)
        material = {hookTerms->friction, hookTerms->friction, 0, hookTerms->restitution, hookTerms->surfaceVelocity};
    geometry.friction = material.dynamicFriction;
    geometry.restitution = material.restitution;

    const auto bodyAt = [&](uint body, const Pose& at) {
        return ContactBody{at, m_Bodies.dynamics[body].inverseInertia, m_Bodies.dynamics[body].inverseMass};
    };
    const float timeStep = m_World.parameters.timeStep;
    ContactConstraint constraint{};
    PrepareContact(constraint, geometry, bodyAt(slot, pose), bodyAt(obstacle, obstaclePose), 1, 1, timeStep,
                   kMaxManifoldPoints);
    if (((a.flags | b.flags) & kBodyLocked) != 0) {
        LockContact(constraint, {FreedomOf(m_Bodies, slot), FreedomOf(m_Bodies, obstacle)}, geometry,
                    kMaxManifoldPoints);
    }
    constraint.bounceSpeed = 0;
    ImpactBody body{VelocityOf(m_Bodies.states[slot]), ZeroTwist(), ZeroTwist()};
    ImpactBody other{VelocityOf(m_Bodies.states[obstacle]), ZeroTwist(), ZeroTwist()};
    const Vec3 belt = VelocityAlongSurface(material, patch.normal);
    body.velocity.linear += belt;
    if (!ResolveImpact(constraint, timeStep, timeStep, kMaxManifoldPoints, body, other)) return 0;
    body.velocity.linear -= belt;
    if (!(SurfaceMotion(body.velocity, 1) + SurfaceMotion(other.velocity, 1) < kFinite)) return 0;
    m_Editor.SetVelocity(slot, Capped(body.velocity));
    if (IsDynamic(b)) m_Editor.SetVelocity(obstacle, Capped(other.velocity));
    return constraint.totalImpulse;
}

// The touch begins and ends at once, unless the pair's contact is already telling of it.
void Continuous::Report(uint slot, const Crossing& crossing, float impulse) {
    using Kind = ContactReport::Kind;
    const uint obstacle = crossing.obstacle;
    if (((m_Bodies.surfaces[slot].flags | m_Bodies.surfaces[obstacle].flags) & kBodyReportsContacts) == 0) return;
    const Patch& patch = crossing.patch;
    const Vec3 point = crossing.pose.position + patch.points[0] + patch.normal * patch.gaps[0];
    CollisionInfo hit = MakeCollision(m_Bodies, slot, obstacle, {point, 0, patch.normal}, impulse, crossing.parts);
    if (obstacle < slot) hit = Reversed(hit);

    for (auto& [kind, told] : m_World.contactReports) {
        if (told.bodyA != hit.bodyA || told.bodyB != hit.bodyB || (kind != Kind::Begin && kind != Kind::Opening))
            continue;
        told.impulse += impulse;
        return;
    }
    const auto isOpen = [&](const ContactRecord& contact) {
        return contact.touching && (contact.bodyA == obstacle || contact.bodyB == obstacle);
    };
    if (std::ranges::any_of(m_ListContacts(slot), isOpen)) return m_World.contactReports.Push({Kind::Sequel, hit});
    m_World.contactReports.Push({Kind::Begin, hit});
    m_World.ReportContactEnd(std::min(slot, obstacle), std::max(slot, obstacle));
}

}  // namespace cairn::detail
