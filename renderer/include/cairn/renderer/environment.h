#pragma once

#include <cairn/math.h>

namespace cairn {

/// The light and the backdrop.
struct Environment {
    glm::vec3 sunDirection{-0.55f, 0.68f, 0.48f};  ///< Towards the sun, of any length but 0.
    float shadowDistance = 80;                     ///< How far shadows reach, in metres. Less makes them sharper.
    float fogDistance = 300;                       ///< Where haze hides two thirds of a surface, in metres.
    float occlusionRadius = 1.2f;  ///< How far a surface shades its neighbours from the sky, in metres. 0 is off.
    bool showGround = true;        ///< Whether to draw an endless grid of 1 m squares. Nothing collides with it.
    float groundHeight = 0;        ///< In metres.
};

}  // namespace cairn
