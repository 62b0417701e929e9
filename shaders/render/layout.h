// What the renderer and its shaders agree on. This file is both C++ and GLSL.
#ifndef CAIRN_RENDER_LAYOUT_H
#define CAIRN_RENDER_LAYOUT_H

#ifdef __cplusplus
#include <glm/glm.hpp>

namespace cairn::render {
using glm::mat4, glm::uint, glm::uvec2, glm::vec2, glm::vec3, glm::vec4;
#endif

const uint kUniformsBinding = 0;
const uint kShadowBinding = 1;
const uint kDepthBinding = 2;
const uint kOcclusionBinding = 3;
const uint kAtlasBinding = 4;

const uint kCascadeCount = 3;
const uint kShadowMapSize = 2048;
/// The views are the cascades, and then the camera.
const uint kCameraView = kCascadeCount;
/// The corners of one triangle that covers the whole picture.
const uint kScreenVertexCount = 3;

/// The values of cairn::Finish.
const uint kBevelled = 1;
const uint kQuartered = 2;
const uint kMatte = 3;

/// Laid out alike by C++ and by std140. Lengths are in metres, and vectors in world space.
struct Uniforms {
    mat4 worldToClip[kCascadeCount + 1];
    vec4 shadowTexels;  ///< The width of a texel in each cascade.
    vec3 eye;
    float nearPlane;
    vec3 rayRight;  ///< The ray through clip-space (x, y) is rayForward + x rayRight + y rayDown.
    float fogDistance;
    vec3 rayDown;
    float occlusionRadius;
    vec3 rayForward;
    float groundHeight;
    vec3 sunDirection;
    uint showGround;
    vec2 pictureSize;
    float shadowDistance;
    float anchorBlend;
    uvec2 anchors;  ///< Their address, or 0.
    vec2 padding;
};

#ifdef __cplusplus
}  // namespace cairn::render
#endif

#endif
