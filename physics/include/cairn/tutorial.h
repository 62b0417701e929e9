// The names that the physics chapter of the Khronos Vulkan tutorial uses: Engine::Physics and Engine::Engine.
#pragma once

#include <cairn/physics.h>

#if __has_include(<cairn/engine.h>)
#include <cairn/engine.h>
#endif

namespace cairn {
class Engine;
}

namespace Engine {
namespace Physics = ::cairn;
/// The tutorial's name for cairn::Engine.
using Engine = ::cairn::Engine;
}  // namespace Engine
