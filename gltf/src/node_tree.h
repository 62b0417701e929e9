#pragma once

#include "document.h"
#include "transform.h"

#include <optional>

namespace cairn::gltf {

using NodeIndex = std::uint32_t;
inline constexpr NodeIndex kNoNode = ~NodeIndex{0};

struct Node {
    Value source;
    NodeIndex parent = kNoNode;
    std::vector<NodeIndex> children;
    DoublePose pose;  // against its parent; with `scale`, it is `local`, but for any shear in a matrix
    glm::dvec3 scale{1};
    Transform local, world;
    bool inScene = false;

    [[nodiscard]] Value Physics() const { return source.Extension(kRigidBodies); }
    // A scale of 0 on every axis switches a node off, with all below it.
    [[nodiscard]] bool HasVanished() const { return world.linear == glm::dmat3(0); }
};

// Every node of a file, checked to be a forest.
struct NodeTree {
    // With no scene given, it is the file's default.
    NodeTree(Document& document, std::optional<std::size_t> chosenScene, double unitsPerMeter);

    // Finds each `world` from the `local`s.
    void Place();

    std::vector<Node> nodes;
    std::vector<NodeIndex> order;  // parents before their children
    std::size_t scene = 0;
    double meter;    // in the world's units
    Transform base;  // from the file's metres to those
};

}  // namespace cairn::gltf
