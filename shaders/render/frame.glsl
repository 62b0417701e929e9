// The frame's uniforms, and the camera's rays.
#include "layout.h"

layout(binding = kUniformsBinding, std140) uniform UniformsBlock { Uniforms frame; };

// The power that turns an sRGB value into light, to within what the eye notices.
const float kGamma = 2.2;

// A point at `frame.eye + distance * ray` lies `distance` in front of the camera.
vec3 RayThroughClip(vec2 clip) { return frame.rayForward + clip.x * frame.rayRight + clip.y * frame.rayDown; }

vec3 RayThroughPixel(vec2 pixel) { return RayThroughClip(2 * pixel / frame.pictureSize - 1); }

// The depth at which a ray meets the ground. It is linear across the picture, and negative above the horizon.
float GroundDepth(vec3 ray) { return frame.nearPlane * ray.y / (frame.groundHeight - frame.eye.y); }

// The corners of one triangle that covers the picture, in clip space.
vec2 ScreenCorner(int index) { return vec2(index == 2 ? 3 : -1, index == 1 ? 3 : -1); }
