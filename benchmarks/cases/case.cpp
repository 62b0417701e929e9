#include "cases/case.h"

#include <stdexcept>
#include <string>

namespace referee {

std::vector<Case> AllCases() {
    std::vector<Case> all;
    for (const std::span<const Case> part : {SpeedCases(), AccuracyCases(), VarietyCases()})
        all.insert(all.end(), part.begin(), part.end());
    return all;
}

Case FindCase(std::string_view name) {
    for (const Case& candidate : AllCases())
        if (candidate.name == name) return candidate;
    throw std::invalid_argument("no case named '" + std::string(name) + "'; try --list");
}

}  // namespace referee
