#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"
#include "sky.glsl"

layout(location = 0) out vec4 pixel;

void main() { pixel = Develop(Sky(normalize(RayThroughPixel(gl_FragCoord.xy)))); }
