// Volume, centre and spread of a shape of even density.
#pragma once

#include "math/affine.h"

#include <cstdint>
#include <span>

namespace cairn::detail {

// The spread is kept as a covariance, not as inertia, because that is what a linear map acts on.
struct MassDistribution {
    float volume;
    Vec3 center;
    Symmetric3 covariance;  // the mean of r * transpose(r) about the centre, in m^2
};

MassDistribution Transformed(const MassDistribution& mass, const Affine& map);
// map * tensor * transpose(map)
Symmetric3 Transformed(const Symmetric3& tensor, const Mat3& map);

// Several shapes as one. Where they overlap, both count.
MassDistribution Combined(std::span<const MassDistribution> parts);

// What a closed surface holds. The volume is negative if the triangles face inward.
MassDistribution SolidMass(std::span<const Vec3> vertices, std::span<const uint> indices);
// A sheet of this thickness on the triangles.
MassDistribution ShellMass(std::span<const Vec3> vertices, std::span<const uint> indices, float thickness);

// Between the covariance and the inertia tensor of 1 kg.
Symmetric3 InertiaOf(const Symmetric3& covariance);
Symmetric3 CovarianceOf(const Symmetric3& unitInertia);

// tensor = R diag(values) transpose(R). The rotation of a diagonal tensor is the identity.
struct PrincipalAxes {
    Quat rotation;
    Vec3 values;
};

PrincipalAxes Diagonalize(const Symmetric3& tensor);

}  // namespace cairn::detail
