#pragma once

#include "collision/link.h"
#include "core/thread_pool.h"
#include "world/world.h"

#include <span>

namespace cairn::detail {

// Fills World::jointLinks with the enabled joints of the awake dynamic bodies, and the effort that each asks for.
void ListJoints(World& world, std::span<const uint> awake, std::span<const Link> contacts,
                const Array<Manifold>& manifolds, ThreadPool& threads);

}  // namespace cairn::detail
