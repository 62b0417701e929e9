// Drops a ball on the ground and waits for it to come to rest.
#include <cairn/physics.h>

#include <iostream>
#include <memory>

int main() {
    cairn::PhysicsSystem physics;

    auto ground = physics.CreateRigidBody();
    ground->SetType(cairn::BodyType::Static);
    ground->SetCollider(std::make_shared<cairn::BoxCollider>(glm::vec3(10, 0.5f, 10)));
    ground->SetPosition({0, -0.5f, 0});

    auto ball = physics.CreateRigidBody();
    ball->SetCollider(std::make_shared<cairn::SphereCollider>(0.5f));
    ball->SetPosition({0, 5, 0});

    int steps = 0;
    while (!ball->IsSleeping()) {
        physics.Step();  // 1/60 s. A game calls physics.Update(deltaTime) once a frame instead.
        ++steps;
    }
    std::cout << "The ball is asleep after " << steps << " steps, at a height of " << ball->GetPosition().y << " m\n";

    cairn::RaycastHit hit;
    if (physics.Raycast({0, 10, 0}, {0, -1, 0}, 100, hit) && hit.body == ball) {
        std::cout << "A ray from above hits it after " << hit.distance << " m\n";
    }
}
