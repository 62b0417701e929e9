// Scenes that the solver was not tuned on: other masses, sizes, places and kinds of structure.
#include "cases/case.h"
#include "cases/measurement.h"
#include "cases/scenery.h"
#include "referee/random.h"

#include <algorithm>
#include <cmath>
#include <deque>

namespace referee {
namespace {

void Put(World& world, const Body& body, std::vector<Placed>& placed) {
    placed.push_back({world.AddBody(body), body.position});
}

double FastestOf(World& world, std::span<const BodyIndex> bodies) {
    double speed = 0;
    for (const BodyIndex body : bodies) speed = Worst(speed, glm::length(world.Get(body).velocity));
    return speed;
}

/// 600 bricks of 3 kg in a running bond, 10 cm thick and 1.5 m high, for 10 s.
Result Bricks(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const ShapeIndex brick = world->AddShape(Box{{0.11f, 0.0375f, 0.05f}});
    std::vector<Placed> placed;
    for (int row = 0; row < 20; ++row) {
        for (int i = row / 2; i < 40 - (row + 1) / 2; ++i) {
            const vec3 at{0.225 * (i + 0.5 * (row % 2)), 0.075 * (row + 0.5), 0};
            Put(*world, {.shape = brick, .position = at, .mass = 3}, placed);
        }
    }
    auto ms = RunAwake(trial, *world, 600);
    return {1000 * LargestDrift(*world, placed), 10, "largest drift, mm", ms};
}

/// 40 layers of two planks each, laid crosswise. A plank is 2 m long and 5 cm thick.
Result Planks(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const ShapeIndex plank = world->AddShape(Box{{1, 0.025f, 0.1f}});
    std::vector<Placed> placed;
    for (int layer = 0; layer < 40; ++layer) {
        const quat turn = glm::angleAxis(glm::half_pi<float>() * float(layer % 2), vec3{0, 1, 0});
        for (const float side : {-0.8f, 0.8f})
            Put(*world,
                {.shape = plank, .position = turn * vec3{0, 0.05 * (layer + 0.5), side}, .mass = 10, .rotation = turn},
                placed);
    }
    auto ms = RunAwake(trial, *world, 900);
    return {1000 * LargestDrift(*world, placed), 20, "largest drift, mm", ms};
}

/// A semicircle of 15 wedges, held up by friction alone.
Result Arch(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    std::vector<Placed> placed;
    for (int i = 0; i < 15; ++i) {
        Hull wedge;
        const auto along = [&](float place) {
            const float angle = glm::pi<float>() * (float(i) + place) / 15;
            return vec3{std::cos(angle), std::sin(angle), 0};
        };
        for (int corner = 0; corner < 8; ++corner) {
            wedge.points.push_back(along(float(corner & 1)) * ((corner & 2) != 0 ? 3.0f : 2.4f) - 2.7f * along(0.5f) +
                                   vec3{0, 0, (corner & 4) != 0 ? 0.5f : -0.5f});
        }
        Put(*world, {.shape = world->AddShape(wedge), .position = 2.7f * along(0.5f), .mass = 700}, placed);
    }
    RunAwake(trial, *world, 1200);
    return {1000 * LargestDrift(*world, placed), 20, "largest drift, mm"};
}

/// Cubes of one density, each twice as wide as the one below: from 10 cm to 80 cm, and so 512 times as heavy.
Result Mushroom(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    std::vector<Placed> placed;
    for (const float side : {0.1f, 0.2f, 0.4f, 0.8f}) {
        Put(*world,
            {.shape = world->AddShape(Box{vec3{side / 2}}),
             .position = {0.005f, 1.5f * side - 0.1f, 0},
             .mass = 1000 * side * side * side},
            placed);
    }
    RunAwake(trial, *world, 600);
    return {1000 * LargestDrift(*world, placed), 10, "largest drift, mm"};
}

/// Ten cubes, each 50 m across and of 300,000 t.
Result Giants(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 200);
    const ShapeIndex cube = world->AddShape(Box{vec3{25}});
    Random random;
    std::vector<Placed> placed;
    for (int y = 0; y < 10; ++y)
        Put(*world, {.shape = cube, .position = {random(-1, 1), 50 * y + 25, random(-1, 1)}, .mass = 3e8f}, placed);
    Run(*world, 1200);
    return {LargestDrift(*world, placed), 0.5, "largest drift, m"};
}

/// A pyramid of 55 cubes, 8 km from the origin, where a float resolves half a millimetre.
Result FarAway(Trial& trial) {
    const auto world = trial.MakeWorld();
    const vec3 place{5000, 4000, -5000};
    world->AddBody({.shape = world->AddShape(Box{{20, 1, 20}}), .position = place - vec3{0, 1, 0}, .mass = 0});
    std::vector<Placed> placed;
    AddPyramid(*world, world->AddShape(Box{vec3{0.5f}}), 10, place, placed);
    RunAwake(trial, *world, 1200);
    return {1000 * LargestDrift(*world, placed), 20, "largest drift, mm"};
}

/// A ball 2 cm across, of restitution 0.8, dropped from 5 cm. Its second bounce should reach 0.8^4 of that.
Result SmallBounce(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 5, 0, 0.8f);
    const BodyIndex ball = world->AddBody({.shape = world->AddShape(Sphere{0.01f}),
                                           .position = {0, 0.06f, 0},
                                           .mass = 0.01f,
                                           .friction = 0,
                                           .restitution = 0.8f});
    Run(*world, 19);  // which is the top of that bounce
    const State state = world->Get(ball);
    const double apex = state.position.y - 0.01 + state.velocity.y * state.velocity.y / (2 * kGravity);
    return {100 * std::abs(apex / (0.05 * 0.4096) - 1), 5, "apex error, %"};
}

