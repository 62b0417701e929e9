#version 460
#extension GL_GOOGLE_include_directive : require
#include "layout.h"

layout(binding = kAtlasBinding) uniform sampler2D atlas;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec4 color;

layout(location = 0) out vec4 pixel;

void main() { pixel = color * texture(atlas, uv); }
