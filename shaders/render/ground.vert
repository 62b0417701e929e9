#version 460
#extension GL_GOOGLE_include_directive : require
#include "frame.glsl"

// Covers the picture at the depth of the ground. Clipping cuts it at the horizon, so the plane has no edge and no
// distant vertex to lose precision. From below it is not drawn.
void main() {
    const vec2 corner = ScreenCorner(gl_VertexIndex);
    gl_Position = vec4(corner, frame.eye.y > frame.groundHeight ? GroundDepth(RayThroughClip(corner)) : -1, 1);
}
