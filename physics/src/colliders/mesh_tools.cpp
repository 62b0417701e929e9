#include <cairn/physics/mesh_tools.h>

#include "colliders/checked_mesh.h"
#include "core/attempt.h"
#include "geometry/hull_builder.h"
#include "geometry/mesh_repair.h"

#include <stdexcept>

namespace cairn {

using namespace detail;  // NOLINT(google-build-using-namespace): this file is the bridge to it

namespace {

MassDistribution Measure(const std::string& call, const TriangleMesh& mesh) {
    const std::vector<Vec3> vertices = CheckedVertices(call, mesh.vertices, mesh.indices);
    const RepairedMesh repaired = Repair(vertices, mesh.indices);
    if (repaired.closed) return SolidMass(repaired.triangles.vertices, repaired.triangles.indices);
    const std::string_view flatness = SpreadOf(repaired.triangles.vertices).Flatness();
    throw std::invalid_argument(call + ": the mesh holds no volume: " += flatness.empty() ? "it is open" : flatness);
}

}  // namespace

MassProperties MeasureMesh(const TriangleMesh& mesh) {
    const MassDistribution mass = Measure("MeasureMesh", mesh);
    return {mass.volume, ToGlm(mass.center), ToGlm(InertiaOf(mass.covariance))};
}

Result<MassProperties> TryMeasureMesh(const TriangleMesh& mesh) {
    return AttemptValue([&] { return MeasureMesh(mesh); });
}

glm::vec3 CenterMesh(TriangleMesh& mesh) {
    const Vec3 center = Measure("CenterMesh", mesh).center;
    for (glm::vec3& vertex : mesh.vertices) vertex = ToGlm(FromGlm(vertex) - center);
    return ToGlm(center);
}

Result<glm::vec3> TryCenterMesh(TriangleMesh& mesh) {
    return AttemptValue([&] { return CenterMesh(mesh); });
}

}  // namespace cairn
