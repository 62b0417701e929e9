// Colliders in a snapshot's bytes. Primitives, shards and compounds are there in full. Any other is an asset, which the
// loading process must have, and is known by a fingerprint.
#pragma once

#include "state/codec.h"
#include "state/image.h"

namespace cairn::detail {

// Each collider once, with children before their compounds.
struct ColliderGraph {
    struct Child {
        uint node = 0;
        glm::vec3 position{0};
        glm::quat rotation{};

        auto Fields() { return List(node, position, rotation); }
    };

    struct Node {
        ColliderType type = ColliderType::Box;
        std::optional<std::uint32_t> fingerprint;  // of an asset
        ColliderValues values;
        std::vector<Child> children;
        std::optional<Polyhedron> shard;  // for a process that lacks that asset

        auto Fields() { return List(type, fingerprint, values, children, shard); }
    };

    std::vector<Node> nodes;
    std::vector<uint> roots;  // by index in the ColliderTable: a node, or kNone

    auto Fields() { return List(nodes, roots); }
};

ColliderGraph DescribeColliders(const Image& image);

// Gives an image that has been read its colliders, and points its Forms at them. Where the system has a body of the
// same id with a collider of the same kind, it takes that object. Throws std::runtime_error with the cause.
void FindColliders(const ColliderGraph& graph, const StateReader& reader, const Simulation& simulation,
                   const SnapshotAssets& assets, Image& image);

}  // namespace cairn::detail
