#pragma once

#include "core/array.h"
#include "joints/joint_record.h"
#include "portable/portable.h"

#include <array>
#include <span>

namespace cairn::detail {

struct ParticleRun;

// A twist, padded to two rows of four.
struct alignas(32) TwistRows {
    std::array<float, 8> values;

    [[nodiscard]] Vec3 Angular() const { return {values[4], values[5], values[6]}; }
    [[nodiscard]] Twist Get() const { return {{values[0], values[1], values[2]}, Angular()}; }
    void Set(const Twist& twist) {
        const auto& [linear, angular] = twist;
        values = {linear.x, linear.y, linear.z, 0, angular.x, angular.y, angular.z, 0};
    }
    void SetAngular(const Vec3& angular) { Set({Get().linear, angular}); }
};

struct alignas(kCacheLine) CacheLine {
    std::array<std::byte, kCacheLine> bytes;
};

// A contact within a batch.
struct BatchLink {
    uint manifold;
    std::array<uint, 2> slots;
    std::array<uint, 2> places;  // 1 + the body's index in the batch, or 0 for one that does not move
    std::uint8_t pointCount;
    bool loaded = false;
    bool strained = false;              // it bears more than its island can afford the sub-steps for
    std::array<float, 2> shares{1, 1};  // that each body is split into; see Hubs
};

// Whole islands that take the same number of sub-steps, and are solved together from start to finish.
struct Batch {
    // The islands' own bodies, then a guest for each contact or joint with a moving kinematic body. A guest is a
    // private copy, so a platform joins no islands and takes no colours.
    std::span<const uint> bodies;
    uint ownedBodies;
    std::span<const BatchLink> links;
    uint subSteps;
    std::span<const JointLink> joints{};
    std::span<ParticleRun* const> particles{};
};

}  // namespace cairn::detail
