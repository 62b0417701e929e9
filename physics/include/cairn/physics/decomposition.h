#pragma once

#include <cairn/physics/compound_collider.h>
#include <cairn/physics/result.h>
#include <cairn/physics/triangle_mesh.h>

#include <cstddef>
#include <functional>
#include <memory>

namespace cairn {

/// Decompose() stops at hulls that meet both tolerances. If `maxHulls` are too few, it fits those as well as it can.
struct DecompositionSettings {
    /// From 1 to 1,024.
    std::size_t maxHulls = 32;
    /// How far a hull may stand off the mesh, as a share of the mesh's length. From 0 to 1.
    float maxRelativeGap = 0.01f;
    /// How much volume the hulls may add, as a share of the mesh's. From 0 to 1,000.
    float maxAddedVolume = 0.05f;
    /// The most corners of one hull: 4 or more, or 0 for any number. A hull that is held to it covers less.
    std::size_t maxVertices = 0;
    /// Called often, on the caller's thread, with the share of the work that is done, from 0 to 1. False cancels.
    std::function<bool(float done)> progress{};
};

/// What Decompose() gives.
struct Decomposition {
    /// ConvexHullColliders that cover the mesh and do not overlap.
    std::shared_ptr<CompoundCollider> collider;
    // These are estimated from samples, before any limit on vertices.
    float relativeGap = 0;         ///< The farthest that a hull stands off the mesh, as a share of the mesh's length.
    float addedVolume = 0;         ///< That the hulls have beyond the mesh, as a share of its volume.
    bool withinTolerance = false;  ///< Whether both tolerances were met.
};

/// Cuts the solid that a mesh holds into convex hulls, and keeps its holes and cavities open. The mesh may be
/// unwelded, slightly open, inside out, or made of parts that overlap. The same input always gives the same bits.
///
/// Throws std::invalid_argument for a bad setting, or a mesh that is empty, flat, malformed, wide open or of over
/// 1,000,000 triangles. Throws std::runtime_error if it is cancelled.
[[nodiscard]] Decomposition Decompose(const TriangleMesh& mesh, const DecompositionSettings& settings = {});
/// The same, but it returns the error.
[[nodiscard]] Result<Decomposition> TryDecompose(const TriangleMesh& mesh, const DecompositionSettings& settings = {});

}  // namespace cairn
