#include "world/world.h"

#include "math/glm_boundary.h"

namespace cairn::detail {

void World::ReportContactBegin(uint bodyA, uint bodyB, const Touch& touch) {
    events.push_back(
        {ContactEventType::Begin,
         {bodies.IdOf(bodyA), bodies.IdOf(bodyB), ToGlm(touch.point), ToGlm(touch.normal), Max(touch.depth, 0.0f)}});
}

void World::ReportContactEnd(uint bodyA, uint bodyB) {
    events.push_back({ContactEventType::End, {.bodyA = bodies.IdOf(bodyA), .bodyB = bodies.IdOf(bodyB)}});
}

}  // namespace cairn::detail
