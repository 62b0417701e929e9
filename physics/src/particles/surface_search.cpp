#include "particles/surface_search.h"

#include "collision/link_materials.h"
#include "world/materials.h"

#include <algorithm>
#include <optional>
#include <tuple>

namespace cairn::detail {
namespace {

// FindSeparation() of a point, with a short cut for boxes, capsules and balls.
Separation Clearance(const Convex& piece, const Vec3& point, const Vec3& hint) {
    if (piece.kind != Convex::Kind::Box || piece.uneven) {
        return FindSeparation(piece, Convex::Point(point), {.hint = hint});
    }
    const Mat3& axes = piece.place.linear;
    const float scale = Length(axes.x);
    const Vec3 local = MultiplyTransposed(axes, point - piece.place.origin) / scale;
    const Vec3 excess = Abs(local) - piece.halfExtents * scale;
    const float least = Largest(excess);
    Vec3 out = Max(excess, Vec3(0));
    const float distance = least > 0 ? Length(out) : least;
    if (!(distance > 0)) out[least == excess.y ? 1 : (least == excess.x ? 0 : 2)] = 1;
    const Vec3 normal = UnitOf(Multiply(axes, out * Vec3(Sign(local.x), Sign(local.y), Sign(local.z))));
    return {normal, distance - piece.radius, point - normal * (distance - piece.radius)};
}

// A plane that touches a piece, and how a particle's path from the origin lies to it.
struct Tangent {
    Vec3 normal;
    float gap;   // at the start of the path
    float time;  // the share of the path at which it is the piece's nearest
};

// The plane where the path first touches the piece; or else one that the whole path clears, so that a near miss is not
// taken for a hit; or none, if it stays a margin away. The gap is convex in time, so Newton's method never steps past
// the one that it seeks.
std::optional<Tangent> FindTangent(const Convex& piece, const Separation& start, const Vec3& travel, float radius,
                                   float margin) {
    Tangent closing{start.normal, start.distance - radius, 0};
    float latest = 1;
    for (int sample = 0; sample < kMaxPathSamples; ++sample) {
        const float approach = Max(-Dot(travel, closing.normal), 0.0f);
        if (!(closing.gap - approach < margin)) return std::nullopt;
        const float gapThen = closing.gap - approach * closing.time;
        const bool clears = closing.gap >= approach;
        if (gapThen < (clears ? 2 * margin : kLevelPerRadius * radius)) break;
        float time = (closing.gap - (clears ? margin : 0)) / approach;
        if (time >= latest) time = 0.5f * (closing.time + latest);
        const Separation there = Clearance(piece, travel * time, closing.normal);
        const Tangent next{there.normal, there.distance - radius - Dot(travel, there.normal) * time, time};
        if (next.gap >= 0) {
            closing = next;
        } else {
            latest = time;  // it is past the nearest point, and the start lies behind that plane
        }
    }
    const bool arrived = closing.gap + Dot(travel, closing.normal) * closing.time < 2 * margin;
    return arrived ? std::optional(closing) : std::nullopt;
}

PairMaterial MaterialAgainst(const PhysicsMaterial& surface, const ParticleSettings& particles) {
    return Combine(surface,
                   PhysicsMaterial{.dynamicFriction = particles.friction, .restitution = particles.restitution});
}

}  // namespace

bool CanCollide(const ParticleSettings& particles, const BodySurface& body) {
    return HasShape(body) && (body.flags & (kBodySensor | kBodyElsewhere)) == 0 &&
           (particles.collisionGroup & body.mask) != 0 && (body.group & particles.collisionMask) != 0;
}

void SurfaceSearch::FindBodies(const ParticleSettings& settings, const Aabb& box) {
    m_Slots.Clear();
    for (const Bvh& tree : m_World.trees.Trees()) tree.FindOverlaps(box, m_Slots);
    m_Slots.RemoveIf([&](uint slot) { return !CanCollide(settings, m_Bodies.surfaces[slot]); });
    std::ranges::sort(m_Slots);
}

PosedGeometry SurfaceSearch::Place(uint body, const Pose& pose, const Vec3& origin) const {
    const Form& form = m_Bodies.forms[body];
    return {form.geometry, Compose(Pose{pose.position - origin, pose.rotation}, form.pose), form.scale};
}

void SurfaceSearch::FindContacts(const ParticleSet& set, uint index, Array<SurfaceContact>& contacts) {
    const Particle& particle = set.particles[index];
    const uint carrier = particle.attachment == kNone ? kNone : set.attachments[particle.attachment].body;
    if (carrier != kNone && !IsDynamic(m_Bodies.surfaces[carrier])) return;
    const StepParameters& parameters = m_World.parameters;
    const float radius = set.settings.radius;
    const auto marginFor = [&](const Vec3& travel) { return MarginAlong(travel, radius, parameters.fallDistance); };

    const Vec3 travel = particle.velocity * parameters.timeStep;
    FindBodies(set.settings, Swept(Grown({particle.position, particle.position}, radius + marginFor(travel)), travel));
    m_Found.Clear();
    m_Horizon = 1;
    for (const uint body : m_Slots) {
        if (body == carrier || (particle.IsPinned() && !IsDynamic(m_Bodies.surfaces[body]))) continue;
        const BodyState& state = m_Bodies.states[body];
        const Vec3 center = state.center - particle.position;
        // From afar, the body's turning must not seem to bend the path more than it can move the surface.
        const Vec3 arm = LimitLength(-center, m_Bodies.dynamics[body].extent + radius);
        const Vec3 relative = travel - PointMotion(VelocityOf(state), arm) * parameters.timeStep;
        Meet({index, body, center, relative, radius, marginFor(relative)},
             Place(body, PoseOf(state), particle.position));
    }

    m_Found.RemoveIf([&](const Found& found) { return found.time > m_Horizon; });
    // A plane may also hide a piece that was nearer at the start.
    for (uint i = 0; i < m_Found.Size(); ++i) {
        const Found& found = m_Found[i];
        if (!IsHidden(found.contact.body, found.piece, radius, m_Found.Slice(i + 1, m_Found.Size() - i - 1))) {
            contacts.Push(WithMaterial(found, set));
        }
    }
}

SurfaceContact SurfaceSearch::WithMaterial(const Found& found, const ParticleSet& set) const {
    SurfaceContact contact = found.contact;
    const PairMaterial pair = MaterialAgainst(MaterialOf(m_Bodies, contact.body, found.piece.material), set.settings);
    contact.friction = pair.dynamicFriction;
    contact.restitution = pair.restitution;
    if ((m_Bodies.surfaces[contact.body].flags & kBodyHasMaterial) == 0) return contact;
    contact.belt = VelocityAlongSurface(pair, contact.normal);
    const Vec3 motion = set.particles[contact.particles[0]].velocity - contact.belt -
                        PointMotion(VelocityOf(m_Bodies.states[contact.body]), contact.arm);
    contact.friction = FrictionAt(pair, Length(Cross(motion, contact.normal)), m_World.parameters);
    return contact;
}

void SurfaceSearch::Meet(const Pass& pass, const PosedGeometry& body) {
    const float range = pass.radius + pass.margin;
    body.FindParts(body.LocalBox(Swept({Vec3(-range), Vec3(range)}, pass.travel)), m_Pieces);
    m_Candidates.Clear();
    for (uint i = 0; i < m_Pieces.Size(); ++i) {
        const Convex& piece = m_Pieces[i];
        const bool flat = piece.kind == Convex::Kind::Triangle;
        const Vec3 hint = flat ? piece.front * -Sign(Dot(piece.center, piece.front)) : Normalized(-piece.center);
        m_Candidates.Push({Clearance(piece, Vec3(0), LengthSquared(hint) > 0.5f ? hint : Vec3(0, 1, 0)), i});
    }
    if (m_Candidates.IsEmpty()) return;
    std::ranges::sort(m_Candidates, {}, [](const Candidate& c) { return std::tuple(c.start.distance, c.piece); });

    // A centre that is inside a mesh or under the ground leaves by the nearest face.
    const Convex& nearest = m_Pieces[m_Candidates[0].piece];
    const float depth = Dot(nearest.center, nearest.front);
    if (nearest.behind != Convex::Behind::Air && depth > 0 && body.Locate(Vec3(0))) {
        m_Found.Push({{{pass.particle}, pass.body, nearest.front, -depth - pass.radius, -pass.center}, nearest, 0});
        return;
    }

    for (const Candidate& candidate : m_Candidates) {
        const Convex& piece = m_Pieces[candidate.piece];
        if (IsHidden(pass.body, piece, pass.radius, m_Found)) continue;
        const std::optional<Tangent> plane = FindTangent(piece, candidate.start, pass.travel, pass.radius, pass.margin);
        if (!plane) continue;
        const Vec3 meeting = pass.travel * plane->time;
        m_Found.Push(
            {{{pass.particle}, pass.body, plane->normal, plane->gap, meeting - pass.center}, piece, plane->time});
        if (Max(plane->gap, 0.0f) + Dot(pass.travel, plane->normal) < -pass.margin) {
            m_Horizon = Min(m_Horizon, plane->time + pass.margin / Length(pass.travel));
        }
    }
}

// Whether a piece lies behind a plane that the particle already cannot pass. That leaves out the edges between level
// triangles and between flush boxes, which would trip it.
bool SurfaceSearch::IsHidden(uint body, const Convex& piece, float radius, std::span<const Found> known) const {
    const auto standsStill = [&](uint slot) {
        return !IsDynamic(m_Bodies.surfaces[slot]) && !IsAwake(m_Bodies.surfaces[slot]);
    };
    return std::ranges::any_of(known, [&](const Found& found) {
        const SurfaceContact& plane = found.contact;
        if (plane.body != body && !(standsStill(plane.body) && standsStill(body))) return false;
        return piece.Extent(plane.normal) + plane.gap + radius < kLevelPerRadius * radius;
    });
}

bool SurfaceSearch::StopTunneling(ParticleSet& set, uint index) {
    Particle& particle = set.particles[index];
    const ParticleSettings& settings = set.settings;
    const Vec3 travel = particle.position - particle.previous;
    if (!MayHaveTunneled(particle, settings)) return false;

    struct Strike {
        uint body;
        float time;
        Vec3 place, normal;  // where the particle stops, from where it began
        Vec3 anchor;         // where its centre would have entered, in the frame of the body's state
    };
    std::optional<Strike> first;
    FindBodies(settings, Swept({particle.previous, particle.previous}, travel));
    for (const uint body : m_Slots) {
        if (IsDynamic(m_Bodies.surfaces[body])) continue;
        const PosedGeometry now = Place(body, PoseOf(m_Bodies.states[body]), particle.previous);
        const Vec3 from = Place(body, m_Bodies.previousPoses[body], particle.previous).LocalPoint(Vec3(0));
        const Ray ray{from, now.LocalPoint(travel) - from};
        if (LengthSquared(ray.direction) == 0) continue;
        const std::optional<SurfaceHit> hit = now.geometry->Raycast(ray, first ? first->time : 1);
        if (!hit || now.geometry->Locate(from)) continue;  // one that began inside is on its way out

        const Affine place = ToAffine(now.pose, now.scale);
        const Vec3 normal = now.PlacedNormal(hit->normal);
        const float approach = Max(-Dot(Multiply(place.linear, ray.direction), normal), kTiny);
        const float touch = Max(hit->distance - settings.radius / approach, 0.0f);
        first = Strike{body, hit->distance, Apply(place, from + ray.direction * touch), normal,
                       Apply(m_Bodies.forms[body].PlaceAt(IdentityPose()), from + ray.direction * hit->distance)};
    }
    if (!first) return false;

    const BodyState& state = m_Bodies.states[first->body];
    const PairMaterial pair = MaterialAgainst(MaterialAt(m_Bodies, first->body, first->anchor, m_Pieces), settings);
    particle.position = particle.previous + first->place;
    particle.remainder = Vec3(0);
    const Vec3 velocity = particle.velocity - PointMotion(VelocityOf(state), particle.position - state.center) -
                          VelocityAlongSurface(pair, first->normal);
    const float speed = Dot(velocity, first->normal);
    const float push = -Min(speed, 0.0f) * (1 + pair.restitution);
    const float drag = pair.dynamicFriction * push;
    particle.velocity += first->normal * push - LimitLength(velocity - first->normal * speed, Max(drag, kTiny));
    return true;
}

}  // namespace cairn::detail
