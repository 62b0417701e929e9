#include "cutting.h"

#include "files.h"
#include "progress_bar.h"

#include <cairn/gltf.h>

#include <iomanip>
#include <sstream>

namespace cairn::program {
namespace {

constexpr float kDensity = gltf::LoadSettings{}.density;
constexpr std::size_t kProgressSteps = 1000;

Decomposition ReadHulls(const CutOptions& options) {
    CheckOutput(options.file, options.output);
    std::vector<std::string> warnings;
    const auto collider = gltf::LoadCollider(options.file, {.name = options.name, .warnings = &warnings});
    for (const std::string& warning : warnings) Warn(warning);

    ProgressBar progress(kProgressSteps);
    DecompositionSettings settings = options.hulls;
    settings.progress = [&](float done) {
        progress.Show(static_cast<std::size_t>(done * kProgressSteps));
        return true;
    };
    const Result<Decomposition> result = TryDecompose(*collider->GetMesh(), settings);
    const char* hint = options.name.empty() ? " (--name takes one node or mesh, in place of all)" : "";
    if (!result) throw std::runtime_error(options.file.string() + ": " + result.error + hint);
    return *result.value;
}

void Write(const PhysicsSystem& physics, const CutOptions& options, const Decomposition& hulls,
           const std::string& name) {
    const auto nameOf = [&](const RigidBody& body) { return name + ' ' + std::to_string(body.GetUserData()); };
    for (const std::string& warning : gltf::Save(physics, options.output, {.nameOf = nameOf})) Warn(warning);
    if (hulls.withinTolerance) return;
    std::ostringstream line;
    line << std::setprecision(3) << "the hulls add " << 100 * hulls.addedVolume << "% to the volume and stand off by "
         << 100 * hulls.relativeGap << "% of the length, where the aims are " << 100 * options.hulls.maxAddedVolume
         << "% and " << 100 * options.hulls.maxRelativeGap << "%; --hulls allows more";
    Warn(line.str());
}

}  // namespace

void WritePieces(const CutOptions& options, const FractureSettings& settings) {
    const Decomposition hulls = ReadHulls(options);
    PhysicsSystem physics;
    std::uint64_t number = 0;
    for (const Piece& piece : Fracture(*hulls.collider, settings)) {
        physics.CreateRigidBody({.collider = piece.collider, .position = piece.position, .userData = number++})
            ->SetDensity(kDensity);
    }
    Write(physics, options, hulls, "piece");
}

void WriteHulls(const CutOptions& options) {
    const Decomposition hulls = ReadHulls(options);
    PhysicsSystem physics;
    physics.CreateRigidBody({.collider = hulls.collider})->SetDensity(kDensity);
    Write(physics, options, hulls, "body");
}

}  // namespace cairn::program
