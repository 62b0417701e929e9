#pragma once

#include <cairn/physics/decomposition.h>
#include <cairn/physics/fracture.h>

#include <filesystem>
#include <string>

namespace cairn::program {

struct CutOptions {
    std::filesystem::path file, output;
    std::string name;  ///< Of the node or mesh to take. With none, it is all the scene's meshes.
    DecompositionSettings hulls;
};

/// Writes a body for each piece, where it lies in the whole.
void WritePieces(const CutOptions& options, const FractureSettings& settings);

/// Writes one body, whose colliders are convex hulls.
void WriteHulls(const CutOptions& options);

}  // namespace cairn::program
