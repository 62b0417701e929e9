#include "cases/case.h"
#include "cases/measurement.h"
#include "cases/scenery.h"
#include "referee/random.h"

#include <algorithm>
#include <cmath>

namespace referee {
namespace {

/// 30 unit cubes, each up to 2 cm off centre, for 30 s.
Result Tower(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    Random random;
    BodyIndex top = 0;
    for (int y = 0; y < 30; ++y)
        top = world->AddBody({.shape = cube, .position = random.Cube(0.02f) * vec3{1, 0, 1} + vec3{0, y + 0.5, 0}});
    const vec3 start = world->Get(top).position;
    RunAwake(trial, *world, 1800);
    return {glm::distance(world->Get(top).position, start), 0.05, "drift of the top cube, m"};
}

/// 1,000 kg resting on two stacked 1 kg cubes.
Result HeavyOnLight(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    for (const float y : {0.5f, 1.5f}) world->AddBody({.shape = cube, .position = {0, y, 0}});
    const vec3 start{0.1f, 2.5f, 0.05f};
    const BodyIndex heavy = world->AddBody({.shape = cube, .position = start, .mass = 1000});
    RunAwake(trial, *world, 600);
    return {glm::distance(world->Get(heavy).position, start), 0.02, "drift of the heavy cube, m"};
}

/// 1,000 kg on a chain of twenty 1 kg links, released at 60 degrees.
Result WreckingBall(Trial& trial) {
    const auto world = trial.MakeWorld();
    const quat tilt = glm::angleAxis(glm::radians(60.0f), vec3{0, 0, 1});
    const vec3 down = tilt * vec3{0, -1, 0};
    const ShapeIndex link = world->AddShape(Capsule{0.05f, 0.15f});
    BodyIndex last = world->AddBody({.shape = world->AddShape(Sphere{0.02f}), .mass = 0});
    for (int i = 0; i < 20; ++i) {
        const float pivot = 0.5f * float(i);
        const BodyIndex next = world->AddBody({.shape = link, .position = down * (pivot + 0.25f), .rotation = tilt});
        world->AddBallJoint(last, next, down * pivot);
        last = next;
    }
    const BodyIndex ball =
        world->AddBody({.shape = world->AddShape(Sphere{0.4f}), .position = down * 10.5f, .mass = 1000});
    world->AddBallJoint(last, ball, down * 10.0f);
    double stretch = 0, swing = 0;
    for (int i = 0; i < 600; ++i) {
        world->Step();
        stretch = Worst(stretch, glm::length(world->Get(ball).position) / 10.5 - 1);
        swing = Worst(swing, -world->Get(ball).position.x / (10.5 * down.x));
    }
    trial.Expect("swing to the far side over that at release", swing, 0.9, 1.1);
    return {100 * stretch, 1, "largest stretch, %"};
}

/// Restitution 1, dropped from 5 m, the apex between 25 s and 30 s.
Result Bounce(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50, 0, 1);
    const BodyIndex ball = world->AddBody(
        {.shape = world->AddShape(Sphere{0.5f}), .position = {0, 5.5f, 0}, .friction = 0, .restitution = 1});
    Run(*world, 1500);
    double apex = 0, lowest = 5;
    for (int i = 0; i < 300; ++i) {
        world->Step();
        apex = Worst(apex, world->Get(ball).position.y - 0.5);
        lowest = std::min(lowest, world->Get(ball).position.y - 0.5);
    }
    trial.Expect("lowest point, m", lowest, -0.25, 0.25);
    return {100 * std::abs(apex / 5 - 1), 2, "apex error, %"};
}

/// 5 m/s at friction 0.5 stops after v² / (2 μ g), in every direction.
Result Slide(Trial& trial) {
    double error = 0;
    for (const float degrees : {0.0f, 20.0f, 45.0f, 110.0f}) {
        const auto world = trial.MakeWorld();
        AddGround(*world, 50, 0.5f);
        const vec3 start{0, 0.1f, 0};
        const vec3 way{std::cos(glm::radians(degrees)), 0, std::sin(glm::radians(degrees))};
        const BodyIndex slab = world->AddBody({.shape = world->AddShape(Box{{0.5f, 0.1f, 0.5f}}),
                                               .position = start,
                                               .velocity = 5.0f * way,
                                               .friction = 0.5f});
        Run(*world, 180);
        const float right = 25 / (2 * 0.5f * kGravity);
        error = Worst(error, glm::distance(world->Get(slab).position, start + right * way) / right);
    }
    return {100 * error, 1, "stopping point error, %"};
}

/// A sliding solid sphere ends up rolling at 5/7 of its speed.
Result Roll(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 100);
    const BodyIndex ball =
        world->AddBody({.shape = world->AddShape(Sphere{0.5f}), .position = {0, 0.5f, 0}, .velocity = {7, 0, 0}});
    Run(*world, 300);
    return {100 * std::abs(world->Get(ball).velocity.x / 5.0 - 1), 1, "rolling speed error, %"};
}

