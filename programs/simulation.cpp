#include "simulation.h"

#include "files.h"
#include "progress_bar.h"

#include <cairn/gltf.h>
#ifdef CAIRN_WITH_VULKAN
#include <cairn/physics_vulkan.h>
#endif

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cmath>
#include <iostream>

namespace cairn::program {
namespace {

// With floats, so that a number is printed with the digits that it has.
using Json =
    nlohmann::basic_json<nlohmann::ordered_map, std::vector, std::string, bool, std::int64_t, std::uint64_t, float>;

constexpr double kStepsPerSecond = 60;

// A file, loaded into a system of its own.
struct World {
    explicit World(const RunOptions& options)
        : scene(gltf::Load(physics, options.file)),
          steps(static_cast<std::size_t>(std::llround(options.seconds * kStepsPerSecond))) {
        physics.SetLogCallback([](LogLevel level, std::string_view line) {
            std::cerr << (level == LogLevel::Info ? "cairn: " : "cairn: warning: ") << line << '\n';
        });
        for (const std::string& warning : scene->GetWarnings()) Warn(warning);
        if (!options.gpu) return;
#ifdef CAIRN_WITH_VULKAN
        physics.SetGPUBackend(CreateVulkanBackend());
        physics.SetGPUAccelerationEnabled(true);
#else
        Warn("this build has no Vulkan back end, so it runs on the CPU");
#endif
    }

    void Animate(std::size_t step) const { scene->Animate(static_cast<double>(step) / kStepsPerSecond); }

    PhysicsSystem physics;
    std::shared_ptr<gltf::Scene> scene;
    std::size_t steps;
};

void Run(World& world) {
    ProgressBar progress(world.steps);
    for (std::size_t step = 1; step <= world.steps; ++step) {
        world.Animate(step);
        world.physics.Step();
        progress.Show(step);
    }
}

void Record(const World& world, PointCache& cache) {
    constexpr std::size_t kMostKeys = 35'000'000;  // which is about what a file may hold
    const auto moving =
        static_cast<std::size_t>(std::ranges::count(world.scene->GetBodies(), true, &gltf::NodeBody::hasMotion));
    if (moving * (world.steps + 1) > kMostKeys)
        throw std::runtime_error("bodies times frames would be over the limit of 35,000,000; bake fewer seconds");
    cache.SetScript([&](std::size_t frame) { world.Animate(frame); });
    ProgressBar progress(world.steps);
    for (std::size_t frame = 1; frame <= world.steps; ++frame) {
        if (!cache.Bake(frame)) throw std::runtime_error("cannot simulate frame " + std::to_string(frame));
        progress.Show(frame);
    }
}

}  // namespace

void Bake(const RunOptions& options, const std::filesystem::path& output) {
    CheckOutput(options.file, output);
    World world(options);
    PointCache cache(world.physics, 0);
    Record(world, cache);
    for (const std::string& warning : world.scene->SaveBake(cache, output)) Warn(warning);
}

void Simulate(const RunOptions& options, bool asJson) {
    World world(options);
    Run(world);

    Json bodies = Json::array();
    for (const auto& [node, name, body, hasMotion, carried] : world.scene->GetBodies()) {
        if (!hasMotion) continue;
        const glm::vec3 p = body->GetPosition();
        const glm::quat q = body->GetRotation();
        bodies.push_back(
            {{"node", node}, {"name", name}, {"position", {p.x, p.y, p.z}}, {"rotation", {q.x, q.y, q.z, q.w}}});
    }
    if (asJson) {
        std::cout << Json{{"bodies", bodies}} << '\n';
    } else {
        for (const Json& body : bodies) {
            std::cout << "node " << body["node"] << ' ' << body["name"] << ": position " << body["position"]
                      << ", rotation " << body["rotation"] << '\n';
        }
    }
    if (!std::cout.flush()) throw std::runtime_error("cannot write to standard output");
}

}  // namespace cairn::program
