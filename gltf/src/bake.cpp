#include <cairn/gltf.h>

#include "core/attempt.h"
#include "file_limits.h"
#include "output.h"
#include "scene_data.h"

#include <array>

namespace cairn::gltf {
namespace {

// All buffers become one, but for those that only stand in for compressed data.
void MergeBuffers(const Document& document, Output& output) {
    Json& root = output.root;
    if (!document.Root()["buffers"]) return;
    std::vector<std::array<std::size_t, 2>> places;  // of each buffer: its new index, and its offset there
    Json kept = Json::array({Json::object({{"byteLength", 0}})});
    for (const Json& buffer : root["buffers"]) {
        const std::span<const unsigned char> data = document.Data().Buffer(places.size());
        places.push_back({data.empty() ? Push(kept, buffer) : 0, output.AddBytes(data) * (data.empty() ? 0 : 1)});
    }
    root["buffers"] = std::move(kept);
    const auto follow = [&](Json& range, const Value& source) {
        const auto [index, offset] = places[source["buffer"].IndexInto(document.Root()["buffers"])];
        range["buffer"] = index;
        range["byteOffset"] = offset + source["byteOffset"].Whole(0);
    };
    std::size_t index = 0;
    for (const Value& view : document.Root()["bufferViews"].Items()) {
        Json& copy = root["bufferViews"][index++];
        follow(copy, view);
        for (const std::string& name : view["extensions"].Keys()) {
            if (const Value packed = view.Extension(name.c_str()); packed["buffer"])
                follow(copy["extensions"][name], packed);
        }
    }
}

// Null for what is no image that glTF allows.
const char* MediaTypeOf(const Bytes& bytes) {
    const std::string_view start(reinterpret_cast<const char*>(bytes.data()), bytes.size());
    if (start.starts_with("\x89PNG")) return "image/png";
    if (start.starts_with("\xFF\xD8\xFF")) return "image/jpeg";
    if (start.starts_with("\xABKTX 20")) return "image/ktx2";
    return start.starts_with("RIFF") && start.size() > 8 && start.substr(8).starts_with("WEBP") ? "image/webp"
                                                                                                : nullptr;
}

// The bake may be put in another folder.
void EmbedImages(const Document& document, Output& output, Paths& sources, Warnings& warnings) {
    std::size_t index = 0;
    for (const Value& image : document.Root()["images"].Items()) {
        const std::size_t at = index++;
        const std::string uri = image["uri"].Text("data:");
        if (uri.starts_with("data:")) continue;
        const Bytes bytes = ReadImage(uri, document.Folder(), sources);
        if (const char* type = MediaTypeOf(bytes)) {
            const std::size_t view = output.AddView(bytes);
            output.root["images"][at].erase("uri");
            output.root["images"][at].update({{"bufferView", view}, {"mimeType", type}});
        } else {
            warnings.Add(image.Place(), "the image " + Quoted(uri) + " cannot be read, so only its name is kept");
        }
    }
}

// Blender refuses a file that requires an extension which it lacks, and a bake plays without them.
void DropRequirements(Json& root) {
    Json required = Json::array();
    for (const Json& name : root["extensionsRequired"]) {
        if (name != kRigidBodies && name != kImplicitShapes) required.push_back(name);
    }
    root.erase("extensionsRequired");
    if (!required.empty()) root["extensionsRequired"] = std::move(required);
}

void Remove(Json& object, const char* list, std::size_t item) {
    if (!object.contains(list)) return;
    Json& items = object[list];
    std::erase(items.get_ref<Json::array_t&>(), Json(item));
    if (items.empty()) object.erase(list);
}

// The keys of one simulated node.
struct Path {
    BodyId body;
    bool detached = false;  // it is moved to the top of the scene
    DoublePose last{};
    std::vector<float> positions{}, rotations{};

