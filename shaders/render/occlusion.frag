#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// Looks at a spiral of neighbours, and counts those that rise above the surface nearby. The spiral turns from pixel to
// pixel with a period of 4 by 4, which the lighting averages away.
layout(binding = kDepthBinding) uniform sampler2D depthMap;

layout(location = 0) out float skyVisibility;

const int kTaps = 8;
const float kGoldenAngle = 2.39996;
const float kStrength = 2.6;
const float kFlatness = 0.1;        // The sine of the angle below which a neighbour counts as level.
const float kFarthestDepth = 1e-9;  // Stands in for the sky's 0.

// From the eye to what a pixel shows. The ground is not in the depth map, since its depth has a formula.
vec3 PointAt(ivec2 pixel) {
    const vec3 ray = RayThroughPixel(pixel + 0.5);
    const ivec2 inPicture = clamp(pixel, ivec2(0), ivec2(frame.pictureSize) - 1);
    float depth = pixel == inPicture ? texelFetch(depthMap, inPicture, 0).r : 0;
    if (frame.showGround != 0 && frame.eye.y > frame.groundHeight) depth = max(depth, GroundDepth(ray));
    return ray * frame.nearPlane / max(depth, kFarthestDepth);
}

// A step along the surface, taken on the side that does not cross a silhouette.
vec3 Tangent(ivec2 pixel, vec3 point, ivec2 direction) {
    const vec3 ahead = PointAt(pixel + direction) - point;
    const vec3 behind = point - PointAt(pixel - direction);
    return normalize(dot(ahead, ahead) < dot(behind, behind) ? ahead : behind);
}

void main() {
    const ivec2 pixel = ivec2(gl_FragCoord.xy);
    const vec3 point = PointAt(pixel);
    const float pixelWidth = 2 * dot(point, frame.rayForward) * length(frame.rayDown) / frame.pictureSize.y;
    const float reach = min(frame.occlusionRadius / pixelWidth, 0.15 * frame.pictureSize.y);
    skyVisibility = 1;
    if (reach < 2) return;

    const vec3 normal = normalize(cross(Tangent(pixel, point, ivec2(0, 1)), Tangent(pixel, point, ivec2(1, 0))));
    const int phase = (pixel.x & 3) + 4 * (pixel.y & 3);
    float blocked = 0;
    for (int tap = 0; tap < kTaps; ++tap) {
        const int index = 16 * tap + phase;
        const float angle = kGoldenAngle * index;
        const vec2 offset = mix(1.5, reach, index / (16.0 * kTaps)) * vec2(cos(angle), sin(angle));
        const vec3 rise = PointAt(pixel + ivec2(round(offset))) - point;
        const float range = length(rise);
        const float nearness = 1 - smoothstep(0.5, 2.0, range / frame.occlusionRadius);
        blocked += nearness * max(dot(rise, normal) / range - kFlatness, 0);
    }
    skyVisibility = max(1 - kStrength * blocked / kTaps, 0.1);
}
