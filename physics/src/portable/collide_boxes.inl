// Two boxes: the separating axis test, then one face clipped to another, or two edges crossed.

const int kMaxClippedPoints = 8;  // a quadrilateral cut by four lines

// In the frame of the reference face: x and y lie in it, and z is the height above it.
struct Polygon {
    Vec3 points[kMaxClippedPoints];
    int count;
};

// Keeps the part where x <= limit, and turns the frame a quarter, so that four calls clip to a rectangle.
CAIRN_HOT_FN void ClipAndTurn(CAIRN_INOUT(Polygon) source, CAIRN_INOUT(Polygon) result, float limit) {
    result.count = 0;
    if (source.count == 0) return;
    Vec3 from = source.points[source.count - 1];
    for (int i = 0; i < source.count; ++i) {
        Vec3 to = source.points[i];
        if ((from.x <= limit) != (to.x <= limit) && result.count < kMaxClippedPoints) {
            float share = (limit - from.x) / (to.x - from.x);
            result.points[result.count++] =
                Vec3(from.y + (to.y - from.y) * share, -limit, from.z + (to.z - from.z) * share);
        }
        if (to.x <= limit && result.count < kMaxClippedPoints) result.points[result.count++] = Vec3(to.y, -to.x, to.z);
        from = to;
    }
}

// Keeps the deepest point, the one farthest from it, and the one that adds most area on either side of those.
CAIRN_FN void ReduceToFour(CAIRN_INOUT(Polygon) polygon) {
    Vec3 deepest = polygon.points[0];
    for (int i = 1; i < polygon.count; ++i) {
        if (polygon.points[i].z < deepest.z) deepest = polygon.points[i];
    }
    Vec3 farthest = deepest;
    for (int i = 0; i < polygon.count; ++i) {
        if (LengthSquared(polygon.points[i] - deepest) > LengthSquared(farthest - deepest))
            farthest = polygon.points[i];
    }
    Vec3 left = deepest;
    Vec3 right = deepest;
    float leftArea = 0.0f;
    float rightArea = 0.0f;
    for (int i = 0; i < polygon.count; ++i) {
        float area = Cross(farthest - deepest, polygon.points[i] - deepest).z;
        if (area > leftArea) left = polygon.points[i];
        if (area < rightArea) right = polygon.points[i];
        leftArea = Max(leftArea, area);
        rightArea = Min(rightArea, area);
    }
    polygon.points[0] = deepest;
    polygon.points[1] = farthest;
    polygon.count = 2;
    if (leftArea > 0.0f) polygon.points[polygon.count++] = left;
    if (rightArea < 0.0f) polygon.points[polygon.count++] = right;
}

// The axes of the face with this index, on the positive or negative side: two tangents and the outward normal.
CAIRN_HOT_FN Mat3 FaceFrame(int face, float side) {
    return Mat3(UnitAxis((face + 1) % 3), UnitAxis((face + 2) % 3), UnitAxis(face) * side);
}

// Clips the face of the other box that looks most squarely at a face of the reference box, in the latter's frame.
CAIRN_FN void CollideFaces(CAIRN_INOUT(Patch) result, CAIRN_IN(Vec3) reference, int face, CAIRN_IN(Vec3) other,
                           CAIRN_IN(Mat3) axes, CAIRN_IN(Vec3) center, float margin) {
    Mat3 frame = FaceFrame(face, Sign(center[face]));
    Vec3 limits = Abs(MultiplyTransposed(frame, reference));
    Vec3 spans[3];
    spans[0] = MultiplyTransposed(frame, axes.x);
    spans[1] = MultiplyTransposed(frame, axes.y);
    spans[2] = MultiplyTransposed(frame, axes.z);
    int facing = LargestAxis(Abs(Vec3(spans[0].z, spans[1].z, spans[2].z)));
    Vec3 middle = MultiplyTransposed(frame, center) - Vec3(0.0f, 0.0f, limits.z) -
                  spans[facing] * (Sign(spans[facing].z) * other[facing]);
    Vec3 u = spans[(facing + 1) % 3] * other[(facing + 1) % 3];
    Vec3 v = spans[(facing + 2) % 3] * other[(facing + 2) % 3];

    Polygon polygon;
    polygon.points[0] = middle + u + v;
    polygon.points[1] = middle - u + v;
    polygon.points[2] = middle - u - v;
    polygon.points[3] = middle + u - v;
    polygon.count = 4;
    Vec3 spread = Abs(middle) + Abs(u) + Abs(v);
    if (spread.x > limits.x || spread.y > limits.y) {
        Polygon turned;
        for (int halfTurn = 0; halfTurn < 2; ++halfTurn) {
            ClipAndTurn(polygon, turned, limits.x);
            ClipAndTurn(turned, polygon, limits.y);
        }
    }

    int kept = 0;
    for (int i = 0; i < polygon.count; ++i) {
        polygon.points[kept] = polygon.points[i];
        kept += polygon.points[i].z <= margin ? 1 : 0;
    }
    polygon.count = kept;
    if (kept > kMaxManifoldPoints) ReduceToFour(polygon);

    result.normal = frame.z;
    result.count = polygon.count;
    for (int i = 0; i < polygon.count; ++i) {
        result.points[i] = Multiply(frame, Vec3(polygon.points[i].x, polygon.points[i].y, limits.z));
        result.gaps[i] = polygon.points[i].z;
    }
}

