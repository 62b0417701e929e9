#include "state/soundness.h"

#include "collision/link.h"
#include "destruction/gluing.h"

#include <algorithm>
#include <stdexcept>

namespace cairn::detail {
namespace {

using Ends = std::array<uint, 2>;

constexpr float kMostInertiaRatio = 1e6f;  // far above what the step leaves between two principal moments
constexpr std::string_view kRange = "an index is out of range";
constexpr std::string_view kSizes = "the lengths of the arrays do not agree";
constexpr std::string_view kLists = "the lists do not agree";

// Whether the value is a Convex::material of the body.
bool IsMark(const Bodies& bodies, uint slot, float mark) {
    const Geometry* geometry = bodies.forms[slot].geometry;
    const std::size_t count = geometry != nullptr ? geometry->Materials().size() : 0;
    return mark == 0 || (mark >= 1 && mark <= static_cast<float>(count));
}

bool IsInRange(const Vec3& v) { return LengthSquared(v) < kFinite; }
bool IsInRange(const Twist& twist) { return IsInRange(twist.linear) && IsInRange(twist.angular); }
bool IsInRange(const Pose& pose) {
    return IsInRange(pose.position) &&
           Abs(LengthSquared(pose.rotation.v) + pose.rotation.w * pose.rotation.w - 1) < 1e-4f;
}

bool IsInRange(const Particle& particle) {
    return IsInRange(particle.position) && IsInRange(particle.velocity) && IsInRange(particle.remainder) &&
           IsInRange(particle.previous) && IsInRange(particle.home) && kPositiveMassRange.Holds({particle.mass}) &&
           (particle.IsPinned() || Abs(particle.mass * particle.inverseMass - 1) < 1e-4f);
}

bool IsInRange(const Spring& spring) {
    return Range{0, kFinite, {}}.Holds({spring.restLength, spring.law.stiffness, spring.law.damping}) &&
           Abs(spring.tension) < kFinite;
}

bool IsInRange(const JointRecord& joint) {
    return IsInRange(joint.frames[0]) && IsInRange(joint.frames[1]) &&
           Largest(Max(Abs(joint.force), Abs(joint.torque))) <= std::numeric_limits<float>::max();
}

}  // namespace

struct StateAccess::Soundness {
    Image& image;
    StateReader& reader;
    Occupancy& occupancy;
    const Bodies& bodies = image.bodies;
    uint slots = bodies.SlotCount();

    void Require(bool condition, std::string_view cause) const { reader.Require(condition, cause); }

    void RequireBelow(const auto& indices, std::size_t count) const {
        Require(std::ranges::all_of(indices, [&](uint index) { return index < count; }), kRange);
    }

    // Which of so many items the list names, each of which it may name once.
    [[nodiscard]] std::vector<bool> Named(const auto& list, uint count) const {
        RequireBelow(list, count);
        std::vector<bool> named(count);
        for (const uint index : list) {
            Require(!named[index], kLists);
            named[index] = true;
        }
        return named;
    }

    [[nodiscard]] std::vector<bool> InUse(const auto& free, uint count) const {
        std::vector<bool> used = Named(free, count);
        used.flip();
        return used;
    }

    void RequireListed(const auto& list, uint count, const auto& isListed) const {
        const std::vector<bool> named = Named(list, count);
        for (uint index = 0; index < count; ++index) Require(named[index] == isListed(index), kLists);
    }

    // Returns the length of each body's list. Since each edge names the one before it, none can be met twice.
    [[nodiscard]] std::vector<uint> CheckLists(const Adjacency& lists, uint count, const std::vector<bool>& used,
                                               const auto& endsOf) const {
        Require(lists.m_FirstEdges.Size() == count && lists.m_Edges.Size() % 2 == 0, kSizes);
        std::vector<uint> lengths(count);
        for (uint pair = 0; pair < used.size(); ++pair) {
            for (const uint body : used[pair] ? endsOf(pair) : Ends{kNone, kNone}) {
                Require(body < count || body == kNone, kRange);
                if (body != kNone) ++lengths[body];
            }
        }
        for (uint body = 0; body < count; ++body) {
            uint length = 0;
            for (uint edge = lists.m_FirstEdges[body], previous = kNone; edge != kNone; ++length) {
                Require(edge < lists.m_Edges.Size() && edge / 2 < used.size() && used[edge / 2], kRange);
                Require(endsOf(edge / 2)[edge % 2] == body && lists.m_Edges[edge].previous == previous, kLists);
                previous = std::exchange(edge, lists.m_Edges[edge].next);
            }
            Require(length == lengths[body], kLists);
        }
        return lengths;
    }

