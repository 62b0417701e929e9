// A program of its own, because it counts every use of the heap.
#include "support/scene.h"
#include "support/zoo.h"

#include <atomic>
#include <cstdlib>
#include <memory_resource>
#include <new>

namespace {

std::atomic<std::size_t> allocations = 0;

}  // namespace

void* operator new(std::size_t size) {
    ++allocations;
    if (void* block = std::malloc(size + 1)) return block;
    throw std::bad_alloc();
}
// Inlined, these would look to the compiler like a free() of what new gave.
[[gnu::noinline]] void operator delete(void* block) noexcept { std::free(block); }
[[gnu::noinline]] void operator delete(void* block, std::size_t /*size*/) noexcept { std::free(block); }

namespace cairn::test {
namespace {

// The arrays of a system come from here, and not from new.
class CountingMemory final : public std::pmr::memory_resource {
    void* do_allocate(std::size_t size, std::size_t alignment) override {
        ++allocations;
        return std::pmr::new_delete_resource()->allocate(size, alignment);
    }
    void do_deallocate(void* block, std::size_t size, std::size_t alignment) override {
        std::pmr::new_delete_resource()->deallocate(block, size, alignment);
    }
    [[nodiscard]] bool do_is_equal(const memory_resource& other) const noexcept override { return this == &other; }
};

class SteadyStep : public testing::Test {
protected:
    std::size_t CountAfter(float seconds) {
        scene.Run(seconds);
        const std::size_t before = allocations;
        for (int step = 0; step < 240; ++step) scene.physics.Step();
        return allocations - before;
    }

    CountingMemory memory;
    Scene scene{Backend::CPU, {.threadCount = 1, .sleepingEnabled = false, .memory = &memory}};
};

TEST_F(SteadyStep, OfStacksAndEveryShapeAllocatesNothing) {
    scene.AddGround();
    for (int i = 0; i < 20; ++i)
        scene.AddTower(8, 2.0f * static_cast<float>(i) * kZ).back()->SetContactEventsEnabled(true);
    float x = 3;
    for (const Species& species : MovableSpecies())
        scene.Add({.collider = species.Make(), .position = {x += 3, 1, 0}})->SetAngularDamping(2);
    scene.Add({.type = BodyType::Static})->SetSensor(true);
    scene.Add({.type = BodyType::Kinematic, .position = {-9, 2, 0}})->SetAngularVelocity(kY);
    EXPECT_EQ(CountAfter(8), 0U);
}

TEST_F(SteadyStep, OfASwingingChainAndARopeAllocatesNothing) {
    Body last;
    for (int i = 0; i < 20; ++i) {
        const vec3 place = static_cast<float>(i) * vec3(0.1f, -0.5f, 0);
        const Body link = scene.Add({.collider = Ball(0.1f), .position = place, .mass = i == 19 ? 200.0f : 1.0f});
        scene.physics.CreateJoint<BallJoint>(std::exchange(last, link), link, place - vec3(0.05f, -0.25f, 0));
    }
    const auto rope = scene.physics.CreateParticleSystem();
    rope->SetPinned(rope->AddRope({.start = {0, 0, 5}, .end = {0.3f, -2, 5}}), true);
    scene.physics.AddEffector(Wind{.velocity = kX});
    EXPECT_EQ(CountAfter(8), 0U);
}

TEST_F(SteadyStep, OfBallsThatBounceForEverAllocatesNothing) {
    scene.AddGround(0, 1);
    for (int i = 0; i < 50; ++i) {
        scene
            .Add({.collider = Ball(0.05f), .position = {static_cast<float>(i), 3, 0}, .friction = 0, .restitution = 1})
            ->SetBullet(i % 2 == 0);
    }
    EXPECT_EQ(CountAfter(30), 0U);
}

}  // namespace
}  // namespace cairn::test