    void Add(const DoublePose& local) {
        glm::quat q(local.rotation);
        if (const float* before = rotations.data() + rotations.size(); !rotations.empty()) {
            // Some players blend the four numbers one by one, and would go the long way round.
            if (before[-4] * q.x + before[-3] * q.y + before[-2] * q.z + before[-1] * q.w < 0) q = -q;
        }
        const glm::vec3 p = local.position;
        positions.insert(positions.end(), {p.x, p.y, p.z});
        rotations.insert(rotations.end(), {q.x, q.y, q.z, q.w});
    }
};

class Baker {
public:
    Baker(const Scene::Data& scene, Output& output, Warnings& warnings)
        : m_Scene(scene),
          m_Tree(scene.tree),
          m_Output(output),
          m_Warnings(warnings),
          m_Order(scene.WithAncestors(BodyPlan::Kind::Simulated)),
          m_Worlds(m_Tree.nodes.size()) {
        for (const NodeIndex index : m_Order) {
            const std::size_t body = scene.BodyAt(index, BodyPlan::Kind::Simulated);
            if (body == ScenePlan::kNone) continue;
            m_Paths[index] = {scene.assemblies[body][0]->GetId(), !CanStayBelow(m_Tree.nodes[index].parent),
                              scene.plan.bodies[body].pose};
        }
    }

    void Write(const Recording& recording) {
        const std::size_t frames = recording.GetFrameCount();
        if (m_Paths.size() * frames * 7 > kMostNumbers)
            throw std::runtime_error("the animation would be over the limit of 250,000,000 numbers");
        std::vector<float> times;
        for (std::size_t frame = 0; frame < frames; ++frame) {
            const double time = static_cast<double>(frame) * recording.GetTimeStep();
            times.push_back(static_cast<float>(time));
            AddFrame(recording.GetFrame(frame), time);
        }

        Json animation{{"name", "Simulation"}};
        KeepPlayedChannels(animation);
        const std::size_t input = m_Paths.empty() ? 0 : m_Output.AddFloats(times, 1, true);
        for (const auto& [node, path] : m_Paths) {
            PlaceNode(node, path);
            for (const auto& [property, keys] :
                 {std::pair{"translation", &path.positions}, {"rotation", &path.rotations}}) {
                const std::size_t values = m_Output.AddFloats(*keys, keys == &path.rotations ? 4 : 3, false);
                const std::size_t sampler = Push(animation["samplers"], {{"input", input}, {"output", values}});
                animation["channels"].push_back(
                    {{"sampler", sampler}, {"target", {{"node", node}, {"path", property}}}});
            }
        }
        m_Output.root.erase("animations");
        if (animation.contains("channels")) {
            m_Output.root["animations"].push_back(std::move(animation));
        } else {
            m_Warnings.Add("", "nothing in the scene moves, so there is no animation");
        }
    }

private:
    // Below a parent that is stretched unevenly, mirrored or changing in size, a node cannot turn and keep its shape.
    [[nodiscard]] bool CanStayBelow(NodeIndex parent) const {
        if (parent == kNoNode) return true;
        for (NodeIndex up = parent; up != kNoNode; up = m_Tree.nodes[up].parent) {
            if (m_Scene.animation.Stretches(up)) return false;
        }
        const Transform& world = m_Tree.nodes[parent].world;
        const glm::dvec3 s = Factor(world).stretch;
        return world.mirror == glm::dvec3(1) && std::max({s.x, s.y, s.z}) < std::min({s.x, s.y, s.z}) * (1 + 1e-5);
    }

    void AddFrame(const std::vector<CachedPose>& poses, double time) {
        for (const NodeIndex index : m_Order) {
            m_Worlds[index] =
                m_Scene.WorldOf(index, m_Worlds, time, [&](std::size_t /*body*/) { return AddKey(index, poses); });
        }
    }

