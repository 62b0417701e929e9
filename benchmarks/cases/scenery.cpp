#include "cases/scenery.h"

#include "referee/random.h"

#include <cmath>

namespace referee {

float Flat(float /*x*/, float /*z*/) { return 0; }

float Hills(float x, float z) { return 1.5f * std::sin(0.2f * x) * std::cos(0.17f * z); }

Mesh Grid(std::uint32_t cells, float cellSize, float (*height)(float x, float z)) {
    Mesh mesh;
    const std::uint32_t row = cells + 1;
    for (std::uint32_t z = 0; z < row; ++z) {
        for (std::uint32_t x = 0; x < row; ++x) {
            const float px = (float(x) - float(cells) / 2) * cellSize;
            const float pz = (float(z) - float(cells) / 2) * cellSize;
            mesh.vertices.emplace_back(px, height(px, pz), pz);
            const std::uint32_t i = z * row + x;
            if (x < cells && z < cells)
                mesh.indices.insert(mesh.indices.end(), {i, i + row, i + 1, i + 1, i + row, i + row + 1});
        }
    }
    return mesh;
}

void AddGround(World& world, float half, float friction, float restitution) {
    const ShapeIndex slab = world.AddShape(Box{{half, 1, half}});
    world.AddBody({.shape = slab, .position = {0, -1, 0}, .mass = 0, .friction = friction, .restitution = restitution});
}

void AddBin(World& world, float half) {
    AddGround(world, half + 2);
    const ShapeIndex alongX = world.AddShape(Box{{half + 2, 40, 1}});
    const ShapeIndex alongZ = world.AddShape(Box{{1, 40, half + 2}});
    for (const float side : {-1.0f, 1.0f}) {
        world.AddBody({.shape = alongX, .position = {0, 40, side * (half + 1)}, .mass = 0});
        world.AddBody({.shape = alongZ, .position = {side * (half + 1), 40, 0}, .mass = 0});
    }
}

void AddPyramid(World& world, ShapeIndex cube, int base, vec3 origin, std::vector<Placed>& placed) {
    for (int y = 0; y < base; ++y) {
        for (int x = 0; x < base - y; ++x) {
            const vec3 at = origin + vec3{x + 0.5 * (y - base), y + 0.5, 0};
            placed.push_back({world.AddBody({.shape = cube, .position = at}), at});
        }
    }
}

std::vector<BodyIndex> AddCloud(World& world, const std::vector<ShapeIndex>& shapes, glm::ivec3 count, float gap,
                                float bottom) {
    Random random;
    std::vector<BodyIndex> bodies;
    const vec3 middle = vec3{count.x - 1, 0, count.z - 1} / 2.0f;
    for (int y = 0; y < count.y; ++y) {
        for (int z = 0; z < count.z; ++z) {
            for (int x = 0; x < count.x; ++x) {
                const vec3 at = (vec3{x, y, z} - middle) * gap + vec3{0, bottom, 0};
                const ShapeIndex shape = shapes[std::size_t(random(0, float(shapes.size()))) % shapes.size()];
                bodies.push_back(world.AddBody({.shape = shape, .position = at + random.Cube(0.04f)}));
            }
        }
    }
    return bodies;
}

std::vector<ShapeIndex> AddRockShapes(World& world) {
    Random random;
    std::vector<ShapeIndex> shapes(8);
    for (ShapeIndex& shape : shapes) {
        Hull hull{std::vector<vec3>(16)};
        for (vec3& point : hull.points) point = 0.5f * random.Direction();
        shape = world.AddShape(hull);
    }
    return shapes;
}

std::vector<BodyIndex> AddTerrainScene(World& world) {
    world.AddBody({.shape = world.AddShape(Grid(256, 0.75f, Hills)), .mass = 0});
    const std::vector<ShapeIndex> shapes{AddRockShapes(world).front(), world.AddShape(Sphere{0.5f}),
                                         world.AddShape(Box{vec3{0.4f}}), world.AddShape(Capsule{0.3f, 0.3f})};
    return AddCloud(world, shapes, {40, 2, 40}, 2.5f, 3);
}

}  // namespace referee
