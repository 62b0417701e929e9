// Bodies that break. RigidBody::Glue() and RigidBody::MakeBrittle() take these settings.
#pragma once

#include <cairn/physics/body_id.h>
#include <cairn/physics/fracture.h>

#include <cairn/math.h>

#include <cstdint>
#include <vector>

namespace cairn {

/// What holds the children of a compound together, wherever they touch. The defaults are those of mortar.
struct GlueSettings {
    /// The steady pull or shear that it bears, in Pa, from 0.001 to 1e12. It bears ten times that in compression.
    float strength = 3e5f;
    /// The energy that a blow must spend to part it, in J/m², from 1e-6 to 1e9.
    float toughness = 200;
    /// A hull or a box that comes off alone shrinks by this share, up to 0.5, and keeps its mass. Pieces that
    /// fit exactly would wedge each other in a hole.
    float crumbling = 0.1f;
    /// Pieces that are this near touch. In metres; with 0, it is 1/1,000 of a typical piece's thickness.
    float maxGap = 0;
    /// While the body is static or kinematic, it is held by the pieces that reach behind these planes, of up to 1,000.
    /// In body space. With none, it is held by its underside.
    std::vector<Plane> anchors{};
};

/// When and how a brittle body shatters.
struct BrittleSettings {
    /// The slowest blow that shatters the body. In m/s, from 0.001 to 100,000.
    float speed = 4;
    // As in FractureSettings. The impact is where the body is struck.
    std::uint32_t count = 20;  ///< Of pieces.
    std::uint32_t seed = 0;    ///< Each gives other pieces.
    float impactRadius = 0;    ///< In metres.
    glm::vec3 grain{0};        ///< In body space.
    float minThickness = 0;    ///< In metres.
};

/// A part has come off a body, and is now a body of its own.
struct BodyBreakEvent {
    BodyId source = BodyId::None;    ///< It lives on, with a new compound of the pieces that are left to it.
    BodyId fragment = BodyId::None;  ///< The new body.
    glm::vec3 point{0};              ///< Its centre of mass, in world space, in metres.
};

}  // namespace cairn
