#include "drop.h"

#include <cairn/tutorial.h>

int main() {
    Engine::Physics::PhysicsSystem physics;
    return DroppedBallLands(physics) ? 0 : 1;
}
