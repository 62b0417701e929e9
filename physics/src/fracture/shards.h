// From the cells that divide space to the pieces of a shape.
#pragma once

#include "fracture/convex_parts.h"
#include "geometry/hull_geometry.h"

#include <cairn/physics/fracture.h>

#include <memory>
#include <vector>

namespace cairn::detail {

// What one cell has of one convex part.
struct Shard {
    struct Cut {
        uint label;  // the cell's for this face; kNone on the part's own surface
        float area;
    };

    std::shared_ptr<const HullGeometry> hull;  // about `center`
    Vec3 center;
    std::vector<Cut> faces;  // in the hull's order
    uint part;
};

// Shards that hold together.
using Clump = std::vector<Shard>;

// What a cell has of all the parts. A shard that is no thicker than `least` is left out.
std::vector<Clump> CutClumps(const Polytope& cell, std::span<const ConvexPart> parts, float least);

float VolumeOf(const Clump& clump);

Piece MakePiece(const Clump& clump, std::span<const ConvexPart> parts);

}  // namespace cairn::detail
