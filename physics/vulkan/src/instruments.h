// What the benchmarks and the tests see of the device. It is not installed.
#pragma once

#include "pass.h"

#include <cairn/physics_vulkan.h>

#include <memory>
#include <string>
#include <vector>

namespace cairn::detail::vulkan {

struct PassCost {
    uint dispatches = 0;
    std::uint64_t bytes = 0;  // by the budget in passes.inl
    double milliseconds = 0;  // by the device's clock
};

// Of one step, with any runs that did not fit.
struct StepCost {
    uint submissions = 0;
    std::uint64_t uploaded = 0, downloaded = 0;  // in bytes
    std::array<PassCost, kPasses.size()> passes{};
};

struct Instruments {
    bool timesPasses = false;  // which costs a timestamp for each dispatch
    Capacities room{};         // that the lists start with

    std::string deviceName{};
    std::vector<StepCost> steps{};
    std::uint64_t deviceBytes = 0;
    Capacities overflows{};  // how often each list has been too short
};

// A back end for one system at a time. The instruments must outlive it.
std::shared_ptr<GPUBackend> CreateBackendWith(Instruments& instruments);

}  // namespace cairn::detail::vulkan
