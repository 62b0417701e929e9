#version 460
#extension GL_GOOGLE_include_directive : require
// Finds the planes that each particle may come to in this step, and joins its set to the islands of their bodies.
#include "step.glsl"

#include "pieces/placement.glsl"

#include "broad_phase/walk.glsl"
#include "contacts/materials.glsl"
#include "islands/forest.glsl"
#include "particles/tangent.glsl"

// Beyond this a particle takes its set to the CPU. A node counts as 1, and a piece as more.
const uint kMostEffort = 8000u;
const uint kEffortPerPiece = 40u;

struct Found {
    uint body, piece;
    Tangent plane;
    vec3 arm;
};

ParticleTerms particle;
ParticleState state;
SetTerms terms;

Found found[kMaxPlanes];
uint foundCount = 0u;
float horizon = 1.0;  // the share of its path after which the particle has been turned aside by a hit
uint effort = 0u;
uint news = 0u;  // flags for the set

vec3 CenterOf(uint body) { return states.at[body].center - state.position; }
bool StandsStill(uint body) { return !IsDynamic(body) && !IsAwake(body); }

// Whether a piece lies behind a plane that the particle already cannot pass.
bool Hides(Found known, uint body, Convex piece) {
    return (known.body == body || (StandsStill(known.body) && StandsStill(body))) &&
           Extent(piece, known.plane.normal) + known.plane.gap + terms.radius < kLevelPerRadius * terms.radius;
}

// With no room left, it takes the place of the farthest.
void Keep(Found latest) {
    uint place = foundCount;
    float farthest = latest.plane.gap;
    for (uint i = 0u; i < foundCount && foundCount == kMaxPlanes; ++i) {
        place = found[i].plane.gap > farthest ? i : place;
        farthest = max(farthest, found[i].plane.gap);
    }
    if (place < kMaxPlanes) found[place] = latest;
    foundCount = min(foundCount + 1u, kMaxPlanes);
}

void Offer(Found latest, Convex piece) {
    bool hidden = false;
    for (uint i = 0u; i < foundCount; ++i) hidden = hidden || Hides(found[i], latest.body, piece);
    if (hidden) return;
    uint kept = 0u;
    for (uint i = 0u; i < foundCount; ++i) {
        Found known = found[i];
        if (!Hides(latest, known.body, PlacedPiece(known.body, known.piece, CenterOf(known.body))))
            found[kept++] = known;
    }
    foundCount = kept;
    Keep(latest);
}

void Forget(uint body) {
    uint kept = 0u;
    for (uint i = 0u; i < foundCount; ++i) {
        if (found[i].body != body) found[kept++] = found[i];
    }
    foundCount = kept;
}

bool Crosses(vec3 from, vec3 way, vec3 slack, Aabb box) {
    vec3 rate = 1.0 / mix(way, vec3(1e-12), lessThan(abs(way), vec3(1e-12)));
    vec3 first = (box.low - slack - from) * rate;
    vec3 second = (box.high + slack - from) * rate;
    return max(Largest(min(first, second)), 0.0) <= min(Smallest(max(first, second)), 1.0);
}

void MeetBody(uint body, vec3 ownTravel) {
    vec3 center = CenterOf(body);
    // From afar, the body's turning must not seem to bend the path more than it can move the surface.
    vec3 arm = LimitLength(-center, dynamics.at[body].extent + terms.radius);
    vec3 travel = ownTravel - PointMotion(VelocityOf(states.at[body]), arm) * frame.params.timeStep;
    float margin = MarginAlong(travel, terms.radius, frame.params.fallDistance);
    Affine place = PlaceOf(body, center);
    mat3 toBody = inverse(place.linear);
    vec3 slack = (terms.radius + margin) / abs(FormOf(body).scale);

    // A centre that is inside a mesh or under the ground leaves by the nearest face.
    Found exit = Found(body, kNone, Tangent(vec3(0.0), kFinite, 0.0), -center);
    float nearest = kFinite;
    bool buried = false;
    uint next = FirstNode(body);
    for (; next < EndNode(body) && effort < kMostEffort; ++effort) {
        PieceNode node = NodeOf(body, next);
        bool crosses = Crosses(toBody * -place.origin, toBody * travel, slack, node.box);
        bool meets = crosses && node.after == next + 1u;
        next = crosses ? next + 1u : node.after;
        if (meets) {
            effort += kEffortPerPiece;
            Convex piece = PlacedPiece(body, node.piece, center);
            float start;
            Tangent plane = FindTangent(piece, travel, terms.radius, margin, start);
            buried = buried || IsWithinSolid(piece, vec3(0.0));
            if (start < nearest) {
                float depth = dot(piece.center, piece.front);
                nearest = start;
                exit.piece = node.piece;
                exit.plane = Tangent(piece.front,
                                     piece.behind != kBehindAir && depth > 0.0 ? -depth - terms.radius : kFinite, 0.0);
            }
            if (plane.gap < kFinite) Offer(Found(body, node.piece, plane, travel * plane.time - center), piece);
        }
    }
    if (buried && exit.plane.gap < kFinite) {
        Forget(body);
        Keep(exit);
    }
    for (uint i = 0u; i < foundCount; ++i) {
        Tangent plane = found[i].plane;
        if (found[i].body == body && max(plane.gap, 0.0) + dot(travel, plane.normal) < -margin)
            horizon = min(horizon, plane.time + margin / length(travel));
    }
}

