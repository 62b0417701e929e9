#include <cairn/physics_vulkan.h>

#include "api/simulation.h"
#include "vulkan_stepper.h"

namespace cairn {

struct detail::DeviceAccess {
    static const Simulation& SimulationOf(const PhysicsSystem& physics) { return *physics.m_Simulation; }

    // Null unless it is at work. No other kind of device exists.
    static vulkan::VulkanStepper* StepperOf(const PhysicsSystem& physics) {
        return static_cast<vulkan::VulkanStepper*>(SimulationOf(physics).stepper.GetDevice());
    }
};

static_assert(sizeof(VulkanPose) == sizeof(detail::vulkan::DrawnPose));

std::optional<VulkanPoses> GetVulkanPoses(PhysicsSystem& physics) {
    detail::vulkan::VulkanStepper* stepper = detail::DeviceAccess::StepperOf(physics);
    std::optional<VulkanPoses> poses = stepper != nullptr ? stepper->SharePoses() : std::nullopt;
    if (poses) poses->blend = detail::DeviceAccess::SimulationOf(physics).clock.Blend();
    return poses;
}

std::optional<std::uint32_t> FindVulkanPose(const PhysicsSystem& physics, const RigidBody& body) {
    const detail::vulkan::VulkanStepper* stepper = detail::DeviceAccess::StepperOf(physics);
    const std::uint32_t slot = detail::SlotOf(body.GetId());
    const bool has =
        stepper != nullptr && detail::DeviceAccess::SimulationOf(physics).Owns(body) && stepper->HasPoseOf(slot);
    return has ? std::optional(slot) : std::nullopt;
}

}  // namespace cairn
