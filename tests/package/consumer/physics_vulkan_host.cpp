#include "drop.h"

#include <cairn/physics_vulkan.h>

int main() {
    cairn::PhysicsSystem physics;
    physics.SetGPUBackend(cairn::CreateVulkanBackend());
    physics.SetGPUAccelerationEnabled(true);
    return DroppedBallLands(physics) && physics.IsGPUAccelerationEnabled() ? 0 : 1;
}