// Two sets cannot both move a body in one dispatch.
void Neighbor(uint body) {
    news |= kSetHeld;
    if (IsMovingKinematic(body) || (scratch.at[body].marks & kBodyReshaped) != 0u) news |= kSetRestless;
    if (!IsDynamic(body)) return;
    uint rival = atomicCompSwap(scratch.at[body].particleSet, 0u, particle.owner + 1u);
    if (rival == particle.owner + 1u) return;
    if (rival != 0u) news |= kSetOnHost;
    uint anchor = atomicCompSwap(setOutcomes.at[particle.owner].anchor, 0u, body + 1u);
    if (anchor != 0u) Join(anchor - 1u, body);
}

bool CanMeet(uint body) {
    BodySurface surface = surfaces.at[body];
    return HasShape(surface) && (surface.flags & kBodySensor) == 0u && (terms.group & surface.mask) != 0u &&
           (surface.group & terms.mask) != 0u && body != particle.carrier &&
           (particle.inverseMass > 0.0 || IsDynamic(surface));
}

void Search() {
    vec3 travel = state.velocity * frame.params.timeStep;
    float range = terms.radius + MarginAlong(travel, terms.radius, frame.params.fallDistance);
    Aabb box = Swept(Grown(Aabb(state.position, state.position), range), travel);
    uint next = frame.bodyCount > 0u && terms.mask != 0u ? 0u : kNone;
    for (; next != kNone && effort < 2u * kMostEffort; ++effort) {
        TreeNode node = NodeAt(next);
        bool overlaps = Overlap(box, node.box);
        next = NextNode(node, overlaps);
        uint body = leaves.at[node.lastLeaf].value;
        if (overlaps && node.split == kNone && CanMeet(body)) {
            if ((surfaces.at[body].flags & kBodyNeedsHost) != 0u && surfaces.at[body].shape.type == kShapeGeneral &&
                details.at[body].form.endNode == 0u) {
                effort = max(effort, kMostEffort);  // the device does not have its shape
            }
            MeetBody(body, travel);
            if (effort >= kMostEffort) Neighbor(body);
        }
    }
    if (effort >= kMostEffort) news |= kSetOnHost;
}

SurfacePlane PlaneOf(Found known, uint round) {
    float mark = known.piece == kNone ? 0.0 : float(pieces.at[known.piece].material);
    PairMaterial pair = Combine(MaterialOf(known.body, mark), terms.material);
    vec3 normal = known.plane.normal;
    vec3 belt = VelocityAlongSurface(pair, normal);
    vec3 surface = belt + PointMotion(VelocityOf(states.at[known.body]), known.arm);
    float friction = FrictionAt(pair, length(cross(state.velocity - surface, normal)), frame.params);
    if (belt != vec3(0.0) && (terms.flags & kSetAwake) != 0u) news |= kSetRestless;
    return SurfacePlane(known.body, round, kNone, known.plane.gap, known.arm, round == kNone ? surface : belt,
                        NewParticleContact(normal, particle.mass, particle.mass, friction, pair.restitution,
                                           -dot(normal, frame.params.gravity)));
}

void main() {
    uint index;
    if (!TakeItem(index)) return;
    particle = particles.at[index];
    state = particleStates.at[index];
    terms = sets.at[particle.owner];
    if (particle.carrier != kNone) Neighbor(particle.carrier);
    if (particle.carrier == kNone || IsDynamic(particle.carrier)) Search();

    bool stores = (terms.flags & kSetOnHost) == 0u;
    uint count = 0u;
    uint rounds = 0u;
    uint lastDynamic = kNone;
    for (uint i = 0u; i < foundCount; ++i) {
        Found known = found[i];
        if (known.plane.time <= horizon) {
            Neighbor(known.body);
            if (IsDynamic(known.body) && known.body != lastDynamic) {
                lastDynamic = known.body;
                ++rounds;
            }
            SurfacePlane plane = PlaneOf(known, IsDynamic(known.body) ? rounds - 1u : kNone);
            if (stores) planes.at[index * kMaxPlanes + count++] = plane;
        }
    }
    if (stores) particleWork.at[index].planeCount = count;
    if (news != 0u) atomicOr(setOutcomes.at[particle.owner].flags, news);
    if (rounds > 0u) atomicMax(setOutcomes.at[particle.owner].touchRounds, rounds);
}
