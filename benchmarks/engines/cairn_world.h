#pragma once

#include "referee/trial.h"

#include <cairn/physics/physics_system.h>

#include <memory>

namespace referee {

/// Cairn through its public API alone, with default settings apart from the trial's options.
/// The back end is used if those ask for a GPU, and may otherwise be null.
std::unique_ptr<World> MakeCairnWorld(Trial& trial, const std::shared_ptr<cairn::GPUBackend>& backend);

}  // namespace referee
