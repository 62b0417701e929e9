#include "cases/measurement.h"

#include <algorithm>

namespace referee {

std::vector<double> Run(World& world, int steps, BodyIndex watched) {
    std::vector<double> ms(static_cast<std::size_t>(steps));
    for (double& time : ms) {
        time = TimeMs([&] {
            world.Step();
            world.Get(watched);
        });
    }
    return ms;
}

std::vector<double> RunAwake(Trial& trial, World& world, int steps) {
    world.AddBody({.shape = world.AddShape(Box{vec3{0.5f}}), .position = {0, -6, -10}, .mass = 0, .friction = 0});
    const ShapeIndex small = world.AddShape(Box{vec3{0.25f}});
    const BodyIndex cube =
        world.AddBody({.shape = small, .position = {0, -5.25f, -10}, .velocity = {0.005f, 0, 0}, .friction = 0});
    std::vector<double> ms = Run(world, steps, cube);
    const double share = world.Get(cube).position.x / (0.005 * steps * kStep);
    trial.Expect("share of its way that the slow cube went", share, 0.95, 1.05);
    return ms;
}

double Mean(World& world, std::span<const BodyIndex> bodies, float (*ofPosition)(vec3)) {
    double sum = 0;
    for (const BodyIndex body : bodies) sum += ofPosition(world.Get(body).position);
    return sum / double(bodies.size());
}

double LargestDrift(World& world, const std::vector<Placed>& placed) {
    double drift = 0;
    for (const auto& [body, start] : placed) drift = Worst(drift, glm::distance(world.Get(body).position, start));
    return drift;
}

double Closest(World& world, std::span<const BodyIndex> bodies) {
    std::vector<vec3> seen;
    float least = INFINITY;
    for (const BodyIndex body : bodies) {
        const vec3 position = world.Get(body).position;
        for (const vec3 other : seen) least = std::min(least, glm::distance(position, other));
        seen.push_back(position);
    }
    return least;
}

double CountBelow(World& world, std::span<const BodyIndex> bodies, float (*floor)(float x, float z)) {
    return double(std::ranges::count_if(bodies, [&](BodyIndex body) {
        const vec3 p = world.Get(body).position;
        return !(p.y > floor(p.x, p.z));
    }));
}

}  // namespace referee
