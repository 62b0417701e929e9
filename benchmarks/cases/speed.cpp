#include "cases/case.h"
#include "cases/measurement.h"
#include "cases/scenery.h"
#include "referee/random.h"

#include <algorithm>
#include <cmath>

namespace referee {
namespace {

/// Uploads and first-touch allocation are loading, not stepping, so the large scenes do not time their first steps.
constexpr int kLoadingSteps = 5;

/// A joint, halfway from body a to body b.
struct Link {
    BodyIndex a;
    BodyIndex b;
    vec3 half;
};

float Height(vec3 position) { return position.y; }

/// The height of the centre of a body 1 m across that has sunk 5 cm into the ground.
float Sunk(float /*x*/, float /*z*/) { return 0.45f; }

void Append(std::vector<double>& ms, const std::vector<double>& more) { ms.insert(ms.end(), more.begin(), more.end()); }

/// One island of 1,830 boxes.
Result Wall(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 100);
    std::vector<Placed> placed;
    AddPyramid(*world, world->AddShape(Box{vec3{0.5f}}), 60, vec3{0}, placed);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 300);
    return {LargestDrift(*world, placed), 0.15, "largest drift, m", ms};
}

/// 200 islands, 11,000 boxes.
Result Stacks(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 100);
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    std::vector<Placed> placed;
    for (int i = 0; i < 200; ++i) AddPyramid(*world, cube, 10, {i % 10 * 12 - 54, 0, i / 10 * 4 - 38}, placed);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 150);
    return {LargestDrift(*world, placed), 0.02, "largest drift, m", ms};
}

/// 4,000 boxes blown apart and landing, sleeping on.
Result Explosion(Trial& trial) {
    trial.options.sleeping = true;
    const auto world = trial.MakeWorld();
    AddGround(*world, 400);
    const auto bodies = AddCloud(*world, {world->AddShape(Box{vec3{0.5f}})}, {20, 10, 20}, 1.1f, 0.55f);
    world->FinishLoading();
    auto ms = Run(*world, 60, bodies.back());
    trial.Expect("mean height before the blast, m", Mean(*world, bodies, Height), 4.8, 5.2);
    for (const BodyIndex body : bodies) {
        const vec3 away = world->Get(body).position - vec3{0, -1, 0};
        world->ApplyImpulse(body, glm::normalize(away) * 30.0f * std::max(0.0f, 1 - glm::length(away) / 20));
    }
    Append(ms, Run(*world, 300, bodies.back()));
    const double distance = Mean(*world, bodies, [](vec3 p) { return glm::length(p); });
    trial.Expect("mean distance from the blast, m", distance, 28, 40);
    return {CountBelow(*world, bodies, Flat), 0, "bodies through the floor", ms};
}

/// 10,000 spheres in a bin.
Result Marbles(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddBin(*world, 14);
    const auto bodies = AddCloud(*world, {world->AddShape(Sphere{0.5f})}, {25, 16, 25}, 1.1f, 1);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 240);
    trial.Expect("mean height, m", Mean(*world, bodies, Height), 4.5, 8);  // From close packing to unbroken columns.
    trial.Expect("closest centres, m", Closest(*world, bodies), 0.9, 1.01);
    return {CountBelow(*world, bodies, Sunk), 0, "bodies sunk over 5 cm", ms};
}

/// 4,096 convex hulls in a bin.
Result Rocks(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddBin(*world, 9);
    const auto bodies = AddCloud(*world, AddRockShapes(*world), {16, 16, 16}, 1.1f, 1);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 240);
    trial.Expect("mean height, m", Mean(*world, bodies, Height), 2.5, 4.5);
    return {CountBelow(*world, bodies, Flat), 0, "bodies through the floor", ms};
}

/// 3,200 mixed bodies on 131,072 triangles.
Result Terrain(Trial& trial) {
    const auto world = trial.MakeWorld();
    const auto bodies = AddTerrainScene(*world);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 240);
    const double height = Mean(*world, bodies, [](vec3 p) { return p.y - Hills(p.x, p.z); });
    trial.Expect("mean height over the terrain, m", height, 0.3, 0.6);
    trial.Expect("closest centres, m", Closest(*world, bodies), 0.4, 1);
    return {CountBelow(*world, bodies, Hills), 0, "bodies through the terrain", ms};
}

/// 4,096 bodies and 8,001 ball joints, hung by one edge and swinging down.
Result Net(Trial& trial) {
    const auto world = trial.MakeWorld();
    constexpr std::size_t kSide = 64;
    const ShapeIndex knot = world->AddShape(Sphere{0.2f});
    std::vector<Link> links;
    std::vector<BodyIndex> knots;
    const quat tilt = glm::angleAxis(glm::radians(70.0f), vec3{1, 0, 0});
    for (std::size_t i = 0; i < kSide * kSide; ++i) {
        const vec3 at = tilt * vec3{i % kSide, 0, i / kSide};
        knots.push_back(world->AddBody({.shape = knot, .position = at, .mass = i < kSide ? 0.0f : 1.0f}));
        if (i >= kSide) links.push_back({knots[i - kSide], knots[i], tilt * vec3{0, 0, 0.5f}});
        if (i >= kSide && i % kSide > 0) links.push_back({knots[i - 1], knots[i], {0.5f, 0, 0}});
    }
    for (const Link& link : links) world->AddBallJoint(link.a, link.b, world->Get(link.a).position + link.half);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, 200);
    trial.Expect("mean distance from hanging straight down, m", Mean(*world, knots, [](vec3 p) { return p.z; }), -2, 2);
    double gap = 0;
    for (const Link& link : links) {
        const State a = world->Get(link.a), b = world->Get(link.b);
        gap = Worst(gap, glm::distance(a.position + a.rotation * link.half, b.position - b.rotation * link.half));
    }
    return {gap, 0.05, "widest joint gap, m", ms};
}

