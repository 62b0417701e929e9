// Makes a mesh as an artist exports it fit for collision.
#pragma once

#include "geometry/geometry.h"

#include <span>

namespace cairn::detail {

struct RepairedMesh {
    Triangles triangles;  // each keeps its number; one that was dropped has three equal indices
    bool closed;          // it holds a volume, and every triangle faces out of that
    bool room = false;    // it is closed, but was not given facing out, so bodies may be meant to be inside it
};

// Welds vertices, drops repeated triangles and those with no area, and mends the winding of a closed surface.
// The vertices must be finite, and the indices in range.
RepairedMesh Repair(std::span<const Vec3> vertices, std::span<const uint> indices);

}  // namespace cairn::detail
