#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "lighting.glsl"

layout(location = 0) out vec4 pixel;

const vec3 kGroundAlbedo = vec3(0.41, 0.40, 0.37);

// The length of [0, x] that lies on lines of this width, one to each unit.
vec2 InkUpTo(vec2 x, float width) { return floor(x) * width + min(fract(x), width); }

// How much of the pixel the grid's lines cover: an exact box filter, so that far lines fade and never shimmer.
float Grid(vec2 position, vec2 footprint, float spacing, float lineWidth) {
    const float width = lineWidth / spacing;
    const vec2 center = fract(position / spacing + width / 2);
    const vec2 reach = max(0.6 * footprint / spacing, 1e-5);
    const vec2 ink = (InkUpTo(center + reach, width) - InkUpTo(center - reach, width)) / (2 * reach);
    return ink.x + ink.y - ink.x * ink.y;
}

void main() {
    // A pixel on the horizon may have its centre in the sky.
    const vec3 ray = RayThroughPixel(gl_FragCoord.xy);
    const vec3 position = frame.eye + ray * (frame.groundHeight - frame.eye.y) / min(ray.y, -1e-6);
    const vec2 footprint = fwidth(position.xz);
    const float ink = max(0.3 * Grid(position.xz, footprint, 1, 0.03), 0.45 * Grid(position.xz, footprint, 10, 0.08));
    pixel = Shade(position, vec3(0, 1, 0), kGroundAlbedo * (1 - ink), 0);
}
