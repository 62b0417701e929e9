#version 460
#extension GL_GOOGLE_include_directive : require
// Gives each body its bounds, and the key that sorts it into the tree.
//
// A key starts with a size class. So the ground gets a subtree of its own and does not swell the boxes of small
// bodies; and, since a leaf searches only those after it, a large body is found by the many that it touches.
#include "step.glsl"

const float kLargeWidth = 4.0;  // times the typical width
const float kHugeWidth = 32.0;
const uint kShapelessKey = kNone;
const Aabb kNowhere = Aabb(vec3(1e30), vec3(-1e30));

// Puts two zeros between each of ten bits.
uvec3 Spread(uvec3 x) {
    x = (x | x << 16) & 0x030000FFu;
    x = (x | x << 8) & 0x0300F00Fu;
    x = (x | x << 4) & 0x030C30C3u;
    return (x | x << 2) & 0x09249249u;
}

uint KeyOf(Aabb box) {
    vec3 sides = box.high - box.low;
    float width = max(max(sides.x, sides.y), sides.z) / frame.grid.typicalWidth;
    uint sizeClass = uint(width > kLargeWidth) + uint(width > kHugeWidth);
    vec3 cell = (0.5 * (box.low + box.high) - frame.grid.origin) * frame.grid.cellsPerMeter;
    uvec3 bits = Spread(uvec3(clamp(cell, 0.0, float(kMortonCells - 1u))));
    return sizeClass << 30 | bits.x << 2 | bits.z << 1 | bits.y;
}

void main() {
    uint body;
    if (!TakeItem(body)) return;
    BodySurface surface = surfaces.at[body];
    Aabb box = HasShape(surface) ? StepBounds(states.at[body], surface, frame.params) : kNowhere;
    bounds.at[body] = box;
    leaves.at[body] = SortEntry(HasShape(surface) ? KeyOf(box) : kShapelessKey, body);
    firstArrivals.at[body] = kNone;
    parents.at[body] = body;
}
