// Joints as the shaders see them. The host colours them, since only an edit changes which bodies they tie.

const uint kMaxJointColors = 32u;  // a body with more joints goes to the CPU
const uint kHardSweeps = 8u;       // in a sub-step, over an island whose joints would sag

// Such an island goes to the CPU's exact solve if it has so many rigid joints, or once a joint has opened by this share
// of its reach. It stays there for as long as it would sag.
const uint kRigidJointsOfBeam = 3u;
const float kMostSweptError = 0.005f;

const uint kJointCrossed = 1u;
const uint kJointRailed = 2u;
const uint kJointFlutters = 4u;
const uint kJointLeaf = 8u;
const uint kJointBreakable = 16u;
const uint kJointRigid = 32u;  // it locks every turn, or a servo holds one

struct JointEndTerms {
    uint body;  // kNone for the world
    Pose frame;
    float partners;   // of that body
    float leastMass;  // see LeastMassAtArm()
};

// What only an edit changes. The members are as in JointRecord and JointLink.
struct JointTerms {
    JointEndTerms ends[2];
    uint flags, locked, driven;
    uint color;
    uint firstRow, rowCount;  // one for each coordinate that is locked or driven
    uint minSubSteps;
    float tilt, oval;
    float span, ratio, linkedMass;  // the first is its length
    float maxImpulse, maxMoment;    // in a step
};

const uint kJointSolved = 1u;  // in the last step
const uint kJointUnsolved = 2u;
const uint kJointMotoring = 4u;
const uint kJointHard = 8u;
const uint kJointBroken = 16u;
const uint kJointFromHost = 32u;  // the CPU had it in the last step

// What a step changes.
struct JointState {
    uint flags;
    float error, strain, steadyStrain, steadyForce, lent;
    Vec3 force, torque;
};

struct RowTerms {
    uint coordinate;
    AxisTerms axis;
};

struct RowState {
    float force, load, bend;
    float position, springForce, motorForce;
};

// A dynamic body's joints: a part of `jointEnds`, where each is twice a joint's index, plus the body's side.
struct JointList {
    uint body;
    uint firstEnd, endEnd;
};

// The rest last for one step. Their members are as in the CPU's JointedBody and JointBundle.

struct JointedBody {
    Quat rotation;
    Symmetric3 tensor;
    Symmetric3 weighed;  // the tensor as its contacts see it, which follows in steps of kStaleShare
    Symmetric3 shed;     // what the latest sub-step took from that
    Vec3 inverseInertia, stepInverseInertia;
    Vec3 turned, across, tumbled;
    float pull, mostInertia;
};

const uint kEndFixed = 0u;
const uint kEndLed = 1u;  // by a kinematic body
const uint kEndFree = 2u;

struct JointEnd {
    uint body, motion;
    Pose frame;
    float arm, crowding;
};

struct JointWork {
    JointEnd ends[2];
    Mobility mobilities[2];
    Vec3 offset;
    float sagTime;
    uint whole, confined;
    TwistPair correction;
    Twist total;
};

struct RowWork {
    JointCoordinate coordinate;
    Gradient gradient;
    float coupling[kCoordinateCount];  // its row of the joint's matrix
    float least;                       // that its diagonal entry counts as
    JointDrive drive;
};
