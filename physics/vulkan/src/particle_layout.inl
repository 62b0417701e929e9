// Particle sets as the shaders see them. Each has a workgroup. Their records lie one set after another, and name
// particles by their numbers within the set. Members that have no comment are as in particles/particle_set.h.

const uint kMaxPlanes = 6u;  // that hold one particle; it keeps the nearest

// A set that passes any of these goes to the CPU.
const uint kMaxPartners = 64u;   // bodies that it may touch or is attached to: one for each invocation
const uint kMaxTouches = 2048u;  // contacts with dynamic bodies
const uint kMaxTouchesEach = 512u;
const uint kMaxPairColors = 32u;

struct Span {
    uint first, end;
};

const uint kSetAwake = 1u;
const uint kSetRestless = 2u;  // it may not sleep in this step
const uint kSetHeld = 4u;      // by a pin, an attachment or a possible contact
const uint kSetLoaded = 8u;    // by effectors
const uint kSetOnHost = 16u;
const uint kSetCrowded = 32u;  // its pairs did not fit, so the step must run again without it
const uint kSetSimulated = 64u;

// Where a set's records are.
struct SetPlace {
    Span particles, springs, bends, holds;
    Span springPhases, bendPhases;  // the items of one phase share no particle
    Span pairs, buckets;            // both are empty unless its particles collide with each other
};

// What the host says of a set, in every step.
struct SetTerms {
    SetPlace place;
    uint flags;
    uint pairCount;
    uint group, mask;
    Material material;
    float radius, damping, mostStiffness;
    uint divisions;  // of each of the world's sub-steps
    uint divisionsPerDispatch;
};

// What a step finds. It starts as zeros.
struct SetOutcome {
    uint flags;
    uint anchor;  // one more than the slot of any dynamic neighbour, whose island is the set's
    uint touchRounds;
    uint pairCount, pairColors;
    uint fastestBits, overlapBits;          // the first is squared
    uint colorStarts[kMaxPairColors + 1u];  // in `pairOrder`
};

struct ParticleTerms {
    uint owner;    // the set
    uint carrier;  // the body that it is attached to, or kNone
    float mass, inverseMass, bonds;
    Vec3 home;
};

struct ParticleState {
    Vec3 position, velocity, remainder;
};

struct SpringTerms {
    uint a, b;
    float restLength, stiffness, damping, breakForce;
};

struct SpringState {
    float tension;
    uint torn;
};

struct BendTerms {
    uint particles[3];
    float share, stiffness;
};

struct PairState {
    uint a, b;
    float gap;
    Vec3 stretch;
};

// An attachment. Those of one body lie together.
struct HoldTerms {
    uint particle, body;
    Vec3 anchor;
};

// Each set has kMaxPartners of these, in no order.
struct NeighborState {
    uint body;  // or kNone
    Twist acceleration;
};

// The rest last for one step. Their members are as in ParticleMotion and Coupling.

struct ParticleWork {
    Vec3 velocity, shift;
    float inverseMass;
    Vec3 startVelocity, change, unconstrained;  // the last is the sum of the others
    ParticleDrive drive;
    uint planeCount;

    Vec3 searchedShift;  // when pairs were last sought
    uint nextInBucket;
    uint bid, colors;  // as in BodyScratch
};

// A contact of a particle with a body.
struct SurfacePlane {
    uint body;
    uint round;  // kNone unless the body is dynamic, and then the count of the particle's earlier such bodies
    uint next;   // with the same body, by rising round, or kNone
    float startGap;
    Vec3 arm;
    Vec3 belt;  // with the body's own motion too, unless it is dynamic
    ParticleContact contact;
};

struct PairWork {
    uint a, b;
    uint color;
    Vec3 span;
    ParticleContact contact;
};

struct HoldWork {
    Vec3 startArm, arm, span, jump;
};

struct PartnerWork {
    uint body;  // or kNone
    uint firstTouch;
    Span holds;
    Mobility mobility;
    Twist velocity, startVelocity, displacement, kick, drift, given;
};
