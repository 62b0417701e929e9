// The contact points of any two convex pieces. Patches are in the pieces' own frame.
#pragma once

#include "collision/pair_routines.h"
#include "geometry/separation.h"

#include <span>

namespace cairn::detail {

struct PatchPoint {
    Vec3 position;  // on the first piece
    float gap;
};

struct PatchSearch {
    SeparationSearch separation;  // points are wanted within its range
    float size;                   // of the pair; tolerances follow it
    float stride = 0;             // as in Encounter
};

// How a piece stands to the plane of a face.
struct FaceGap {
    Vec3 axis;    // into the face
    Vec3 lowest;  // the piece's farthest point along it
    float gap;
    bool covered;  // that point is over the face itself
};

// Whether a point that is behind a triangle's plane is in the solid that the triangle pushes things out of.
bool IsWithinSolid(const Convex& triangle, const Vec3& point);

FaceGap MeasureToTriangle(const Convex& a, const Convex& triangle);

// Returns whether the normal is that of a face of `b`.
bool CollideConvex(Patch& result, const Convex& a, const Convex& b, const PatchSearch& search);

// The points at which the pieces face each other along a given axis. They may have none. The face that they are
// clipped to counts as wider by `overhang`.
void CollideAlong(Patch& result, const Convex& a, const Convex& b, const Vec3& axis, const PatchSearch& search,
                  float overhang = 0);

// Gives the patch, whose normal is set, the few points that best hold up what all of them would.
void ChoosePoints(Patch& result, std::span<const PatchPoint> points, float size, float stride);

}  // namespace cairn::detail
