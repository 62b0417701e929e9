// The colliders that the ground is made of: meshes, height fields and planes.
#include <cairn/physics/height_field_collider.h>
#include <cairn/physics/mesh_collider.h>
#include <cairn/physics/plane_collider.h>

#include "colliders/checked_mesh.h"
#include "colliders/collider_access.h"
#include "core/attempt.h"
#include "geometry/height_field_geometry.h"
#include "geometry/mesh_geometry.h"
#include "geometry/painted_geometry.h"
#include "geometry/plane_geometry.h"
#include "math/glm_boundary.h"

#include <algorithm>
#include <stdexcept>
#include <string>

namespace cairn {
namespace {

using detail::ColliderAccess;
using std::to_string;

constexpr std::size_t kMaxElements = 1U << 30U;  // samples; their triangles' numbers then fit 31 bits
constexpr std::size_t kMaxSide = 1U << 20U;      // samples; a float then places each well within its cell

std::shared_ptr<const detail::MeshGeometry> BuildMesh(std::span<const glm::vec3> vertices,
                                                      std::span<const std::uint32_t> indices) {
    return detail::MeshGeometry::Create(detail::CheckedVertices("MeshCollider", vertices, indices), indices);
}

detail::HeightGrid BuildGrid(HeightField field) {
    const auto fail = [](const std::string& cause) { throw std::invalid_argument("HeightFieldCollider: " + cause); };
    const std::size_t samples = field.heights.size();
    if (field.columns < 2 || samples / field.columns < 2) fail("there must be at least 2 columns and 2 rows");
    if (samples % field.columns != 0) {
        fail(to_string(samples) + " heights do not make whole rows of " + to_string(field.columns));
    }
    if (samples > kMaxElements || field.columns > kMaxSide || samples / field.columns > kMaxSide) {
        fail("there are over 2^30 samples, or over 2^20 along a side");
    }
    for (std::size_t i = 0; i < samples; ++i) {
        if (detail::kOffsetRange.Holds({field.heights[i]})) continue;
        ColliderAccess::Require("HeightFieldCollider: height " + to_string(i) + " ", {field.heights[i]},
                                detail::kOffsetRange);
    }
    ColliderAccess::Require("HeightFieldCollider: spacing ", {field.spacing.x, field.spacing.y}, detail::kLengthRange);
    if (field.thickness != 0) {
        ColliderAccess::Require("HeightFieldCollider: thickness ", {field.thickness}, detail::kLengthRange);
    }

    detail::HeightGrid grid{.columns = field.columns - 1,
                            .rows = static_cast<std::uint32_t>(samples / field.columns) - 1,
                            .spacingX = field.spacing.x,
                            .spacingZ = field.spacing.y,
                            .heights = std::move(field.heights),
                            .holes = {},
                            .thickness = field.thickness};
    const detail::Vec3 corner = grid.Sample(grid.columns, grid.rows);
    ColliderAccess::Require("HeightFieldCollider: extent ", {corner.x, corner.z}, detail::kLengthRange);
    grid.holes.resize(std::size_t{grid.columns} * grid.rows);
    for (const std::uint32_t cell : field.holes) {
        if (cell >= grid.holes.size()) {
            fail("hole " + to_string(cell) + " is out of range for " + to_string(grid.holes.size()) + " cells");
        }
        grid.holes[cell] = true;
    }
    if (std::ranges::all_of(grid.holes, [](bool hole) { return hole; })) fail("every cell is a hole");
    return grid;
}

// Empty if nothing is wrong.
std::string FaultOf(std::span<const PhysicsMaterial> materials, std::span<const std::uint8_t> indices,
                    std::size_t triangles) {
    constexpr std::size_t kMaxMaterials = 256;
    if (materials.empty() && indices.empty()) return {};
    if (materials.size() > kMaxMaterials) return "there are over 256 materials";
    if (indices.size() != triangles)
        return "there are " + to_string(indices.size()) + " indices for " + to_string(triangles) + " triangles";
    for (std::size_t i = 0; i < materials.size(); ++i) {
        if (const std::optional<detail::Fault> fault = detail::FindFault(materials[i]))
            return "material " + to_string(i) + " has " + to_string(fault->value) + ", but " += fault->rule;
    }
    for (std::size_t i = 0; i < indices.size(); ++i) {
        if (indices[i] < materials.size()) continue;
        return "triangle " + to_string(i) + " has index " + to_string(indices[i]) + ", which is out of range for " +
               to_string(materials.size()) + " materials";
    }
    return {};
}

// A collider's geometry without its triangles' materials, and with them.
struct Canvas {
    std::shared_ptr<const detail::Geometry> bare;
    std::size_t triangles;
    std::shared_ptr<const detail::Geometry>& painted;
};

void Paint(Collider& collider, std::string_view call, const Canvas& canvas, std::span<const PhysicsMaterial> materials,
           std::span<const std::uint8_t> indices) {
    if (const std::string fault = FaultOf(materials, indices, canvas.triangles); !fault.empty())
        return ColliderAccess::Reject(collider, call, {}, fault);
    std::shared_ptr<const detail::Geometry> other;
    if (!materials.empty()) other = std::make_shared<detail::PaintedGeometry>(canvas.bare, materials, indices);
    canvas.painted.swap(other);
    if (!ColliderAccess::Publish(collider, {.call = call})) canvas.painted.swap(other);
}

}  // namespace

MeshCollider::MeshCollider(std::span<const glm::vec3> vertices, std::span<const std::uint32_t> indices)
    : m_Built(BuildMesh(vertices, indices)) {}

MeshCollider::MeshCollider(std::shared_ptr<const detail::MeshGeometry> geometry) : m_Built(std::move(geometry)) {}

Result<MeshCollider> MeshCollider::TryCreate(std::span<const glm::vec3> vertices,
                                             std::span<const std::uint32_t> indices) {
    return detail::Attempt<MeshCollider>([&] { return std::make_shared<MeshCollider>(vertices, indices); });
}

std::vector<std::byte> MeshCollider::Save() const { return m_Built->Save(); }

std::shared_ptr<MeshCollider> MeshCollider::Load(std::span<const std::byte> bytes) {
    return std::shared_ptr<MeshCollider>(new MeshCollider(detail::MeshGeometry::Load(bytes)));
}

Result<MeshCollider> MeshCollider::TryLoad(std::span<const std::byte> bytes) {
    return detail::Attempt<MeshCollider>([&] { return Load(bytes); });
}

bool MeshCollider::IsClosed() const { return m_Built->IsClosed(); }
bool MeshCollider::IsRoom() const { return m_Built->IsRoom(); }

void MeshCollider::SetTriangleMaterials(std::span<const PhysicsMaterial> materials,
                                        std::span<const std::uint8_t> indices) {
    Paint(*this, "MeshCollider::SetTriangleMaterials", {m_Built, m_Built->TriangleCount(), m_Painted}, materials,
          indices);
}

std::shared_ptr<const detail::Geometry> MeshCollider::Build() const { return m_Painted ? m_Painted : m_Built; }

HeightFieldCollider::HeightFieldCollider(HeightField field) {
    detail::HeightGrid grid = BuildGrid(std::move(field));
    m_TriangleCount = std::size_t{2} * grid.columns * grid.rows;
    m_Built = std::make_shared<detail::HeightFieldGeometry>(std::move(grid));
}

void HeightFieldCollider::SetTriangleMaterials(std::span<const PhysicsMaterial> materials,
                                               std::span<const std::uint8_t> indices) {
    Paint(*this, "HeightFieldCollider::SetTriangleMaterials", {m_Built, m_TriangleCount, m_Painted}, materials,
          indices);
}

Result<HeightFieldCollider> HeightFieldCollider::TryCreate(HeightField field) {
    return detail::Attempt<HeightFieldCollider>(
        [&] { return std::make_shared<HeightFieldCollider>(std::move(field)); });
}

std::shared_ptr<const detail::Geometry> PlaneCollider::Build() const {
    return std::make_shared<detail::PlaneGeometry>();
}

}  // namespace cairn