    void CheckPairs(const PairSet& set) const {
        Require(set.m_Counts.Size() <= slots, kSizes);
        for (const Ends& pair : set.m_Pairs) RequireBelow(pair, slots);
        const std::vector<uint> lengths = CheckLists(
            set.m_Lists, set.m_Counts.Size(), InUse(set.m_Free, set.m_Pairs.Size()), [&](uint i) { return set[i]; });
        Require(std::ranges::equal(lengths, set.m_Counts), kLists);
    }

    void CheckBodies() {
        const auto& [settings, overrides, destroyed, free] = image.editor;
        const auto& [generalBodies, moved] = image.census;
        for (const uint size : {bodies.dynamics.Size(), bodies.surfaces.Size(), bodies.materials.Size(),
                                bodies.locks.Size(), bodies.previousPoses.Size(), bodies.previousVelocities.Size(),
                                bodies.edits.Size(), settings.Size(), std::get<2>(image.bodyHandles).Size()})
            Require(size == slots, kSizes);
        Require(overrides.Size() <= slots, kSizes);
        RequireBelow(moved, slots);
        RequireListed(bodies.edited, slots, [&](uint slot) { return bodies.edits[slot] != Edit::None; });

        std::vector<uint> vacant(free.begin(), free.end());
        vacant.insert(vacant.end(), destroyed.begin(), destroyed.end());
        occupancy.bodies = InUse(vacant, slots);
        decltype(bodies.flagCounts) flagCounts{};
        uint general = 0;
        for (uint slot = 0; slot < slots; ++slot) {
            if (bodies.generations[slot] == 0) occupancy.bodies[slot] = false;  // it has run out of ids
            const BodySurface& surface = bodies.surfaces[slot];
            const bool hasCollider = bodies.forms[slot].collider != nullptr;
            Require(surface.shape.type <= kShapeGeneral, "a shape is unknown");
            Require(hasCollider ? occupancy.bodies[slot] : !HasShape(surface), kLists);
            Require(occupancy.bodies[slot] || surface.flags == 0, kLists);
            const BodyState& state = bodies.states[slot];
            const bool placed = IsInRange(PoseOf(state)) && IsInRange(VelocityOf(state)) &&
                                IsInRange(bodies.previousPoses[slot]) && IsInRange(bodies.forms[slot].pose) &&
                                IsInRange(settings[slot].origin) && IsInRange(settings[slot].localCenter);
            Require(placed || !occupancy.bodies[slot], "a pose or a velocity is out of range");
            const Vec3& inverseInertia = bodies.dynamics[slot].inverseInertia;
            Require(Largest(inverseInertia) / kMostInertiaRatio <= Smallest(inverseInertia),
                    "an inertia is out of range");
            general += surface.shape.type == kShapeGeneral ? 1 : 0;
            for (uint bit = 0; bit < flagCounts.size(); ++bit)
                flagCounts[bit] += (surface.flags & ~kBodyAwake) >> bit & 1U;
        }
        Require(flagCounts == bodies.flagCounts && general == generalBodies, kLists);
        Require(std::get<PhysicsStats>(image.world).bodies == std::ranges::count(occupancy.bodies, true), kLists);
    }

    void CheckColliderUses() const {
        const auto& [free, indexOfSlot, lists] = image.colliderUses;
        const std::vector<ColliderState>& states = image.colliders.states;
        const auto count = static_cast<uint>(states.size());
        RequireListed(free, count, [&](uint index) { return !states[index].collider; });
        const std::vector<uint> lengths =
            CheckLists(lists, count, std::vector<bool>(indexOfSlot.Size(), true),
                       [&indices = indexOfSlot](uint slot) { return Ends{indices[slot], kNone}; });
        for (uint index = 0; index < count; ++index)
            Require((lengths[index] > 0) == (states[index].collider != nullptr), kLists);
    }

