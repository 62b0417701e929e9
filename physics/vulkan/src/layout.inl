// The records and constants that the host and the shaders both see, in the dialect of physics/src/portable/. Every
// member is four bytes wide, so the scalar block layout is the same as that of C++.

const uint kGroupSize = 64u;      // invocations in every workgroup
const uint kMaxGroups = 65535u;   // along one axis of a dispatch, on any device
const uint kScanTile = 1024u;     // words that one workgroup scans
const uint kSortTile = 256u;      // entries that one workgroup sorts
const uint kRadixBits = 8u;       // of the key, in one pass of the sort
const uint kRadix = 256u;         // values of such a digit
const uint kMortonCells = 1024u;  // along each axis; three of these leave two bits of a key for the size class

// Contacts of one colour share no dynamic body, so they are solved at once.
const uint kMaxColors = 16u;
const uint kLeftOver = kMaxColors;           // in place of a colour: solved last, by mass splitting
const uint kSolvedInGroup = kLeftOver + 1u;  // in place of a colour: its island has a workgroup to itself

// Such an island has at most so many contacts, with a joint counted as several, and so many sub-steps. A dispatch takes
// it through a few of those, which keeps an invocation under lavapipe's 65,535 turns of all loops.
const uint kMaxGroupWork = 1024u;
const uint kGroupWorkPerJoint = 4u;
const float kMaxGroupSubSteps = 128.0f;
const uint kSubStepsPerDispatch = 2u;

// Particles take several dispatches for a sub-step of the world, if they divide it finely. Their number is above it.
const uint kPartShift = 16u;

// A range of items, with the workgroup counts that cover it. It starts as a VkDispatchIndirectCommand does.
struct Launch {
    uint groupsX, groupsY, groupsZ;
    uint first, count;
};

// Launches 0 to kSolvedInGroup are the constraints of each colour.
const uint kEachConstraint = kSolvedInGroup + 1u;
const uint kEachSplitBody = kSolvedInGroup + 2u;
const uint kEachPair = kSolvedInGroup + 3u;     // the first contact of each
const uint kEachContact = kSolvedInGroup + 4u;  // those, and then the further ones
const uint kEachOldContact = kSolvedInGroup + 5u;
const uint kEachPiecePair = kSolvedInGroup + 6u;
const uint kEachBody = kSolvedInGroup + 7u;
const uint kEachEdit = kSolvedInGroup + 8u;
const uint kEachGroupIsland = kSolvedInGroup + 9u;  // a whole workgroup for each
const uint kEachJoint = kSolvedInGroup + 10u;
const uint kEachJointedBody = kSolvedInGroup + 11u;
const uint kEachParticle = kSolvedInGroup + 12u;
const uint kEachSet = kSolvedInGroup + 13u;  // a whole workgroup for each
const uint kFirstJointColor = kSolvedInGroup + 14u;
const uint kLaunchCount = kFirstJointColor + kMaxJointColors;

CAIRN_FN uint DivideRoundingUp(uint count, uint divisor) { return (count + divisor - 1u) / divisor; }

CAIRN_FN Launch LaunchOver(uint first, uint count, uint itemsPerGroup) {
    uint groups = DivideRoundingUp(count, itemsPerGroup);
    uint rows = groups / kMaxGroups + 1u;
    return Launch(DivideRoundingUp(groups, rows), rows, 1u, first, count);
}

// Of the lists whose lengths only a step can find.
struct Capacities {
    uint contacts, piecePairs, constraints, landings, splitBodies, events, handovers;
};

// What a step finds out as it goes. The host fills in the launches that it knows, and reads the whole back.
struct Tally {
    Launch launches[kLaunchCount];
    Capacities wanted;  // whether or not there was room
    uint groups, groupItems;
    uint groupWork;  // contacts times sub-steps, in the islands that have a workgroup
    uint crowdedSets;
    uint searchCutShort;  // not 0 if a search of the tree was too long
};

CAIRN_FN bool Fits(CAIRN_IN(Capacities) wanted, CAIRN_IN(Capacities) room) {
    return wanted.contacts <= room.contacts && wanted.piecePairs <= room.piecePairs &&
           wanted.constraints <= room.constraints && wanted.landings <= room.landings &&
           wanted.splitBodies <= room.splitBodies && wanted.events <= room.events && wanted.handovers <= room.handovers;
}

// Where most bodies are, and how large. It affects the quality of the tree, never which pairs are found.
struct MortonGrid {
    Vec3 origin;
    float cellsPerMeter;
    float typicalWidth;
};