/// One elastic ball hits a row of four: the last takes all its speed.
Result Cradle(Trial& trial) {
    trial.options.gravity = vec3{0};
    const auto world = trial.MakeWorld();
    const ShapeIndex ball = world->AddShape(Sphere{0.5f});
    world->AddBody({.shape = ball, .position = {-2, 0, 0}, .velocity = {4, 0, 0}, .friction = 0, .restitution = 1});
    BodyIndex last = 0;
    for (int i = 0; i < 4; ++i)
        last = world->AddBody({.shape = ball, .position = {float(i) * 1.001f, 0, 0}, .friction = 0, .restitution = 1});
    Run(*world, 90);
    return {100 * std::abs(world->Get(last).velocity.x / 4.0 - 1), 2, "speed error of the last ball, %"};
}

/// A free box spun near its middle axis keeps its angular momentum for 20 s.
Result Tumble(Trial& trial) {
    trial.options.gravity = vec3{0};
    const auto world = trial.MakeWorld();
    const vec3 h{0.1f, 0.3f, 0.6f};
    const vec3 inertia = vec3{h.y * h.y + h.z * h.z, h.x * h.x + h.z * h.z, h.x * h.x + h.y * h.y} / 3.0f;
    const BodyIndex box = world->AddBody({.shape = world->AddShape(Box{h}), .spin = {0.2f, 8, 0.2f}});
    const auto momentum = [&] {
        const State s = world->Get(box);
        return s.rotation * (inertia * (glm::conjugate(s.rotation) * s.spin));
    };
    const vec3 start = momentum();
    double error = 0, flip = -1;
    for (int i = 0; i < 1200; ++i) {
        world->Step();
        error = Worst(error, glm::distance(momentum(), start) / glm::length(start));
        flip = Worst(flip, -(world->Get(box).rotation * vec3{0, 1, 0}).y);
    }
    trial.Expect("how far the middle axis turns over, 1 is wholly", flip, 0.9, 1.01);
    return {100 * error, 1, "angular momentum error, %"};
}

/// The largest change in velocity of a box and a ball that slide over a floor with no friction.
double GhostKick(Trial& trial, World& world, vec3 start) {
    const vec3 velocity{8, 0, 1.3f};
    double kick = 0;
    std::vector<BodyIndex> sliders;
    for (const Shape& shape : {Shape{Box{vec3{0.4f}}}, Shape{Sphere{0.4f}}}) {
        sliders.push_back(
            world.AddBody({.shape = world.AddShape(shape), .position = start, .velocity = velocity, .friction = 0}));
        start.z += 3;
    }
    world.FinishLoading();
    for (int i = 0; i < 180; ++i) {
        world.Step();
        for (const BodyIndex body : sliders) kick = Worst(kick, glm::distance(world.Get(body).velocity, velocity));
    }
    for (const BodyIndex body : sliders) trial.Expect("distance slid, m", world.Get(body).position.x - start.x, 23, 25);
    return kick;
}

/// Frictionless sliders cross a flat triangle mesh undisturbed.
Result MeshSeams(Trial& trial) {
    const auto world = trial.MakeWorld();
    world->AddBody({.shape = world->AddShape(Grid(40, 1, Flat)), .mass = 0, .friction = 0});
    return {GhostKick(trial, *world, {-15, 0.4f, -5}), 0.05, "largest kick, m/s"};
}

/// The same over a floor of separate, flush, static boxes.
Result TileSeams(Trial& trial) {
    const auto world = trial.MakeWorld();
    const ShapeIndex tile = world->AddShape(Box{vec3{0.5f}});
    for (int z = -10; z < 10; ++z)
        for (int x = -20; x < 20; ++x)
            world->AddBody({.shape = tile, .position = {x, -0.5f, z}, .mass = 0, .friction = 0});
    return {GhostKick(trial, *world, {-15, 0.4f, -5}), 0.05, "largest kick, m/s"};
}

