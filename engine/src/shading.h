// From bare triangles to a Mesh with normals.
#pragma once

#include <cairn/physics/triangle_mesh.h>
#include <cairn/renderer/mesh.h>

#include <memory>

namespace cairn::detail {

struct Shading {
    float creaseCosine;  ///< Faces whose normals differ by more than this angle meet in a sharp edge.
    Finish finish;
};

/// A surface that is not the outside of a solid gets a back as well as a front. Null if no triangle has any area.
std::shared_ptr<const Mesh> Shade(const TriangleMesh& triangles, const Shading& shading);

}  // namespace cairn::detail
