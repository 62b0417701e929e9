// The queries of PhysicsSystem.
#include <cairn/physics/physics_system.h>

#include "api/simulation.h"
#include "colliders/collider_access.h"
#include "core/float_mode.h"
#include "queries/queries.h"

#include <limits>
#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

constexpr Range kDistanceRange{0, std::numeric_limits<float>::infinity(), "the distance must not be negative"};

// A collider that a query brings, and what keeps its geometry alive.
struct QueryShape {
    std::shared_ptr<const Geometry> owner;
    PosedGeometry placed;
};

// One call's arguments, each of which it accepts or else rejects with a line in the log.
class Arguments {
public:
    Arguments(const Simulation& simulation, std::string_view call) : m_Simulation(simulation), m_Call(call) {}

    [[nodiscard]] bool AcceptPoint(const glm::vec3& point) const {
        return m_Simulation.Check(m_Call, point, kPositionRange);
    }

    [[nodiscard]] bool AcceptDistance(float distance) const {
        return m_Simulation.Check(m_Call, {distance}, kDistanceRange);
    }

    [[nodiscard]] std::optional<Ray> AcceptRay(const RayQuery& ray) const {
        if (!AcceptPoint(ray.origin) || !AcceptDistance(ray.maxDistance)) return std::nullopt;
        // Nearly every direction is of a length that needs no more care than this, and rays are cheap enough to feel
        // it.
        if (const float squared = LengthSquared(FromGlm(ray.direction)); squared > 1e-12f && squared < 1e12f)
            return Ray{FromGlm(ray.origin), Normalized(FromGlm(ray.direction))};
        const std::optional<Vec3> direction = m_Simulation.CheckDirection(m_Call, ray.direction);
        return direction ? std::optional(Ray{FromGlm(ray.origin), *direction}) : std::nullopt;
    }

    // The result is placed about the query's position.
    [[nodiscard]] std::optional<QueryShape> AcceptShape(const Collider& collider, const glm::quat& rotation) const {
        const std::optional<Quat> unit = m_Simulation.CheckRotation(m_Call, rotation);
        if (!unit) return std::nullopt;
        try {
            const std::shared_ptr<const Geometry> geometry = ColliderAccess::GeometryOf(collider);
            const Pose pose = Compose(Pose{Vec3(0), *unit}, ColliderAccess::PoseOf(collider));
            return QueryShape{geometry, {geometry.get(), pose, FromGlm(collider.GetScale())}};
        } catch (const std::invalid_argument& error) {
            m_Simulation.log.Reject(m_Call, {}, error.what());
            return std::nullopt;
        }
    }

private:
    const Simulation& m_Simulation;
    std::string_view m_Call;
};

Scope Survey(Simulation& simulation, const QueryFilter& filter) {
    simulation.world.trees.Refresh(simulation.world.bodies);
    return {simulation.world, filter};
}

bool Deliver(const std::optional<QueryHit>& found, QueryHit& hit) {
    if (found) hit = *found;
    return found.has_value();
}

}  // namespace

// Rays run in the caller's floating-point mode, because changing it would be a large part of their cost. The other
// queries iterate, and take the step's.

bool PhysicsSystem::Raycast(const glm::vec3& origin, const glm::vec3& direction, float maxDistance, RaycastHit& hit,
                            const QueryFilter& filter) const {
    const Arguments arguments(*m_Simulation, "PhysicsSystem::Raycast");
    const std::optional<Ray> ray = arguments.AcceptRay({origin, direction, maxDistance});
    if (!ray) return false;
    const std::optional<QueryHit> found = CastRay(Survey(*m_Simulation, filter), *ray, maxDistance);
    if (!found) return false;
    hit = {m_Simulation->HandleOf(SlotOf(found->body)),
           found->point,
           found->normal,
           found->distance,
           found->child,
           found->triangle};
    return true;
}

bool PhysicsSystem::RaycastAny(const glm::vec3& origin, const glm::vec3& direction, float maxDistance,
                               const QueryFilter& filter) const {
    const Arguments arguments(*m_Simulation, "PhysicsSystem::RaycastAny");
    const std::optional<Ray> ray = arguments.AcceptRay({origin, direction, maxDistance});
    return ray && IsRayBlocked(Survey(*m_Simulation, filter), *ray, maxDistance);
}