// What a world has needed so far. The passes and the arrays for the rest are left out.
const uint kUsesEvents = 1u;
const uint kUsesBounces = 2u;
const uint kUsesPieces = 4u;  // a body has a kShapeGeneral shape
const uint kUsesMaterials = 8u;
const uint kUsesLocks = 16u;
const uint kUsesJoints = 32u;
const uint kUsesHost = 64u;  // a body has kBodyNeedsHost
const uint kUsesPoses = 128u;
const uint kUsesFields = 256u;
const uint kUsesLiquids = 512u;
const uint kUsesParticles = 1024u;
const uint kUsesHandovers = kUsesHost | kUsesJoints | kUsesPieces | kUsesParticles;  // any one of them
const uint kUsesDetails =
    kUsesParticles | kUsesPieces | kUsesMaterials | kUsesLocks | kUsesPoses | kUsesLiquids;  // any one of them

// With none of these, a step is known to fit before it is solved, and from then on nothing reads the old manifolds.
const uint kKeepsOldManifolds = kUsesEvents | kUsesParticles | kUsesHost;

// The builds of the solver's passes. Each can do all that the one before it can.
const uint kPlainSolver = 0u;
const uint kRichSolver = 1u;  // with locks and materials
const uint kJointedSolver = 2u;

// What the host tells every pass.
struct Frame {
    StepParameters params;
    MortonGrid grid;
    Capacities room;
    uint bodyCount;  // of slots
    uint contactTableMask;
    uint apartPairCount;
    uint features;
    uint sleepingEnabled;
    uint colorLimit;  // how many colours a sweep has dispatches for
    uint impactSweeps;
    float subSteps;  // of all but the islands that have a workgroup
    uint fieldCount;
    Field fields[kMaxFields];
};

// Flags of BodySurface that only the device's copy has.
const uint kBodyNeedsHost = 1u << 24u;  // the CPU steps its island, and that of any body within its bounds
const uint kBodyKeptApart = 1u << 25u;  // from some other body; see `apartPairs`
const uint kBodyJointed = 1u << 26u;    // it is dynamic, and has a joint that acts

// What only some worlds need to know of a body.
struct BodyDetail {
    BodyForm form;
    Material material;
    uint locks;   // the bits of AxisLocks
    Vec3 axle;    // as in BodyLocks
    Pose origin;  // the user's frame, in that of BodyState
    uint hulk;    // kNone unless it has a shape, and there is a liquid
};

// Of the user's frame, for drawing. It is VulkanPose in the public header.
struct DrawnPose {
    Pose previous, current;
};

const uint kBodyDisturbed = 1u;  // its island must be awake in this step
const uint kBodyReshaped = 2u;   // its manifolds must be found again, and what it touches is disturbed
const uint kBodyBalanced = 4u;   // fields hold it up, so it may rest though nothing touches it
const uint kFootingSeen = 8u;    // the first of a bit for each footing: nothing hides some patch in its plane

struct BodyEdit {
    uint slot;
    uint marks;
    BodyState state;
    BodyDynamics dynamics;
    BodySurface surface;
};

const uint kFootingsPerBody = 6u;  // one for each way along each of the world's axes

// Starts each step as zeros. Floats that are not negative have the same order as their bits, which lets integer atomics
// find their maximum.
struct BodyScratch {
    uint marks;
    uint colors;       // a bit for each that its contacts have taken
    uint bid;          // the highest of this round of colouring
    uint splits;       // its contacts that are left over
    uint sum;          // its MotionSum, if it has any
    uint particleSet;  // one more than the slot of one that has it as a partner
    uint blowBits;     // how fast it is about to strike something, if it has joints
    uint firstImpact;  // see solver/contact_passes.glsl

    uint footings[kFootingsPerBody];  // the winning ballots; see contacts/footings.glsl
};

const uint kIslandAwake = 1u;
const uint kIslandCrowded = 2u;  // a contact has no colour
const uint kIslandOnHost = 4u;
const uint kIslandStruck = 8u;  // two of its bodies are about to bounce off each other
const uint kIslandHasParticles = 16u;
const uint kIslandYields = 32u;  // sweeps have failed to hold one of its joints
const uint kIslandFast = 64u;    // a body could pass what it is about to strike, within the step

