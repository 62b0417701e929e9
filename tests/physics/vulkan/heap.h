#pragma once

#include "support/scene.h"

#include <vector>

namespace cairn::test {

/// The ground, and 125 bouncy boxes, balls and capsules that are about to fall on it and on each other. None touches
/// another yet, and each reports its contacts.
inline std::vector<Body> AddFallingHeap(Scene& scene) {
    scene.AddGround();
    const std::shared_ptr<Collider> shapes[] = {Box(vec3{0.35f}), Ball(0.45f), Capsule(0.25f, 0.3f)};
    std::vector<Body> bodies;
    for (int i = 0; i < 125; ++i) {
        const vec3 place = 1.6f * vec3{i % 5 - 2, i / 25, i / 5 % 5 - 2};
        bodies.push_back(scene.Add({.collider = shapes[i % 3],
                                    .position = place + kY,
                                    .rotation = Turn(37.0f * float(i), {1, 2, 3}),
                                    .velocity = -1.5f * place,
                                    .restitution = 0.3f}));
        bodies.back()->SetContactEventsEnabled(true);
    }
    return bodies;
}

}  // namespace cairn::test
