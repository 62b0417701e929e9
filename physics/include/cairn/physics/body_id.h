#pragma once

#include <cstdint>

namespace cairn {

/// Names a body within its system. The id of a destroyed body is not given out again.
enum class BodyId : std::uint64_t { None = 0 };

}  // namespace cairn