// Kept at the slot of the island's root, and starts each step as zeros.
struct Island {
    uint flags;
    uint bodies, contacts, joints;  // each stops soon after kMostCounted
    uint rigidJoints;               // that have kJointRigid, likewise
    uint blows;                     // that its bodies are about to give the ground; see BlowsDue()
    uint neededSquaredBits, sagSquaredBits, lastEffortBits, minSubSteps;
    uint endItem;  // of its part of `groupItems`, as far as that is filled
};

const uint kBodySimulated = 1u;
const uint kBodyFellAsleep = 2u;
const uint kBodyLeadsIsland = 4u;  // true of one body in each island that is solved
const uint kBodyFitsGroup = 8u;    // its island could have a workgroup
const uint kBodyInGroup = 16u;     // and has one
const uint kBodyHeldHard = 32u;    // and takes kHardSweeps there
const uint kBodyOnHost = 64u;      // the CPU is to step it
const uint kBodyStirred = 128u;    // and to wake it first
const uint kBodyBends = 256u;      // it is the CPU's because sweeps would let its joints bend

// What the step does with a body.
struct Verdict {
    uint flags;
    float effort, subSteps;
};

// Where a pair stands between its Begin event and its End. The second step's impulse may be the rest of the hit.
const uint kApart = 0u;
const uint kTouching = 1u;
const uint kFirstStepOfTouch = 2u;
const uint kSecondStepOfTouch = 3u;

const uint kContactFurther = 1u;    // it is not the first of its pair
const uint kContactNeedsHost = 2u;  // the device cannot tell whether the pair touches
const uint kContactOnHost = 4u;     // the CPU has it, so the next step ignores this copy
const uint kContactFromHost = 8u;   // the CPU had it in the last step

// A pair whose bounds overlap, or a further manifold of one. Its manifold has the same index.
struct Contact {
    uint bodyA, bodyB;  // the lower slot first
    PairCache cache;
    uint color;     // kept from step to step, so that only new contacts need colouring
    uint touching;  // one of those above, in the pair's first contact
    uint flags;
    uint next;  // of the same pair, or kNone
    Vec3 rollingTorque;
};

CAIRN_FN Contact NewContact(uint bodyA, uint bodyB, uint flags) {
    return Contact(bodyA, bodyB, PairCache(Vec3(0.0f, 1.0f, 0.0f), 0u), kLeftOver, kApart, flags, kNone, Vec3(0.0f));
}

struct SortEntry {
    uint key, value;
};

// Split i lies between the sorted leaves i and i + 1. The node on its left has index 2i, and that on its right 2i + 1.
struct TreeNode {
    Aabb box;
    uint split;  // between its children; kNone for a leaf
    uint lastLeaf;
};

// See portable/integration.inl. A sweep reads the first four members.
struct Motion {
    float inverseMass;
    Symmetric3 inverseInertia;  // at the start of the step, along the world's axes, with its locks
    Twist velocity, displacement, kick, reaction;
    Twist unconstrained;
};

// A number with 32 bits on either side of the point, in two's complement.
struct Fixed {
    uint low, high;
};

// What the left-over contacts of a body have added to three of its twists in one sweep. Each has six components.
const uint kVelocitySum = 0u;
const uint kDisplacementSum = 6u;
const uint kReactionSum = 12u;
const uint kMotionSumSize = 18u;

struct MotionSum {
    uint body;
    Fixed components[kMotionSumSize];
};

struct StoredPoint {
    float tiltU, tiltV, startGap, slack;
};

// A ContactConstraint without its masses, which are over half of it. Each pass works them out again, to save memory.
struct StoredConstraint {
    uint bodyA, bodyB;
    uint traits;  // see solver/constraint.glsl
    Vec3 normal, tangentU, armA, armB;
    float pushRate, leak, friction, restitution, bounceSpeed;
    float firstArm;  // of its first point, which has one even if it is alone
    StoredPoint points[kMaxManifoldPoints];

    // What a sweep changes.
    float impulses[kMaxManifoldPoints];
    Vec3 frictionImpulse;
    float totalImpulse;
};

// What a constraint needs if either body has kBodyHasMaterial.
struct Traction {
    Vec3 surfaceVelocity;  // along the surface
    Rolling rolling;
};

// What one needs whose island has a workgroup.
struct GroupLanding {
    uint lands;
    Landing landing;
};

// A contact that the CPU is to take over.
struct Handover {
    uint old;  // its index
    Contact contact;
    Manifold manifold;
};

struct EventRecord {
    uint bodyA, bodyB;
    uint touching;  // as in Contact; kApart for an End
    float impulse;
    Touch touch;
    Vec3 insideA, insideB;  // just under each surface, in its body's frame
};