    // Returns the pose of its body.
    DoublePose AddKey(NodeIndex index, const std::vector<CachedPose>& poses) {
        const Node& node = m_Tree.nodes[index];
        Path& path = m_Paths.at(index);
        const std::optional<DoublePose> pose = FindPose(poses, path.body);
        if (!pose) m_Warnings.Add(node.source.Place(), "it stands still in the frames that lack its body");
        path.last = pose.value_or(path.last);
        const Transform& above = path.detached || node.parent == kNoNode ? m_Tree.base : m_Worlds[node.parent];
        path.Add((above.Inverse() * Transform::Of(path.last)).Rigid());
        return path.last;
    }

    // Players run one animation at a time, so the file's own go into the same one.
    void KeepPlayedChannels(Json& animation) const {
        const Value sources = m_Scene.document.Root()["animations"];
        for (const auto& [index, number] : m_Scene.animation.Channels()) {
            const Json& source = m_Scene.document.Source()["animations"][index];
            Json channel = source["channels"][number];
            channel["sampler"] = Push(animation["samplers"],
                                      source["samplers"][sources.At(index)["channels"].At(number)["sampler"].Whole()]);
            animation["channels"].push_back(std::move(channel));
        }
    }

    void PlaceNode(NodeIndex index, const Path& path) {
        const Node& node = m_Tree.nodes[index];
        Json& root = m_Output.root;
        glm::dvec3 scale = node.scale;
        if (path.detached) {
            const glm::dmat3 axes = node.world.Within(node.world.Rigid()).linear;
            scale = glm::dvec3(axes[0][0], axes[1][1], axes[2][2]) / m_Tree.meter;
            if (Factor(node.world).Shears())
                m_Warnings.Add(node.source.Place(), "an animated node cannot keep its shear");
            Remove(root["nodes"][node.parent], "children", index);
            if (m_Scene.document.Root()["scenes"].Size() > 0) {
                Remove(root["scenes"][m_Tree.scene], "nodes", index);
                root["scenes"][m_Tree.scene]["nodes"].push_back(index);
            }
        }
        Json& json = root["nodes"][index];
        json.erase("matrix");
        json["translation"] = std::vector(path.positions.begin(), path.positions.begin() + 3);
        json["rotation"] = std::vector(path.rotations.begin(), path.rotations.begin() + 4);
        json["scale"] = ToJson(scale);
    }

    const Scene::Data& m_Scene;
    const NodeTree& m_Tree;
    Output& m_Output;
    Warnings& m_Warnings;
    std::map<NodeIndex, Path> m_Paths;
    std::vector<NodeIndex> m_Order;  // the simulated nodes and their ancestors, parents first
    std::vector<Transform> m_Worlds;
};

}  // namespace

std::vector<std::string> Scene::SaveBake(const Recording& recording, const std::filesystem::path& path) const {
    return InFile(path, [&] {
        const Document& document = m_Data->document;
        if (std::error_code absent; std::filesystem::equivalent(document.Path(), path, absent))
            throw std::runtime_error("cannot write it: it is the file that the scene was loaded from");
        Output output;
        Warnings warnings;
        output.root = document.Source();
        if (document.Root()["scenes"].Size() > 0) output.root["scene"] = m_Data->tree.scene;
        DropRequirements(output.root);
        MergeBuffers(document, output);
        Paths sources = document.Data().Sources();
        EmbedImages(document, output, sources, warnings);
        for (const std::filesystem::path& source : sources) {
            if (std::error_code absent; std::filesystem::equivalent(source, path, absent))
                throw std::runtime_error("cannot write it: it is a buffer or an image of " + document.Name());
        }
        Baker(*m_Data, output, warnings).Write(recording);
        output.Write(path);
        return warnings.Lines(NameOf(path));
    });
}

Result<std::vector<std::string>> Scene::TrySaveBake(const Recording& recording,
                                                    const std::filesystem::path& path) const {
    return detail::AttemptValue([&] { return SaveBake(recording, path); });
}

}  // namespace cairn::gltf
