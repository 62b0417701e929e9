#pragma once

#include "math/glm_boundary.h"

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace cairn::detail {

// The vertices of a mesh that a user has passed to a call. Throws std::invalid_argument, with the call's name, if the
// mesh is empty, or if a vertex or an index is out of range.
std::vector<Vec3> CheckedVertices(const std::string& call, std::span<const glm::vec3> vertices,
                                  std::span<const std::uint32_t> indices);

}  // namespace cairn::detail
