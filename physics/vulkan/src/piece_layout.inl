// Shapes other than plain boxes, spheres and capsules, as the shaders see them. Each is a tree of convex pieces.
//
// All these records lie in one buffer, each at a multiple of its own size, so an index is all that a link needs.

// A pair with more pairs of pieces near each other, or a longer search for them, goes to the CPU.
const uint kMaxPiecePairs = 2048u;
const uint kMaxPieceVisits = 30000u;
const uint kMaxManifoldsPerPair = 16u;

struct BodyForm {
    Pose pose;  // as in Form
    Vec3 scale;
    uint firstNode, endNode;  // equal for a plain shape
    uint firstMaterial;       // less 1; see Convex::material
};

// In depth-first order, so a search needs no stack.
struct PieceNode {
    Aabb box;
    uint after;  // the next node that is not below this one
    uint piece;  // kNone unless it is a leaf
};

// The values of Convex::Behind.
const uint kBehindAir = 0u;
const uint kBehindSolid = 1u;
const uint kBehindGround = 2u;

// The members are as in Convex.
struct Piece {
    Mat3 linear;
    float backing;
    uint behind;
    uint material;
    uint solid;  // kNone for a triangle
};

const uint kPieceTriangle = 0u;
const uint kPieceBox = 1u;
const uint kPieceHull = 2u;
const uint kPieceRings = 3u;  // the hull of two circles about Y
const uint kPieceBalls = 4u;  // or of two balls on it

// What a piece has that is no triangle.
struct Solid {
    Vec3 origin, center;
    Vec3 low, high;  // the corners of a box; or of each ring or ball, the radius as X and the height as Y
    float reach, radius, innerRadius;
    uint kind;
    uint hull;
    uint curved;
};

CAIRN_FN bool Rolls(CAIRN_IN(Solid) solid) { return solid.curved != 0u || solid.radius > 0.0f; }

const uint kRoughDirections = 27u;

struct Hull {
    uint starts[kRoughDirections];  // the vertex to climb from, for each of 3 x 3 x 3 directions
};

struct HullVertex {
    Vec3 position;
    uint firstEdge, endEdge;  // of those that leave it
};

struct HullEdge {
    uint to;
    uint face;    // on its left
    uint corner;  // of that face, at which it starts
};

struct HullFace {
    Vec3 normal;
    uint firstCorner, cornerCount;
};

// A plane that a probe rests on or is about to, as Footing in collision/patch_set.h.
struct Plane {
    Vec3 normal;
    float level, gap;
};

// Two pieces that may meet in this step. Their patch is about the probe's centre, with the world's axes.
struct PiecePair {
    uint contact;
    uint probe, ground;            // slots
    uint probePiece, groundPiece;  // kNone for a plain shape

    // These are as the pieces were first found to meet, and so can be read while the rest is changed.
    Plane plane;
    uint rank;    // the lower, the more firmly it holds the probe; kNone if it has no points
    uint hidden;  // not 0 if another plane covers it

    Patch found;
    float share;
    uint onFace, hits, rolls;
    uint materials[2];
    uint nextPoints;    // the next pair of pieces that shares its manifold, or kNone
    uint nextManifold;  // in the first of those: the first of the next manifold
};

// How a probe that is near both the top and another face of a height field is to leave it; see
// PartPairs::ChooseWayOut().
const uint kAnyWay = 0u;
const uint kByTop = 1u;
const uint kByFace = 2u;      // though it is in the ground
const uint kFromBeside = 3u;  // it is not

// What the passes over pieces note of a pair of bodies.
struct PairPlan {
    uint old;    // its last contact, or kNone
    uint kept;   // not 0 if its manifolds serve for another step
    uint first;  // the pair of pieces that leads its first manifold, or kNone
    uint wayOut;
};

const uint kMaxHulkTriangles = 8192u;  // a body with more goes to the CPU while there is a liquid

// What a liquid sees of a body: a Displacer, and where its geometry is.
struct Hulk {
    Vec3 center;
    float volume;
    float radius, share;
    uint firstTriangle, endTriangle;
};
