#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "lighting.glsl"

layout(push_constant) uniform Constants { uint finish; };

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec3 localPosition;
layout(location = 3) flat in vec3 halfExtents;
layout(location = 4) flat in vec3 albedo;

layout(location = 0) out vec4 pixel;

// How much of the pixel lies in the band along a box's edges.
float EdgeCoverage(vec3 pixelWidth) {
    const float band = 0.07 * min(halfExtents.x, min(halfExtents.y, halfExtents.z));
    const vec3 inside = max(halfExtents - abs(localPosition), 0);
    const vec3 near = clamp((band - inside) / pixelWidth + 0.5, 0, 1) * min(2 * band / pixelWidth, 1);
    // Every point is at the limit of one axis, that of its face. It is at an edge if it is near the limit of another.
    return max(min(near.x, near.y), max(min(near.y, near.z), min(near.z, near.x)));
}

// 1 in four of the octants, and 0 in the others.
float Octant(vec3 pixelWidth) {
    const vec3 side = clamp(2 * localPosition / pixelWidth, -1, 1);
    return 0.5 + 0.5 * side.x * side.y * side.z;
}

void main() {
    const vec3 pixelWidth = max(fwidth(localPosition), 1e-4 * halfExtents);
    float darkening = 0;
    if (finish == kBevelled) darkening = 0.45 * EdgeCoverage(pixelWidth);
    if (finish == kQuartered) darkening = 0.3 * Octant(pixelWidth);
    // On a flat face, a highlight is a flash of the whole face.
    const float gloss = finish == kBevelled || finish == kMatte ? 0.06 : 0.35;
    pixel = Shade(position, normalize(normal), albedo * (1 - darkening), gloss);
}
