#pragma once

#include <cairn/engine/engine.h>
#include <cairn/gpu/device.h>
#include <cairn/renderer/renderer.h>

#include <memory>

#include "window.h"

namespace cairn::detail {

/// What an initialised engine draws with, in the order in which each needs the last.
struct Display {
    /// Throws std::runtime_error, with the cause.
    Display(const EngineSettings& settings, Input& input);

    std::unique_ptr<Window> window;  ///< Null when headless.
    gpu::Device device;
    Renderer renderer;
};

}  // namespace cairn::detail
