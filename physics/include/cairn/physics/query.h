#pragma once

#include <cairn/physics/body_id.h>

#include <cairn/math.h>

#include <cstdint>
#include <functional>
#include <limits>

namespace cairn {

/// The child of a hit on a collider that has no children, or the triangle of one that has no triangles.
inline constexpr std::uint32_t kNoPart = ~0U;

/// Which bodies a query sees: those that pass every test.
struct QueryFilter {
    std::uint32_t mask = ~0U;      ///< A body's collision group must share a bit with this.
    BodyId ignore = BodyId::None;  ///< One body to leave out.
    /// Returns false to leave a body out. It may read and query the system, but not edit it. It runs on the calling
    /// thread, in no fixed order, and perhaps more than once for a body.
    std::function<bool(BodyId body)> accept = nullptr;
    bool sensors = false;  ///< Whether sensors are seen too.
};

/// Where a query met a body.
struct QueryHit {
    BodyId body = BodyId::None;        ///< None for a miss.
    glm::vec3 point{0};                ///< On the body, in world space, in metres.
    glm::vec3 normal{0};               ///< Unit vector out of the body; zero for a point that is not on its surface.
    float distance = 0;                ///< In metres; each query says from where.
    std::uint32_t child = kNoPart;     ///< The index of the child, in the outermost compound.
    std::uint32_t triangle = kNoPart;  ///< The index of the triangle, in a mesh or height field.
};

/// One ray of a batch.
struct RayQuery {
    glm::vec3 origin{0};                                         ///< In world space, in metres.
    glm::vec3 direction{0, -1, 0};                               ///< Of any length but 0.
    float maxDistance = std::numeric_limits<float>::infinity();  ///< In metres.
};

}  // namespace cairn
