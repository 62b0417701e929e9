// The constants that both back ends use. A "size" is the thickness of a body, or of the thinner dynamic body of a
// pair. Speeds are given for a size of 1 m and go with the root of the size, as the speed of a fall does.

const float kPi = 3.14159265f;

// Limits that keep every product in the step finite.
const float kMaxLinearSpeed = 1e5f;   // m/s
const float kMaxAngularSpeed = 1e3f;  // rad/s

const float kLeastInertiaShare = 1e-4f;  // of the largest moment; a needle is thickened to what floats can resolve
const float kMaxEnergyGain = 1.02f;      // in a step of tumbling; it binds only at over a radian a step
const float kFinite = 1e30f;             // whatever is not below this has overflowed
const float kMaxEffect = 1e15f;          // of a load on a velocity: far past the limits, and finite when squared

// Collision detection.
const float kMarginPerSize = 0.02f;       // shapes this near have a manifold, so contacts exist before they bear load
const float kTouchPerSize = 0.004f;       // shapes this near touch, for events; they part at twice the distance
const float kReusePerSize = 0.004f;       // a manifold is kept until its bodies shift this far; well inside the margin
const float kBoundsSlackPerSize = 0.05f;  // room to move before the broad phase hears of it
const float kBoundsLookAhead = 2.0f;      // steps of travel that new bounds allow for
const float kFaceBiasPerSize = 0.001f;    // a later separating axis must win by this much, so ties do not flicker
const float kCenteredPerSize = 0.01f;     // points whose middle is this near a centre of mass share a blow evenly
const float kGrazePerSize = 0.002f;       // boxes must share a strip this wide to touch
const float kFaceCosine = 0.98f;          // an edge normal this near a face's gets the face's several points
const float kParallelCosine = 0.99f;      // capsules this near parallel lie along each other
const float kSeamPerSize = 0.004f;        // surfaces this near level are flush, and the edge between them is ignored
const float kStraightPerSize = 0.02f;     // over a move this short, a gap is taken to change steadily
const float kOvershootPerSize = 0.1f;     // how far turning may carry a step of a sweep past the hit
const float kUnevenRatio = 16.0f;         // of masses, beyond which one body sweeps the other along
const float kWidestBerthPerSize = 0.5f;   // that such a pair may have beyond its margin
const int kMaxSweepIterations = 16;       // a sweep that has not settled by then counts as a hit

// Patches between convex pieces.
const float kSnapCosine = 0.9998f;      // a normal this near a face's becomes the face's, so stacks stand straight
const float kReferenceBias = 1e-5f;     // of two faces that look along the normal, the second piece's wins ties
const float kLevelPerSize = 0.002f;     // points whose gaps differ by less than this all bear load
const float kDescentShare = 0.25f;      // of the stride: how far a raised point is likely to come down in a step
const float kDistinctPerSize = 0.005f;  // points nearer each other than this are one
const float kCrackPerSize = 0.0005f;    // faces count as this much wider, so no edge falls between two
const float kTrustedPerSize = 0.25f;    // overlap up to this deep is left the way that it was entered
const float kCapCosine = 0.94f;         // 20 degrees: from there a flat end may land on its face within a step
const float kSideCosine = 0.985f;       // 10 degrees: the same for the side of a tapered capsule
const float kLevelSine = 0.01f;         // a cap that is tilted less keeps its corners still, so its contacts last
const float kFlattestPerReach = 16.0f;  // a surface whose radius of curvature is greater than this is a flat

// Patches on a body of many pieces.
const float kInwardCosine = 0.1f;        // a normal that leans this far into a closed mesh comes from no real surface
const float kMergeCosine = 0.9995f;      // patches whose normals are this near share a manifold
const float kHeirCosine = 0.9f;          // a new manifold takes the forces of an old one whose normal is this near
const float kLean = 0.05f;               // tips a normal just enough to pick the highest end of what it touches
const float kGentleRisePerSize = 0.05f;  // ground that rises less than this under a body has no edge to strike
const float kSkinPerSize = 0.02f;        // what keeps two open meshes apart, which have no inside to tell sides by
const float kInmatePerSize = 0.25f;      // a body this deep in a solid, or that pokes out by less, is in a room
const float kTopBias = 8.0f;             // a buried body leaves by the top, unless a way is so many times shorter

// The contact spring. Its static stiffness goes with the square of the first constant. Stacks are stable below
// the root of 2, where the push outruns the damping that two velocity passes give.
const float kSpringRadiansPerSubStep = 1.0f;
const float kPushPerStep = 0.3f;   // of the overlap, with no load; the same at any count, so tall stacks stop swaying
const float kSagAllowance = 1.5f;  // overlap up to this many times the sag is elastic, so swaying stays linear
const float kRecoveryRate = 8.0f;  // 1/s at which overlap dies away; under it, a sunken stack rises without a hop
const float kMaxPushSpeed = 1.0f;  // m/s; the fastest that overlap is recovered

// The rows of one manifold.
const float kLongestStep = 2.0f;    // times what each point would do alone; a flat slab needs 1.75
const float kPivotPerSize = 0.01f;  // the radius over which a single point resists twisting, so a ball stops spinning

// Restitution.
const float kBounceSpeed = 0.5f;     // m/s; slower impacts are inelastic, so that bouncing ends
const float kUnloadedShare = 0.25f;  // of the blow; a point that bears more already does not bounce
const float kBlockingSpeed = 1.0f;   // m/s; a contact that closes this fast holds back any later bounce of its bodies
const float kSameMoment = 0.02f;     // of a sub-step
const int kImpactIterations = 8;     // enough for a box that lands flat to leave flat
const int kMaxImpactSweeps = 16;     // links of a chain that an impact can cross in one sub-step, at least
const int kReboundSweep = 11;        // of a landing; by then a plank that lands on two supports has stopped level
const int kLandingSweeps = 14;       // which leaves two for its friction, and two for what it strikes next

// Sub-stepping; see effort.inl.
const float kFastPerSize = 0.25f;          // a body that goes farther than this in a sub-step is fast
const float kAllowedStrain = 0.004f;       // load * h^2 / size: about how far a contact sinks, as a share of size
const float kAllowedSway = 0.3f;           // strain * depth^2; a column buckles at about 2
const float kEffortDecay = 0.93f;          // a step; effort rises at once and falls slowly
const float kEffortHysteresis = 0.9f;      // it falls while the need is under this share of the next count down
const float kIslandWorkLimit = 131072.0f;  // contacts * sub-steps above which an island gets no extra effort
const uint kContactsPerJoint = 3u;         // that take as long to solve

// Particles.
const int kMaxPathSamples = 16;       // only a path that grazes a piece takes more than three
const uint kBucketsPerParticle = 4u;  // most cells that are looked at are empty, and should be seen to be

// Sleep.
const float kSleepSpeed = 0.05f;  // m/s, of the fastest point of a body
const float kTimeToSleep = 0.5f;  // s
