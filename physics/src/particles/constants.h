// The constants of particles. Lengths are given in radii, so that sand and boulders both work with nothing set.
#pragma once

namespace cairn::detail {

// Springs. "Rigidity" is stiffness * h^2 / mass, for sub-steps of length h: the square of the radians that a spring
// swings through in one.
inline constexpr float kMostRigidity = 1.25f;     // from 2 on, slow waves would grow
inline constexpr float kExplicitRigidity = 0.5f;  // of all a spring's neighbours together; it is unstable from 4 on
inline constexpr float kMostWarmTravel = 0.5f;    // of a spring's length: the farthest that a warm start moves its ends

// Collision.
inline constexpr float kMarginPerRadius = 0.5f;    // surfaces this near a particle's path become contacts
inline constexpr float kMostSwervePerRadius = 4;   // the margin grows with speed, by up to this much
inline constexpr float kSwervePerTravel = 0.5f;    // and at this rate
inline constexpr float kLevelPerRadius = 0.01f;    // a gap this small is a touch, and a ledge this low is none
inline constexpr float kRecoveryPerRadius = 0.1f;  // the most overlap that one sub-step removes
inline constexpr float kSkinPerRadius = 1;         // particles this far apart are listed as a pair

// Effort.
inline constexpr float kAllowedOverlapPerRadius = 0.05f;
inline constexpr float kMostParticleSubSteps = 1024;
inline constexpr unsigned kLargeSetSize = 8192;  // particles, springs, bends and contacts that are worth sharing out
inline constexpr float kParticleWorkLimit = 2097152;  // particles, springs and bends, times sub-steps

}  // namespace cairn::detail
