#include <CLI/CLI.hpp>

#include <algorithm>
#include <exception>
#include <iomanip>
#include <iostream>
#include <limits>
#include <stdexcept>
#include <string>
#include <vector>

#include "sandbox/sandbox.h"
#include "scenes/scenes.h"

namespace cairn::sandbox {
namespace {

const SceneInfo* FindScene(const std::string& name) {
    std::string known;
    for (const SceneInfo* scene : kScenes) {
        if (name == scene->name) return scene;
        known += (known.empty() ? "" : ", ") + std::string(scene->name);
    }
    throw std::runtime_error("there is no scene called '" + name + "'; choose from " + known);
}

std::size_t FindLayer(const std::string& name) {
    std::string known;
    for (std::size_t i = 0; i < kDebugLayers.size(); ++i) {
        if (name == kDebugLayers[i].name) return i;
        known += (known.empty() ? "" : ", ") + std::string(kDebugLayers[i].name);
    }
    throw std::runtime_error("--draw has no layer called '" + name + "'; choose from " + known);
}

const SceneInfo* FileScene() {
#ifdef CAIRN_WITH_GLTF
    return &kGltfFile;
#else
    throw std::runtime_error("this build has no glTF support, so it cannot show a file");
#endif
}

void ListScenes() {
    for (const SceneInfo* scene : kScenes) {
        std::cout << std::left << std::setw(17) << scene->name << scene->summary << '\n';
    }
}

/// Catches the common mistakes before a long run, instead of after it.
std::string CheckScreenshotPath(const std::string& text) {
    if (text.empty()) return "the file name is empty";
    const std::filesystem::path path = std::filesystem::absolute(text);
    if (!std::filesystem::is_directory(path.parent_path())) return "cannot write " + text + ": no such folder";
    if (std::filesystem::is_directory(path)) return "cannot write " + text + ": it is a folder";
    const bool isPng = path.extension() == ".png" || path.extension() == ".PNG";
    if (std::error_code absent; std::filesystem::is_regular_file(path, absent) && !isPng)
        return "cannot write " + text + ": it exists, and is not a .png file";
    return {};
}

int Run(int argc, char** argv) {
    Options options;
    std::string scene = kScenes.front()->name;
    std::string screenshot;
    std::string file;
    std::vector<std::string> layers;
    bool list = false;

    CLI::App app("Shows a sample scene or a glTF file. With no display it runs headless and saves a picture.",
                 "cairn-sandbox");
    app.set_version_flag("--version", "cairn-sandbox " CAIRN_VERSION);
    CLI::Option* fileOption = app.add_option("FILE", file, "A .gltf or .glb file to show, with a timeline");
    app.add_option("--scene", scene, "The scene to start with")->excludes(fileOption)->option_text("NAME");
    app.add_flag("--gpu", options.gpu, "Simulate with Vulkan compute");
    app.add_flag("--headless", options.headless, "Open no window; a frame is then one step");
    app.add_option("--frames", options.frames, "Stop after this many frames")
        ->check(CLI::Range(0, std::numeric_limits<int>::max()))
        ->option_text("N");
    app.add_option("--screenshot", screenshot, "Save the last frame here")
        ->check(CheckScreenshotPath)
        ->option_text("OUT.png");
    app.add_option("--draw", layers, "Debug drawing: shapes, bounds, contacts, islands, sleep, joints")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->option_text("A,B");
    app.add_flag("--list", list, "List the scenes");
    try {
        app.parse(argc, argv);
    } catch (const CLI::Success& helpOrVersion) {
        return app.exit(helpOrVersion);
    }

    if (list) {
        ListScenes();
    } else {
        options.scene = *fileOption ? FileScene() : FindScene(scene);
        options.file = file;
        options.screenshot = screenshot;
        for (const std::string& layer : layers) options.layers.set(FindLayer(layer));
        Sandbox(options).Run();
    }
    return 0;
}

}  // namespace
}  // namespace cairn::sandbox

int main(int argc, char** argv) {
    try {
        return cairn::sandbox::Run(argc, argv);
    } catch (const std::exception& error) {
        std::string line = error.what();
        std::ranges::replace(line, '\n', ' ');  // It may quote an argument.
        std::cerr << "cairn-sandbox: " << line << '\n';
        return 1;
    }
}
