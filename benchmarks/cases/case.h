#pragma once

#include "referee/trial.h"

#include <span>
#include <stdexcept>
#include <string_view>
#include <vector>

namespace referee {

struct Result {
    double error;                  ///< Distance from the physically right outcome; 0 is perfect.
    double limit;                  ///< The largest error that passes.
    const char* meaning;           ///< What the error measures, with its unit.
    std::vector<double> stepMs{};  ///< The time of each step; empty for an accuracy case.
};

struct Case {
    const char* group;
    const char* name;
    Result (*run)(Trial&);
};

/// Small scenes whose right outcome is known in closed form.
std::span<const Case> AccuracyCases();
/// Timed scenes. Each also measures an error, so that speed cannot be bought with wrong physics.
std::span<const Case> SpeedCases();
/// Scenes of other masses, sizes and structures, some of which are timed.
std::span<const Case> VarietyCases();
std::vector<Case> AllCases();

/// Throws std::invalid_argument if no case has the name.
Case FindCase(std::string_view name);

}  // namespace referee