    // For forces and targets.
    void CheckEntries(const auto& queue) const {
        const auto& [entries, entryOfSlot] = queue;
        Require(entryOfSlot.Size() <= slots, kSizes);
        for (uint index = 0; index < entries.Size(); ++index)
            Require(entries[index].slot < entryOfSlot.Size() && entryOfSlot[entries[index].slot] == index, kLists);
        Require(entryOfSlot.Size() - std::ranges::count(entryOfSlot, kNone) == entries.Size(), kLists);
    }

    void CheckJoints() {
        const Joints& joints = image.joints;
        Require(std::get<2>(image.jointHandles).Size() == joints.m_Records.Size() && joints.m_Counts.Size() <= slots,
                kSizes);
        occupancy.joints = InUse(joints.m_Free, joints.m_Records.Size());
        const std::vector<uint> lengths = CheckLists(joints.m_Lists, joints.m_Counts.Size(), occupancy.joints,
                                                     [&](uint slot) { return joints[slot].bodies; });
        for (uint body = 0; body < lengths.size(); ++body) {
            const auto [count, partners] = joints.m_Counts[body];
            Require(count == lengths[body] && partners <= count && (count == 0 || occupancy.bodies[body]), kLists);
        }
        std::vector<uint> axes(joints.m_FreeAxes.begin(), joints.m_FreeAxes.end());
        for (uint slot = 0; slot < occupancy.joints.size(); ++slot) {
            if (occupancy.joints[slot]) CheckJoint(joints[slot], axes);
        }
        RequireListed(axes, joints.m_Axes.Size(), [](uint /*index*/) { return true; });
    }

    // Appends its axes.
    void CheckJoint(const JointRecord& joint, std::vector<uint>& axes) const {
        CoordinateSet given = 0;
        for (uint coordinate = 0; coordinate < kCoordinateCount; ++coordinate) {
            if (joint.axes[coordinate] == kNone) continue;
            given |= SetOf(coordinate);
            axes.push_back(joint.axes[coordinate]);
        }
        Require(given == Joints::AxesOf(joint.type) && (joint.driven & ~given) == 0 &&
                    (joint.driven & joint.locked) == 0 && joint.cycle < (joint.type == JointType::SixDof ? 3 : 1) &&
                    joint.bodies[0] != joint.bodies[1],
                "a joint is not of its kind");
        Require(IsInRange(joint), "a frame or a force is out of range");
    }

    void CheckContacts() const {
        const Contacts& contacts = image.contacts;
        const auto& [broadPhase, narrowPhase, awake, seen, justAdopted] = image.stepper;
        const uint count = contacts.m_Contacts.Size();
        Require(seen <= slots, kSizes);
        const std::vector<bool> used = InUse(contacts.m_Free, count);
        std::ignore = CheckLists(contacts.m_Lists, seen, used, [&](uint index) { return contacts[index].bodies; });
        RequireListed(contacts.m_Active, count, [&](uint index) { return used[index] && contacts[index].active; });
        RequireBelow(std::get<0>(narrowPhase), count);

        std::vector<uint> manifolds(contacts.m_FreeManifolds.begin(), contacts.m_FreeManifolds.end());
        for (uint index = 0; index < count; ++index) {
            const Contact& contact = contacts[index];
            const auto [a, b] = contact.bodies;
            Require(a < b && b < seen, kRange);
            const bool hasPoints = used[index] && contact.cache.pointCount > 0;
            Require(hasPoints == (contact.manifold != kNone) && (hasPoints || !contact.chained), kLists);
            const BodySurface& first = bodies.surfaces[a];
            const BodySurface& second = bodies.surfaces[b];
            Require(!used[index] || std::max(bodies.edits[a], bodies.edits[b]) >= Edit::Contact ||
                        (HasShape(first) && HasShape(second) && (IsDynamic(first) || IsDynamic(second))),
                    "a pair cannot collide");
            if (hasPoints) CheckManifolds(contact, manifolds);
        }
        RequireListed(manifolds, contacts.m_Manifolds.Size(), [](uint /*index*/) { return true; });
        RequireListed(image.tractions.m_Listed, image.tractions.m_Tractions.Size(),
                      [&](uint index) { return image.tractions.m_Tractions[index].listed; });
    }

