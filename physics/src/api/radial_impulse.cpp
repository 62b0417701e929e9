#include <cairn/physics/physics_system.h>

#include "api/simulation.h"
#include "core/float_mode.h"
#include "destruction/breakables.h"
#include "math/glm_boundary.h"
#include "queries/queries.h"

#include <cairn/physics/sphere_collider.h>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

// The point that a blast is seen from. One that is set off where a shot hit lies a hair to either side of that surface,
// so it is lifted clear. A sheet has no outside to lift it to.
Vec3 EyeOf(const PhysicsSystem& physics, const glm::vec3& center, float radius, const QueryFilter& walls) {
    constexpr float kLiftPerRadius = 5e-3f;
    constexpr float kSolidPerLift = 0.05f;  // how far behind its surface a wall must be solid
    const float lift = Max(kLiftPerRadius * radius, kLengthRange.low);
    std::vector<QueryHit> near, holders;
    physics.OverlapShape(SphereCollider(lift), center, glm::identity<glm::quat>(), near, walls);
    Vec3 eye = FromGlm(center);
    for (const QueryHit& hit : near) {
        const Vec3 normal = FromGlm(hit.normal);
        const Vec3 surface = FromGlm(center) - normal * (hit.distance + lift);
        physics.OverlapPoint(ToGlm(surface - normal * (kSolidPerLift * lift)), holders, walls);
        if (hit.distance > -2 * lift && !holders.empty()) eye += normal * Max(lift - Dot(eye - surface, normal), 0.0f);
    }
    return eye;
}

// The ray starts a little way out, so that a blast on a sheet is not blocked by that sheet.
bool IsSheltered(const Scope& walls, const Vec3& eye, const Vec3& target) {
    constexpr float kClearShare = 1e-3f;
    const Vec3 way = target - eye;
    return way != Vec3(0) &&
           IsRayBlocked(walls, {eye + way * kClearShare, UnitOf(way)}, (1 - kClearShare) * Length(way));
}

}  // namespace

void PhysicsSystem::ApplyRadialImpulse(const glm::vec3& center, float radius, float impulse,
                                       const RadialImpulseFilter& filter) {
    constexpr std::string_view kCall = "PhysicsSystem::ApplyRadialImpulse";
    Simulation& simulation = *m_Simulation;
    if (!simulation.Check(kCall, center, kPositionRange) || !simulation.Check(kCall, {radius}, kLengthRange) ||
        !simulation.Check(kCall, {impulse}, kLoadRange) || !simulation.MayEdit(kCall)) {
        return;
    }
    const ScopedFloatMode mode;
    const Bodies& bodies = simulation.world.bodies;
    uint pushed = kNone;  // a static body that can break does not shelter itself
    const auto shelters = [&](BodyId body) {
        return SlotOf(body) != pushed && !IsDynamic(bodies.surfaces[SlotOf(body)]);
    };
    const QueryFilter walls{.mask = filter.walls, .accept = shelters};
    if (filter.walls != 0) simulation.world.trees.Refresh(bodies);
    const Vec3 eye = filter.walls != 0 ? EyeOf(*this, center, radius, walls) : FromGlm(center);
    const auto push = [&](uint slot, const Vec3& point) {
        const Vec3 offset = point - FromGlm(center);
        const float distance = Length(offset);
        if (distance >= radius || (filter.walls != 0 && IsSheltered({simulation.world, walls}, eye, point))) return;
        const Vec3 share = (distance > 0 ? offset / distance : Vec3(0, 1, 0)) * (impulse * (1 - distance / radius));
        simulation.editor.ApplyImpulse(slot, {share, Cross(point - bodies.states[slot].center, share)});
        simulation.breakables->AddKnock(slot, point, share);
    };
    for (pushed = 0; pushed < bodies.SlotCount(); ++pushed) {
        const BodySurface& body = bodies.surfaces[pushed];
        if ((body.flags & (kBodyDynamic | kBodyBreakable)) == 0 ||
            (filter.mask != ~0U && (body.group & filter.mask) == 0))
            continue;
        const Vec3 middle = bodies.states[pushed].center;
        if (Length(middle - FromGlm(center)) >= radius + bodies.dynamics[pushed].extent) continue;
        const std::vector<Vec3> pieces = simulation.breakables->TargetsOf(pushed, FromGlm(center));
        for (const Vec3& point : pieces.empty() ? std::span(&middle, 1) : pieces) push(pushed, point);
    }
}

}  // namespace cairn
