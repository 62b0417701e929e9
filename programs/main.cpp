#include "cutting.h"
#include "simulation.h"

#include <CLI/CLI.hpp>

#include <algorithm>
#include <exception>
#include <iostream>
#include <stdexcept>
#include <string>

namespace cairn::program {
namespace {

constexpr double kMostSeconds = 86'400;

void AddRunOptions(CLI::App& command, std::string& file, RunOptions& options) {
    command.add_option("FILE", file, "A .gltf or .glb file with KHR_physics_rigid_bodies")->required();
    command.add_option("--seconds", options.seconds, "How long to simulate, in steps of 1/60 s; up to a day")
        ->required()
        ->check(CLI::Number)
        ->option_text("S");
    command.add_flag("--gpu", options.gpu, "Simulate with Vulkan compute");
}

void AddCutOptions(CLI::App& command, std::string& file, std::string& output, CutOptions& options) {
    command.add_option("FILE", file, "A .gltf or .glb file with meshes")->required();
    command.add_option("-o,--output", output, "The file to write")->required()->option_text("OUT.glb");
    command.add_option("--name", options.name, "Take only the node or mesh of this name")->option_text("NAME");
    command.add_option("--hulls", options.hulls.maxHulls, "The most hulls to cut a concave mesh into; 32 by default")
        ->check(CLI::Range(1, 1024))
        ->option_text("N");
    command
        .add_option("--gap", options.hulls.maxRelativeGap,
                    "How far they may stand off it, as a share of its length; 0.01")
        ->check(CLI::Range(0.0, 1.0))
        ->option_text("SHARE");
}

int Run(int argc, char** argv) {
    RunOptions options;
    CutOptions cut;
    FractureSettings pieces;
    std::string file;
    std::string output;
    bool asJson = false;

    CLI::App app("Runs glTF physics scenes and cuts up meshes, with no window.", "cairn");
    app.set_version_flag("--version", "cairn " CAIRN_VERSION);
    app.require_subcommand(0, 1);
    CLI::App& simulate = *app.add_subcommand("simulate", "Print where each node that has a motion ends up");
    AddRunOptions(simulate, file, options);
    simulate.add_flag("--json", asJson, "Print JSON");
    CLI::App& bake = *app.add_subcommand("bake", "Write the scene with the simulation as a glTF animation");
    AddRunOptions(bake, file, options);
    bake.add_option("-o,--output", output, "The file to write")->required()->option_text("OUT.glb");
    CLI::App& fracture = *app.add_subcommand("fracture", "Break the meshes into pieces, and write a body for each");
    AddCutOptions(fracture, file, output, cut);
    fracture.add_option("--pieces", pieces.count, "How many")
        ->required()
        ->check(CLI::Range(1, int{kMaxPieces}))
        ->option_text("N");
    fracture.add_option("--seed", pieces.seed, "Another number gives other pieces")
        ->check(CLI::NonNegativeNumber)
        ->option_text("N");
    CLI::App& decompose = *app.add_subcommand("decompose", "Write the meshes as one body of convex hulls");
    AddCutOptions(decompose, file, output, cut);
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        return app.exit(helpOrVersion);
    }

    if (app.get_subcommands().empty()) throw std::runtime_error("give a command; --help lists them");
    if (!(options.seconds >= 0 && options.seconds <= kMostSeconds))
        throw std::runtime_error("--seconds must be from 0 to 86400");
    options.file = cut.file = file;
    cut.output = output;
    if (fracture) {
        WritePieces(cut, pieces);
    } else if (decompose) {
        WriteHulls(cut);
    } else if (bake) {
        Bake(options, output);
    } else {
        Simulate(options, asJson);
    }
    return 0;
}

}  // namespace
}  // namespace cairn::program

int main(int argc, char** argv) {
    try {
        return cairn::program::Run(argc, argv);
    } catch (const std::exception& error) {
        std::string line = error.what();
        std::ranges::replace(line, '\n', ' ');  // it may quote an argument
        std::cerr << "cairn: " << line << '\n';
        return 1;
    }
}