/// 125 cubes that are made overlapping by a third of their width.
Result Overlapping(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddGround(*world, 50);
    const auto cubes = AddCloud(*world, {world->AddShape(Box{vec3{0.5f}})}, {5, 5, 5}, 0.67f, 0.5f);
    double fastest = 0;
    for (int step = 0; step < 30; ++step) {
        world->Step();
        fastest = Worst(fastest, FastestOf(*world, cubes));
    }
    Run(*world, 300);
    trial.Expect("closest centres, m", Closest(*world, cubes), 0.97, 1.2);
    return {fastest, 5, "greatest speed while they part, m/s"};
}

/// The widest gap in some ball joints.
class Gaps {
public:
    void Join(World& world, BodyIndex a, BodyIndex b, vec3 pivot) {
        world.AddBallJoint(a, b, pivot);
        m_Joints.push_back({{a, b}, {pivot - world.Get(a).position, pivot - world.Get(b).position}});
    }

    [[nodiscard]] double Widest(World& world) const {
        double gap = 0;
        for (const auto& [bodies, arms] : m_Joints) {
            const State a = world.Get(bodies[0]), b = world.Get(bodies[1]);
            gap = Worst(gap, glm::distance(a.position + a.rotation * arms[0], b.position + b.rotation * arms[1]));
        }
        return gap;
    }

private:
    struct Joint {
        std::array<BodyIndex, 2> bodies;
        std::array<vec3, 2> arms;  ///< The bodies start unturned.
    };

    std::vector<Joint> m_Joints;
};

/// 30 planks of 10 kg, joined at both edges and slung slack between two posts, under three crates of 300 kg.
Result Bridge(Trial& trial) {
    const auto world = trial.MakeWorld();
    const ShapeIndex plank = world->AddShape(Box{{0.2f, 0.04f, 0.8f}});
    const auto at = [](float place) { return vec3{0.5f * place, 0.006f * place * place, 0}; };
    Gaps gaps;
    BodyIndex last = 0;
    for (int i = 0; i < 32; ++i) {
        const float place = float(i) - 15.5f;
        const BodyIndex next =
            world->AddBody({.shape = plank, .position = at(place), .mass = i % 31 == 0 ? 0.0f : 10.0f});
        for (const float z : {-0.7f, 0.7f}) {
            if (i > 0) gaps.Join(*world, last, next, at(place - 0.5f) + vec3{0, 0, z});
        }
        last = next;
    }
    const ShapeIndex crate = world->AddShape(Box{vec3{0.4f}});
    std::vector<BodyIndex> crates;
    for (const float x : {-1.0f, 0.0f, 1.0f})
        crates.push_back(world->AddBody({.shape = crate, .position = {x, 0.6f, 0}, .mass = 300}));
    double gap = 0;
    for (int step = 0; step < 600; ++step) {
        world->Step();
        gap = Worst(gap, gaps.Widest(*world));
    }
    trial.Expect("mean height of the crates, m", Mean(*world, crates, [](vec3 p) { return p.y; }), -1, 0.6);
    return {1000 * gap, 20, "widest joint gap, mm"};
}

