#include "morton_grid.h"

#include <algorithm>
#include <array>
#include <span>

namespace cairn::detail::vulkan {
namespace {

constexpr uint kSamples = 256;
constexpr uint kSampleStride = 2654435761U;  // a prime, so the samples differ and follow no row of a regular scene
constexpr float kOutlierShare = 0.03f;       // at each end of each axis
constexpr float kMarginShare = 0.25f;        // of the grid's width, on each side

float Quantile(std::span<float> values, float share) {
    const auto nth = values.begin() + static_cast<std::ptrdiff_t>(share * static_cast<float>(values.size()));
    std::ranges::nth_element(values, nth);
    return *nth;
}

}  // namespace

MortonGrid FitMortonGrid(const Bodies& bodies) {
    std::array<std::array<float, kSamples>, 3> centers{};
    std::array<float, kSamples> widths{};
    std::size_t count = 0;
    for (std::uint64_t i = 0; i < std::min(kSamples, bodies.SlotCount()); ++i) {
        const auto slot = static_cast<uint>(i * kSampleStride % bodies.SlotCount());
        const BodySurface& surface = bodies.surfaces[slot];
        if (!HasShape(surface)) continue;
        for (int axis = 0; axis < 3; ++axis) centers[axis][count] = bodies.states[slot].center[axis];
        widths[count++] = 2 * OuterReach(surface.shape);
    }
    if (count == 0) return {.origin = Vec3(0), .cellsPerMeter = 1, .typicalWidth = 1};

    const float typicalWidth = Quantile({widths.data(), count}, 0.5f);
    Vec3 middle(0);
    float side = typicalWidth;
    for (int axis = 0; axis < 3; ++axis) {
        const float low = Quantile({centers[axis].data(), count}, kOutlierShare);
        const float high = Quantile({centers[axis].data(), count}, 1 - kOutlierShare);
        middle[axis] = 0.5f * (low + high);
        side = std::max(side, high - low);
    }
    side *= 1 + 2 * kMarginShare;
    return {.origin = middle - Vec3(0.5f * side), .cellsPerMeter = kMortonCells / side, .typicalWidth = typicalWidth};
}

}  // namespace cairn::detail::vulkan
