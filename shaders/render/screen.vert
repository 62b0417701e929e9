#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// Covers the picture, infinitely far away.
void main() { gl_Position = vec4(ScreenCorner(gl_VertexIndex), 0, 1); }