    // Appends them.
    void CheckManifolds(const Contact& contact, std::vector<uint>& manifolds) const {
        const Contacts& contacts = image.contacts;
        for (uint index = contact.manifold; index != kNone;) {
            Require(index < contacts.m_Manifolds.Size() && (!contact.chained || index < contacts.m_Chains.Size()),
                    kRange);
            Require(manifolds.size() < contacts.m_Manifolds.Size(), kLists);
            const uint points =
                index == contact.manifold ? contact.cache.pointCount : contacts.m_Chains[index].pointCount;
            const ManifoldPoint* point = contacts.m_Manifolds[index].points;
            Require(points >= 1 && points <= kMaxManifoldPoints &&
                        IsMark(bodies, contact.bodies[0], point[kMarkOfA].lands) &&
                        IsMark(bodies, contact.bodies[1], point[kMarkOfB].lands),
                    kRange);
            manifolds.push_back(index);
            index = contact.chained ? contacts.m_Chains[index].next : kNone;
        }
    }

    void CheckStepper() const {
        const auto& [broadPhase, narrowPhase, awake, seen, justAdopted] = image.stepper;
        const auto& [stepChanges, stepBounds] = std::get<0>(broadPhase);
        const auto& [boxChanges, boxes, shifted] = std::get<1>(broadPhase);
        const auto& [listed, awakeSlots] = awake;
        for (const uint size : {stepBounds.Size(), boxes.Size(), shifted.Size(), listed.Size()})
            Require(size == seen, kSizes);
        RequireListed(awakeSlots, seen, [&flags = listed](uint slot) { return flags[slot]; });
        for (uint slot = 0; slot < slots; ++slot) {
            Require(justAdopted || bodies.edits[slot] >= Edit::Motion ||
                        IsAwake(bodies.surfaces[slot]) == (slot < seen && listed[slot]),
                    kLists);
        }
    }

    void CheckParticles(const ParticleSet& set) const {
        const uint count = set.particles.Size();
        Require(kLengthRange.Holds({set.settings.radius}), kLengthRange.rule);
        Require(set.loads.Size() <= count, kSizes);
        const auto isInRange = [](const auto& item) { return IsInRange(item); };
        Require(std::ranges::all_of(set.particles, isInRange) && std::ranges::all_of(set.springs, isInRange),
                "a particle or a spring is out of range");
        for (const Spring& spring : set.springs) RequireBelow(spring.particles, count);
        for (const Bend& bend : set.bends) RequireBelow(bend.particles, count);
        for (const ParticlePair& pair : set.pairs) RequireBelow(pair.particles, count);
        for (const Neighbor& neighbor : set.neighbors) Require(neighbor.body < slots, kRange);
        for (uint index = 0; index < set.attachments.Size(); ++index) {
            const Attachment& attachment = set.attachments[index];
            Require(attachment.particle < count && attachment.body < slots, kRange);
            Require(IsInRange(attachment.point) && IsInRange(attachment.anchor), "an anchor is out of range");
            Require(set.particles[attachment.particle].attachment == index, kLists);
        }
        Require(count - std::ranges::count(set.particles, kNone, &Particle::attachment) == set.attachments.Size(),
                kLists);
    }

    void CheckParticles() const {
        const std::vector<bool>& exists = occupancy.particleSets;
        Require(exists.size() == image.particleSets.size() && (exists.empty() || exists.back()), kSizes);
        for (const ParticleSet& set : image.particleSets) CheckParticles(set);
    }

    void CheckCharacters() const {
        const auto& [records, indexOfSlot] = image.characters;
        Require(indexOfSlot.Size() <= slots, kSizes);
        for (uint index = 0; index < records.Size(); ++index) {
            const CharacterRecord& record = records[index];
            Require(SlotOf(record.body) < indexOfSlot.Size() && SlotOf(record.groundBody) < slots &&
                        record.ground.slot < slots,
                    kRange);
            Require(indexOfSlot[SlotOf(record.body)] == index, kLists);
            Require(kLengthRange.Holds({record.figure.radius}), kLengthRange.rule);
            const auto isUnit = [](const Vec3& v) { return Abs(LengthSquared(v) - 1) < 0.01f; };
            const bool sound = isUnit(record.figure.up) && isUnit(record.nextUp) &&
                               kLengthRange.Holds({record.figure.height}) &&
                               IsInRange(Twist(record.walk, record.ride)) && IsInRange(record.walked) &&
                               kSpeedRange.Holds({record.jumpSpeed});
            Require(sound, "a character's build or speed is out of range");
        }
    }