/// 100 chains of six beads, each of 0.2 to 20 kg, poured into a bin.
Result JointedHeap(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddBin(*world, 2);
    const ShapeIndex bead = world->AddShape(Capsule{0.15f, 0.1f});
    Random random;
    Gaps gaps;
    std::vector<BodyIndex> beads;
    for (int i = 0; i < 600; ++i) {
        const int chain = i / 6;
        const vec3 at =
            vec3{0.55 * (i % 6 - 2.5), 0.5 + 0.7 * int{chain / 5}, 0.7 * (chain % 5 - 2)} + random.Cube(0.03f);
        beads.push_back(world->AddBody({.shape = bead, .position = at, .mass = 2 * std::pow(10.0f, random(-1, 1))}));
        if (i % 6 > 0) gaps.Join(*world, beads[beads.size() - 2], beads.back(), at - vec3{0.275f, 0, 0});
    }
    auto ms = RunAwake(trial, *world, 600);
    trial.Expect("greatest speed at the end, m/s", FastestOf(*world, beads), 0, 1);
    trial.Expect("beads under the floor", CountBelow(*world, beads, Flat), 0, 0);
    return {1000 * gaps.Widest(*world), 20, "widest joint gap, mm", ms};
}

/// A fountain of 2,000 mixed bodies, of which 20 are made and 20 destroyed in every step. The calls are timed too.
Result Churn(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddBin(*world, 15);
    const std::array shapes{world->AddShape(Sphere{0.4f}), world->AddShape(Box{vec3{0.35f}}),
                            AddRockShapes(*world).front()};
    Random random;
    std::deque<BodyIndex> alive;
    std::vector<double> ms(400);
    for (std::size_t step = 0; step < ms.size(); ++step) {
        ms[step] = TimeMs([&] {
            for (std::size_t i = 0; i < 20; ++i) {
                const std::size_t cell = (20 * step + i) * 7 % 400;
                const vec3 at = 1.4f * vec3{cell % 20, 2, std::size_t{cell / 20}} - vec3{13.3f, 0, 13.3f};
                alive.push_back(world->AddBody(
                    {.shape = shapes[i % 3], .position = at, .velocity = random.Cube(1) - vec3{0, 3, 0}}));
                if (alive.size() <= 2000) continue;
                world->RemoveBody(alive.front());
                alive.pop_front();
            }
            world->Step();
        });
    }
    const std::vector<BodyIndex> bodies(alive.begin(), alive.end());
    trial.Expect("mean height, m", Mean(*world, bodies, [](vec3 p) { return p.y; }), 0.5, 2);
    return {CountBelow(*world, bodies, Flat), 0, "bodies through the floor", ms};
}

/// The scene of `marbles`, with a crate of 1,000 kg dropped in from above.
Result CrateInMarbles(Trial& trial) {
    const auto world = trial.MakeWorld();
    AddBin(*world, 14);
    const auto marbles = AddCloud(*world, {world->AddShape(Sphere{0.5f})}, {25, 16, 25}, 1.1f, 1);
    const BodyIndex crate =
        world->AddBody({.shape = world->AddShape(Box{vec3{1}}), .position = {0.3f, 21, 0.2f}, .mass = 1000});
    world->FinishLoading();
    std::vector<double> ms;
    double overlap = 0;
    for (int step = 0; step < 240; ++step) {
        ms.push_back(Run(*world, 1, crate).front());
        const State box = world->Get(crate);
        for (const BodyIndex marble : marbles) {
            const vec3 beyond =
                glm::abs(glm::conjugate(box.rotation) * (world->Get(marble).position - box.position)) - 1.0f;
            const float inside = std::min(std::max({beyond.x, beyond.y, beyond.z}), 0.0f);
            overlap = Worst(overlap, 0.5 - glm::length(glm::max(beyond, 0.0f)) - inside);
        }
    }
    trial.Expect("height of the crate, m", world->Get(crate).position.y, 0.9, 15);
    return {100 * overlap, 5, "deepest overlap with a marble, cm", ms};
}

constexpr Case kCases[] = {
    {"variety", "bricks", Bricks},
    {"variety", "planks", Planks},
    {"variety", "arch", Arch},
    {"variety", "mushroom", Mushroom},
    {"variety", "giants", Giants},
    {"variety", "far_away", FarAway},
    {"variety", "small_bounce", SmallBounce},
    {"variety", "overlapping", Overlapping},
    {"variety", "bridge", Bridge},
    {"variety", "jointed_heap", JointedHeap},
    {"variety", "churn", Churn},
    {"variety", "crate_in_marbles", CrateInMarbles},
};

}  // namespace

std::span<const Case> VarietyCases() { return kCases; }

}  // namespace referee