/// 100 spinning 5 cm cubes at 300 m/s against a free, heavy, 2 cm plate.
Result Bullets(Trial& trial) {
    trial.options.gravity = vec3{0};
    const auto world = trial.MakeWorld();
    const BodyIndex plate = world->AddBody({.shape = world->AddShape(Box{{0.01f, 6, 6}}), .mass = 1e4f});
    const ShapeIndex cube = world->AddShape(Box{vec3{0.025f}});
    Random random;
    std::vector<BodyIndex> shots;
    for (int row = 0; row < 10; ++row)
        for (int column = 0; column < 10; ++column)
            shots.push_back(world->AddBody({.shape = cube,
                                            .position = {random(-20, -10), column - 4.5, row - 4.5},
                                            .mass = 0.01f,
                                            .velocity = {300, 0, 0},
                                            .spin = random.Cube(20),
                                            .continuous = true}));
    Run(*world, 8);
    const float plateX = world->Get(plate).position.x;
    const auto through =
        std::ranges::count_if(shots, [&](BodyIndex shot) { return !(world->Get(shot).position.x < plateX); });
    trial.Expect("share of the shots' momentum in the plate", world->Get(plate).velocity.x * 1e4 / 300, 0.5, 1.5);
    return {double(through), 0, "shots through the plate"};
}

/// Two 5 cm balls meet at 100 m/s each, with no bounce, and stop.
Result HeadOn(Trial& trial) {
    trial.options.gravity = vec3{0};
    const auto world = trial.MakeWorld();
    const ShapeIndex ball = world->AddShape(Sphere{0.05f});
    const BodyIndex left =
        world->AddBody({.shape = ball, .position = {-4.1f, 0, 0}, .velocity = {100, 0, 0}, .continuous = true});
    world->AddBody({.shape = ball, .position = {4.3f, 0, 0}, .velocity = {-100, 0, 0}, .continuous = true});
    Run(*world, 20);
    trial.Expect("stopping point past where they meet, m", world->Get(left).position.x - 0.05, -0.25, 0.25);
    return {glm::length(world->Get(left).velocity), 0.5, "speed left, m/s"};
}

/// A 1.5 cm ball falls at 5 m/s past a ledge that it clears by 2 mm.
Result NearMiss(Trial& trial) {
    double kick = 0;
    for (int start = 0; start < 10; ++start) {
        const auto world = trial.MakeWorld();
        world->AddBody({.shape = world->AddShape(Box{vec3{0.5f}}), .position = {-0.5f, -0.5f, 0}, .mass = 0});
        const BodyIndex ball = world->AddBody({.shape = world->AddShape(Sphere{0.015f}),
                                               .position = {0.017f, 0.3f + 0.009f * float(start), 0},
                                               .velocity = {0, -5, 0},
                                               .continuous = true});
        Run(*world, 20);
        kick = Worst(kick, glm::distance(world->Get(ball).velocity, vec3{0, -5 - kGravity * 20 * kStep, 0}));
        trial.Expect("height after the fall, m", world->Get(ball).position.y, -2.1, -1.7);
    }
    return {kick, 0.01, "kick, m/s"};
}

/// A sleeping cube falls when the static shelf under it is removed.
Result LostSupport(Trial& trial) {
    trial.options.sleeping = true;
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const ShapeIndex cube = world->AddShape(Box{vec3{0.5f}});
    const BodyIndex shelf = world->AddBody({.shape = cube, .position = {0, 3, 0}, .mass = 0});
    const BodyIndex box = world->AddBody({.shape = cube, .position = {0, 4, 0}});
    Run(*world, 300);
    world->RemoveBody(shelf);
    Run(*world, 180);
    return {std::abs(world->Get(box).position.y - 0.5), 0.03, "height left, m"};
}

/// Ten stacked 1 cm cubes of 1 g.
Result Dice(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 5);
    const ShapeIndex die = world->AddShape(Box{vec3{0.005f}});
    BodyIndex top = 0;
    for (int y = 0; y < 10; ++y)
        top = world->AddBody({.shape = die, .position = {0, 0.01f * float(y) + 0.005f, 0}, .mass = 0.001f});
    RunAwake(trial, *world, 600);
    return {1000 * glm::distance(world->Get(top).position, vec3{0, 0.095f, 0}), 2, "drift of the top die, mm"};
}

constexpr Case kCases[] = {
    {"accuracy", "tower", Tower},
    {"accuracy", "heavy_on_light", HeavyOnLight},
    {"accuracy", "wrecking_ball", WreckingBall},
    {"accuracy", "bounce", Bounce},
    {"accuracy", "slide", Slide},
    {"accuracy", "roll", Roll},
    {"accuracy", "cradle", Cradle},
    {"accuracy", "tumble", Tumble},
    {"accuracy", "mesh_seams", MeshSeams},
    {"accuracy", "tile_seams", TileSeams},
    {"accuracy", "bullets", Bullets},
    {"accuracy", "head_on", HeadOn},
    {"accuracy", "near_miss", NearMiss},
    {"accuracy", "lost_support", LostSupport},
    {"accuracy", "dice", Dice},
};

}  // namespace

std::span<const Case> AccuracyCases() { return kCases; }

}  // namespace referee
