#include "document.h"

#include "file_limits.h"
#include "glb.h"

#include <nlohmann/json.hpp>

#include <cstring>
#include <set>

namespace cairn::gltf {
namespace {

using ByteSpan = std::span<const unsigned char>;

struct Chunks {
    ByteSpan json, binary;
};

template <class Record>
Record Take(ByteSpan& rest) {
    Record record;
    if (rest.size() < sizeof record) throw std::runtime_error("it is truncated within a header");
    std::memcpy(&record, rest.data(), sizeof record);
    rest = rest.subspan(sizeof record);
    return record;
}

// tinygltf keeps the JSON of a .glb to itself, and lets the last chunk run 8 bytes past the end.
Chunks Split(ByteSpan file) {
    if (file.size() < sizeof kGlbMagic || std::memcmp(file.data(), &kGlbMagic, sizeof kGlbMagic) != 0)
        return {file, {}};
    ByteSpan rest = file;
    const auto header = Take<GlbHeader>(rest);
    if (header.version != kGlbVersion)
        throw std::runtime_error("it is a .glb of version " + std::to_string(header.version) + ", and only 2 is read");
    if (header.length > file.size()) {
        throw std::runtime_error("it is truncated: it has " + std::to_string(file.size()) + " bytes, not " +
                                 std::to_string(header.length));
    }
    Chunks chunks;
    for (int number = 0; file.size() - rest.size() < header.length; ++number) {
        const auto [length, type] = Take<ChunkHeader>(rest);
        if (length > rest.size()) throw std::runtime_error("chunk " + std::to_string(number) + " overruns the file");
        if (number == 0 && type == kJsonChunk) chunks.json = rest.first(length);
        if (number == 1 && type == kBinaryChunk) chunks.binary = rest.first(length);
        rest = rest.subspan(length);
    }
    if (chunks.json.empty()) throw std::runtime_error("its first chunk holds no JSON");
    return chunks;
}

void CheckDepth(ByteSpan text) {
    std::size_t depth = 0;
    bool quoted = false;
    for (std::size_t at = 0; at < text.size(); ++at) {
        const unsigned char letter = text[at];
        if (letter == '"') quoted = !quoted;
        if (quoted) {
            if (letter == '\\') ++at;
        } else if (letter == ']' || letter == '}') {
            depth -= depth > 0 ? 1 : 0;
        } else if ((letter == '[' || letter == '{') && ++depth > kMostJsonDepth) {
            throw std::runtime_error("byte " + std::to_string(at) + ": the JSON is nested past the limit of 128 deep");
        }
    }
}

Json Parse(ByteSpan text) {
    if (text.empty()) throw std::runtime_error("it is empty");
    if (text.size() > kMostJsonBytes) throw std::runtime_error("its JSON is over the limit of 512 MiB");
    CheckDepth(text);
    try {
        return Json::parse(std::string_view(reinterpret_cast<const char*>(text.data()), text.size()));
    } catch (const Json::exception& error) {
        // The message begins with a code, and may end with any amount of the file's own bytes.
        std::string_view cause = error.what();
        cause = cause.substr(0, cause.find("; last read")).substr(cause.find("] ") + 2, 200);
        throw std::runtime_error("it is not glTF, which is JSON in UTF-8: " + std::string(cause));
    }
}

// These are read, or only change how a scene looks or is packed. Packed data is refused if a collider needs it.
bool IsUnderstood(std::string_view extension) {
    const auto starts = [&](std::string_view start) { return extension.starts_with(start); };
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{kRigidBodies, kImplicitShapes, "KHR_mesh_quantization",
                                                "KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_",
                                                "EXT_lights_", "KHR_xmp", "KHR_draco_", "EXT_meshopt_", "KHR_meshopt_"},
        starts);
}

}  // namespace

std::string NameOf(const std::filesystem::path& path) {
    const std::u8string letters = path.u8string();
    const std::string name(letters.begin(), letters.end());
    const bool plain = !name.empty() && std::ranges::none_of(letters, [](char8_t letter) { return letter < u8' '; });
    return plain ? name : Quoted(name);
}

Document::Document(const std::filesystem::path& path) : m_Name(NameOf(path)) {
    const Bytes file = ReadFile(path, kMostBytes);
    const Chunks chunks = Split(file);
    m_Path = std::filesystem::absolute(path);
    m_Json = std::make_unique<Json>(Parse(chunks.json));
    m_Root = Value(*m_Json);
    m_Root.Require(m_Json->is_object(), "it is not glTF: its JSON is not an object");
    CheckVersions();
    m_Storage = std::make_unique<Storage>(m_Root, Folder(), chunks.binary);
    CheckMeshes();
    ReviewExtensions();
}

Document::~Document() = default;

void Document::CheckVersions() const {
    const Value version = m_Root["asset"]["version"];
    version.Require(version.Text() == "2" || version.Text().starts_with("2."),
                    "it is " + Quoted(version.Text()) + ", and only glTF 2 is read");
    const Value least = m_Root["asset"]["minVersion"];
    least.Require(least.Text("2.0") == "2.0", "the file needs a newer reader than glTF 2.0");
    const Value own = m_Root.Own()["version"];
    own.Require(own.Whole(kOwnVersion) <= kOwnVersion, "the file was saved by a newer version of Cairn");
}

void Document::CheckMeshes() const {
    const auto check = [&](const Value& index, const char* list) {
        if (index) static_cast<void>(index.IndexInto(m_Root[list]));
    };
    for (const Value& mesh : m_Root["meshes"].Items()) {
        for (const Value& primitive : mesh["primitives"].Items()) {
            check(primitive["attributes"]["POSITION"], "accessors");
            check(primitive["indices"], "accessors");
            check(primitive["material"], "materials");
        }
    }
}

void Document::ReviewExtensions() {
    std::set<std::string> seen;
    const auto review = [&](const Value& place, const std::string& name) {
        if (!IsUnderstood(name) && seen.insert(name).second)
            Warn(place, "the extension " + Quoted(name) + " is not supported, and has no effect");
    };
    for (const char* list : {"extensionsUsed", "extensionsRequired"}) {
        for (const Value& extension : m_Root[list].Items()) review({}, extension.Text());
    }
    // A file that was typed or patched may not list them all.
    for (const std::string& name : m_Root["extensions"].Keys()) review({}, name);
    const Value nodes = m_Root["nodes"];
    for (std::size_t index = 0; index < nodes.Size(); ++index) {
        const Value node = nodes.At(index);
        for (const std::string& name : node["extensions"].Keys()) review(node, name);
    }
    Expect(Physics(), {"physicsMaterials", "collisionFilters", "physicsJoints"});
}

void Document::Expect(const Value& object, std::initializer_list<std::string_view> keys) {
    for (const std::string& key : object.Keys()) {
        if (key == "extras" || key == "extensions" || key == "name") continue;
        if (std::ranges::count(keys, key) == 0) {
            Warn(object, "the property " + Quoted(key) + " is not supported, and has no effect");
        } else if (!object[key.c_str()]) {  // JavaScript writes a number that is not finite so
            Warn(object, "the property " + Quoted(key) + " is null, so it has its default");
        }
    }
}

}  // namespace cairn::gltf
