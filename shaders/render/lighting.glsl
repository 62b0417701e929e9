// Lights a surface by the sun and the sky.
#include "sky.glsl"

layout(binding = kShadowBinding) uniform sampler2DArrayShadow shadowMaps;
layout(binding = kOcclusionBinding) uniform sampler2D occlusionMap;

const vec3 kSunLight = vec3(1.55, 1.37, 1.10);
const vec3 kSkyLight = vec3(0.40, 0.49, 0.66);
const vec3 kGroundLight = vec3(0.36, 0.33, 0.31);

// A tent filter over 4 by 4 texels, from four bilinear comparisons.
float SampleShadow(vec3 mapPosition, uint cascade) {
    const vec2 texel = mapPosition.xy * kShadowMapSize;
    const vec2 corner = floor(texel + 0.5);
    const vec2 f = texel + 0.5 - corner;
    const vec2 weights[2] = vec2[](3 - 2 * f, 1 + 2 * f);
    const vec2 offsets[2] = vec2[]((2 - f) / weights[0] - 1.5, f / weights[1] + 0.5);
    float lit = 0;
    for (int tap = 0; tap < 4; ++tap) {
        const int x = tap & 1;
        const int y = tap >> 1;
        const vec2 uv = (corner + vec2(offsets[x].x, offsets[y].y)) / kShadowMapSize;
        const float comparison = textureGrad(shadowMaps, vec4(uv, cascade, mapPosition.z), vec2(0), vec2(0));
        lit += weights[x].x * weights[y].y * comparison;
    }
    return lit / 16;
}

// How much of the sun reaches a point, by the finest cascade that holds it.
float SunVisibility(vec3 position, vec3 normal) {
    const float kNormalOffsetInTexels = 1.5;  // Lifts the point clear of its own surface, as far as the filter reaches.
    const float kUsablePart = 0.99;
    uint cascade = 0;
    vec3 clip;
    for (; cascade < kCascadeCount; ++cascade) {
        const vec3 lifted = position + kNormalOffsetInTexels * frame.shadowTexels[cascade] * normal;
        clip = (frame.worldToClip[cascade] * vec4(lifted, 1)).xyz;
        if (max(abs(clip.x), abs(clip.y)) < kUsablePart && clip.z > 0) break;
    }
    if (cascade == kCascadeCount) return 1;
    const float fade = smoothstep(0.85, 1.0, dot(position - frame.eye, frame.rayForward) / frame.shadowDistance);
    return mix(SampleShadow(vec3(0.5 * clip.xy + 0.5, clip.z), cascade), 1, fade);
}

// The mean over 4 by 4 pixels, which is one period of the occlusion pass's pattern.
float SkyVisibility() {
    if (frame.occlusionRadius <= 0) return 1;
    float sum = 0;
    for (int tap = 0; tap < 4; ++tap) {
        const vec2 between = gl_FragCoord.xy + 2 * vec2(tap & 1, tap >> 1) - 1.5;
        sum += textureLod(occlusionMap, between / frame.pictureSize, 0).r;
    }
    return sum / 4;
}

// The finished pixel. `gloss`, from 0 to 1, is the strength of the sun's highlight.
vec4 Shade(vec3 position, vec3 normal, vec3 albedo, float gloss) {
    const float range = distance(frame.eye, position);
    const vec3 toEye = (frame.eye - position) / range;
    const float facing = dot(normal, frame.sunDirection);
    const float open = SkyVisibility();

    vec3 color = albedo * open * mix(kGroundLight, kSkyLight, 0.5 + 0.5 * normal.y);
    if (facing > 0) {
        const float highlight = gloss * pow(max(dot(normal, normalize(toEye + frame.sunDirection)), 0), 48);
        // Occlusion dims the sun a little too, which stands in for the light that a crevice does not get back.
        color += (albedo + highlight) * kSunLight * facing * SunVisibility(position, normal) * mix(open, 1, 0.6);
    }
    return Develop(AddHaze(color, range));
}
