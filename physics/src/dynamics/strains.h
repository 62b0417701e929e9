#pragma once

#include "core/array.h"
#include "core/thread_pool.h"
#include "dynamics/batch.h"

#include <span>

namespace cairn::detail {

// Finds where a large island needs more than the sub-steps that it can afford, as under one heavy crate in a heap.
// Those contacts alone get more sweeps and stiffer springs.
//
// A load is known only once it has been borne, so the marks run ahead of it: from each contact that bears one
// already, or that is with a far heavier body, to those around it.
class Strains {
public:
    // Given the links of one batch that are strained in themselves, marks those that may be next.
    void Spread(std::span<BatchLink> links, uint places, ThreadPool& threads);

private:
    Array<bool> m_Pressed;  // by place
};

}  // namespace cairn::detail
