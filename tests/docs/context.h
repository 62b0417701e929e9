// What the manual's examples take for granted. Nothing here is defined, since they are compiled and not linked.
#pragma once

#include <cairn/engine.h>
#include <cairn/physics_vulkan.h>

#include <vulkan/vulkan.h>

#include <cstdio>

namespace manual {

extern cairn::Engine engine;
extern cairn::PhysicsSystem physics, host, joiner;
extern std::shared_ptr<cairn::RigidBody> belt, body, coin, crate, door, hand, hull, lamp, level, plate, platform,
    player, rock, shard, shot, vase;
extern std::shared_ptr<cairn::Collider> box, leg, runner, top;
extern std::shared_ptr<cairn::MeshCollider> road;
extern const cairn::Collider& shape;
extern cairn::TriangleMesh mesh;
extern cairn::Color color;

extern std::vector<glm::vec3> points, vertices;
extern std::vector<glm::vec2> outline;
extern std::vector<float> heights;
extern std::vector<std::uint32_t> indices;
extern std::vector<cairn::PhysicsMaterial> materials;
extern std::vector<std::uint8_t> materialOfTriangle;

extern glm::vec3 bonePosition, center, eye, place, position, stick, target, velocity;
extern glm::quat boneRotation, rotation;
extern float deltaTime, timeStep;
extern double time;
extern bool crouchHeld, jumpPressed;

extern cairn::JobSystem& jobs;
extern cairn::Profiler& profiler;
extern std::pmr::memory_resource& arena;

extern VkInstance instance;
extern VkPhysicalDevice adapter;
extern VkDevice device;
extern VkQueue queue;
extern std::uint32_t family;

void ApplyInputs(std::uint64_t frame);
void Clear(const glm::ivec3& cell);
void Draw(const glm::vec3& position);
void Draw(cairn::BodyId body, const glm::vec3& position, const glm::quat& rotation);
void DrawFromBuffer(std::uint64_t address, std::uint32_t index, float blend);
void Enqueue(std::function<void()> job);
void RecordFrame();
std::vector<glm::ivec3> SolidCellsIn(const cairn::Bounds& region);
int TeamOf(cairn::BodyId body);

}  // namespace manual
