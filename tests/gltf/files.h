// Small glTF files, written in a shorthand: ' for ", @{...} for a node's physics, and RB for the extension's name.
#pragma once

#include "engine/process.h"
#include "support/near.h"
#include "support/scene.h"

#include <cairn/gltf.h>

#include <fstream>
#include <string>

namespace cairn::test {

inline std::string Replaced(std::string text, std::string_view from, std::string_view to) {
    for (std::size_t at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
        text.replace(at, from.size(), to);
    return text;
}

inline std::string Expanded(std::string text) {
    for (std::size_t at = text.find("@{"); at != std::string::npos; at = text.find("@{")) {
        std::size_t end = at + 2;
        for (int depth = 1; depth > 0; ++end) depth += (text[end] == '{' ? 1 : 0) - (text[end] == '}' ? 1 : 0);
        text.insert(end, "}").replace(at, 1, "'extensions':{'RB':");
    }
    return Replaced(Replaced(text, "RB", "KHR_physics_rigid_bodies"), "'", "\"");
}

template <class Number>
std::string BytesOf(std::initializer_list<Number> numbers) {
    return {reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(Number)};
}

/// A cube from 0 to 1 on each axis; then two times, two positions and two rotations.
inline const std::string kData =
    BytesOf<float>({0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 0, 1, 1, 0, 1, 0, 1, 1, 1, 1, 1}) +
    BytesOf<std::uint8_t>(
        {0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5}) +
    BytesOf<float>({0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1, 0, 0.70710678f, 0, 0.70710678f});

/// The parts of a file that tests vary. Shape 0 is a cube 1 m across, 1 a ball likewise, and 2 the ground below y = 0.
struct Description {
    std::string nodes;
    std::string physics{};  ///< The members of the top-level extension.
    std::string shapes{};   ///< From index 3, each after a comma.
    std::string more{};     ///< Top-level members, each after a comma.

    [[nodiscard]] std::string Text() const {
        return Expanded(
            "{'asset':{'version':'2.0'},'nodes':[" + nodes + "],'extensions':{'RB':{" + physics +
            "},'KHR_implicit_shapes':{'shapes':[{'type':'box','box':{}},{'type':'sphere'},{'type':'plane'}" + shapes +
            "]}},'buffers':[{'uri':'data.bin','byteLength':196}],"
            "'bufferViews':[{'buffer':0,'byteLength':196}],'accessors':["
            "{'bufferView':0,'componentType':5126,'count':8,'type':'VEC3'},"
            "{'bufferView':0,'byteOffset':96,'componentType':5121,'count':36,'type':'SCALAR'},"
            "{'bufferView':0,'byteOffset':132,'componentType':5126,'count':2,'type':'SCALAR'},"
            "{'bufferView':0,'byteOffset':140,'componentType':5126,'count':2,'type':'VEC3'},"
            "{'bufferView':0,'byteOffset':164,'componentType':5126,'count':2,'type':'VEC4'}],"
            "'meshes':[{'name':'cube','primitives':[{'attributes':{'POSITION':0},'indices':1}]}]" +
            more + "}");
    }
};

inline const std::string kGround = "{'name':'ground',@{'collider':{'geometry':{'shape':2}}}}";
/// Over 2 s, node 0 rises from the origin by 2 m and turns a quarter about Y.
inline const std::string kLift =
    ",'animations':[{'samplers':[{'input':2,'output':3},{'input':2,'output':4}],'channels':["
    "{'sampler':0,'target':{'node':0,'path':'translation'}},{'sampler':1,'target':{'node':0,'path':'rotation'}}]}]";

class Folder : public TemporaryFolder {
public:
    Folder() { Write("data.bin", kData); }

    // NOLINTNEXTLINE(modernize-use-nodiscard): most callers know the name
    std::filesystem::path Write(const std::string& name, const std::string& contents) const {
        std::ofstream(GetPath() / name, std::ios::binary) << contents;
        return GetPath() / name;
    }
};

/// A file, loaded.
struct Loaded : Scene {
    explicit Loaded(const std::string& text, const gltf::LoadSettings& options = {},
                    const PhysicsSettings& settings = {})
        : Scene(Backend::CPU, settings), file(gltf::Load(physics, folder.Write("scene.gltf", text), options)) {}
    explicit Loaded(const Description& description, const gltf::LoadSettings& options = {},
                    const PhysicsSettings& settings = {})
        : Loaded(description.Text(), options, settings) {}

    Body operator[](std::string_view name) const { return file->FindBody(name); }

    void Play(float seconds) {
        for (long step = std::lround(seconds / kStep); step > 0; --step) {
            file->Animate(static_cast<double>(physics.GetStats().steps + 1) / 60);
            Step();
        }
    }

    [[nodiscard]] std::string Warnings() const {
        std::string all;
        for (const std::string& line : file->GetWarnings()) all += line + '\n';
        return all;
    }

    Folder folder;
    std::shared_ptr<gltf::Scene> file;
};

inline testing::AssertionResult Has(const std::string& text, std::string_view part) {
    if (text.find(part) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "no \"" << part << "\" in: " << text;
}

}  // namespace cairn::test
