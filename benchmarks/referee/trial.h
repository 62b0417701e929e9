#pragma once

#include "referee/world.h"

#include <cstdio>
#include <functional>
#include <memory>
#include <string>
#include <utility>

namespace referee {

class Trial;

/// Makes an empty world of one engine, with the trial's options.
using WorldFactory = std::function<std::unique_ptr<World>(Trial&)>;

/// One run of one case on one engine.
class Trial {
public:
    Trial(WorldFactory factory, const Options& initial) : options(initial), m_Factory(std::move(factory)) {}

    std::unique_ptr<World> MakeWorld() { return m_Factory(*this); }

    /// Checks that the scene took place: an engine that does nothing has no drift and loses no body.
    void Expect(const char* what, double value, double low, double high) {
        std::fprintf(stderr, "%s: %g (%g to %g)\n", what, value, low, high);
        if (!(value >= low && value <= high) && m_Unmet.empty()) m_Unmet = what;
    }

    /// The first expectation that did not hold, or nothing. One fails the case, whatever its error.
    [[nodiscard]] const std::string& GetUnmet() const { return m_Unmet; }

    Options options;  ///< A case may change these before it makes a world.

private:
    WorldFactory m_Factory;
    std::string m_Unmet;
};

}  // namespace referee
