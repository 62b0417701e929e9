#include "colliders/shape.h"

namespace cairn::detail {

Shape MakeShape(uint type, const Vec3& halfExtents, float radius) {
    const float thinnest = Min(Min(halfExtents.x, halfExtents.y), halfExtents.z);
    return {halfExtents, radius, type, 2 * (thinnest + radius), Length(halfExtents)};
}

Shape NoShape() { return MakeShape(kShapeNone, Vec3(0), 0.5f); }

Vec3 UnitInertia(const Shape& shape) {
    if (shape.type == kShapeBox) {
        const Vec3 squares = shape.halfExtents * shape.halfExtents;
        return Vec3(squares.y + squares.z, squares.x + squares.z, squares.x + squares.y) / 3;
    }
    // A cylinder and two half balls, weighted by volume. A sphere has no cylinder.
    const float r = shape.radius;
    const float h = shape.halfExtents.y;
    const float cylinder = 3 * h / (3 * h + 2 * r);
    const float caps = 1 - cylinder;
    const float along = cylinder * r * r / 2 + caps * 0.4f * r * r;
    const float across = cylinder * (r * r / 4 + h * h / 3) + caps * (0.4f * r * r + h * h + 0.75f * h * r);
    return {across, along, across};
}

}  // namespace cairn::detail
