// The records that both back ends keep in arrays. Those that the vector solver reads are whole rows of four floats.

const uint kNone = 0xFFFFFFFFu;  // no body, contact or node
const int kMaxManifoldPoints = 4;

// In the order that Collide() sorts a pair by.
const uint kShapeNone = 0u;
const uint kShapeSphere = 1u;
const uint kShapeCapsule = 2u;
const uint kShapeBox = 3u;
const uint kShapeGeneral = 4u;  // anything else, which has pieces

// Every point within `radius` of a core box, centred on the centre of mass. A capsule's core is a segment along Y,
// and a sphere's a point. A general shape lies within its box and within its reach, and has no radius.
struct Shape {
    Vec3 halfExtents;
    float radius;
    uint type;
    float size;   // the least thickness
    float reach;  // the core's radius: how far the surface can advance for each radian turned
};

const uint kBodyDynamic = 1u;    // moved by forces
const uint kBodyKinematic = 2u;  // moved by its velocity alone; with neither flag a body is static
const uint kBodyAwake = 4u;      // the next step simulates it; a kinematic body is awake while it has velocity
const uint kBodyReportsContacts = 8u;
const uint kBodyBullet = 16u;
const uint kBodySensor = 32u;
const uint kBodyHooksContacts = 64u;
const uint kBodyFiltersPairs = 128u;
const uint kBodyHasMaterial = 256u;  // that says more than one friction, a restitution and their rules
const uint kBodyLocked = 512u;       // it is dynamic, and has an axis lock
const uint kBodyDormant = 1024u;     // the user has put it to sleep since the last step, so no edit is to wake it
const uint kBodyDisabled = 2048u;    // it has no other flag, and no shape
const uint kBodyBreakable = 4096u;   // it is glued or brittle
const uint kBodyElsewhere = 8192u;   // only while the CPU steps a share of the world: it is the device's

// Above those, the flags hold the two rules of combine.inl.
const uint kBodyFrictionRuleShift = 16u;
const uint kBodyRestitutionRuleShift = 20u;
const uint kBodyRuleMask = 7u;

// What a step changes.
struct BodyState {
    Vec3 center;   // of mass
    float effort;  // the sub-steps that its island needs, not rounded; 0 unless the body is dynamic
    Quat rotation;
    Vec3 linearVelocity;
    float restTime;  // seconds spent slow enough to sleep
    Vec3 angularVelocity;
    float subSteps;  // the count that its island last took
};

// How a body answers to forces. Mass terms, damping and gravity are 0 unless it is dynamic.
struct BodyDynamics {
    Vec3 inverseInertia;  // about the principal axes, which BodyState's rotation gives
    float inverseMass;
    Vec3 force;  // the user's, for this step
    float linearDamping;
    Vec3 torque;
    float angularDamping;
    float gravityScale;
    float size;        // as in Shape
    float extent;      // from the centre of mass to the farthest point
    float sleepSpeed;  // of that point, under which it rests; 0 if it never sleeps
};

// What collision detection needs. An unused slot has no shape and no flags.
struct BodySurface {
    Shape shape;
    float friction;
    float restitution;
    float mass;  // 0 unless it is dynamic
    uint group;
    uint mask;
    uint flags;
};

struct ManifoldPoint {
    Vec3 anchorA;  // on A's surface, in its frame
    float force;   // along the normal. Warm starts are forces, so they hold at any count of sub-steps
    Vec3 anchorB;
    // On the CPU, 1 in the first point of a manifold that may share a landing in this step. The next two points lend
    // theirs to MaterialMarks().
    float lands;
};

const uint kMarkOfA = 1u, kMarkOfB = 2u;  // those two points

// Where two shapes touch or are about to, and what the solver learned there in the last step.
struct Manifold {
    Vec3 normal;  // from A to B, in A's frame
    float friction;
    Vec3 frictionForce;  // on B, in the world's frame
    float twistTorque;
    float restitution;
    float size;
    float impulse;  // along the normal, over the whole of the last step
    float load;     // the relative acceleration that it has held off for two steps running, in m/s^2
    Pose builtAt;   // B as A saw it when the points were found
    float masses;   // of the two bodies together
    ManifoldPoint points[kMaxManifoldPoints];
};

// What is remembered of a pair whose bounds overlap. Its manifold means something only while pointCount is not 0.
struct PairCache {
    Vec3 axis;  // a unit vector from A to B, in the world's frame, along which they were last farthest apart
    uint pointCount;
};

// A manifold as an event reports it, in the world's frame.
struct Touch {
    Vec3 point;
    float depth;  // negative for a gap
    Vec3 normal;
};

struct StepParameters {
    Vec3 gravity;
    float timeStep;
    float fallDistance;  // |gravity| * timeStep^2
    float minSubSteps;
    float maxSubSteps;
    float meter;  // in the world's units; every constant that has a length in its unit is multiplied by it
};

// From the centre of mass to the farthest point.
CAIRN_HOT_FN float OuterReach(CAIRN_IN(Shape) shape) { return shape.reach + shape.radius; }

CAIRN_HOT_FN Pose PoseOf(CAIRN_IN(BodyState) state) { return Pose(state.center, state.rotation); }
CAIRN_HOT_FN Twist VelocityOf(CAIRN_IN(BodyState) state) { return Twist(state.linearVelocity, state.angularVelocity); }
CAIRN_HOT_FN bool IsDynamic(CAIRN_IN(BodySurface) body) { return (body.flags & kBodyDynamic) != 0u; }
CAIRN_HOT_FN bool IsAwake(CAIRN_IN(BodySurface) body) { return (body.flags & kBodyAwake) != 0u; }
CAIRN_HOT_FN bool IsElsewhere(CAIRN_IN(BodySurface) body) { return (body.flags & kBodyElsewhere) != 0u; }
CAIRN_HOT_FN bool HasShape(CAIRN_IN(BodySurface) body) { return body.shape.type != kShapeNone; }
