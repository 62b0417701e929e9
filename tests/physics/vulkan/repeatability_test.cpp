#include "heap.h"

#include <algorithm>
#include <cstdint>
#include <tuple>

namespace cairn::test {
namespace {

struct History {
    std::vector<std::uint64_t> hashes;
    std::vector<std::tuple<ContactEventType, BodyId, BodyId>> events;
    std::uint32_t mostContacts = 0;
};

History DropHeap(std::uint32_t reservedBodies) {
    Scene scene(Backend::Vulkan);
    scene.physics.SetMaxGPUObjects(reservedBodies);
    AddFallingHeap(scene);
    scene.AddTower(12, {20, 0, 0});
    History history;
    for (int step = 0; step < 50; ++step) {
        if (step == 30) {
            for (int i = 0; i < 80; ++i) scene.Add({.position = {2 * i - 80, 0.5f, 20}})->SetContactEventsEnabled(true);
        }
        scene.Step();
        history.hashes.push_back(scene.physics.GetStateHash());
        history.mostContacts = std::max(history.mostContacts, scene.physics.GetStats().contacts);
        for (const ContactEvent& event : scene.physics.GetContactEvents()) {
            history.events.emplace_back(event.type, event.collision.bodyA, event.collision.bodyB);
        }
    }
    return history;
}

TEST(VulkanRepeatability, TwoRunsGiveTheSameBitsAndEvents) {
    const History first = DropHeap(0);
    const History second = DropHeap(0);
    EXPECT_EQ(first.hashes, second.hashes);
    EXPECT_EQ(first.events, second.events);
    EXPECT_NE(first.hashes.front(), first.hashes.back());
}

// Unreserved, each buffer has room for a quarter more than it has ever held, and 16. So the heap's landing overflows
// those for pairs and constraints, and the 80 late cubes those for bodies and events.
TEST(VulkanRepeatability, BuffersThatOverflowGiveTheSameBitsAndEventsAsAmpleOnes) {
    const History grown = DropHeap(0);
    const History ample = DropHeap(2000);
    EXPECT_EQ(grown.hashes, ample.hashes);
    EXPECT_EQ(grown.events, ample.events);
    EXPECT_GT(grown.mostContacts, 200U);
    EXPECT_GT(grown.events.size(), 200U);
}

}  // namespace
}  // namespace cairn::test
