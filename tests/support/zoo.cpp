#include "support/zoo.h"

#include "support/scene.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace cairn::test {
namespace {

using Made = std::shared_ptr<Collider>;
using Form = Species::Form;

const std::array kRock{vec3{-0.5f, -0.3f, -0.4f}, vec3{0.5f, -0.35f, -0.3f}, vec3{0.4f, -0.3f, 0.45f},
                       vec3{-0.45f, -0.4f, 0.4f}, vec3{-0.3f, 0.35f, -0.3f}, vec3{0.35f, 0.3f, -0.35f},
                       vec3{0.3f, 0.4f, 0.3f},    vec3{-0.35f, 0.3f, 0.25f}, vec3{0, 0.05f, 0.6f}};

class Polytope : public ConvexCollider {
public:
    [[nodiscard]] vec3 Support(const vec3& direction) const override {
        return std::ranges::max(kRock, {}, [&](const vec3& corner) { return glm::dot(corner, direction); });
    }
};

class Ellipsoid : public ConvexCollider {
public:
    [[nodiscard]] vec3 Support(const vec3& direction) const override {
        const vec3 radii{0.55f, 0.35f, 0.45f};
        return radii * glm::normalize(radii * direction);
    }
};

/// A slab of 3 by 3 voxels, with two more on one corner and its neighbour.
class Voxels : public ConcaveCollider {
public:
    [[nodiscard]] Bounds GetLocalBounds() const override { return {{-0.45f, -0.3f, -0.45f}, {0.45f, 0.3f, 0.45f}}; }

    void FindParts(const Bounds& /*region*/, PartSink& parts) const override {
        for (std::uint32_t i = 0; i < 11; ++i) {
            const glm::uvec3 cell{i % 3, i / 9, i / 3 % 3};
            parts.AddBox(0.3f * vec3{cell} - vec3{0.3f, 0.15f, 0.3f}, vec3{0.15f}, i);
        }
    }
};

Made MakeCompound() {
    const auto pebble = std::make_shared<ConvexHullCollider>(kRock);
    pebble->SetScale({0.4f, 0.5f, -0.4f});
    return std::make_shared<CompoundCollider>(std::vector<CompoundChild>{
        {Box({0.45f, 0.1f, 0.45f}), -0.1f * kY},
        {Box({0.1f, 0.25f, 0.2f}), {0.3f, 0.15f, 0}, Turn(20, kY)},
        {pebble, {-0.25f, 0.1f, 0.2f}, Turn(50, {1, 2, 3})},
    });
}

/// A ring with a square section, whose hole is too small to swallow any of the others.
Made MakeRing() {
    constexpr std::uint32_t kSides = 8;
    TriangleMesh mesh;
    for (std::uint32_t side = 0; side < kSides; ++side) {
        const float angle = 2 * std::numbers::pi_v<float> * static_cast<float>(side) / kSides;
        const vec3 out{std::cos(angle), 0, std::sin(angle)};
        mesh.vertices.insert(mesh.vertices.end(), {0.55f * out - 0.2f * kY, 0.55f * out + 0.2f * kY,
                                                   0.04f * out + 0.1f * kY, 0.04f * out - 0.1f * kY});
        for (std::uint32_t corner = 0; corner < 4; ++corner) {
            const auto at = [&](std::uint32_t i, std::uint32_t j) {
                return (side + i) % kSides * 4 + (corner + j) % 4;
            };
            mesh.indices.insert(mesh.indices.end(), {at(0, 0), at(0, 1), at(1, 1), at(0, 0), at(1, 1), at(1, 0)});
        }
    }
    return std::make_shared<MeshCollider>(mesh.vertices, mesh.indices);
}

float Dish(float x, float z) { return 0.4f * (x * x + z * z) + 0.02f * std::sin(9 * x + 5 * z); }

Made MakeSheet() {
    const TriangleMesh mesh = GridMesh(7, 1.2f, Dish);
    return std::make_shared<MeshCollider>(mesh.vertices, mesh.indices);
}

Made MakeHeightField() {
    HeightField field{.columns = 8, .spacing = glm::vec2{1.2f / 7}, .thickness = 10};
    for (const vec3& vertex : GridMesh(7, 1.2f, Dish).vertices) field.heights.push_back(vertex.y);
    auto collider = std::make_shared<HeightFieldCollider>(field);
    collider->SetOffset({-0.6f, 0, -0.6f});
    return collider;
}

const std::array kSpecies{
    Species{"Box", []() -> Made { return Box({0.5f, 0.3f, 0.4f}); }, Form::Convex},
    Species{"Sphere", []() -> Made { return Ball(); }, Form::Convex, true},
    Species{"Capsule", []() -> Made { return Capsule(0.35f, 0.25f); }, Form::Convex, true},
    Species{"Cylinder", []() -> Made { return std::make_shared<CylinderCollider>(0.45f, 0.4f); }, Form::Convex, true},
    Species{"Cone", []() -> Made { return std::make_shared<ConeCollider>(0.5f, 0.4f); }, Form::Convex, true},
    Species{"TaperedCapsule", []() -> Made { return std::make_shared<TaperedCapsuleCollider>(0.4f, 0.3f, 0.2f); },
            Form::Convex, true},
    Species{"TaperedCylinder", []() -> Made { return std::make_shared<TaperedCylinderCollider>(0.5f, 0.3f, 0.35f); },
            Form::Convex, true},
    Species{"Hull", []() -> Made { return std::make_shared<ConvexHullCollider>(kRock); }, Form::Convex},
    Species{"OneFunctionPolytope", []() -> Made { return std::make_shared<Polytope>(); }, Form::Convex},
    Species{"OneFunctionEllipsoid", []() -> Made { return std::make_shared<Ellipsoid>(); }, Form::Convex, true},
    Species{"Compound", MakeCompound, Form::Solid},
    Species{"ClosedMesh", MakeRing, Form::Solid},
    Species{"Voxels", []() -> Made { return std::make_shared<Voxels>(); }, Form::Solid},
    Species{"OpenMesh", MakeSheet, Form::Sheet},
    Species{"HeightField", MakeHeightField, Form::Ground},
    Species{"Plane", []() -> Made { return std::make_shared<PlaneCollider>(); }, Form::Ground},
};

}  // namespace

std::shared_ptr<Collider> Species::Make(const glm::vec3& scale) const {
    Made collider = build();
    collider->SetScale(scale);
    collider->SetOffset(scale * collider->GetOffset());
    return collider;
}

std::span<const Species> AllSpecies() { return kSpecies; }

std::span<const Species> MovableSpecies() {
    return {kSpecies.begin(), std::ranges::partition_point(kSpecies, &Species::IsMovable)};
}

TriangleMesh GridMesh(std::uint32_t cells, float width, float (*height)(float x, float z)) {
    const auto along = [&](std::uint32_t i) {
        return width * (static_cast<float>(i) / static_cast<float>(cells) - 0.5f);
    };
    TriangleMesh mesh;
    for (std::uint32_t row = 0; row <= cells; ++row) {
        for (std::uint32_t column = 0; column <= cells; ++column) {
            mesh.vertices.emplace_back(along(column), height(along(column), along(row)), along(row));
            if (row == cells || column == cells) continue;
            const std::uint32_t i = row * (cells + 1) + column, below = i + cells + 1;
            mesh.indices.insert(mesh.indices.end(), {i, below, i + 1, below + 1, i + 1, below});
        }
    }
    return mesh;
}

}  // namespace cairn::test
