#include <cairn/gltf.h>

#include "colliders.h"
#include "core/attempt.h"
#include "meshes.h"

namespace cairn::gltf {
namespace {

TriangleMesh ReadNamed(Document& document, const NodeTree& tree, const std::string& name) {
    TriangleMesh triangles;
    for (const NodeIndex index : tree.order) {
        const Node& node = tree.nodes[index];
        if (node.source["name"].Text("") != name) continue;
        AppendBranch(document, tree, index, node.world.Within(node.world.Rigid()), triangles);
        return triangles;
    }
    for (const Value& mesh : document.Root()["meshes"].Items()) {
        if (mesh["name"].Text("") != name) continue;
        AppendMesh(document, tree, mesh, kNoNode, {}, triangles);
        return triangles;
    }
    throw std::runtime_error("no node or mesh is called " + Quoted(name));
}

TriangleMesh ReadAll(Document& document, const NodeTree& tree) {
    TriangleMesh triangles;
    const Value meshes = document.Root()["meshes"];
    for (NodeIndex index = 0; index < tree.nodes.size(); ++index) {
        const Node& node = tree.nodes[index];
        if (const Value mesh = node.source["mesh"]; mesh && node.inScene && !node.HasVanished())
            AppendMesh(document, tree, mesh.In(meshes), index, node.world, triangles);
    }
    if (tree.nodes.empty()) {
        for (const Value& mesh : meshes.Items()) AppendMesh(document, tree, mesh, kNoNode, {}, triangles);
    }
    return triangles;
}

}  // namespace

std::shared_ptr<Collider> LoadCollider(const std::filesystem::path& path, const ColliderSettings& settings) {
    return InFile(path, [&] {
        Document document(path);
        const NodeTree tree(document, std::nullopt, 1);
        const TriangleMesh triangles =
            settings.name.empty() ? ReadAll(document, tree) : ReadNamed(document, tree, settings.name);
        std::shared_ptr<Collider> collider = BuildMeshCollider(document, {}, triangles, settings.convexHull);
        if (!collider) throw std::runtime_error("there are no triangles to make a collider from");
        if (settings.warnings != nullptr) *settings.warnings = document.WarningLines();
        return collider;
    });
}

Result<Collider> TryLoadCollider(const std::filesystem::path& path, const ColliderSettings& settings) {
    return detail::Attempt<Collider>([&] { return LoadCollider(path, settings); });
}

}  // namespace cairn::gltf
