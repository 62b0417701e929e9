// Running a world against the clock, and measuring where its bodies end up.
#pragma once

#include "cases/scenery.h"
#include "referee/trial.h"

#include <chrono>
#include <cmath>
#include <span>
#include <vector>

namespace referee {

/// Like std::max, but a NaN wins, so that a blown-up simulation cannot pass.
inline double Worst(double a, double b) { return std::isnan(a) || a > b ? a : b; }

template <class Work>
double TimeMs(const Work& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

/// The time of each step. Reading the watched body is timed too, so that no work can wait until the clock has stopped.
std::vector<double> Run(World& world, int steps, BodyIndex watched = 0);

/// Run(), with sleeping off, while a small cube creeps at 5 mm/s along a frictionless shelf under the scene.
/// It falls behind if the engine skips steps, damps, or sleeps all the same.
std::vector<double> RunAwake(Trial& trial, World& world, int steps);

/// The mean of a function of position.
double Mean(World& world, std::span<const BodyIndex> bodies, float (*ofPosition)(vec3));

/// How far any of the bodies is from where it began.
double LargestDrift(World& world, const std::vector<Placed>& placed);

/// The least distance between two bodies' origins: near 0 if bodies ignore each other.
double Closest(World& world, std::span<const BodyIndex> bodies);

/// How many bodies have their origin at or under a height that depends on x and z.
double CountBelow(World& world, std::span<const BodyIndex> bodies, float (*floor)(float x, float z));

}  // namespace referee
