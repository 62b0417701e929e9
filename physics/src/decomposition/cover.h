#pragma once

#include "decomposition/solid.h"
#include "geometry/hull_geometry.h"

#include <memory>
#include <vector>

namespace cairn::detail {

// A hull about some of a solid, and how badly it fits.
struct Cover {
    std::shared_ptr<const HullGeometry> hull;
    float air = 0;  // the volume in it that is not the solid's
    float gap = 0;  // how far from the solid that reaches

    [[nodiscard]] float Volume() const { return hull->Mass().volume; }
};

// Null if the points have no volume.
std::shared_ptr<const HullGeometry> HullAbout(std::vector<Vec3> points);

// Estimates the fit from lines through the hull.
Cover Measure(const std::shared_ptr<const HullGeometry>& hull, const Solid& solid);

// When the covers are good enough.
struct Fit {
    std::size_t mostHulls;
    float gap;           // in metres
    float airPerVolume;  // of the solid

    [[nodiscard]] bool AllowsAir(double air, double hullVolume) const {
        return air <= airPerVolume * (hullVolume - air);
    }
};

}  // namespace cairn::detail
