#pragma once

#include <cstdint>

namespace cairn {

/// How much a frame may cost.
enum class RenderQuality : std::uint8_t {
    Full,   ///< Every pass.
    Draft,  ///< No multisampling and no ambient occlusion. It is for drawing in software.
};

}  // namespace cairn