/// 110 boxes kept awake among 50,000 asleep.
Result Sleepers(Trial& trial) {
    trial.options.sleeping = true;
    const auto world = trial.MakeWorld();
    AddGround(*world, 400);
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    const auto bodies = AddCloud(*world, {cube}, {250, 1, 200}, 2, 0.55f);
    world->FinishLoading();
    Run(*world, 180);
    std::vector<double> ms;
    double hop = 0;
    for (int round = 0; round < 20; ++round) {
        for (std::size_t i = 0; i < 110; ++i) world->ApplyImpulse(bodies[i * 449], {0, 2, 0});
        Append(ms, Run(*world, 12, bodies[0]));
        for (std::size_t i = 0; i < 110; ++i) hop += (world->Get(bodies[i * 449]).position.y - 0.5) / (110 * 20);
        Append(ms, Run(*world, 18, bodies[0]));
    }
    trial.Expect("mean hop, m", hop, 0.15, 0.25);  // v² / 2g is 0.204.
    return {CountBelow(*world, bodies, Flat), 0, "bodies through the floor", ms};
}

/// 10,000 closest-hit rays a "step" into the terrain scene, from one thread.
Result Rays(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddTerrainScene(*world);
    world->FinishLoading();
    Run(*world, 60);
    Random random;
    std::vector<double> ms;
    std::vector<vec3> ends(10000);
    double misses = 0, onBodies = 0;
    for (int batch = 0; batch < 40; ++batch) {
        ms.push_back(TimeMs([&] {
            for (vec3& end : ends) {
                const vec3 from = random.Cube(50) * vec3{1, 0, 1} + vec3{0, 12, 0};
                const vec3 direction = glm::normalize(random.Cube(1) * vec3{1, 0, 1} + vec3{0, -0.5f, 0});
                end = from + direction * world->Raycast(from, direction, 60).value_or(60);
            }
        }));
        for (const vec3 end : ends) {
            const float height = end.y - Hills(end.x, end.z);  // The triangles are within 2 cm of Hills().
            misses += !(height > -0.05f);
            onBodies += height > 0.05f;
        }
    }
    trial.Expect("rays that end on a body, %", onBodies / 4000, 27, 32);
    return {misses, 0, "rays through the terrain", ms};
}

/// A square of pyramids, `side` along each edge: a scene sized for a GPU.
Result PyramidDistrict(Trial& trial, int side, int steps) {
    trial.options.capacity = std::uint32_t(side * side * 55 + 3);
    const auto world = trial.MakeWorld();
    AddGround(*world, float(side * 6 + 10));
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    std::vector<Placed> placed;
    for (int i = 0; i < side * side; ++i)
        AddPyramid(*world, cube, 10, {(i % side - side / 2) * 12, 0, (i / side - side / 2) * 4}, placed);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, kLoadingSteps + steps);
    ms.erase(ms.begin(), ms.begin() + kLoadingSteps);
    return {LargestDrift(*world, placed), 0.02, "largest drift, m", ms};
}

/// 111,375 boxes.
Result City(Trial& trial) { return PyramidDistrict(trial, 45, 60); }

/// 1,002,375 boxes.
Result Metropolis(Trial& trial) { return PyramidDistrict(trial, 135, 30); }

/// 110,250 boxes falling into columns of ten.
Result Avalanche(Trial& trial) {
    trial.options.capacity = 131072;
    const auto world = trial.MakeWorld();
    AddBin(*world, 60);
    const auto bodies = AddCloud(*world, {world->AddShape(Box{vec3{0.5f}})}, {105, 10, 105}, 1.1f, 1);
    world->FinishLoading();
    auto ms = RunAwake(trial, *world, kLoadingSteps + 120);
    ms.erase(ms.begin(), ms.begin() + kLoadingSteps);
    trial.Expect("mean height, m", Mean(*world, bodies, Height), 4.8, 5.2);
    return {CountBelow(*world, bodies, Sunk), 0, "bodies sunk over 5 cm", ms};
}

constexpr Case kCases[] = {
    {"speed", "wall", Wall},       {"speed", "stacks", Stacks},         {"speed", "explosion", Explosion},
    {"speed", "marbles", Marbles}, {"speed", "rocks", Rocks},           {"speed", "terrain", Terrain},
    {"speed", "net", Net},         {"speed", "sleepers", Sleepers},     {"speed", "rays", Rays},
    {"large", "city", City},       {"large", "metropolis", Metropolis}, {"large", "avalanche", Avalanche},
};

}  // namespace

std::span<const Case> SpeedCases() { return kCases; }

}  // namespace referee
