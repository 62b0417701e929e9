#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

layout(location = 0) in vec3 position;
layout(location = 1) in vec4 endColor;

layout(location = 0) flat out vec3 color;

void main() {
    color = endColor.rgb;
    gl_Position = frame.worldToClip[kCameraView] * vec4(position, 1);
}