    void CheckSensors() const {
        const auto& [filings, visits, records] = image.sensors;
        Require(filings.Size() <= slots && records.Size() >= visits.m_Pairs.Size(), kSizes);
        CheckPairs(visits);
    }

    void CheckEffectors() const {
        const ShapelessBodies& shapeless = std::get<1>(image.effectorLoads);
        Require(shapeless.m_Listed.Size() <= slots, kSizes);
        RequireListed(shapeless.m_Slots, shapeless.m_Listed.Size(),
                      [&](uint slot) { return shapeless.m_Listed[slot]; });
    }

    void CheckBreakables() const {
        const auto& [tracked, knocks, unsettled] = image.breakables;
        const auto& clusters = std::get<1>(tracked);
        Require(clusters.size() <= slots, kSizes);
        RequireBelow(unsettled, slots);
        for (const Knock& knock : knocks) Require(knock.slot < slots, kRange);
        for (uint slot = 0; slot < slots; ++slot) {
            const bool breakable =
                std::get<0>(image.editor)[slot].breakable || (bodies.surfaces[slot].flags & kBodyBreakable) != 0;
            const bool hasCluster = slot < clusters.size() && clusters[slot];
            Require(hasCluster ? occupancy.bodies[slot] : !breakable, kLists);
            if (hasCluster) CheckCluster(*clusters[slot]);
        }
    }

    void CheckCluster(const Cluster& cluster) const {
        try {
            Check(cluster.glue);
            if (cluster.shatter) Check(*cluster.shatter);
        } catch (const std::invalid_argument& error) {
            Require(false, error.what());
        }
        const std::size_t count = cluster.members.size();
        Require(cluster.shatter ? count == 0 : count > 0, kSizes);
        for (const Member& member : cluster.members) Require(member.mass.volume > 0, "a piece has no volume");
        for (const Bond& bond : cluster.bonds) {
            const auto [a, b] = bond.members;
            Require(a < count && a < b && (b < count || bond.IsAnchor()) && bond.area > 0, kRange);
        }
    }

    static Array<Manifold> Scrub(const Image& image) {
        const Contacts& contacts = image.contacts;
        Array<Manifold> scrubbed;
        scrubbed.Extend(contacts.Manifolds().Size(), {});
        for (const Contact& contact : contacts.m_Contacts) {
            contacts.ForEachManifold(contact, [&](uint index, uint pointCount) {
                Manifold& manifold = scrubbed[index] = contacts.Manifolds()[index];
                for (uint i = 1; i < kMaxManifoldPoints; ++i) {
                    const float mark = manifold.points[i].lands;
                    if (pointCount == 1) manifold.points[i] = {};
                    const bool marked =
                        i <= kMarkOfB && mark != 0 && IsMark(image.bodies, contact.bodies[i - kMarkOfA], mark);
                    manifold.points[i].lands = marked ? mark : 0;
                }
            });
        }
        return scrubbed;
    }
};

void CheckImage(Image& image, StateReader& reader, Occupancy& occupancy) {
    StateAccess::Soundness check{image, reader, occupancy};
    reader.Enter("bodies");
    check.CheckBodies();
    reader.Enter("colliders");
    check.CheckColliderUses();
    reader.Enter("forces");
    check.CheckEntries(image.forces);
    reader.Enter("targets");
    check.CheckEntries(image.targets);
    reader.Enter("joints");
    check.CheckJoints();
    reader.Enter("ignored pairs");
    check.CheckPairs(image.ignoredPairs);
    reader.Enter("contacts");
    check.CheckContacts();
    reader.Enter("stepper");
    check.CheckStepper();
    reader.Enter("particles");
    check.CheckParticles();
    reader.Enter("characters");
    check.CheckCharacters();
    reader.Enter("sensors");
    check.CheckSensors();
    reader.Enter("effectors");
    check.CheckEffectors();
    reader.Enter("breakables");
    check.CheckBreakables();
}

Array<Manifold> ScrubbedManifolds(const Image& image) { return StateAccess::Soundness::Scrub(image); }

}  // namespace cairn::detail
