#pragma once

#include <cairn/physics.h>

#include <cmath>

/// Whether a ball that is dropped on a slab comes to lie on it.
inline bool DroppedBallLands(cairn::PhysicsSystem& physics) {
    const auto ground = physics.CreateRigidBody();
    ground->SetType(cairn::BodyType::Static);
    ground->SetCollider(std::make_shared<cairn::BoxCollider>(glm::vec3{5, 1, 5}));

    const auto ball = physics.CreateRigidBody();
    ball->SetCollider(std::make_shared<cairn::SphereCollider>(0.5f));
    ball->SetPosition({0, 2, 0});

    for (int step = 0; step < 120; ++step) physics.Step();
    return std::abs(ball->GetPosition().y - 1.5f) < 0.01f && ball->GetRotation().w > 0.99f;
}
