#pragma once

#include "core/array.h"
#include "dynamics/batch.h"

#include <span>

namespace cairn::detail {

// A body that is solved as several, each with an equal share of its mass and a few of its contacts.
struct Hub {
    uint place;
    uint firstCopy, endCopy;  // the places of the other shares
};

// Splits the bodies that carry many others, such as a pallet of crates.
//
// Solving many contacts on one light body in turn sends a wave round them, and warm starts feed it until the load
// rattles. Shares that are solved apart and then averaged have no such order, and they need few colours (Tonge,
// Benevolenski and Voroshilov, "Mass Splitting for Jitter-Free Parallel Rigid Body Simulation", 2012).
class Hubs {
public:
    // The batch with a guest for each extra share. It lasts until the next call.
    Batch Split(const Batch& batch);

    [[nodiscard]] std::span<const Hub> List() const { return m_Hubs; }

private:
    Array<uint> m_Counts;  // by place
    Array<uint> m_HubOfPlace;
    Array<Hub> m_Hubs;
    Array<uint> m_Bodies;
    Array<BatchLink> m_Links;
};

}  // namespace cairn::detail
