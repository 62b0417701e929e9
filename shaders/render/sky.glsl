// The sky, the haze and the film. Colours are linear until Develop().
const vec3 kHorizon = vec3(0.80, 0.90, 1.04);
const vec3 kZenith = vec3(0.08, 0.28, 0.82);

vec3 Sky(vec3 direction) {
    const float up = max(direction.y, 0);
    return mix(kHorizon, kZenith, up / (up + 0.15));
}

vec3 AddHaze(vec3 color, float range) {
    const float thickness = range / frame.fogDistance;
    return mix(kHorizon, color, exp(-thickness * thickness));
}

// Tone maps and encodes as sRGB. Doing so before samples are averaged keeps bright edges smooth. Values under the knee
// pass unchanged, so colours stay as given; those over it approach 1.
vec4 Develop(vec3 color) {
    const float kKnee = 0.55;
    const vec3 excess = max(color - kKnee, 0);
    const vec3 mapped = min(color, kKnee) + (1 - kKnee) * excess / (excess + 1 - kKnee);
    return vec4(pow(max(mapped, 0), vec3(1 / kGamma)), 1);
}
