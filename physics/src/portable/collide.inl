// Any two shapes. A shader compiler inlines every call, so each large routine is called from one place only.

CAIRN_HOT_FN void CollideInOrder(CAIRN_INOUT(Patch) result, CAIRN_IN(Shape) a, CAIRN_IN(Shape) b, CAIRN_IN(Pose) poseB,
                                 float margin) {
    if (a.type == kShapeCapsule) {
        CollideCapsules(result, a, b, poseB, margin);
    } else if (b.type == kShapeSphere) {
        CollideBoxSphere(result, a.halfExtents, poseB.position, b.radius, margin);
    } else if (b.type == kShapeCapsule) {
        CollideBoxCapsule(result, a.halfExtents, b, poseB, margin);
    } else {
        CollideBoxes(result, a, b, poseB, margin);
    }
}

// The points at which two shapes are within `margin`, with the normal from a to b. The patch has the world's axes
// and its origin at a's centre. Of two like shapes the larger gives the frame, which keeps rounding errors small.
CAIRN_FN void Collide(CAIRN_INOUT(Patch) result, CAIRN_IN(Shape) a, CAIRN_IN(Pose) poseA, CAIRN_IN(Shape) b,
                      CAIRN_IN(Pose) poseB, float margin) {
    if (a.type == kShapeSphere && b.type == kShapeSphere) {
        CollideBalls(result, Vec3(0.0f), a.radius, poseB.position - poseA.position, b.radius, Vec3(0.0f, 1.0f, 0.0f),
                     margin);
        return;
    }
    bool inOrder = a.type > b.type || (a.type == b.type && a.reach >= b.reach);
    CAIRN_IN(Pose) first = inOrder ? poseA : poseB;
    CollideInOrder(result, inOrder ? a : b, inOrder ? b : a, RelativePose(first, inOrder ? poseB : poseA), margin);
    Mat3 axes = ToMatrix(first.rotation);
    if (inOrder) {
        result.normal = Multiply(axes, result.normal);
        for (int i = 0; i < result.count; ++i) result.points[i] = Multiply(axes, result.points[i]);
    } else {
        FlipPatch(result, axes, poseB.position - poseA.position);
    }
}

// How far a shape reaches from its centre along a unit vector.
CAIRN_HOT_FN float ExtentAlong(CAIRN_IN(Shape) shape, CAIRN_IN(Quat) rotation, CAIRN_IN(Vec3) direction) {
    if (shape.type == kShapeSphere) return shape.radius;
    return Dot(Abs(InverseRotate(rotation, direction)), shape.halfExtents) + shape.radius;
}