struct EdgePair {
    float separation;
    int edgeA, edgeB;
    Vec3 directionB;
};

// Tests the three axes made by crossing A's edges with one of B's. `u` and `v` are B's other two half-edges.
CAIRN_HOT_FN void TestEdgeAxes(CAIRN_INOUT(EdgePair) best, CAIRN_IN(Vec3) a, CAIRN_IN(Vec3) center, int edgeB,
                               CAIRN_IN(Vec3) edge, CAIRN_IN(Vec3) u, CAIRN_IN(Vec3) v) {
    Vec3 e = Abs(edge);
    Vec3 radiusA = Vec3(a.y * e.z + a.z * e.y, a.z * e.x + a.x * e.z, a.x * e.y + a.y * e.x);
    Vec3 gaps = Abs(Cross(edge, center)) - radiusA - Abs(Cross(edge, u)) - Abs(Cross(edge, v));
    Vec3 squares = edge * edge;
    Vec3 sines = Vec3(squares.y + squares.z, squares.z + squares.x, squares.x + squares.y);
    for (int edgeA = 0; edgeA < 3; ++edgeA) {
        if (sines[edgeA] < 1e-4f) continue;  // parallel edges: a face's axis serves
        float separation = gaps[edgeA] / Sqrt(sines[edgeA]);
        if (separation > best.separation) best = EdgePair(separation, edgeA, edgeB, edge);
    }
}

// The middle of the box's edge along `edge` that lies farthest in a direction.
CAIRN_HOT_FN Vec3 SupportingEdge(CAIRN_IN(Vec3) box, int edge, CAIRN_IN(Vec3) direction) {
    return box * Vec3(Sign(direction.x), Sign(direction.y), Sign(direction.z)) * (Vec3(1.0f) - UnitAxis(edge));
}

CAIRN_FN void CollideBoxes(CAIRN_INOUT(Patch) result, CAIRN_IN(Shape) shapeA, CAIRN_IN(Shape) shapeB,
                           CAIRN_IN(Pose) poseB, float margin) {
    Vec3 a = shapeA.halfExtents;
    Vec3 b = shapeB.halfExtents;
    Vec3 center = poseB.position;
    Mat3 axes = ToMatrix(poseB.rotation);
    Vec3 centerOfA = -MultiplyTransposed(axes, center);
    float bias = kFaceBiasPerSize * Min(shapeA.size, shapeB.size);

    Vec3 gapsA = Abs(center) - a - Multiply(AbsMatrix(axes), b);
    Vec3 gapsB = Abs(centerOfA) - b - MultiplyTransposed(AbsMatrix(axes), a);
    int faceA = LargestAxis(gapsA);
    int faceB = LargestAxis(gapsB);
    bool onB = gapsB[faceB] > gapsA[faceA] + bias;
    if (onB) {
        BeginPatch(result, Multiply(axes, UnitAxis(faceB)) * -Sign(centerOfA[faceB]), gapsB[faceB]);
    } else {
        BeginPatch(result, UnitAxis(faceA) * Sign(center[faceA]), gapsA[faceA]);
    }
    if (result.separation > margin) return;

    // Boxes that only graze along an edge or at a corner, as neighbours in a grid do, cannot hold each other.
    float secondGap = Max(gapsA[(faceA + 1) % 3], gapsA[(faceA + 2) % 3]);
    if (secondGap > -kGrazePerSize * Min(shapeA.size, shapeB.size)) return;

    EdgePair edges = EdgePair(result.separation + bias, -1, -1, Vec3(0.0f));
    TestEdgeAxes(edges, a, center, 0, axes.x, axes.y * b.y, axes.z * b.z);
    TestEdgeAxes(edges, a, center, 1, axes.y, axes.z * b.z, axes.x * b.x);
    TestEdgeAxes(edges, a, center, 2, axes.z, axes.x * b.x, axes.y * b.y);
    Vec3 edgeNormal = result.normal;
    if (edges.edgeA >= 0) {
        edgeNormal = Cross(UnitAxis(edges.edgeA), edges.directionB);
        edgeNormal = edgeNormal * (Sign(Dot(edgeNormal, center)) / Length(edgeNormal));
    }

    if (edges.edgeA < 0 || (edges.separation <= margin && Dot(edgeNormal, result.normal) > kFaceCosine)) {
        CollideFaces(result, onB ? b : a, onB ? faceB : faceA, onB ? a : b, onB ? Transposed(axes) : axes,
                     onB ? centerOfA : center, margin);
        if (onB) FlipPatch(result, axes, center);
        if (edges.edgeA < 0) return;
        result.separation = edges.separation;
        if (result.count > 0) return;
    }

    Vec3 middleB = center + Multiply(axes, SupportingEdge(b, edges.edgeB, -MultiplyTransposed(axes, edgeNormal)));
    Segment edgeA = Segment(SupportingEdge(a, edges.edgeA, edgeNormal), UnitAxis(edges.edgeA), a[edges.edgeA]);
    Segment edgeB = Segment(middleB, edges.directionB, b[edges.edgeB]);
    BeginPatch(result, edgeNormal, edges.separation);
    AddPoint(result, PointAt(edgeA, ClosestParameter(edgeA, edgeB)), edges.separation, margin);
}