bool PhysicsSystem::RaycastAll(const glm::vec3& origin, const glm::vec3& direction, float maxDistance,
                               std::vector<QueryHit>& hits, const QueryFilter& filter) const {
    const Arguments arguments(*m_Simulation, "PhysicsSystem::RaycastAll");
    const std::optional<Ray> ray = arguments.AcceptRay({origin, direction, maxDistance});
    hits.clear();
    if (ray) CastRayThrough(Survey(*m_Simulation, filter), *ray, maxDistance, hits);
    return !hits.empty();
}

std::size_t PhysicsSystem::RaycastBatch(std::span<const RayQuery> rays, std::span<QueryHit> hits,
                                        const QueryFilter& filter) const {
    constexpr std::string_view kCall = "PhysicsSystem::RaycastBatch";
    if (rays.size() != hits.size()) {
        m_Simulation->log.Reject(kCall, {static_cast<float>(rays.size()), static_cast<float>(hits.size())},
                                 "there must be as many hits as rays");
        return 0;
    }
    const Arguments arguments(*m_Simulation, kCall);
    const Scope scope = Survey(*m_Simulation, filter);
    std::size_t count = 0;
    for (std::size_t i = 0; i < rays.size(); ++i) {
        const std::optional<Ray> ray = arguments.AcceptRay(rays[i]);
        hits[i] = {};
        if (ray && Deliver(CastRay(scope, *ray, rays[i].maxDistance), hits[i])) ++count;
    }
    return count;
}

bool PhysicsSystem::ShapeCast(const Collider& collider, const glm::vec3& position, const glm::quat& rotation,
                              const glm::vec3& direction, float maxDistance, QueryHit& hit,
                              const QueryFilter& filter) const {
    const ScopedFloatMode mode;
    const Arguments arguments(*m_Simulation, "PhysicsSystem::ShapeCast");
    const std::optional<Ray> path = arguments.AcceptRay({position, direction, maxDistance});
    if (!path) return false;
    const std::optional<QueryShape> shape = arguments.AcceptShape(collider, rotation);
    if (!shape) return false;
    const Scope scope = Survey(*m_Simulation, filter);
    return Deliver(CastShape(scope, shape->placed, path->origin, path->direction, maxDistance), hit);
}

bool PhysicsSystem::OverlapShape(const Collider& collider, const glm::vec3& position, const glm::quat& rotation,
                                 std::vector<QueryHit>& hits, const QueryFilter& filter) const {
    const ScopedFloatMode mode;
    const Arguments arguments(*m_Simulation, "PhysicsSystem::OverlapShape");
    const Vec3 origin = FromGlm(position);
    const auto shape = arguments.AcceptPoint(position) ? arguments.AcceptShape(collider, rotation) : std::nullopt;
    hits.clear();
    if (shape) FindOverlaps(Survey(*m_Simulation, filter), shape->placed, origin, hits);
    return !hits.empty();
}

bool PhysicsSystem::OverlapPoint(const glm::vec3& point, std::vector<QueryHit>& hits, const QueryFilter& filter) const {
    const ScopedFloatMode mode;
    const Vec3 origin = FromGlm(point);  // `point` may be that of one of the hits
    const bool accepted = Arguments(*m_Simulation, "PhysicsSystem::OverlapPoint").AcceptPoint(point);
    hits.clear();
    if (accepted) FindHolders(Survey(*m_Simulation, filter), origin, hits);
    return !hits.empty();
}

bool PhysicsSystem::FindClosestPoint(const glm::vec3& point, float maxDistance, QueryHit& hit,
                                     const QueryFilter& filter) const {
    const ScopedFloatMode mode;
    const Arguments arguments(*m_Simulation, "PhysicsSystem::FindClosestPoint");
    return arguments.AcceptPoint(point) && arguments.AcceptDistance(maxDistance) &&
           Deliver(FindNearest(Survey(*m_Simulation, filter), FromGlm(point), maxDistance), hit);
}

}  // namespace cairn
