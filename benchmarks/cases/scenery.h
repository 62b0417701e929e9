// The parts that scenes are built from.
#pragma once

#include "referee/world.h"

#include <vector>

namespace referee {

/// A body and where it began.
struct Placed {
    BodyIndex body;
    vec3 start;
};

/// Heights of the ground, in metres.
float Flat(float x, float z);
float Hills(float x, float z);

/// A square of cells by cells quads, centred on the origin and facing up.
Mesh Grid(std::uint32_t cells, float cellSize, float (*height)(float x, float z));

/// A static slab whose top face is y = 0.
void AddGround(World& world, float half, float friction = 0.6f, float restitution = 0);

/// Ground with four walls, whose inner faces are `half` metres from the origin.
void AddBin(World& world, float half);

/// A triangle of unit cubes, each resting on two below it.
void AddPyramid(World& world, ShapeIndex cube, int base, vec3 origin, std::vector<Placed>& placed);

/// A lattice of bodies, each a little out of place and of one of the shapes at random.
std::vector<BodyIndex> AddCloud(World& world, const std::vector<ShapeIndex>& shapes, glm::ivec3 count, float gap,
                                float bottom);

/// Eight hulls of 16 points each, about 1 m across.
std::vector<ShapeIndex> AddRockShapes(World& world);

/// 3,200 mixed bodies above 131,072 triangles of Hills().
std::vector<BodyIndex> AddTerrainScene(World& world);

}  // namespace referee
