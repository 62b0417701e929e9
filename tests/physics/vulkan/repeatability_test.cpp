#include "heap.h"

#include <cstdint>
#include <tuple>

namespace cairn::test {
namespace {

struct History {
    std::vector<std::uint64_t> hashes;
    std::vector<std::tuple<ContactEventType, BodyId, BodyId>> events;
};

History DropHeap() {
    Scene scene(Backend::Vulkan);
    AddFallingHeap(scene);
    scene.AddTower(12, {20, 0, 0});
    History history;
    for (int step = 0; step < 50; ++step) {
        if (step == 30) {
            for (int i = 0; i < 80; ++i) scene.Add({.position = {2 * i - 80, 0.5f, 20}})->SetContactEventsEnabled(true);
        }
        scene.Step();
        history.hashes.push_back(scene.physics.GetStateHash());
        for (const ContactEvent& event : scene.physics.GetContactEvents()) {
            history.events.emplace_back(event.type, event.collision.bodyA, event.collision.bodyB);
        }
    }
    return history;
}

TEST(VulkanRepeatability, TwoRunsGiveTheSameBitsAndEvents) {
    const History first = DropHeap();
    const History second = DropHeap();
    EXPECT_EQ(first.hashes, second.hashes);
    EXPECT_EQ(first.events, second.events);
    EXPECT_NE(first.hashes.front(), first.hashes.back());
}

}  // namespace
}  // namespace cairn::test
