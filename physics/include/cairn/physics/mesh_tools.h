// Measuring the solid that a closed mesh holds. As for a MeshCollider, it may be unwelded or wound either way.
//
// Each function throws std::invalid_argument, with the cause, for a mesh that is empty, malformed, flat or open. Its
// Try form returns the error instead.
#pragma once

#include <cairn/physics/mass_properties.h>
#include <cairn/physics/result.h>
#include <cairn/physics/triangle_mesh.h>

namespace cairn {

/// Its volume, centre of mass and inertia.
[[nodiscard]] MassProperties MeasureMesh(const TriangleMesh& mesh);
/// The same, but it returns the error.
[[nodiscard]] Result<MassProperties> TryMeasureMesh(const TriangleMesh& mesh);

/// Moves the mesh so that its centre of mass is the origin, and returns where that centre was, in metres.
glm::vec3 CenterMesh(TriangleMesh& mesh);
/// The same, but it returns the error.
[[nodiscard]] Result<glm::vec3> TryCenterMesh(TriangleMesh& mesh);

}  // namespace cairn
